package sheet

import (
	"archive/zip"
	"bytes"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

func readXLSX(data []byte) ([]*Sheet, error) {
	if err := checkArchive(data); err != nil {
		return nil, err
	}
	// With both limits equal, nothing is unpacked to a temporary file.
	file, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: MaxBytes, UnzipXMLSizeLimit: MaxBytes})
	if err != nil {
		return nil, errDamaged
	}
	defer file.Close()
	var sheets []*Sheet
	for _, name := range file.GetSheetList() {
		s, err := readWorksheet(file, name)
		if err != nil {
			return nil, err
		}
		sheets = append(sheets, s)
	}
	return sheets, nil
}

func checkArchive(data []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return errDamaged
	}
	size, isWorkbook := uint64(0), false
	for _, part := range archive.File {
		if size += min(part.UncompressedSize64, MaxBytes+1); size > MaxBytes {
			return errTooLarge
		}
		isWorkbook = isWorkbook || strings.HasSuffix(strings.ToLower(part.Name), "workbook.xml")
	}
	if !isWorkbook {
		return errNoSpreadsheet
	}
	return nil
}

func readWorksheet(file *excelize.File, name string) (*Sheet, error) {
	visible, _ := file.GetSheetVisible(name)
	s := &Sheet{Name: name, Hidden: !visible}
	rows, err := file.Rows(name)
	if err != nil {
		return nil, errDamaged
	}
	defer rows.Close()
	var values [][]string
	for cells := 0; rows.Next(); {
		row, err := rows.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return nil, errDamaged
		}
		if cells += len(row); cells > maxCells {
			return nil, errTooMany
		}
		values = append(values, row)
	}
	for len(values) > 0 && len(values[len(values)-1]) == 0 {
		values = values[:len(values)-1]
	}
	if len(values) == 0 {
		return s, nil // a chart, perhaps
	}
	// This parses the sheet strictly, where Rows stops without a word at a fault.
	merges, err := file.GetMergeCells(name, true)
	if err != nil {
		return nil, errDamaged
	}
	// Every look at a cell searches the merged ranges, so they go first.
	if err := file.UnmergeCell(name, "A1", "XFD1048576"); err != nil {
		return nil, errDamaged
	}
	s.rows = make([][]cell, len(values))
	for r, row := range values {
		s.rows[r] = make([]cell, len(row))
		for c, raw := range row {
			s.rows[r][c] = readCell(file, name, r, c, raw)
		}
		s.rows[r] = trimmed(s.rows[r])
	}
	for _, merge := range merges {
		column, top, _ := excelize.CellNameToCoordinates(merge.GetStartAxis())
		_, bottom, _ := excelize.CellNameToCoordinates(merge.GetEndAxis())
		s.fillDown(top-1, bottom-1, column-1)
	}
	links, _ := file.GetHyperLinkCells(name, "External")
	for _, link := range links {
		if column, row, err := excelize.CellNameToCoordinates(link); err == nil && s.Text(row-1, column-1) != "" {
			s.rows[row-1][column-1].linked = true
		}
	}
	pictures, _ := file.GetPictureCells(name)
	for _, corner := range pictures {
		if column, row, err := excelize.CellNameToCoordinates(corner); err == nil {
			s.notePicture(row-1, column-1)
		}
	}
	return s, nil
}

func readCell(file *excelize.File, sheet string, row, column int, raw string) cell {
	number, err := strconv.ParseFloat(raw, 64)
	if err != nil && raw != "" && raw[0] != '#' {
		return textCell(raw)
	}
	name, _ := excelize.CoordinatesToCellName(column+1, row+1)
	if err != nil {
		return formulaCell(file, sheet, name, raw)
	}
	switch kind, _ := file.GetCellType(sheet, name); kind {
	case excelize.CellTypeNumber, excelize.CellTypeUnset:
		shown, _ := file.GetCellValue(sheet, name)
		return numberCell(number, shown)
	case excelize.CellTypeBool:
		return booleanCell(number != 0)
	default:
		return textCell(raw)
	}
}

// formulaCell gives back what a student typed where a spreadsheet took it for a
// formula and has an error, or no value, to show.
func formulaCell(file *excelize.File, sheet, name, raw string) cell {
	formula, _ := file.GetCellFormula(sheet, name)
	if formula == "" {
		return textCell(raw)
	}
	formula = "=" + strings.TrimPrefix(formula, "=")
	if raw == "" && strings.Contains(formula, `""`) && !picture.MatchString(formula) {
		return cell{} // a teacher's formula that works out to nothing
	}
	return textCell(formula)
}
