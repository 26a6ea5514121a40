// Package sheet reads the spreadsheets that teachers have: keys, answers, marks
// and rosters, in whatever layout a person or a platform gave them.
package sheet

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/xuri/excelize/v2"

	"zhupi/scoring"
)

// Limits, each well above real use. Input past one is refused.
const (
	MaxAnswers     = 200_000   // in one import
	MaxAnswerRunes = 32_767    // what a spreadsheet's cell can hold
	MaxBytes       = 256 << 20 // of a file, and of a workbook once unpacked
	maxCells       = 8_000_000 // in a sheet
)

var (
	errTooLarge = scoring.Say("it is larger than %d MB, unpacked", "文件解压后超过 %d MB", MaxBytes>>20)
	errTooMany  = scoring.Say("it has more than %d cells", "单元格超过 %d 个", maxCells)
	errEmpty    = scoring.Say("the file is empty", "文件是空的")
	errDamaged  = scoring.Say("the workbook is damaged or incomplete; save or download it again",
		"工作簿已损坏或不完整，请重新保存或下载")
	errPassword = scoring.Say("the workbook has a password; save a copy without one",
		"工作簿设有密码，请另存一份没有密码的副本")
	errNoSpreadsheet = scoring.Say("it is not a spreadsheet that Zhupi reads; save it as .xlsx, .xls or .csv",
		"这不是朱批能读取的表格，请另存为 .xlsx、.xls 或 .csv")
)

// Book is a spreadsheet file, read whole.
type Book struct {
	Path   string
	Sheets []*Sheet // those with anything on them, the hidden ones last
}

// Sheet is one grid of a Book. Rows and columns count from 0.
type Sheet struct {
	Name   string // empty for a text file
	Hidden bool
	path   string
	rows   [][]cell
}

// Open reads an .xlsx, .xls or delimited text file, whatever it is named.
func Open(path string) (*Book, error) {
	data, err := readFile(path)
	if err != nil {
		return nil, at(path, err)
	}
	return Parse(path, data)
}

func readFile(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, scoring.Say("there is no such file", "文件不存在")
	case err == nil && info.IsDir():
		return nil, scoring.Say("it is a folder, not a file", "这是文件夹，不是文件")
	case err == nil && info.Size() > MaxBytes:
		return nil, errTooLarge
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, scoring.Say("it cannot be read: %v", "无法读取：%v", errors.Unwrap(err))
	}
	return data, nil
}

// Parse is Open for a file in memory. The name is for messages.
func Parse(name string, data []byte) (*Book, error) {
	sheets, err := readSheets(data)
	if err != nil {
		return nil, at(name, err)
	}
	book := &Book{Path: name}
	for _, hidden := range []bool{false, true} {
		for _, s := range sheets {
			if s.Hidden == hidden && slices.ContainsFunc(s.rows, hasText) {
				s.path = name
				book.Sheets = append(book.Sheets, s)
			}
		}
	}
	if len(book.Sheets) == 0 {
		return nil, at(name, errEmpty)
	}
	return book, nil
}

func readSheets(data []byte) (sheets []*Sheet, err error) {
	// The libraries index by numbers that they find in the file.
	defer func() {
		if recover() != nil {
			sheets, err = nil, errDamaged
		}
	}()
	switch {
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		return readXLSX(data)
	case bytes.HasPrefix(data, []byte(compoundSignature)):
		return readXLS(data)
	default:
		return readText(data)
	}
}

// Len is the number of rows, empty ones among them included.
func (s *Sheet) Len() int { return len(s.rows) }

// Text is what a cell shows, and is empty outside the sheet.
func (s *Sheet) Text(row, column int) string { return s.cell(row, column).text }

func (s *Sheet) cell(row, column int) cell {
	if row < 0 || row >= len(s.rows) || column < 0 || column >= len(s.rows[row]) {
		return cell{}
	}
	return s.rows[row][column]
}

// width is the number of columns in use in the rows from first up to end.
func (s *Sheet) width(first, end int) int {
	width := 0
	for _, row := range s.rows[min(first, len(s.rows)):min(end, len(s.rows))] {
		width = max(width, len(row))
	}
	return width
}

// String names the file, and the sheet if it has a name.
func (s *Sheet) String() string {
	if s.Name == "" {
		return filepath.Base(s.path)
	}
	return filepath.Base(s.path) + " [" + s.Name + "]"
}

// place is a cell, for messages.
type place struct {
	sheet       *Sheet
	row, column int
}

func (p place) String() string {
	return p.sheet.String() + " " + columnName(p.column) + strconv.Itoa(p.row+1)
}

func columnName(column int) string {
	name, _ := excelize.ColumnNumberToName(min(column+1, excelize.MaxColumns))
	return name
}

// at says where something is wrong: in a file, a Sheet or a place.
func at(where any, cause error) scoring.Message {
	return scoring.Say("%v: %v", "%v：%v", where, cause)
}

func (p place) say(english, chinese string, args ...any) scoring.Message {
	return at(p, scoring.Say(english, chinese, args...))
}
