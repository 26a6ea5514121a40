package sheet

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gogs/chardet"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"zhupi/scoring"
)

// encodings are those that Excel saves in Chinese and English, by the detector's names.
var encodings = map[string]encoding.Encoding{
	"GB18030":      simplifiedchinese.GB18030,
	"Big5":         traditionalchinese.Big5,
	"ISO-8859-1":   charmap.Windows1252,
	"windows-1252": charmap.Windows1252,
}

func decode(data []byte) (string, error) {
	decoder := encoding.Nop.NewDecoder()
	if !utf8.Valid(data) {
		guesses, _ := chardet.NewTextDetector().DetectAll(data)
		paired := mostlyPaired(data)
		guesses = slices.DeleteFunc(guesses, func(g chardet.Result) bool {
			return encodings[g.Charset] == nil || paired && encodings[g.Charset] == charmap.Windows1252
		})
		// Ties come in any order. By name, the common GB18030 wins against Big5.
		slices.SortFunc(guesses, func(a, b chardet.Result) int {
			return cmp.Or(b.Confidence-a.Confidence, cmp.Compare(b.Charset, a.Charset))
		})
		if len(guesses) > 0 {
			decoder = encodings[guesses[0].Charset].NewDecoder()
		}
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(decoder), data)
	if err != nil || !utf8.Valid(text) || bytes.ContainsRune(text, 0) {
		return "", errNoSpreadsheet
	}
	return lineEnds.Replace(strings.TrimSuffix(string(text), "\x1a")), nil
}

// mostlyPaired tells Chinese characters from accented letters, which stand alone. The
// detector goes by the language, and takes an English exam with Chinese names for Western.
func mostlyPaired(data []byte) bool {
	alone, paired := 0, 0
	for i := 0; i < len(data); i++ {
		if data[i] >= utf8.RuneSelf && i+1 < len(data) && data[i+1] >= utf8.RuneSelf {
			paired, i = paired+1, i+1
		} else if data[i] >= utf8.RuneSelf {
			alone++
		}
	}
	return paired > alone
}

var (
	separatorLine = regexp.MustCompile(`^"?(?i:sep)=([,;|\t])"?\n`)
	otherDocument = regexp.MustCompile(`^\s*(?i:%PDF|\{\\rtf|<\?xml|<!doctype|<html|<table|<meta)`)
)

// readText reads CSV and its kin.
func readText(data []byte) ([]*Sheet, error) {
	text, err := decode(data)
	if err != nil {
		return nil, err
	}
	if otherDocument.MatchString(text) {
		return nil, errNoSpreadsheet
	}
	separator := likeliestSeparator(text)
	if line := separatorLine.FindStringSubmatch(text); line != nil {
		text, separator = text[len(line[0]):], rune(line[1][0])
	}
	rows, err := split(text, separator, false)
	if errors.Is(err, csv.ErrBareQuote) {
		rows, err = split(text, separator, true)
	}
	if bad, ok := errors.AsType[*csv.ParseError](err); ok {
		return nil, scoring.Say("the quotation mark that opens a cell on line %d is not closed at the cell's end",
			"第 %d 行有单元格以引号开头，却没有以引号结束", bad.StartLine)
	}
	return []*Sheet{{rows: rows}}, err
}

func newReader(text string, separator rune, lazy bool) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.LazyQuotes, reader.FieldsPerRecord = separator, lazy, -1
	reader.TrimLeadingSpace, reader.ReuseRecord = separator != '\t', true
	return reader
}

// likeliestSeparator is the one that cuts the most rows to one width, then the widest.
func likeliestSeparator(text string) rune {
	const sample = 50
	best, bestRows, bestWidth := ',', 0, 0
	for _, separator := range ",\t;|，" {
		reader, rowsOfWidth := newReader(text[:min(len(text), 1<<20)], separator, false), map[int]int{}
		for range sample {
			if record, err := reader.Read(); err == nil && len(record) > 1 {
				width := len(record)
				rowsOfWidth[width]++
				if rows := rowsOfWidth[width]; rows > bestRows || rows == bestRows && width > bestWidth {
					best, bestRows, bestWidth = separator, rows, width
				}
			}
		}
	}
	return best
}

// split numbers rows as a spreadsheet would, so that messages name the right cell.
func split(text string, separator rune, lazy bool) ([][]cell, error) {
	var rows [][]cell
	reader, lastLine, cells := newReader(text, separator, lazy), 0, 0
	for {
		record, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		}
		if err != nil {
			return nil, err
		}
		line, _ := reader.FieldPos(0)
		skipped := max(line-lastLine-1, 0)
		if cells += skipped + len(record); cells > maxCells {
			return nil, errTooMany
		}
		lastLine, _ = reader.FieldPos(len(record) - 1)
		lastLine += strings.Count(record[len(record)-1], "\n")
		row := make([]cell, len(record))
		for i, field := range record {
			row[i] = textCell(field)
		}
		rows = append(append(rows, make([][]cell, skipped)...), trimmed(row))
	}
}
