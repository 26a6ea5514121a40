package sheet

import (
	"bytes"
	"cmp"
	"io"
	"math"
	"strings"

	"github.com/richardlehane/mscfb"
	"github.com/xuri/excelize/v2"
)

const compoundSignature = "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"

// The records that matter here, by their names in [MS-XLS].
const (
	recordFormula    = 0x0006
	recordEOF        = 0x000a
	recordDate1904   = 0x0022
	recordFilePass   = 0x002f
	recordObj        = 0x005d
	recordBoundSheet = 0x0085
	recordMulRk      = 0x00bd
	recordRString    = 0x00d6
	recordXF         = 0x00e0
	recordMergeCells = 0x00e5
	recordMsoDrawing = 0x00ec
	recordSST        = 0x00fc
	recordLabelSst   = 0x00fd
	recordNumber     = 0x0203
	recordLabel      = 0x0204
	recordBoolErr    = 0x0205
	recordString     = 0x0207
	recordRK         = 0x027e
	recordFormat     = 0x041e
	recordBOF        = 0x0809
)

// readXLS reads Excel 97's format. An .xlsx with a password has the same container.
func readXLS(data []byte) ([]*Sheet, error) {
	container, err := mscfb.New(bytes.NewReader(data))
	if err != nil {
		return nil, errDamaged
	}
	for _, entry := range container.File {
		switch {
		case len(entry.Path) > 0:
		case entry.Name == "EncryptedPackage":
			return nil, errPassword
		case strings.EqualFold(entry.Name, "Workbook"):
			stream := make([]byte, min(max(entry.Size, 0), int64(len(data))))
			if _, err := io.ReadFull(entry, stream); err != nil {
				return nil, errDamaged
			}
			return readBIFF(stream)
		}
	}
	return nil, errNoSpreadsheet
}

// xlsBook is what the sheets of a workbook share.
type xlsBook struct {
	strings []string
	formats map[int]string // the workbook's own, by number
	styles  []int          // the number of each style's format
	cells   int

	// A workbook of one cell, in which excelize formats numbers as it does for .xlsx.
	scratch       *excelize.File
	scratchStyles map[int]int
}

func readBIFF(stream []byte) ([]*Sheet, error) {
	const excel97 = 0x0600
	book := &xlsBook{formats: map[int]string{}, scratch: excelize.NewFile(), scratchStyles: map[int]int{}}
	defer book.scratch.Close()
	var sheets []*Sheet
	var starts []int
	for record := range biffRecords(stream) {
		switch record.kind {
		case recordBOF:
			if record.int(2) != excel97 {
				return nil, errNoSpreadsheet
			}
		case recordFilePass:
			return nil, errPassword
		case recordBoundSheet:
			start, hidden, kind := record.int(4), record.int(1)&3 != 0, record.int(1)
			if name := record.string(1); kind == 0 {
				sheets, starts = append(sheets, &Sheet{Name: name, Hidden: hidden}), append(starts, start)
			}
		case recordEOF:
			for i, s := range sheets {
				if err := book.readSheet(s, stream[min(starts[i], len(stream)):]); err != nil {
					return nil, err
				}
			}
			return sheets, nil
		default:
			book.readShared(record)
		}
		if record.short {
			break
		}
	}
	return nil, errDamaged
}

func (x *xlsBook) readShared(record *biff) {
	switch record.kind {
	case recordSST:
		for record.skip(8); !record.done() && !record.short; {
			x.strings = append(x.strings, record.string(2))
		}
	case recordFormat:
		number := record.int(2)
		x.formats[number] = record.string(2)
	case recordXF:
		record.skip(2)
		x.styles = append(x.styles, record.int(2))
	case recordDate1904:
		_ = x.scratch.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: new(record.int(2) == 1)})
	}
}

func (x *xlsBook) numberCell(number float64, style int) cell {
	if style >= len(x.styles) || x.styles[style] == 0 {
		return numberCell(number, "")
	}
	const sheet, corner = "Sheet1", "A1"
	format := x.styles[style]
	if _, ok := x.scratchStyles[format]; !ok {
		look := &excelize.Style{NumFmt: format}
		if code := x.formats[format]; code != "" {
			look = &excelize.Style{CustomNumFmt: &code}
		}
		x.scratchStyles[format], _ = x.scratch.NewStyle(look)
	}
	// A format that excelize cannot apply leaves the number plain.
	_ = x.scratch.SetCellFloat(sheet, corner, number, -1, 64)
	_ = x.scratch.SetCellStyle(sheet, corner, corner, x.scratchStyles[format])
	shown, _ := x.scratch.GetCellValue(sheet, corner)
	return numberCell(number, shown)
}

// xlsSheet is a sheet as it is being read.
type xlsSheet struct {
	*xlsBook
	*Sheet
	formula, anchor [2]int // the row and column of the last formula, and of the last drawing
	pictures        [][2]int
	merges          [][3]int
}

func (x *xlsBook) readSheet(s *Sheet, stream []byte) error {
	reading, depth := xlsSheet{xlsBook: x, Sheet: s}, 0
	for record := range biffRecords(stream) {
		switch {
		case record.kind == recordBOF:
			depth++ // a chart on the sheet has records of its own
		case record.kind == recordEOF && depth == 1:
			reading.finish()
			return nil
		case record.kind == recordEOF:
			depth--
		case depth == 1:
			reading.read(record)
		}
		if x.cells++; x.cells > maxCells {
			return errTooMany
		}
		if record.short || depth < 1 {
			break
		}
	}
	return errDamaged
}

func (x *xlsSheet) read(record *biff) {
	switch record.kind {
	case recordLabelSst, recordLabel, recordRString, recordNumber, recordRK, recordMulRk, recordBoolErr, recordFormula:
		x.readCells(record)
	case recordString:
		x.put(x.formula[0], x.formula[1], textCell(record.string(2)))
	case recordMergeCells:
		for n := record.int(2); n > 0 && !record.short; n-- {
			x.merges = append(x.merges, [3]int{record.int(2), record.int(2), record.int(2)})
			record.skip(2)
		}
	case recordMsoDrawing:
		const anchorHeader = "\x00\x00\x10\xf0\x12\x00\x00\x00"
		if _, anchor, ok := bytes.Cut(record.data, []byte(anchorHeader)); ok && len(anchor) >= 8 {
			fields := biff{data: anchor[2:]}
			x.anchor[1], _, x.anchor[0] = fields.int(2), fields.int(2), fields.int(2)
		}
	case recordObj:
		const picture = 8
		if record.skip(4); record.int(2) == picture {
			x.pictures = append(x.pictures, x.anchor)
		}
	}
}

func (x *xlsSheet) readCells(record *biff) {
	row, column, style := record.int(2), record.int(2), record.int(2)
	switch record.kind {
	case recordLabelSst:
		if index := record.int(4); index < len(x.strings) {
			x.put(row, column, textCell(x.strings[index]))
		} else {
			record.short = true
		}
	case recordLabel, recordRString:
		x.put(row, column, textCell(record.string(2)))
	case recordNumber:
		x.put(row, column, x.numberCell(math.Float64frombits(record.uint(8)), style))
	case recordRK:
		x.put(row, column, x.numberCell(record.rk(), style))
	case recordMulRk:
		// Each number follows its style, and the last column's index ends the record.
		for ; !record.done(); column, style = column+1, record.int(2) {
			x.put(row, column, x.numberCell(record.rk(), style))
		}
	case recordBoolErr:
		x.put(row, column, booleanOrError(record.int(1), record.int(1) == 1))
	case recordFormula:
		const notNumber, boolean, failure = 0xffff, 1, 2
		x.formula = [2]int{row, column} // a result in words is in the String record that follows
		if result := record.uint(8); result>>48 != notNumber {
			x.put(row, column, x.numberCell(math.Float64frombits(result), style))
		} else if kind := result & 0xff; kind == boolean || kind == failure {
			x.put(row, column, booleanOrError(int(result>>16&0xff), kind == failure))
		}
	}
}

var errorValues = map[int]string{0x00: "#NULL!", 0x07: "#DIV/0!", 0x0f: "#VALUE!", 0x17: "#REF!", 0x1d: "#NAME?", 0x24: "#NUM!"}

func booleanOrError(value int, isError bool) cell {
	if isError {
		return cell{text: cmp.Or(errorValues[value], "#N/A")}
	}
	return booleanCell(value != 0)
}

func (x *xlsSheet) put(row, column int, c cell) {
	if c.text != "" && x.cells <= maxCells {
		x.cells += x.set(row, column, c)
	}
}

func (x *xlsSheet) finish() {
	for _, m := range x.merges {
		if x.cells <= maxCells {
			x.cells += x.fillDown(m[0], m[1], m[2])
		}
	}
	for _, p := range x.pictures {
		x.notePicture(p[0], p[1])
	}
}
