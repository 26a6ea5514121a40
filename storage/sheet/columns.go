package sheet

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"zhupi/scoring"
)

// assignRoles reads the headers. want is what the questions' columns hold:
// Answer, Mark, or Ignored on a roster.
func (l *Layout) assignRoles(key *catalogue, want Role) {
	l.assignHeadings(key)
	if l.has(QuestionName) && l.has(want) {
		return
	}
	l.assignQuestions(key, want)
	if !l.namesStudents() && l.has(want) && want != Ignored {
		l.assumeID()
	}
}

// assignHeadings gives each role to the column that has the best claim to it.
func (l *Layout) assignHeadings(key *catalogue) {
	var claims [Rater + 1][]int
	ranks := make([]int, len(l.Columns))
	for c, column := range l.Columns {
		h, ok := recognise(column.Header)
		// A key may have a question called 作文 or "Time".
		if !ok || l.isAside(column.Header) && h.role != Mark && h.role != Ignored || !h.role.namesStudent() && h.role != QuestionName && key.named(column.Header) != none {
			continue
		}
		l.Columns[c].known, ranks[c] = true, h.rank
		if column.Sample == "" || isPlaceholder(column.Sample) {
			ranks[c] += len(knownHeadings)
		}
		claims[h.role] = append(claims[h.role], c)
	}
	for role, columns := range claims {
		slices.SortStableFunc(columns, func(a, b int) int { return ranks[a] - ranks[b] })
		for i, c := range columns {
			if i == 0 || Role(role) == Rater || Role(role) == Remark {
				l.Columns[c].Role = Role(role)
			}
		}
	}
	l.settleID(claims[ID])
}

var (
	vagueID     = wordsOf("id|编号")
	person      = wordsOf("student|学生|學生|考生|pupil|candidate|learner")
	formsColumn = wordsOf("start time|completion time|开始时间|完成时间")
)

// isPlaceholder reports whether a form or a failed lookup wrote this where it had no student.
func isPlaceholder(text string) bool {
	return slices.Contains([]string{"anonymous", "匿名", "n/a", "#n/a"}, strings.ToLower(text))
}

// settleID sorts out the headers that may or may not mean the school's number.
func (l *Layout) settleID(claims []int) {
	fromForms := slices.ContainsFunc(l.Columns, func(c Column) bool { return formsColumn.has(c.Header) })
	settled := false
	for _, c := range claims {
		column := &l.Columns[c]
		column.Role = Ignored
		switch {
		case vagueID.has(column.Header) && fromForms && l.has(Email):
			// Microsoft Forms numbers the submissions.
		case person.has(column.Header) && !l.has(Name) && (settled || !l.hasAny(c, "0123456789@")):
			column.Role = Name
		case !settled:
			column.Role, settled = ID, true
		}
	}
}

func (l Layout) hasAny(column int, chars string) bool {
	for row := l.FirstRow; row < l.Sheet.Len(); row++ {
		if strings.ContainsAny(l.Sheet.cell(row, column).id(), chars) {
			return true
		}
	}
	return false
}

// isAside reports whether a header is of a score, feedback or the like. "Q1 (2 marks)"
// is not, nor a prompt that happens to end in such a word.
func (l Layout) isAside(header string) bool {
	header = strings.TrimSpace(formNote.ReplaceAllString(norm.NFKC.String(header), ""))
	at := scoreHeader.FindStringIndex(header)
	if at == nil {
		at = asideHeader.FindStringIndex(header)
	}
	if at == nil {
		return false
	}
	if at[0] == 0 || strings.HasSuffix(header, "]") || !readTitle(header[:at[0]]).isLong() {
		return true
	}
	subject := letters(header[:at[0]])
	return slices.ContainsFunc(l.Columns, func(c Column) bool {
		other := letters(c.Header)
		return strings.HasPrefix(other, subject) && len(other) < len(letters(header))
	})
}

// assignQuestions reads the rest of the headers of a sheet with one row a student.
func (l *Layout) assignQuestions(key *catalogue, want Role) {
	columns, headers := l.questionColumns(key, want)
	if len(key.questions) == 0 {
		key = newCatalogue(questionsOf(headers))
	}
	shifted := slices.ContainsFunc(l.Columns, func(c Column) bool {
		return c.known && numbering.MatchString(norm.NFKC.String(c.Header))
	})
	found, byOrder := key.bind(headers, shifted)
	if byOrder && want != Ignored {
		l.warnings = append(l.warnings, at(l.Sheet, scoring.Say(
			"the headers do not name the key's questions, so they were matched in order",
			"表头与答案表的题号、题干对不上，已按先后顺序对应")))
	}
	lone := l.Column(want)
	for c := range l.Columns {
		if l.Columns[c].Role >= QuestionName {
			l.Columns[c].Role = Ignored
		}
	}
	for h, c := range columns {
		if found[h] != none {
			l.Columns[c].Role, l.Columns[c].Question = want, key.questions[found[h]].Name
		} else if readTitle(headers[h]).asks() {
			l.Columns[c].Role = want // with no question, which reading it will report
		}
	}
	if !l.has(want) && lone != none && len(key.questions) <= 1 {
		l.Columns[lone].Role, l.Columns[lone].Question = want, "1"
		if len(key.questions) == 1 {
			l.Columns[lone].Question = key.questions[0].Name
		}
	}
	l.dropRepeatedScores()
}

// questionColumns picks the columns that may each be a question's.
func (l *Layout) questionColumns(key *catalogue, want Role) (columns []int, headers []string) {
	moodle := slices.ContainsFunc(l.Columns, func(c Column) bool { return moodleResponse.MatchString(c.Header) })
	var scores []int
	var scoreHeaders []string
	for c, column := range l.Columns {
		header := norm.NFKC.String(column.Header)
		_, isNumber := cell{text: header}.quantity()
		switch {
		case column.known || header == "":
		case isNumber && c > 0 && canvasHeader.MatchString(l.Columns[c-1].Header), moodle && moodleWording.MatchString(header):
			l.Columns[c].known = true
		case l.isAside(header) && key.named(header) == none && key.byPrompt[letters(readTitle(header).wording)] == nil:
			l.Columns[c].known = true
			if scoreHeader.MatchString(header) {
				scores, scoreHeaders = append(scores, c), append(scoreHeaders, strings.TrimSuffix(header, " [score]"))
			}
		default:
			columns, headers = append(columns, c), append(headers, column.Header)
		}
	}
	if want == Mark && len(scores) > 0 && slices.ContainsFunc(scoreHeaders, func(h string) bool { return key.find(h) != none }) {
		for _, c := range columns {
			l.Columns[c].known = true
		}
		return scores, scoreHeaders
	}
	return columns, headers
}

// dropRepeatedScores leaves out the second of two columns under one header,
// where the first has the words and it has the score.
func (l *Layout) dropRepeatedScores() {
	for c := 1; c < len(l.Columns); c++ {
		left, column := l.Columns[c-1], &l.Columns[c]
		if column.Role == Answer && left.Role == Answer && column.Header == left.Header && column.Question == left.Question && !l.hasWords(c) && l.hasWords(c-1) {
			*column = Column{Header: column.Header, Sample: column.Sample, known: true}
		}
	}
}

// assumeID takes the first column for the students, where it has a header that
// Zhupi does not know and the questions leave no doubt that this is the header row.
func (l *Layout) assumeID() {
	first := &l.Columns[0]
	if first.Role != Ignored || first.Sample == "" || l.evidence() < len(l.Columns)-1 || digits.MatchString(first.Header) {
		return
	}
	for row := range l.HeaderRow {
		if l.Sheet.studentColumns(row) != nil {
			return
		}
	}
	first.Role = ID
	l.warnings = append(l.warnings, l.header(0).say("%q was taken for the students' IDs", "已把“%s”列当作学号", short(first.Header)))
}
