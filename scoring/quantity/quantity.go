// Package quantity finds numbers with their units in Chinese and English text.
package quantity

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"zhupi/scoring"
	"zhupi/scoring/text"
)

// Quantity is a number, with its unit if it has a known one.
type Quantity struct {
	scoring.Span     // of the number and its unit, in the text as written
	NumberEnd    int // where the number stops and the unit starts
	Value        float64
	Unit         Unit
}

// NFKC has by now turned the 10⁸ of 3×10⁸ into 108.
var number = regexp.MustCompile(`([-−负]|零下|)(\d{1,3}(?:,\d{3})+\b(?:\.\d+)?|\d+(?:\.\d+)?)` +
	`(?:(?: ?[×xX*] ?10\^?\(?|[eE])([-−+]?\d{1,3})\)?|\^([-−]?\d{1,3})|[/⁄](\d+)\b)?(万|亿| thousand| million| billion)?`)

var multipliers = map[string]float64{"": 1, "万": 1e4, "亿": 1e8, " thousand": 1e3, " million": 1e6, " billion": 1e9}

// Find gives the quantities of a text in order. The 2 of CO2 is not one.
func Find(written string) []Quantity {
	if !strings.ContainsFunc(written, unicode.IsNumber) {
		return nil
	}
	mapped := text.Normalise(written, nil)
	var found []Quantity
	taken := 0
	for _, at := range number.FindAllStringSubmatchIndex(mapped.Text, -1) {
		part := func(n int) string {
			if at[2*n] < 0 {
				return ""
			}
			return strings.NewReplacer("−", "-", ",", "").Replace(mapped.Text[at[2*n]:at[2*n+1]])
		}
		start, negative := at[0], part(1) != ""
		if before, _ := utf8.DecodeLastRuneInString(mapped.Text[:start]); isSpelled(before) {
			if !negative {
				continue
			}
			start, negative = at[4], false // a dash, as in 20-60
		}
		digits := mapped.Written(scoring.Span{Start: at[4], End: at[5]}).Of(written)
		if first, _ := utf8.DecodeRuneInString(digits); start < taken || !unicode.IsDigit(first) && first != '½' {
			continue // a unit's power, or a list's ①
		}
		q := Quantity{Value: valueOf(part(2), digits, part(3), part(4), part(5)) * multipliers[part(6)]}
		if negative {
			q.Value = -q.Value
		}
		var size int
		q.Unit, size = readUnit(mapped.Text[at[1]:])
		taken = at[1] + size
		q.Span = mapped.Written(scoring.Span{Start: start, End: taken})
		q.NumberEnd = mapped.Written(scoring.Span{Start: start, End: at[1]}).End
		found = append(found, q)
	}
	return found
}

func isSpelled(r rune) bool { return text.IsWordRune(r) && !text.IsHan(r) }

func valueOf(digits, written, tens, power, divisor string) float64 {
	if raised := strings.IndexAny(written, "⁰¹²³⁴⁵⁶⁷⁸⁹"); raised > 0 {
		base := min(utf8.RuneCountInString(written[:raised]), len(digits)-1)
		digits, power = digits[:base], digits[base:]
	}
	parse := func(s string, otherwise float64) float64 {
		if value, err := strconv.ParseFloat(s, 64); err == nil {
			return value
		}
		return otherwise
	}
	return math.Pow(parse(digits, 0), parse(power, 1)) * math.Pow(10, parse(tens, 0)) / parse(divisor, 1)
}

var (
	lead  = regexp.MustCompile(`(?i)^(?:[^=＝≈]{0,24}[=＝≈]|.{0,12}[为是]|约|大约|about|approximately|approx\.?|[~$£€¥￥])?\s*$`)
	trail = regexp.MustCompile(`^\s*(?:左右|[个种条次人倍对位只根份]|[.。])?$`)
)

// Whole reads a text that is one quantity and no more, such as "g = 9.8 m/s²".
func Whole(written string) (Quantity, bool) {
	found := Find(written)
	if len(found) == 0 {
		return Quantity{}, false
	}
	q := found[len(found)-1]
	return q, lead.MatchString(written[:q.Start]) && trail.MatchString(written[q.End:])
}

// In converts the value to another unit, if it measures the same thing.
func (q Quantity) In(unit Unit) (float64, bool) {
	if q.Unit.powers != unit.powers || q.Unit.Known() != unit.Known() {
		return q.Value, false
	}
	if !unit.Known() {
		return q.Value, true
	}
	return q.Value * q.Unit.factor / unit.factor, true
}

// Equal reports whether two values differ by no more than arithmetic in binary does.
func Equal(a, b float64) bool { return math.Abs(a-b) <= 1e-9*max(math.Abs(a), math.Abs(b)) }
