package wording

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"zhupi/scoring"
	"zhupi/scoring/segment"
	"zhupi/scoring/text"
)

// Term is a word, or a phrase that the lexicon knows.
type Term struct {
	scoring.Span
	Key    string // equal for the forms of a word, and for the teacher's synonyms
	Text   string // in lower case
	Senses []Sense
	Role   Role
	Tag    segment.Tag
	Count  int  // as in segment.Word
	Symbol bool // a formula or a label, such as CO2, Aa or the B of "plastic B"
	Strict bool // one of the teacher's terms, which nothing else matches
	Clause int
	Item   int // counts the items of a list, which end at "and" and 、 too
}

// Is reports whether the term has one of the roles.
func (t Term) Is(roles Role) bool { return t.Role&roles != 0 }

// Sign is 1 for a word of more, -1 for a word of less, and else 0.
func (t Term) Sign() int {
	if len(t.Senses) == 0 || t.Senses[0].Kind != Poles {
		return 0
	}
	return 1 - 2*int(t.Senses[0].Member)
}

// IsAmount reports whether the term is a plain more or less.
func (t Term) IsAmount() bool { return t.Sign() != 0 && t.Senses[0].Class == 0 }

// IsSteady reports whether the term says that something does not change.
func (t Term) IsSteady() bool { return slices.Contains(t.Senses, Sense{Opposites, 0, 1}) }

// IsContent reports whether the term says something of its own.
func (t Term) IsContent() bool {
	return t.Symbol || !t.Is(Negator|Joint|And|Turn|Filler) && (len(t.Senses) > 0 || !t.Is(Than|Into|From))
}

// IsTopic reports whether the term says what is spoken of, and not only which way it goes.
func (t Term) IsTopic() bool { return t.IsContent() && (!t.IsAmount() || len(t.Senses) > 1) }

// Reader cuts texts into terms under one glossary. It is safe for concurrent use.
type Reader struct {
	segmenter *segment.Segmenter
	firstOf   map[string]string // the first of each of the teacher's sets of synonyms
	strict    []string
}

// NewReader makes a Reader.
func NewReader(glossary scoring.Glossary) *Reader {
	simplify := func(words []string) (simple []string) {
		for _, word := range words {
			simple = append(simple, Simplify(word))
		}
		return simple
	}
	simple := scoring.Glossary{Terms: simplify(glossary.Terms)}
	r := &Reader{firstOf: map[string]string{}}
	for _, set := range glossary.Synonyms {
		set = simplify(set)
		simple.Synonyms = append(simple.Synonyms, set)
		for _, word := range set {
			r.firstOf[word] = set[0]
		}
	}
	r.segmenter = segment.New(simple)
	for _, term := range simple.Terms {
		r.strict = append(r.strict, r.keyOf(term))
	}
	return r
}

func (r *Reader) keyOf(entry string) string {
	if first, ok := r.firstOf[entry]; ok {
		entry = first
	}
	return strings.ToLower(strings.Join(strings.Fields(entry), ""))
}

// atom is a Chinese character, or any other word.
type atom struct {
	scoring.Span
	key         string
	word        *segment.Word
	first, last bool // of its word
}

// Terms reads a simplified text, without the spans to skip, which end a clause.
func (r *Reader) Terms(simple string, skip []scoring.Span) []Term {
	var atoms []atom
	words := r.segmenter.Words(simple)
	for i := range words {
		w := &words[i]
		first, _ := utf8.DecodeRuneInString(w.Of(simple))
		if unicode.Is(unicode.No, first) && w.Tag == segment.Number || slices.ContainsFunc(skip, func(s scoring.Span) bool { return s.Start <= w.Start && w.End <= s.End }) {
			continue
		}
		if w.Tag == segment.Glossary || !text.IsHan(first) || len(w.Text) != w.End-w.Start {
			atoms = append(atoms, atom{w.Span, w.Stem, w, true, true})
			continue
		}
		for at, char := range w.Text {
			span := scoring.Span{Start: w.Start + at, End: w.Start + at + utf8.RuneLen(char)}
			atoms = append(atoms, atom{span, string(char), w, at == 0, span.End == w.End})
		}
	}
	var terms []Term
	for at := 0; at < len(atoms); {
		size, known := knownAt(simple, atoms, at)
		if size == 0 {
			for size = 1; !atoms[at+size-1].last; size++ {
				if next, _ := knownAt(simple, atoms, at+size); next > 0 {
					break
				}
			}
		}
		terms = append(terms, r.term(simple, atoms[at:at+size], known))
		at += size
	}
	terms = joinOrders(simple, terms)
	number(simple, terms)
	return terms
}

// knownAt finds the longest entry of the lexicon that starts at an atom and does not cut across words.
func knownAt(simple string, atoms []atom, at int) (size int, known entry) {
	l, key := builtIn(), atoms[at].key
	for end := at; l.starts[key]; {
		if e, ok := l.entries[key]; ok && standsAlone(atoms[at:end+1], e) {
			size, known = end+1-at, e
		}
		if end++; end == len(atoms) || strings.Trim(simple[min(atoms[end-1].End, atoms[end].Start):atoms[end].Start], " -'’") != "" {
			break
		}
		key += " " + atoms[end].key
	}
	return size, known
}

func standsAlone(atoms []atom, e entry) bool {
	first, last := atoms[0], atoms[len(atoms)-1]
	if first.first && last.last {
		return true
	}
	word := []rune(first.word.Text)
	if first.word != last.word || !first.first && !last.last && len(atoms) == 1 && e.role&Negator == 0 {
		return false
	}
	if len(atoms) > 1 {
		return len(e.senses) > 0 && (first.first || last.last || len(word) > 3) || e.role&Negator != 0 && first.first
	}
	const degrees, negators, adjectives = "很太更较最过偏变极越", "不没无未非", "高低快慢多少大小强弱"
	switch char := []rune(first.key)[0]; {
	case strings.HasPrefix(string(first.word.Tag), "n") && len(first.word.Tag) > 1 && len(word) > 2 && !strings.ContainsRune(negators, word[0]):
		return false // a name
	case e.role&Negator != 0:
		return first.first || char == '不' && len(word) == 3
	case first.first:
		return len(word) == 2 && strings.ContainsRune(degrees, char) && strings.ContainsRune(adjectives+"热冷长短深浅轻重远近好差难贵", word[1])
	default:
		return len(word) == 2 && strings.ContainsRune(degrees+negators, word[0]) && (len(e.senses) > 0 || e.role&Yes != 0) || len(word) > 2 && strings.ContainsRune(adjectives, char)
	}
}

func (r *Reader) term(simple string, atoms []atom, known entry) Term {
	w := atoms[0].word
	t := Term{Span: scoring.Span{Start: atoms[0].Start, End: atoms[len(atoms)-1].End}, Senses: known.senses, Role: known.role, Tag: w.Tag, Count: w.Count}
	for _, a := range atoms {
		t.Key += a.key
	}
	if t.Text = t.Key; len(atoms) == 1 && atoms[0].first && atoms[0].last {
		t.Text = w.Text
	}
	switch written := t.Of(simple); {
	case w.Tag == segment.Glossary:
		t.Key = r.keyOf(w.Text)
		t.Strict = slices.Contains(r.strict, t.Key)
	case w.Tag == segment.Spelled && len(atoms) == 1 && isGenotype(written):
		t.Key, t.Symbol, t.Senses, t.Role = written, true, nil, 0
	case w.Tag == segment.Spelled && len(atoms) == 1:
		opens := strings.TrimRight(simple[:t.Start], " ") == "" || strings.HasSuffix(simple[:t.Start], ". ")
		article := (written == "A" && opens || written == "I") && strings.HasPrefix(simple[t.End:], " ")
		t.Symbol = strings.ContainsAny(t.Text, "0123456789") || len(t.Text) == 1 && !article && written != "a" && written != "i" && written != "s"
	}
	return t
}

var order = regexp.MustCompile(`\b[Oo] ?[(（][^()（）]{1,12}[)）]`)

// joinOrders makes one symbol of each O(n log n).
func joinOrders(simple string, terms []Term) []Term {
	for _, at := range order.FindAllStringIndex(simple, -1) {
		from := slices.IndexFunc(terms, func(t Term) bool { return t.Start == at[0] })
		if from < 0 {
			continue
		}
		whole, to := Term{Span: scoring.Span{Start: at[0], End: at[1]}, Symbol: true, Tag: segment.Spelled}, from
		for ; to < len(terms) && terms[to].End <= at[1]; to++ {
			whole.Key += terms[to].Text
		}
		whole.Text = whole.Key
		terms = slices.Replace(terms, from, to, whole)
	}
	return terms
}

// isGenotype tells Aa and AaBB, whose case is their meaning, from words.
func isGenotype(written string) bool {
	for i := 0; i < len(written); i += 2 {
		if i+1 == len(written) || written[i]|0x20 != written[i+1]|0x20 || written[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}
