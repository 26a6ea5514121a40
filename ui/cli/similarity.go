package cli

import (
	"bufio"
	"context"
	"fmt"
)

func (s *session) similarity(ctx context.Context, args []string) error {
	words := s.flags.Bool("words", false, "")
	files, err := s.parseCommand(args)
	if err != nil {
		return err
	}
	if len(files) != 1 {
		return misusef("similarity needs one file of pairs", "similarity 需要一个文本对文件")
	}
	measure := s.models.TextSimilarity
	if *words {
		measure = s.models.WordSimilarity
	}
	values, err := measure(ctx, files[0])
	if err != nil {
		return err
	}
	s.progress("")
	out := bufio.NewWriter(s.Stdout)
	for _, value := range values {
		fmt.Fprintf(out, "%.6f\n", value)
	}
	return out.Flush()
}
