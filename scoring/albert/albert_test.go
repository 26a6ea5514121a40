package albert

import (
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"zhupi/assets"
	"zhupi/internal/exams"
	"zhupi/internal/testkit"
)

func TestShippedModelMatchesTransformers(t *testing.T) {
	all, pairs := goldens(t, "shipped.json")
	for i, got := range must(open(t, Options{Files: assets.Albert()}).Similarity(t.Context(), pairs)) {
		if math.Abs(got-all[i].Similarity) > 0.02 { // int8 against float32
			t.Errorf("%q: similarity %v, want %v", pairs[i].Reference, got, all[i].Similarity)
		}
	}
}

func TestAPairDoesNotDependOnItsNeighbours(t *testing.T) {
	_, pairs := goldens(t, "shipped.json")
	model := open(t, Options{Files: assets.Albert()})
	for i, together := range must(model.Similarity(t.Context(), pairs)) {
		if alone := must(model.Similarity(t.Context(), pairs[i:i+1]))[0]; alone != together {
			t.Errorf("%q: %v alone, and %v with others", pairs[i].Reference, alone, together)
		}
	}
}

func TestStoredPairsRunNoModel(t *testing.T) {
	store := exams.Store(t.TempDir())
	pairs := []Pair{{"涵养水源", "保持水土"}, {"涵养", "水源保持水土"}, {"", ""}}
	first := must(open(t, Options{Files: assets.Albert(), Store: store}).Similarity(t.Context(), pairs[:2]))
	if first[0] == first[1] {
		t.Errorf("two pairs of the same characters both have %v", first[0])
	}

	reopened := open(t, Options{Files: assets.Albert(), Store: store})
	if again := must(reopened.Similarity(t.Context(), pairs[:2])); !slices.Equal(again, first) || reopened.opened != nil {
		t.Errorf("got %v and then %v, with the session %v", first, again, reopened.opened)
	}
	if more := must(reopened.Similarity(t.Context(), pairs)); !slices.Equal(more[:2], first) || reopened.PairsRead() != 1 {
		t.Errorf("got %v, reading %d pairs", more, reopened.PairsRead())
	}
	if _, err := open(t, Options{Files: sketch(tenPositions, 2), Store: store}).Similarity(t.Context(), pairs); err == nil {
		t.Error("another checkpoint was given the shipped one's results")
	}
}

// labelled gives TextSim and people's label for each pair of a public file.
func labelled(t *testing.T, name string) (ours, theirs []float64) {
	t.Helper()
	var pairs []Pair
	for line := range strings.Lines(string(must(os.ReadFile(testkit.Shared(t, "pairs/"+name+".tsv"))))) {
		cells := strings.Split(line, "\t")
		pairs, theirs = append(pairs, Pair{cells[0], cells[1]}), append(theirs, must(strconv.ParseFloat(strings.TrimSpace(cells[2]), 64)))
	}
	return must(open(t, Options{Files: assets.Albert()}).Similarity(t.Context(), pairs)), theirs
}

func TestAccuracyOnPairsThatItNeverSaw(t *testing.T) {
	ours, theirs := labelled(t, "lcqmc.test")
	right := 0
	for i := range ours {
		if (ours[i] >= 0.5) == (theirs[i] == 1) {
			right++
		}
	}
	accuracy := float64(right) / float64(len(ours))
	t.Logf("lcqmc.test: accuracy %.4f over %d pairs", accuracy, len(ours))
	if accuracy < 0.79 { // guards what the model card reports, which is short of the 81% aimed at
		t.Error("below 79%")
	}
	for _, name := range []string{"stsb_zh.test", "stsb_en.test"} {
		ours, theirs := labelled(t, name)
		pearson := stat.Correlation(ours, theirs, nil)
		t.Logf("%s: Pearson %.4f over %d pairs", name, pearson, len(ours))
		if pearson < 0.7 {
			t.Error("below 0.7")
		}
	}
}
