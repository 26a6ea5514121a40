package cilin_test

import (
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"zhupi/app/setup"
	"zhupi/internal/testkit"
	"zhupi/scoring"
	"zhupi/scoring/cilin"
)

const tiny = "\ufeffAa01A01= 土壤 泥土\u3000土\r\nAa01A02# 氧气 氢气\nAa02A01@ 石头\n\nBa01A01= 土 俗气\n"

func parsed(t *testing.T) *cilin.Lexicon {
	t.Helper()
	lexicon, err := cilin.Parse(tiny)
	if err != nil {
		t.Fatal(err)
	}
	return lexicon
}

// peng is the published formula, for two words under a node that has so many words below it.
func peng(below float64) float64 {
	content := func(hyponyms float64) float64 { return 1 - math.Log(hyponyms+1)/math.Log(90114) }
	return (2 - (content(0) + content(0) - 2*content(below))) / 2
}

func TestSimilarityAndRelation(t *testing.T) {
	plain := parsed(t)
	glossary := scoring.Glossary{
		Synonyms: [][]string{{"氧气", "O₂"}, {"石头", "岩石"}, {"岩石", "基岩"}, {"土壤", "壤土"}},
		Terms:    []string{"土壤"},
	}
	var none *cilin.Lexicon
	for _, c := range []struct {
		lexicon    *cilin.Lexicon
		a, b       string
		similarity float64
		relation   cilin.Relation
	}{
		{plain, "土壤", "泥土", peng(3), cilin.Synonyms},
		{plain, "氧气", "氢气", peng(2), cilin.Siblings},
		{plain, "土壤", "氧气", peng(5), cilin.Unrelated},
		{plain, "土壤", "石头", peng(6), cilin.Unrelated},
		{plain, "土", "俗气", peng(2), cilin.Synonyms},
		{plain, "土壤", "俗气", 0, cilin.Unrelated},
		{plain, "二叉树", "二叉树", 1, cilin.Synonyms},
		{plain, "DNA", "ｄｎａ", 1, cilin.Synonyms},
		{plain, "？", "！", 0, cilin.Unrelated},
		{plain.With(glossary), "氧气", "o2", 1, cilin.Synonyms},
		{plain.With(glossary), "石头", "基岩", 0, cilin.Unrelated},
		{plain.With(glossary), "土壤", "泥土", 0, cilin.Unrelated},
		{plain.With(glossary), "土壤", "壤土", 1, cilin.Synonyms},
		{none, "土壤", "泥土", 0, cilin.Unrelated},
		{none.With(glossary), "石头", "岩石", 1, cilin.Synonyms},
	} {
		for _, pair := range [][2]string{{c.a, c.b}, {c.b, c.a}} {
			similarity, relation := c.lexicon.Similarity(pair[0], pair[1]), c.lexicon.Relation(pair[0], pair[1])
			if math.Abs(similarity-c.similarity) > 1e-12 || relation != c.relation {
				t.Errorf("%v: got %v, %v; want %v, %v", pair, similarity, relation, c.similarity, c.relation)
			}
		}
	}
}

func TestKin(t *testing.T) {
	lexicon := parsed(t).With(scoring.Glossary{Synonyms: [][]string{{"土", "尘土"}}, Terms: []string{"土壤"}})
	if got := lexicon.Kin("土", cilin.Synonyms); !slices.Equal(got, []string{"俗气", "尘土", "泥土"}) {
		t.Errorf("synonyms: %v", got)
	}
	if got := lexicon.Kin("氧气", cilin.Siblings); !slices.Equal(got, []string{"氢气"}) {
		t.Errorf("siblings: %v", got)
	}
}

func TestAnotherFileIsRefused(t *testing.T) {
	for _, file := range []string{"Aa01A01= 人\n<html>not found</html>", "Aa01A01= 人\nAa01A02= \xc8\xcb"} {
		if _, err := cilin.Parse(file); err == nil || !strings.Contains(err.Error(), "line 2") {
			t.Errorf("%q: %v", file, err)
		}
	}
}

func TestAgreesWithMillerAndCharles(t *testing.T) {
	pairs, err := os.ReadFile(testkit.Shared(t, "lexicon/mc30.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	lexicon, err := cilin.Load(testkit.Path(t, setup.Cilin))
	if err != nil {
		t.Fatal(err)
	}
	var ours, theirs []float64
	for line := range strings.Lines(string(pairs)) {
		cells := strings.Fields(line)
		human, err := strconv.ParseFloat(cells[2], 64)
		if err != nil {
			t.Fatal(err)
		}
		ours, theirs = append(ours, lexicon.Similarity(cells[0], cells[1])), append(theirs, human)
	}
	pearson := stat.Correlation(ours, theirs, nil)
	t.Logf("Pearson %.4f over %d pairs", pearson, len(ours))
	if pearson < 0.83 {
		t.Error("below Peng's 0.83")
	}
}

func BenchmarkLoad(b *testing.B) {
	path := testkit.Path(b, setup.Cilin)
	for b.Loop() {
		if _, err := cilin.Load(path); err != nil {
			b.Fatal(err)
		}
	}
}
