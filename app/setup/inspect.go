package setup

import (
	"os"
	"path/filepath"

	"zhupi/scoring"
	"zhupi/scoring/onnx"
)

// Fact is the state of one part, for `zhupi doctor`.
type Fact struct {
	Name     Name
	Title    scoring.Message
	Version  string
	Path     string // empty if the part is absent
	Optional bool
	Problem  error // nil if the part is sound
}

// Inspect checks every part's hashes and loads the runtime. It fetches and changes nothing.
func Inspect() []Fact {
	var facts []Fact
	for _, p := range manifest(thisPlatform) {
		facts = append(facts, inspect(p))
	}
	return facts
}

func inspect(p part) Fact {
	fact := Fact{Name: p.Name, Title: p.title(), Version: p.Folder, Optional: p.Optional,
		Problem: scoring.Say("not installed; run `zhupi setup`", "尚未安装；请运行 `zhupi setup`")}
	for _, folder := range places(p) {
		if _, err := os.Stat(folder); err != nil {
			continue
		}
		fact.Path = filepath.Join(folder, p.entry())
		if err := checkReceipt(folder, byHash); err != nil {
			fact.Problem = scoring.Say("%v; run `zhupi setup` to repair it", "%v；请运行 `zhupi setup` 修复", err)
			continue
		}
		if fact.Problem = nil; p.Name == Runtime {
			_, fact.Problem = onnx.Runtime(fact.Path).Version()
		}
		break
	}
	return fact
}
