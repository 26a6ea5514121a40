package sheet

import (
	"slices"
	"strconv"
	"strings"

	"zhupi/scoring"
)

// catalogue finds a key's questions by name, prompt or number.
type catalogue struct {
	questions                  []scoring.Question
	prompts                    []string // as letters
	byName, byNumber, byPrompt map[string][]int
}

func newCatalogue(questions []scoring.Question) *catalogue {
	c := &catalogue{questions: questions, byName: map[string][]int{}, byNumber: map[string][]int{}, byPrompt: map[string][]int{}}
	for i, q := range questions {
		c.byName[fold(q.Name)] = append(c.byName[fold(q.Name)], i)
		if t := readTitle(q.Name); t.number != "" {
			number := strings.TrimSuffix(t.number, "-0")
			c.byNumber[number] = append(c.byNumber[number], i)
		}
		prompt := letters(readTitle(q.Prompt).wording)
		c.prompts = append(c.prompts, prompt)
		if prompt != "" {
			c.byPrompt[prompt] = append(c.byPrompt[prompt], i)
		}
	}
	return c
}

const none = -1

func only(indices []int) int {
	if len(indices) != 1 {
		return none
	}
	return indices[0]
}

func (c *catalogue) named(name string) int {
	same := c.byName[fold(name)]
	if i := slices.IndexFunc(same, func(i int) bool { return c.questions[i].Name == name }); i >= 0 {
		return same[i]
	}
	return only(same)
}

// numbered finds 3 as "3", and as "3.0", which a spreadsheet may have made of it.
func (c *catalogue) numbered(number string) int {
	return only(c.byNumber[strings.TrimSuffix(number, "-0")])
}

// worded gives the questions with this prompt: word for word, or else the one
// that it is clearly nearest to, since forms cut prompts short and add to them.
func (c *catalogue) worded(wording string) []int {
	wording = letters(wording)
	if same := c.byPrompt[wording]; same != nil || wording == "" {
		return same
	}
	const alike, margin = 0.75, 0.1
	best, bestScore, second := none, 0.0, 0.0
	pairs := bigrams(wording)
	for i, prompt := range c.prompts {
		if score := likeness(pairs, bigrams(prompt)); score > bestScore {
			best, bestScore, second = i, score, bestScore
		} else {
			second = max(second, score)
		}
	}
	if bestScore < alike || bestScore-second < margin {
		return nil
	}
	return []int{best}
}

func bigrams(text string) map[[2]rune]bool {
	pairs, last := map[[2]rune]bool{}, rune(0)
	for _, r := range text {
		if last != 0 {
			pairs[[2]rune{last, r}] = true
		}
		last = r
	}
	return pairs
}

// likeness is Dice's coefficient, or nearly 1 where one text holds all of another of some length.
func likeness(a, b map[[2]rune]bool) float64 {
	const telling = 7
	shared := 0
	for pair := range a {
		if b[pair] {
			shared++
		}
	}
	dice := 2 * float64(shared) / float64(max(len(a)+len(b), 1))
	if shared >= telling && shared == min(len(a), len(b)) {
		return max(dice, 0.9)
	}
	return dice
}

// find reads the cell that names a row's question.
func (c *catalogue) find(name string) int {
	if i := c.named(name); i != none {
		return i
	}
	if number, ok := (cell{text: name}).quantity(); ok && scientific.MatchString(name) {
		name = strconv.FormatFloat(number, 'f', -1, 64)
	}
	t := readTitle(name)
	if i := only(c.worded(t.wording)); i != none {
		return i
	}
	return c.numbered(t.number)
}

// bind gives each of a sheet's headers its question, or none. It reports whether
// it had nothing but their order to go by. A form numbers its own fields too, so
// that its "3、" may be the key's 1: shifted says that this one does.
func (c *catalogue) bind(headers []string, shifted bool) (found []int, byOrder bool) {
	found = make([]int, len(headers))
	titles, taken := make([]title, len(headers)), map[int]bool{}
	quotes := false // the sheet has the key's own prompts
	for h, header := range headers {
		titles[h], found[h] = readTitle(header), c.named(header)
		if same := c.worded(titles[h].wording); found[h] == none && same != nil {
			found[h] = same[max(slices.IndexFunc(same, func(i int) bool { return !taken[i] }), 0)]
			if i := c.numbered(titles[h].number); !shifted && slices.Contains(same, i) {
				found[h] = i
			}
		}
		taken[found[h]] = true
		quotes = quotes || found[h] != none && titles[h].wording != ""
		if i := c.numbered(titles[h].number); found[h] != none && i != none && i != found[h] {
			shifted = true
		}
	}
	var asking []int
	for h, t := range titles {
		if found[h] == none && (!shifted || t.wording == "") {
			found[h] = c.numberedOrWhole(t.number)
			if found[h] != none && t.wording != "" && (taken[found[h]] || quotes && c.unrelated(t, found[h])) {
				found[h] = none
			}
		}
		if found[h] != none || t.asks() || t.number != "" || len(headers) == len(c.questions) && t.isLong() {
			asking = append(asking, h)
		}
	}
	return found, c.bindByOrder(found, titles, asking)
}

// unrelated reports whether a title and a question both have prompts, which are nothing alike.
func (c *catalogue) unrelated(t title, question int) bool {
	const related = 0.3
	wording, prompt := letters(t.wording), c.prompts[question]
	return wording != "" && prompt != "" && likeness(bigrams(wording), bigrams(prompt)) < related
}

// numberedOrWhole lets 第3题(1) and 第3题(2) be one answer to a 3 that the key does not divide.
func (c *catalogue) numberedOrWhole(number string) int {
	if i := c.numbered(number); i != none {
		return i
	}
	whole, _, _ := strings.Cut(number, "-")
	for other := range c.byNumber {
		if strings.HasPrefix(other, whole+"-") {
			return none
		}
	}
	return c.numbered(whole)
}

// bindByOrder fills the gaps where a sheet has as many questions as the key and
// nothing in either speaks against the same order.
func (c *catalogue) bindByOrder(found []int, titles []title, asking []int) bool {
	if len(asking) != len(c.questions) {
		return false
	}
	gaps, numbersMatch := 0, false
	for i, h := range asking {
		switch {
		case found[h] == none:
			gaps++
		case found[h] != i:
			return false
		case titles[h].wording == "":
			numbersMatch = true
		}
	}
	if gaps == 0 || numbersMatch {
		return false
	}
	for i, h := range asking {
		if found[h] == none && c.unrelated(titles[h], i) {
			return false
		}
	}
	for i, h := range asking {
		found[h] = i
	}
	return true
}

// questionsOf makes up the questions that headers stand for, where there is no key yet.
func questionsOf(headers []string) []scoring.Question {
	var questions []scoring.Question
	sure := slices.ContainsFunc(headers, func(h string) bool { t := readTitle(h); return t.explicit })
	seen := map[string]bool{}
	for _, header := range headers {
		t := readTitle(header)
		if sure && !t.asks() {
			continue
		}
		q := scoring.Question{Name: t.number, Type: scoring.Short, Prompt: t.wording}
		if t.number == "" || !t.explicit && t.wording != "" {
			q.Name = strconv.Itoa(len(questions) + 1)
		}
		if !seen[q.Name] {
			seen[q.Name] = true
			questions = append(questions, q)
		}
	}
	return questions
}
