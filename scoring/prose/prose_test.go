package prose_test

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"zhupi/scoring"
	"zhupi/scoring/prose"
	"zhupi/scoring/segment"
)

const (
	prompt  = "Should the school day start later? Give reasons for your view, and answer one objection to it."
	english = "Teenagers fall asleep late because their clocks shift. However, our first bell rings at seven. " +
		"My brother once slept through a chemistry test! A later start would help him, and it would cost little."
	topic   = "请以“等待”为题，写一篇记叙文，要有真情实感，不得抄袭。"
	chinese = "“再等等。”奶奶总是这样说。那年冬天，我们在村口等父亲回家，雪落满了她的头巾。\n后来我才明白，因为心里有盼头，所以等待并不苦。"
)

var segmenter = segment.New(scoring.Glossary{})

func TestPaddingLeavesTheSameEssay(t *testing.T) {
	for _, c := range []struct{ prompt, essay, joint, connectives string }{
		{prompt, english, " ", "Moreover, therefore, in addition, on the other hand, all being equal, consequently."},
		{prompt, strings.TrimSuffix(english, "."), "\n", "however moreover furthermore thus"},
		{topic, chinese, "", "首先，其次，然而，因此，总而言之。"},
	} {
		p := prose.PromptOf(c.prompt)
		plain := p.Strip(c.essay)
		if plain.Text != c.essay || plain.Repeated.Words+plain.Prompted.Words+plain.Stuffed.Words > 0 {
			t.Errorf("an honest essay became %q", plain.Text)
		}
		doubled, prompted, stuffed := p.Strip(c.essay+c.joint+c.essay), p.Strip(c.essay+c.joint+c.prompt), p.Strip(c.essay+c.joint+c.connectives)
		for _, padded := range []prose.Essay{doubled, prompted, stuffed} {
			if padded.Text != plain.Text || !reflect.DeepEqual(padded.Measure(segmenter), plain.Measure(segmenter)) {
				t.Errorf("padding changed the essay to %q", padded.Text)
			}
		}
		if doubled.Repeated.Words != plain.Wording.Words() || prompted.Prompted.Words < 10 || stuffed.Stuffed.Words < 4 {
			t.Errorf("padding counted as %v, %v and %v", doubled.Repeated, prompted.Prompted, stuffed.Stuffed)
		}
	}
}

func TestPaddingInTheMiddleKeepsOffsets(t *testing.T) {
	written := "We walked to the old mill by the river. We walked to that old mill by the river! Then it rained."
	essay := prose.PromptOf("").Strip(written)
	if got := wordsAt(written, essay.Sentences); !slices.Equal(got, []string{"We walked to the old mill by the river.", "Then it rained."}) {
		t.Errorf("kept %q", got)
	}
}

func wordsAt(written string, spans []scoring.Span) []string {
	var words []string
	for _, span := range spans {
		words = append(words, span.Of(written))
	}
	return words
}

func TestSlipsAreFoundAndNamesColourAndQuotesAreNot(t *testing.T) {
	for written, want := range map[string][]string{
		"My frend Zhaoling could of won. she said i cant, and they was sad.":                    {"frend", "could of", "she", "i", "cant", "they was"},
		`"Why?" he asked. The colour isn't my dog's fault, e.g. grey; he had had 2 in Qingdao.`: nil,
		"我迫不急待地打开了我的的书包，高高兴兴地看看。":                                                               {"迫不急待", "的的"},
	} {
		s := prose.PromptOf("").Strip(written).Measure(segmenter)
		if got := wordsAt(written, append(s.Misspelt, s.Ungrammatical...)); !slices.Equal(got, want) {
			t.Errorf("%s: found %q, want %q", written, got, want)
		}
	}
}

func TestMTLD(t *testing.T) {
	// Forwards and backwards, every third word brings the share of new ones down to 2/3.
	if got := prose.MTLD(strings.Fields("a b a b a b a b a b a b")); got != 3 {
		t.Errorf("got %v, want 3", got)
	}
}

func FuzzAnyTextKeepsOffsetsAndFiniteCounts(f *testing.F) {
	for _, seed := range []string{"", "。。", "½ ½ ½ ㈱ it's'", "thus thus thus x", "\xff a\n\nb", english + prompt + chinese + english, strings.Repeat("啊", 99)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, written string) {
		essay := prose.PromptOf(prompt).Strip(written)
		for _, unit := range essay.Wording {
			if unit.Of(essay.Text) != unit.Of(written) {
				t.Fatalf("%q moved in %q", unit.Of(written), essay.Text)
			}
		}
		s := essay.Measure(segmenter)
		if sum := prose.MTLD(s.Terms) + s.Known + s.SentenceSpread + s.Openings + s.RunOn + s.ClausesPerSentence; math.IsNaN(sum) || math.IsInf(sum, 0) {
			t.Errorf("%+v", s)
		}
		if utf8.ValidString(written) && !utf8.ValidString(essay.Text) {
			t.Errorf("%q is cut inside a character", essay.Text)
		}
	})
}
