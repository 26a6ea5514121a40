package thoughttree

import (
	"math"

	"github.com/viterin/vek/vek32"

	"zhupi/scoring"
	"zhupi/scoring/judge"
)

// How far the teacher may be expected to differ from the judge, as variances of log odds.
const (
	ofAllPoints = 0.5 // stricter or kinder throughout
	ofOnePoint  = 0.7
	ofWording   = 14.0 // about one way of putting a point
	ofSureness  = 0.02 // the judge's log odds are too bold or too timid
)

// teaching is the judge as the teacher's lessons have corrected it: Bayesian
// logistic regression for each point, on the words that came nearest to it.
type teaching struct {
	*Study
	kindness, sureness float64
	leniency           []float64   // for each point
	wordings           [][]float32 // for each point
	departures         float64     // the odds of a departure, against those expected
}

// centreGists makes unlike wordings nearly orthogonal, by taking out what the whole class shares.
func (s *Study) centreGists() [][][]float32 {
	const shrinkage = 4 // a small class says little of what is shared
	var mean []float32
	centred := map[*float32][]float32{}
	for _, j := range s.Judgements {
		for _, found := range j.Findings {
			if found.Gist == nil || centred[&found.Gist[0]] != nil {
				continue
			}
			if centred[&found.Gist[0]] = found.Gist; mean == nil {
				mean = make([]float32, len(found.Gist))
			}
			vek32.Add_Inplace(mean, found.Gist)
		}
	}
	for id, gist := range centred {
		centred[id] = vek32.Sub(gist, vek32.DivNumber(mean, float32(len(centred)+shrinkage)))
		vek32.DivNumber_Inplace(centred[id], vek32.Norm(centred[id]))
	}
	gists := make([][][]float32, len(s.Judgements))
	for i, j := range s.Judgements {
		gists[i] = make([][]float32, len(j.Findings))
		for p, found := range j.Findings {
			if found.Gist != nil {
				gists[i][p] = centred[&found.Gist[0]]
			}
		}
	}
	return gists
}

func logOdds(p float64) float64 { return math.Log(p / (1 - p)) }

// bounded keeps a judge that was sure and wrong within reach of a few lessons.
func bounded(odds float64) float64 { return min(max(odds, -7), 7) }

func (t *teaching) odds(text, point int) float64 {
	odds := bounded(logOdds(t.Judgements[text].Findings[point].Probability))
	odds += t.sureness*odds + t.kindness + t.leniency[point]
	if t.wordings[point] != nil && t.gists()[text][point] != nil {
		odds += float64(vek32.Dot(t.wordings[point], t.gists()[text][point]))
	}
	return odds
}

func (t *teaching) probabilities(text int) []float64 {
	probabilities := make([]float64, len(t.points))
	for point := range probabilities {
		probabilities[point] = judge.Logistic(t.odds(text, point))
	}
	return probabilities
}

func (t *teaching) departure(j judge.Judgement) float64 {
	return judge.Logistic(logOdds(t.Study.departure(j)) + math.Log(t.departures))
}

// learn fits the corrections by coordinate ascent on their dual. A tick is a
// point's label; a total labels each point by the paths that agree with it.
func (s *Study) learn(lessons []scoring.Lesson) *teaching {
	const sweeps = 4
	t := &teaching{Study: s, leniency: make([]float64, len(s.points)), wordings: make([][]float32, len(s.points)), departures: 1}
	pulls := make([]float64, len(lessons)*len(s.points))
	departed, expected := 1.0, 1.0
	for sweep := range sweeps {
		for n, lesson := range lessons {
			probabilities := t.probabilities(lesson.Text)
			if sweep == 0 { // before the lesson is learned, it tests the rest
				chance, paths := s.departure(s.Judgements[lesson.Text]), s.tree.Distribution(probabilities)
				followed := (1 - chance) * s.agreeing(paths, lesson.Mark)
				departed, expected = departed+1-followed/s.agreeing(s.spread(paths, chance), lesson.Mark), expected+chance
			}
			for point, label := range s.labels(lesson, probabilities) {
				t.step(lesson.Text, point, label, &pulls[n*len(s.points)+point])
			}
		}
	}
	t.departures = departed / expected
	return t
}

// likelihood is how well a level explains the teacher's mark, which need not be one that the rule can give.
func (s *Study) likelihood(level int, mark scoring.Mark) float64 {
	gap := math.Abs(s.Rule.Scale.Fraction(s.Rule.Scale.Level(level)) - s.Rule.Scale.Fraction(mark))
	return math.Exp(-gap / 0.04)
}

func (s *Study) agreeing(distribution []float64, mark scoring.Mark) (sum float64) {
	for level, p := range distribution {
		sum += p * s.likelihood(level, mark)
	}
	return sum
}

func (s *Study) labels(lesson scoring.Lesson, probabilities []float64) []float64 {
	if len(lesson.Ticks) != len(s.points) {
		posterior, _ := s.tree.Given(probabilities, func(level int) float64 { return s.likelihood(level, lesson.Mark) })
		return posterior
	}
	labels := make([]float64, len(s.points))
	for point, made := range lesson.Ticks {
		if made {
			labels[point] = 1
		}
	}
	return labels
}

// step moves one lesson's pull on one point to where it equals the label less the probability.
func (t *teaching) step(text, point int, label float64, pull *float64) {
	gist, prior := t.gists()[text][point], bounded(logOdds(t.Judgements[text].Findings[point].Probability))
	reach := ofAllPoints + ofOnePoint + ofSureness*prior*prior
	if gist != nil {
		reach += ofWording
	}
	odds := t.odds(text, point)
	low, high := label-1-*pull, label-*pull
	for range 12 {
		if change := (low + high) / 2; *pull+change < label-judge.Logistic(odds+reach*change) {
			low = change
		} else {
			high = change
		}
	}
	change := (low + high) / 2
	if math.Abs(change) < 1e-3 {
		return
	}
	*pull += change
	t.kindness += ofAllPoints * change
	t.sureness += ofSureness * change * prior
	t.leniency[point] += ofOnePoint * change
	if gist != nil {
		if t.wordings[point] == nil {
			t.wordings[point] = make([]float32, len(gist))
		}
		vek32.Add_Inplace(t.wordings[point], vek32.MulNumber(gist, float32(ofWording*change)))
	}
}
