package conformance

import (
	"testing"

	"zhupi/app/setup"
	"zhupi/assets"
	"zhupi/internal/testkit"
	"zhupi/internal/testkit/parts"
	"zhupi/scoring"
	"zhupi/scoring/albert"
	"zhupi/scoring/albertcilin"
	"zhupi/scoring/auto"
	"zhupi/scoring/choice"
	"zhupi/scoring/combination"
	"zhupi/scoring/encoder"
	"zhupi/scoring/essay"
	"zhupi/scoring/judge"
	"zhupi/scoring/thoughttree"
)

// freshMethods makes every method from parts that have read nothing, so that no cache hides a difference.
func freshMethods(t *testing.T) map[string]scoring.Method {
	t.Helper()
	files := testkit.Files(t)
	enc, err := encoder.Open(encoder.Options{Runtime: files.Runtime(), Folder: files.Path(setup.Encoder)})
	if err != nil {
		t.Fatal(err)
	}
	model, err := albert.Open(albert.Options{Files: assets.Albert(), Runtime: files.Runtime(), Encoder: enc})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = model.Close(), enc.Close() })
	lexicon := parts.Cilin(t)
	tree := thoughttree.New(judge.New(enc, lexicon))
	return map[string]scoring.Method{
		auto.Name:          auto.New(enc, model, lexicon),
		albertcilin.Name:   albertcilin.New(model, lexicon),
		combination.Name:   combination.New(enc),
		thoughttree.Name:   tree,
		essay.Name:         essay.New(enc, tree),
		essay.NameFeatures: essay.New(nil, nil),
		"choice":           choice.New(),
	}
}
