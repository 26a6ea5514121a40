package parts

import (
	"testing"

	"zhupi/app/setup"
	"zhupi/assets"
	"zhupi/internal/testkit"
	"zhupi/scoring/albert"
	"zhupi/scoring/cilin"
)

// Albert is the shipped pair classifier, with no Store. It is closed when the test ends.
func Albert(tb testing.TB) *albert.Model {
	tb.Helper()
	model, err := albert.Open(albert.Options{Files: assets.Albert(), Runtime: testkit.Files(tb).Runtime(), Encoder: testkit.Encoder(tb)})
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = model.Close() }) // only releases memory
	return model
}

// Cilin is the lexicon, or an empty one where set-up could not fetch it.
func Cilin(tb testing.TB) *cilin.Lexicon {
	tb.Helper()
	lexicon, err := cilin.Load(testkit.Files(tb).Path(setup.Cilin))
	if err != nil {
		tb.Fatal(err)
	}
	return lexicon
}
