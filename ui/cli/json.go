package cli

import (
	"unicode/utf8"

	"zhupi/app"
	"zhupi/scoring"
)

// The fields of `grade --json`. Scripts rely on them: add, and never rename.
type (
	gradedJSON struct {
		Answers   []answerJSON   `json:"answers"`
		Questions []questionJSON `json:"questions"`
		Warnings  []string       `json:"warnings"`
	}
	answerJSON struct {
		Student    string             `json:"student"`
		Name       string             `json:"name"`
		Class      string             `json:"class"`
		Question   string             `json:"question"`
		Status     scoring.Status     `json:"status"`
		Text       string             `json:"text"`
		Mark       *float64           `json:"mark"`
		Max        float64            `json:"max"`
		By         string             `json:"by"`
		Confidence float64            `json:"confidence"`
		Review     bool               `json:"review"`
		Rank       int                `json:"rank"`
		Flags      []scoring.Flag     `json:"flags"`
		Signals    map[string]float64 `json:"signals"`
		Points     []pointJSON        `json:"points"`
		Evidence   []evidenceJSON     `json:"evidence"`
		Dimensions []dimensionJSON    `json:"dimensions,omitempty"`
		Method     string             `json:"method,omitempty"`
		Comment    string             `json:"comment,omitempty"`
	}
	pointJSON struct {
		Text        string       `json:"text"`
		Made        bool         `json:"made"`
		Probability float64      `json:"probability"`
		Worth       float64      `json:"worth"`
		Lost        scoring.Flag `json:"lost,omitempty"`
	}
	evidenceJSON struct {
		Start int    `json:"start"`
		End   int    `json:"end"`
		Point string `json:"point"`
	}
	dimensionJSON struct {
		Name   string  `json:"name"`
		Score  float64 `json:"score"`
		Effect float64 `json:"effect"`
		Weak   bool    `json:"weak"`
	}
	questionJSON struct {
		Question  string  `json:"question"`
		Read      int     `json:"read"`
		Unread    int     `json:"unread"`
		ToReview  int     `json:"to_review"`
		LikelyOff float64 `json:"likely_off"`
	}
)

func (s *session) gradedJSON(graded app.Graded) gradedJSON {
	out := gradedJSON{Warnings: s.worded(graded.Warnings)}
	book := graded.Gradebook()
	for _, paper := range book.Papers {
		for q, entry := range paper.Entries {
			if entry != nil {
				out.Answers = append(out.Answers, answerOf(entry, book.Questions[q].Max))
			}
		}
	}
	for _, q := range graded.Questions {
		out.Questions = append(out.Questions, questionJSON{q.Name, q.Outlook.Read, q.Outlook.Unread, q.Outlook.ToReview, q.Outlook.LikelyOff})
	}
	return out
}

func answerOf(e *scoring.Entry, full scoring.Mark) answerJSON {
	a := answerJSON{
		Student: e.Student.ID, Name: e.Student.Name, Class: e.Student.Class, Question: e.Question, Status: e.Status, Text: e.Text,
		Max: full.Float(), By: "machine", Confidence: e.Confidence, Review: e.Review, Rank: e.Rank,
		Flags: e.Flags, Signals: e.Signals, Method: e.Method, Comment: e.Comment,
	}
	if e.HasMark() {
		a.Mark = new(e.Mark.Float())
	}
	if e.ByTeacher {
		a.By = "teacher"
	}
	for _, point := range e.Points {
		a.Points = append(a.Points, pointJSON{point.Text, point.Made, point.Probability, point.Worth.Float(), point.Lost})
	}
	for _, evidence := range e.Evidence {
		start := utf8.RuneCountInString(e.Text[:evidence.Start])
		a.Evidence = append(a.Evidence, evidenceJSON{start, start + utf8.RuneCountInString(evidence.Of(e.Text)), evidence.Point})
	}
	for _, dimension := range e.Dimensions {
		a.Dimensions = append(a.Dimensions, dimensionJSON(dimension))
	}
	return a
}
