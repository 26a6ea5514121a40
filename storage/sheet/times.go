package sheet

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/unicode/norm"
)

var (
	clockPattern = regexp.MustCompile(`(\d{1,2})[:时]\s*(\d{2})(?:[:分]\s*(\d{2})(?:\.\d+)?)?`)
	compactTime  = regexp.MustCompile(`^(20\d\d)(\d\d)(\d\d)[ t]?(\d\d)(\d\d)(\d\d)$`)
	zonePattern  = regexp.MustCompile(`(?:gmt|utc|\s|^)([+-]\d{1,2}):?(\d{2})?\s*$`)
	monthPattern = regexp.MustCompile(`jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec`)
	afternoon    = regexp.MustCompile(`p\.?m\b|下午|晚上`)
	morning      = regexp.MustCompile(`a\.?m\b|上午|凌晨`)
)

// times reads the Time column, by row; a time that cannot be read is zero. Where
// 3/11 could be March or November, it takes the reading in which more of the
// times are valid, then the one that keeps them and a known time closer together.
func (l Layout) times(known time.Time) []time.Time {
	column := l.Column(Time)
	var best []time.Time
	bestValid, bestSpan := -1, time.Duration(0)
	for _, dayFirst := range []bool{false, true} {
		times := make([]time.Time, l.Sheet.Len())
		for row := l.FirstRow; column != none && row < len(times); row++ {
			times[row] = l.Sheet.cell(row, column).time(dayFirst)
		}
		valid := slices.DeleteFunc(append([]time.Time{known}, times...), time.Time.IsZero)
		span := time.Duration(0)
		if len(valid) > 0 {
			span = slices.MaxFunc(valid, time.Time.Compare).Sub(slices.MinFunc(valid, time.Time.Compare))
		}
		if len(valid) > bestValid || len(valid) == bestValid && span < bestSpan {
			best, bestValid, bestSpan = times, len(valid), span
		}
	}
	return best
}

func (c cell) time(dayFirst bool) time.Time {
	// Serial dates from 1982 to 2173; any other number is a duration or a count.
	if serial, ok := c.serial(); ok && 30_000 < serial && serial < 100_000 {
		t, _ := excelize.ExcelDateToTime(serial, false)
		return t.Round(time.Second)
	}
	text := strings.ToLower(norm.NFKC.String(c.label()))
	text = compactTime.ReplaceAllString(text, "$1-$2-$3 $4:$5:$6")
	var hour, minute, second, offset int
	if at := clockPattern.FindStringSubmatchIndex(text); at != nil {
		clock := clockPattern.FindStringSubmatch(text)
		hour, minute, second = atoi(clock[1]), atoi(clock[2]), atoi(clock[3])
		if afternoon.MatchString(text) {
			hour = hour%12 + 12
		} else if morning.MatchString(text) {
			hour %= 12
		}
		if zone := zonePattern.FindStringSubmatch(text[at[1]:]); zone != nil {
			offset = atoi(zone[1])*3600 + atoi(zone[1][:1]+zone[2])*60
		}
		text = text[:at[0]]
	}
	year, month, day := readDate(text, dayFirst)
	t := time.Date(year, time.Month(month), day, hour, minute, second, 0, time.FixedZone("", offset))
	if year < 1970 || year > 2200 || int(t.Month()) != month || t.Day() != day {
		return time.Time{}
	}
	return t.UTC()
}

func (c cell) serial() (float64, bool) {
	if c.numeric {
		return c.number, true
	}
	serial, err := strconv.ParseFloat(strings.Replace(c.text, ",", ".", 1), 64)
	return serial, err == nil
}

func readDate(text string, dayFirst bool) (year, month, day int) {
	var n []int
	for _, number := range digits.FindAllString(text, 4) {
		n = append(n, atoi(number))
	}
	name := monthPattern.FindString(text)
	switch {
	case name != "" && len(n) == 2:
		day, month, year = n[0], strings.Index(monthPattern.String(), name)/4+1, n[1]
	case len(n) != 3:
		return 0, 0, 0
	case n[0] > 31:
		year, month, day = n[0], n[1], n[2]
	case dayFirst:
		day, month, year = n[0], n[1], n[2]
	default:
		month, day, year = n[0], n[1], n[2]
	}
	if year < 100 {
		year += 2000
	}
	return year, month, day
}

// atoi reads digits that a pattern has found; none are 0.
func atoi(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}
