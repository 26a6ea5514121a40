package albertcilin

import (
	"math"
	"strings"
	"testing"

	"zhupi/scoring"
	"zhupi/scoring/cilin"
)

func TestKeySimAveragesEachKeywordsBestMatch(t *testing.T) {
	lexicon, err := cilin.Parse("Aa01A01= 土壤 泥土\nAa01A02# 氧气 氢气\nHa01A01= 保护 守护\n")
	if err != nil {
		t.Fatal(err)
	}
	line, class := lexicon.Similarity("土壤", "泥土"), lexicon.Similarity("土壤", "氧气")
	for _, c := range []struct {
		references []string
		glossary   scoring.Glossary
		answer     string
		keySim     float64
		closest    int
		evidence   string
		wrongTerm  bool
	}{
		{references: []string{"保护了土壤，保护水源"}, answer: "水源和泥土", keySim: (0 + line + 1) / 3, evidence: "水源=水源 泥土=土壤"},
		{references: []string{"土壤"}, answer: "氧气", keySim: class},
		{references: []string{"氧气"}, answer: "氢气", keySim: line, wrongTerm: true},
		{references: []string{"氧气和氢气"}, answer: "氢气", keySim: (line + 1) / 2, evidence: "氢气=氢气"},
		{references: []string{"土壤"}, glossary: scoring.Glossary{Terms: []string{"土壤"}}, answer: "泥土"},
		{references: []string{"氧气"}, glossary: scoring.Glossary{Synonyms: [][]string{{"氧气", "O2"}}}, answer: "是O₂", keySim: 1, evidence: "O₂=氧气"},
		{references: []string{"Roots hold soil", "The plants absorb water"}, answer: "a plant is absorbing", keySim: 2.0 / 3, closest: 1, evidence: "plant=plants absorbing=absorb"},
		{references: []string{"No"}, answer: "no.", keySim: 1, evidence: "no=No"},
		{references: []string{"……"}, answer: "？"},
	} {
		got, closest := newKey(c.references, c.glossary, lexicon).match(c.answer)
		var evidence []string
		for _, e := range got.Evidence {
			evidence = append(evidence, e.Of(c.answer)+"="+e.Point)
		}
		if math.Abs(got.Keyword-c.keySim) > 1e-12 || closest != c.closest || strings.Join(evidence, " ") != c.evidence || got.WrongTerm != c.wrongTerm {
			t.Errorf("%+v: got %v with reference %d, %q, %v", c, got.Keyword, closest, evidence, got.WrongTerm)
		}
	}
}

func TestTextSimCountsFromBeta(t *testing.T) {
	for text, want := range map[float64]float64{0.69: 0.2, 0.7: 0.45, 1: 0.6} {
		if got := (Signals{Text: text, Keyword: 0.2}).Fraction(Alpha, Beta); math.Abs(got-want) > 1e-12 {
			t.Errorf("TextSim %v gives %v, want %v", text, got, want)
		}
	}
}
