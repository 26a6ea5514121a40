package sheet

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"zhupi/scoring"
)

// Key is an exam's questions, and the teacher's vocabulary for it.
type Key struct {
	Questions []scoring.Question
	Glossary  scoring.Glossary
	Warnings  []scoring.Message
}

// field is what a column of a key holds.
type field int

const (
	nameField field = iota
	typeField
	promptField
	referenceField
	schemeField
	minField
	maxField
	stepField
	setField
	chooseField
	traitsField
	synonymsField
	termsField
	asideField
	fields
)

var keyHeadings = func() map[string]field {
	known := map[string]field{}
	for f, spellings := range [fields]string{
		nameField:      "question|question number|question no|question id|question name|q|qid|qno|题号|題號|题目编号|试题编号|小题号",
		typeField:      "type|question type|kind|题型|題型|类型|题目类型",
		promptField:    "prompt|question text|stem|wording|题干|題幹|题目|題目|题目内容|问题|試題|试题",
		referenceField: "reference|references|reference answer|model answer|correct answer|sample answer|expected answer|answer|answer key|key|solution|参考答案|參考答案|标准答案|標準答案|正确答案|答案|范文",
		schemeField:    "scheme|mark scheme|marking scheme|marking guide|marking criteria|scoring guide|scoring rubric|rubric|criteria|key points|评分标准|評分標準|评分细则|评分规则|评分参考|给分标准|评分要点|评分说明|得分点|采分点|给分点|要点",
		minField:       "min|minimum|min mark|min marks|minimum mark|minimum marks|min score|minimum score|最低分",
		maxField:       "max|maximum|max mark|max marks|maximum mark|maximum marks|max score|maximum score|max points|full marks|out of|marks|mark|points|score|满分|滿分|分值|最高分|分数|总分",
		stepField:      "step|increment|步长|步長|给分间隔|分数间隔|最小分值",
		setField:       "set|optional set|option group|选做组|選做組|选做|选做题|选做题组",
		chooseField:    "choose|best|best of|选做数|選做數|选做题数|计分题数",
		traitsField:    "traits|trait|分项|分項|评分维度|维度",
		synonymsField:  "synonyms|synonym|同义词|同義詞|近义词",
		termsField:     "terms|term|subject terms|术语|術語|专业术语|学科术语",
		asideField:     "note|notes|comment|comments|remark|remarks|备注|说明|解析|知识点|难度|序号|编号|no|number|id",
	} {
		for spelling := range strings.SplitSeq(spellings, "|") {
			known[letters(spelling)] = field(f)
		}
	}
	return known
}()

var serialHeading = wordsOf("序号|编号|no|number|id")

// keySheet is the columns of a key under its header row.
type keySheet struct {
	*Sheet
	header  int
	columns [fields][]int
	unknown []int
}

func (s *Sheet) keyHeader(row int) keySheet {
	k := keySheet{Sheet: s, header: row}
	for c, header := range s.rows[row] {
		word := letters(hint.ReplaceAllString(norm.NFKC.String(header.text), ""))
		f, ok := keyHeadings[word]
		if numbered, found := keyHeadings[strings.TrimRight(word, "0123456789一二三四五六七八九")]; !ok && found && numbered == referenceField {
			f, ok = numbered, true
		}
		if !ok {
			f, ok = recogniseBilingual(word, keyHeadings)
		}
		if ok {
			k.columns[f] = append(k.columns[f], c)
		} else if header.text != "" {
			k.unknown = append(k.unknown, c)
		}
	}
	// "No, Question" and "题号, Question" are a name and a prompt, and 题目 alone is both.
	if names := k.columns[nameField]; len(names) == 2 && k.columns[promptField] == nil {
		k.columns[nameField], k.columns[promptField] = names[:1], names[1:]
	}
	serial := slices.IndexFunc(s.rows[row], func(c cell) bool { return serialHeading.has(c.text) })
	switch names := k.columns[nameField]; {
	case names == nil && serial != none:
		k.columns[nameField] = []int{serial}
	case names == nil:
		k.columns[nameField] = k.columns[promptField]
	case serial != none && k.columns[promptField] == nil && readTitle(s.firstText(row+1, names[0])).isSentence():
		k.columns[nameField], k.columns[promptField] = []int{serial}, names
	}
	return k
}

func (t title) isSentence() bool { return t.wording != "" && t.asks() }

// ReadKey reads a key: one row a question.
func ReadKey(path string) (Key, error) {
	book, err := Open(path)
	if err != nil {
		return Key{}, err
	}
	return book.Key()
}

// Key reads the first sheet that is a key, and synonyms and terms from any sheet.
func (b *Book) Key() (Key, error) {
	var key Key
	for _, s := range b.Sheets {
		for row := range min(s.Len(), headerDepth) {
			k := s.keyHeader(row)
			isKey := key.Questions == nil && k.isKey()
			if isKey {
				if err := k.read(&key); err != nil {
					return Key{}, err
				}
			}
			if isKey || k.columns[synonymsField] != nil || k.columns[termsField] != nil {
				k.readGlossary(&key.Glossary)
				break
			}
		}
	}
	if key.Questions == nil {
		return Key{}, at(b.Path, scoring.Say("no key was found: it needs a header with the columns question and max, and a row for each question",
			"找不到答案表：表头需要有“题号”和“满分”两列，每道题一行"))
	}
	return key, nil
}

// HasKey tells a key, even a faulty one, from a file that is something else.
func (b *Book) HasKey() bool {
	return slices.ContainsFunc(b.Sheets, func(s *Sheet) bool {
		for row := range min(s.Len(), headerDepth) {
			if s.keyHeader(row).isKey() {
				return true
			}
		}
		return false
	})
}

// isKey wants a question and a max, and no students.
func (k keySheet) isKey() bool {
	return k.columns[nameField] != nil && k.columns[maxField] != nil && !slices.ContainsFunc(k.unknown, func(c int) bool {
		h, ok := recognise(k.Text(k.header, c))
		return ok && (h.role == ID || h.role == Email || h.role == Name && !strings.EqualFold(k.Text(k.header, c), "name"))
	})
}

func (k keySheet) place(row int, f field) place {
	if k.columns[f] == nil {
		return place{k.Sheet, row, none}
	}
	return place{k.Sheet, row, k.columns[f][0]}
}

func (p place) text() string { return p.sheet.Text(p.row, p.column) }

func (k keySheet) texts(row int, f field) []string {
	var texts []string
	for _, c := range k.columns[f] {
		if text := k.Text(row, c); text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

func (k keySheet) read(key *Key) error {
	for _, f := range []field{nameField, minField, maxField, stepField} {
		if columns := k.columns[f]; len(columns) > 1 {
			return place{k.Sheet, k.header, columns[1]}.say("this column and %q say the same thing; keep one", "这一列与“%s”列含义相同，请只保留一列", k.Text(k.header, columns[0]))
		}
	}
	for _, c := range k.unknown {
		key.Warnings = append(key.Warnings, place{k.Sheet, k.header, c}.unused())
	}
	rows := map[string]int{}
	for row := k.header + 1; row < k.Len(); row++ {
		if !k.isQuestion(row) {
			continue
		}
		if width := len(k.rows[k.header]); k.Name == "" && len(k.rows[row]) > width {
			return place{k.Sheet, row, width}.overflows()
		}
		q, err := k.question(row)
		if err != nil {
			return err
		}
		if before, ok := rows[q.Name]; ok {
			return k.place(row, nameField).say("question %s is in row %d too; if one is such as 1.10, set the column to Text",
				"题号 %s 与第 %d 行重复；若题号形如 1.10，请把该列设为文本", q.Name, before+1)
		}
		rows[q.Name] = row
		key.Questions = append(key.Questions, q)
	}
	return k.settleSets(key.Questions, rows)
}

// isQuestion tells a question's row from an empty one, a total, a part's title, or the header again.
func (k keySheet) isQuestion(row int) bool {
	name := k.place(row, nameField).text()
	filled := 0
	for f := typeField; f <= maxField; f++ {
		filled += len(k.texts(row, f))
	}
	if filled == 0 {
		t := readTitle(name)
		return t.number != "" && t.wording == "" && !strings.Contains(name, "、")
	}
	first := k.rows[row][slices.IndexFunc(k.rows[row], func(c cell) bool { return c.text != "" })]
	return name != k.place(k.header, nameField).text() && (!summaryWords.has(first.text) || filled > 2)
}

var listSeparator = regexp.MustCompile(`\s*[,，、;；|\n]\s*`)

// readGlossary takes a set of synonyms from each line of a cell, or between semicolons.
func (k keySheet) readGlossary(g *scoring.Glossary) {
	for row := k.header + 1; row < k.Len(); row++ {
		for _, text := range k.texts(row, termsField) {
			g.Terms = append(g.Terms, list(text)...)
		}
		for _, text := range k.texts(row, synonymsField) {
			for set := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(";；\n", r) }) {
				if same := list(strings.NewReplacer("=", ",", "＝", ",", " / ", ",").Replace(set)); len(same) > 1 {
					g.Synonyms = append(g.Synonyms, same)
				}
			}
		}
	}
}

func list(text string) []string {
	return slices.DeleteFunc(listSeparator.Split(strings.TrimSpace(text), -1), func(item string) bool { return item == "" })
}
