package sheet

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"zhupi/scoring"
)

// cell is a value with both of its faces: IDs need the text that is shown, and
// marks and times the number behind it.
type cell struct {
	text    string
	number  float64
	numeric bool
	linked  bool // it is a link to somewhere outside the workbook
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func textCell(text string) cell {
	if strings.Contains(text, "\r") {
		text = lineEnds.Replace(text)
	}
	return cell{text: strings.TrimFunc(text, isPadding)}
}

func isPadding(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' }

// numberCell keeps what the format shows (002101, 50%, a date), unless that is
// the number rounded.
func numberCell(number float64, shown string) cell {
	c := cell{text: strings.TrimSpace(shown), number: number, numeric: true}
	seen, err := strconv.ParseFloat(strings.ReplaceAll(c.text, ",", ""), 64)
	if c.text == "" || err == nil && (seen != number || strings.ContainsAny(c.text, "Ee")) {
		digits, _ := strconv.ParseFloat(strconv.FormatFloat(number, 'e', keptDigits-1, 64), 64)
		c.text = strconv.FormatFloat(digits, 'f', -1, 64)
	}
	return c
}

// keptDigits is how many digits of a number a spreadsheet keeps.
const keptDigits = 15

func hasText(row []cell) bool {
	return slices.ContainsFunc(row, func(c cell) bool { return c.text != "" })
}

// trimmed drops the empty cells at the end of a row.
func trimmed(row []cell) []cell {
	for len(row) > 0 && row[len(row)-1].text == "" {
		row = row[:len(row)-1]
	}
	return row
}

// fillDown gives every row of a merged range the value in its first column. Like
// set, it counts its work, for the limit on cells.
func (s *Sheet) fillDown(top, bottom, column int) (work int) {
	value := s.cell(top, column)
	for row := top + 1; value.text != "" && row <= min(bottom, len(s.rows)-1); row++ {
		if work++; len(s.rows[row]) > 0 {
			work += s.set(row, column, value)
		}
	}
	return work
}

func (s *Sheet) set(row, column int, c cell) (added int) {
	rows := max(row+1-len(s.rows), 0)
	s.rows = append(s.rows, make([][]cell, rows)...)
	cells := max(column+1-len(s.rows[row]), 0)
	s.rows[row] = append(s.rows[row], make([]cell, cells)...)
	s.rows[row][column] = c
	return rows + cells
}

// pictureText stands in a cell that has a picture and no words.
const pictureText = "[picture]"

// notePicture marks the cell in which a picture has its top left corner.
func (s *Sheet) notePicture(row, column int) {
	const farthest = 1000
	if text := s.Text(row, column); row < s.Len() && column < farthest && len(s.rows[row]) > 0 && (text == "" || text == "#VALUE!") {
		s.set(row, column, cell{text: pictureText})
	}
}

func booleanCell(value bool) cell { return cell{text: strings.ToUpper(strconv.FormatBool(value))} }

var (
	wholeNumber = regexp.MustCompile(`^\d{1,3}([,\x{a0}\x{202f}]\d{3})+(\.0+)?$|^\d+[.,]0+$`)
	zeroTail    = regexp.MustCompile(`\.0+$|,00?$`)
	scientific  = regexp.MustCompile(`^\d([.,]\d+)?[Ee]\+\d+$`)
)

// label reads a name or a class, without the guards that platforms put round a
// value to keep Excel from changing it.
func (c cell) label() string {
	text := strings.TrimPrefix(c.text, "'")
	if inner, ok := strings.CutPrefix(text, `="`); ok {
		text = strings.TrimSuffix(inner, `"`)
	}
	return strings.Join(strings.Fields(text), " ")
}

// id reads a student's number as text.
func (c cell) id() string {
	id := cell{text: norm.NFKC.String(c.text)}.label()
	if strings.ContainsAny(c.text, ".,\u00a0\u202f") && wholeNumber.MatchString(c.text) {
		return strings.NewReplacer(",", "", " ", "").Replace(zeroTail.ReplaceAllString(id, ""))
	}
	return id
}

// class reads a class, which may be a number.
func (c cell) class() string {
	if id := c.id(); isDigits(id) {
		return id
	}
	return c.label()
}

// lostDigits reports whether a spreadsheet took an ID for a number and rounded it.
func (c cell) lostDigits() bool {
	if c.numeric {
		return c.number >= 1e15
	}
	const idCard = 18
	return scientific.MatchString(c.text) || len(c.text) >= idCard && isDigits(c.text) && strings.Trim(c.text[keptDigits:], "0") == ""
}

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

var (
	decimal   = regexp.MustCompile(`^([+-]?(?:\d+(?:\.\d*|,\d{1,2})?|[.,]\d{1,2})(?:e[+-]\d\d)?)(?:分|marks?|points?|pts?)?$`)
	half      = regexp.MustCompile(`\s*(½|\s1/2)`)
	minusSign = strings.NewReplacer("−", "-", "。", ".")
)

// quantity reads a number as people write marks: 2.5, 2,5, 2½ or 2.5分.
func (c cell) quantity() (float64, bool) {
	if c.numeric {
		// A format such as a date's or a percentage's shows that no mark was meant.
		return c.number, !strings.ContainsAny(c.text, "%:月") && strings.Count(c.text, "-") < 2 && strings.Count(c.text, "/") < 2
	}
	match := decimal.FindStringSubmatch(minusSign.Replace(fold(half.ReplaceAllString(c.label(), ".5"))))
	if match == nil {
		return 0, false
	}
	number, err := strconv.ParseFloat(strings.Replace(match[1], ",", ".", 1), 64)
	return number, err == nil
}

// largestMark keeps sums of hundredths far from overflow.
const largestMark = 10_000

// mark reads a cell as a whole number of hundredths.
func (p place) mark() (scoring.Mark, error) {
	c := p.sheet.cell(p.row, p.column)
	number, ok := c.quantity()
	if !ok || !(math.Abs(number) <= largestMark) {
		return 0, p.say("%q is not a mark, such as 2 or 2.5", "“%s”不是分数（如 2 或 2.5）", short(c.text))
	}
	mark := scoring.MarkOf(number)
	if math.Abs(mark.Float()-number) > 1e-6 {
		return 0, p.say("%s has more than two decimal places", "%s 的小数超过两位", c.text)
	}
	return mark, nil
}

// short cuts a text to a length that suits a message.
func short(text string) string {
	const longest = 40
	runes := []rune(strings.Join(strings.Fields(text), " "))
	if len(runes) > longest {
		return string(runes[:longest]) + "…"
	}
	return string(runes)
}

// fold drops what two spellings of one name may differ in: width, case and spaces.
func fold(text string) string {
	return strings.Map(func(r rune) rune {
		if isPadding(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKC.String(text))
}

// letters is fold without punctuation too.
func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, fold(text))
}

// words is a set of spellings, compared by their letters.
type words map[string]bool

func wordsOf(list string) words {
	set := words{}
	for word := range strings.SplitSeq(list, "|") {
		set[letters(word)] = true
	}
	return set
}

func (w words) has(text string) bool {
	const longest = 80
	return text != "" && len(text) <= longest && w[letters(text)]
}
