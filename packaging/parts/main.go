// Parts puts the runtime, the models and the lexicon into a package's folder.
//
//	go run ./packaging/parts PLATFORM FOLDER PART...
package main

import (
	"context"
	"log"
	"os"

	"zhupi/app/setup"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 4 {
		log.Fatal("usage: parts GOOS/GOARCH FOLDER PART...")
	}
	var names []setup.Name
	for _, name := range os.Args[3:] {
		names = append(names, setup.Name(name))
	}
	if err := setup.Bundle(context.Background(), setup.Options{}, os.Args[1], os.Args[2], names); err != nil {
		log.Fatal(err)
	}
}
