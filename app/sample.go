package app

import (
	"slices"
	"uuid"

	"zhupi/assets"
	"zhupi/storage/sheet"
)

const sampleTitle = "示例 Sample"

// sampleFamily marks the sample exam and its copies, which teach each other nothing.
var sampleFamily = uuid.MustParse("5a3b1e00-7a68-4570-8900-000000000001")

// Sample gives the sample exam, and adds it if the library has none.
func (s *Service) Sample() (id int64, err error) {
	exams, err := s.Exams()
	if err != nil {
		return 0, err
	}
	if i := slices.IndexFunc(exams, func(e Summary) bool { return e.Family == sampleFamily && !e.Blind }); i >= 0 {
		return exams[i].ID, nil
	}
	papers, err := samplePapers()
	if err != nil {
		return 0, err
	}
	record, _, err := papers.apply(newRecord(sampleTitle, s.Settings()))
	if err != nil {
		return 0, err
	}
	record.Family = sampleFamily
	return s.add(record)
}

func samplePapers() (papers, error) {
	key, err := sheet.Parse("key.csv", assets.SampleKey)
	if err != nil {
		return papers{}, err
	}
	answers, err := sheet.Parse("answers.csv", assets.SampleAnswers)
	if err != nil {
		return papers{}, err
	}
	return papersOf(sampleTitle, key, answers)
}
