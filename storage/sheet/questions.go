package sheet

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"zhupi/scoring"
)

// title is a header, or a cell, read as the name of a question.
type title struct {
	number   string // its numbers, as "3" or "3-1"
	explicit bool   // it says that it is a question, as 第3题 and Q3 do
	wording  string // the rest, if it is more than a label
}

var (
	titlePattern = regexp.MustCompile(`(?is)^(第\s*|(?:question|response|answer|item|problem|task|no|q|t)[\s._#-]*|(?:题目|试题|问题|作答|回答|答案|题|題)\s*)?` +
		`(\d+(?:[.,_-]\d+)*|[一二三四五六七八九十]+)\s*(小?[题題])?\s*(?:第?\((\d+)\)(?:小?[题问])?|([a-h])\b)?(.*)$`)
	formNote = regexp.MustCompile(`(?i)[(\[【](必填|选填|自动|required|optional|(满分|共)?\s*[\d.]+\s*(分|marks?|points?|pts?)|[^()\[\]【】]{2,4}题)[)\]】]|\*\s*$|^\*`)
	kindWord = regexp.MustCompile(`(?i)^(主观题|客观题|简答题?|填空题?|选择题|单选题?|多选题?|判断题|论述题|问答题|解答题|作文题?)?(作答内容|学生作答|学生答案|作答|答案|回答|answer|response|得分|分数|score|marks?|points)?$`)
	digits   = regexp.MustCompile(`\d+`)
)

func readTitle(header string) title {
	text := strings.TrimSpace(formNote.ReplaceAllString(norm.NFKC.String(header), ""))
	if id := canvasHeader.FindString(text); id != "" {
		return title{explicit: true, wording: text[len(id):]}
	}
	m := titlePattern.FindStringSubmatch(text)
	if m == nil {
		return title{wording: text}
	}
	t := title{explicit: m[1] != "" && !strings.HasPrefix(m[1], "第") || m[3] != ""}
	rest := strings.TrimLeft(m[6], " \n\t、.:)_-")
	if !t.explicit && rest != "" && rest == m[6] && m[4] == "" {
		return title{wording: text} // a sentence that starts with a number
	}
	if !kindWord.MatchString(letters(rest)) {
		t.wording = rest
	}
	parts := digits.FindAllString(m[2]+" "+m[4], -1)
	for i, part := range parts {
		parts[i] = unpadded(part)
	}
	if n := chineseNumber(m[2]); n > 0 {
		parts = slices.Insert(parts, 0, strconv.Itoa(n))
	}
	if m[5] != "" {
		parts = append(parts, strings.ToLower(m[5]))
	}
	t.number = strings.Join(parts, "-")
	return t
}

func unpadded(number string) string {
	if number == "" {
		return ""
	}
	return strings.TrimLeft(number[:len(number)-1], "0") + number[len(number)-1:]
}

// chineseNumber reads 一 to 九十九, and gives 0 for anything else.
func chineseNumber(text string) int {
	tens, units := 0, 0
	for _, r := range text {
		if r == '十' {
			tens, units = max(units, 1), 0
		} else {
			units = slices.Index([]rune("一二三四五六七八九"), r) + 1
		}
	}
	return 10*tens + units
}

// asks reports whether a title is clearly a question's, whatever the key holds.
func (t title) asks() bool {
	long := t.isLong()
	return t.explicit || t.number != "" && (t.wording == "" || long) || strings.Contains(t.wording, "?") ||
		long && strings.ContainsAny(t.wording, "。.")
}

func (t title) isLong() bool {
	const sentence = 8
	return utf8.RuneCountInString(t.wording) >= sentence
}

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
			whole, _, _ := strings.Cut(t.number, "-")
			if found[h] = c.numbered(t.number); found[h] == none && !c.hasParts(whole) {
				found[h] = c.numbered(whole) // 第3题(1) and 第3题(2) are one answer to a key's 3
			}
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

func (c *catalogue) hasParts(whole string) bool {
	for number := range c.byNumber {
		if strings.HasPrefix(number, whole+"-") {
			return true
		}
	}
	return false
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
