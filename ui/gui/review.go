package gui

import (
	"slices"

	"zhupi/app"
	"zhupi/scoring"
	"zhupi/ui/gui/keys"
)

// review is the screen where the hours go: one question, one answer at a time.
// This file is where it is and how it moves; the others draw it and mark.
type review struct {
	*window
	reviewParts

	questionID int
	route      route
	shown      *app.Answer // as it first appeared, so that Enter accepts what was read; nil between answers
	trail      []app.AnswerID
	skipped    map[app.AnswerID]bool
	errand     screen // where to return after one answer, if the teacher came for just that

	typing  keys.Typing
	draft   draft
	last    lastGiven
	said    string // what the last action did
	tallied bool   // and it may have moved other marks
	signals bool
}

// draft is what the teacher has done to the answer on the screen, and not yet given.
type draft struct {
	mark     *scoring.Mark
	ticks    []bool
	cursor   int // on a point, or after those on a similar answer; -1 for neither
	alike    []app.Neighbour
	sought   bool   // alike has been asked for
	together []bool // for each of alike
	alone    bool   // its identical answers are left out
}

func newReview(w *window) *review {
	return &review{window: w, questionID: -1, skipped: map[app.AnswerID]bool{}}
}

func (r *review) question() *app.Question { return r.snapshot().Question(r.questionID) }

// firstOpen is the first question after a place, going round, that has something to review.
func (r *review) firstOpen(after int) *app.Question {
	questions := r.snapshot().Questions
	for n := range questions {
		if q := questions[(after+1+n)%len(questions)]; q.Outlook.ToReview > 0 {
			return q
		}
	}
	return nil
}

func (r *review) place() int {
	return slices.IndexFunc(r.snapshot().Questions, func(q *app.Question) bool { return q.ID == r.questionID })
}

// turnTo starts on a question by a route.
func (r *review) turnTo(questionID int, way route) {
	if questionID != r.questionID {
		r.said, r.tallied = "", false
	}
	r.questionID, r.route, r.shown, r.errand = questionID, way, nil, nil
	r.exam.Prefer(questionID)
	r.route.gather(r.question(), r.settings.HideNames)
	r.typing.Reset()
	clear(r.skipped)
	r.advance()
}

func (r *review) turnBy(step int) {
	if questions, place := r.snapshot().Questions, r.place()+step; place >= 0 && place < len(questions) {
		r.turnTo(questions[place].ID, route{})
	}
}

// advance shows the next answer of the route, or the page between questions.
func (r *review) advance() {
	var from *app.AnswerID
	if r.shown != nil {
		from = &r.shown.ID
		r.trail = append(r.trail, r.shown.ID)
	}
	r.present(r.route.next(r.question(), from, r.skipped))
}

// visit shows one answer, of any question.
func (r *review) visit(id app.AnswerID) {
	answer := r.snapshot().Answer(id)
	if answer == nil {
		return
	}
	if id.Question != r.questionID {
		r.questionID, r.route, r.said, r.tallied = id.Question, route{}, "", false
		r.exam.Prefer(id.Question)
	}
	r.present(answer)
}

func (r *review) present(answer *app.Answer) {
	r.shown, r.draft = answer, draft{cursor: -1}
	r.redraw()
}

func (r *review) skip() {
	if r.shown != nil {
		for _, id := range r.withTwins() {
			r.skipped[id] = true
		}
		r.advance()
	}
}

func (r *review) goBack() {
	if r.route.listed() && r.shown != nil {
		if at := slices.Index(r.route.list, r.shown.ID); at > 0 {
			r.visit(r.route.list[at-1])
		}
		return
	}
	if last := len(r.trail) - 1; last >= 0 {
		id := r.trail[last]
		r.trail = r.trail[:last]
		r.visit(id)
	}
}

// leave is Escape: it drops the draft, then the errand, then the filter.
func (r *review) leave() {
	switch {
	case r.draft.mark != nil || slices.Contains(r.draft.together, true):
		r.present(r.shown)
	case r.errand != nil:
		r.show(r.errand)
	case r.route.filter != toReview || r.route.search != "":
		r.turnTo(r.questionID, route{})
	}
}

// follow takes in a newer snapshot. It leaves the answer on the screen alone,
// unless the machine has only now reached it.
func (r *review) follow() {
	switch {
	case r.question() == nil:
		r.show(r)
	case r.shown == nil && !r.route.listed():
		r.advance()
	case r.shown != nil && r.shown.Pending && r.draft.mark == nil && !r.snapshot().Blind && r.question().State == app.Ready:
		r.visit(r.shown.ID)
	default:
		r.drawMargins()
	}
}

const spotCheckSize = 10

func (r *review) startSpotCheck() {
	q := r.question()
	r.turnTo(q.ID, route{filter: spotCheck, list: q.SpotCheck(spotCheckSize)})
}

// veiled reports that the machine's view of the answer on the screen must not be seen.
func (r *review) veiled() bool {
	return r.route.filter == spotCheck && r.shown != nil && !r.shown.ByTeacher
}
