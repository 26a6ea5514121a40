package quality

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"zhupi/scoring"
	"zhupi/scoring/metrics"
	"zhupi/scoring/overlap"
)

const (
	fewest       = 10   // answers from which a figure is worth showing
	templateLike = 0.2  // share of a text in wording that several students wrote
	notableBias  = 0.05 // of the range
)

// Case is one written answer.
type Case struct {
	Text  string
	Batch string       // the student's class
	Mark  scoring.Mark // as it stands, the teacher's or the machine's
	// Proposed is the machine's mark from before the teacher first marked this
	// answer. It is nil if they have not, or if the machine had proposed none.
	Proposed *scoring.Mark
	Flags    []scoring.Flag
}

// Report is the quality of the marking of one question.
type Report struct {
	// Agreement, and all that is said of bias, is over the answers that the teacher read.
	Agreement  metrics.Agreement
	ByLength   [3]metrics.Agreement // the shortest third, the middle, the longest
	ByTemplate [2]metrics.Agreement // in the student's own words; like a template

	LengthBias   Bias // for each doubling of length
	TemplateBias Bias // for a text wholly in shared wording, once length is allowed for

	InputDrift, MarkDrift Drift
	Upheld                float64 // share of the read marks that the teacher left within a tenth of the range
	Answers, Flagged      int     // all cases, and those with a gaming flag

	Second Merger // empty without a second marker
}

// Bias is how many marks more than the teacher the machine gives.
type Bias struct {
	Marks   float64
	Known   bool
	Notable bool // over two standard errors and a twentieth of the range
}

// Drift is how far one batch of answers lies from all the others.
type Drift struct {
	Distance float64 // Kolmogorov–Smirnov, from 0 to 1
	Batch    string  // the class that lies furthest; empty where the exam is set against earlier ones
	Known    bool
	Notable  bool // beyond chance at the 1% level
}

// Assess reports on a question. earlier is answers to it from other exams, and
// second the answers that two markers read; either may be empty.
func Assess(question scoring.Question, cases, earlier []Case, second []Pair) Report {
	cases = slices.SortedFunc(slices.Values(cases), byContent)
	report := Report{Answers: len(cases), Second: Merge(question.Scale, second)}
	report.assessRead(question, cases)
	report.InputDrift = drift(cases, earlier, logLength)
	report.MarkDrift = drift(cases, earlier, func(c Case) float64 { return c.Mark.Float() })
	for _, c := range cases {
		if slices.ContainsFunc(c.Flags, isGaming) {
			report.Flagged++
		}
	}
	return report
}

// byContent makes the report independent of the order of rows.
func byContent(a, b Case) int {
	proposed := func(c Case) scoring.Mark { return *cmp.Or(c.Proposed, &c.Mark) }
	return cmp.Or(cmp.Compare(a.Text, b.Text), cmp.Compare(a.Mark, b.Mark), cmp.Compare(proposed(a), proposed(b)))
}

func isGaming(flag scoring.Flag) bool {
	return slices.Contains([]scoring.Flag{
		scoring.FlagRepetition, scoring.FlagConnectives, scoring.FlagOffTopic, scoring.FlagTemplate,
		scoring.FlagNearCopy, scoring.FlagCopiedPrompt, scoring.FlagInstruction,
	}, flag)
}

func logLength(c Case) float64 { return math.Log2(overlap.WordingOf(c.Text).Words() + 1) }

func (r *Report) assessRead(question scoring.Question, cases []Case) {
	likeness := templateLikeness(question, cases)
	var pairs []metrics.Pair
	var lengths, templates, errors []float64
	upheld := 0
	for _, c := range cases {
		if c.Proposed == nil {
			continue
		}
		pairs = append(pairs, metrics.Pair{Scale: question.Scale, Human: c.Mark, Machine: *c.Proposed})
		lengths, templates = append(lengths, logLength(c)), append(templates, likeness[c.Text])
		errors = append(errors, (*c.Proposed - c.Mark).Float())
		if question.Agree(c.Mark, *c.Proposed) {
			upheld++
		}
	}
	r.Agreement, r.Upheld = metrics.Compare(pairs), share(upheld, len(pairs))
	if len(pairs) < fewest {
		return
	}

	sorted := slices.Sorted(slices.Values(lengths))
	cuts := []float64{sorted[(len(sorted)-1)/3], sorted[2*(len(sorted)-1)/3]}
	var byLength [3][]metrics.Pair
	var byTemplate [2][]metrics.Pair
	for i, pair := range pairs {
		third, _ := slices.BinarySearch(cuts, lengths[i])
		level := min(int(templates[i]/templateLike), 1)
		byLength[third], byTemplate[level] = append(byLength[third], pair), append(byTemplate[level], pair)
	}
	for i, group := range byLength {
		r.ByLength[i] = metrics.Compare(group)
	}
	for i, group := range byTemplate {
		r.ByTemplate[i] = metrics.Compare(group)
	}
	r.LengthBias = bias(question.Scale, lengths, errors)
	if r.ByTemplate[1].Count > 0 {
		r.TemplateBias = bias(question.Scale, residuals(lengths, templates), residuals(lengths, errors))
	}
}

func templateLikeness(question scoring.Question, cases []Case) map[string]float64 {
	counts := map[string]int{}
	for _, c := range cases {
		counts[c.Text]++
	}
	cohort := scoring.Cohort{Question: question, Texts: slices.Sorted(maps.Keys(counts))}
	for _, written := range cohort.Texts {
		cohort.Counts = append(cohort.Counts, counts[written])
	}
	likeness := make(map[string]float64, len(counts))
	for i, l := range overlap.Compare(cohort) {
		likeness[cohort.Texts[i]] = l.Template
	}
	return likeness
}

// line is the least-squares line of y on x, which is flat where x does not vary.
func line(x, y []float64) (intercept, slope float64, varies bool) {
	if stat.Variance(x, nil) < 1e-12 {
		return stat.Mean(y, nil), 0, false
	}
	intercept, slope = stat.LinearRegression(x, y, nil, false)
	return intercept, slope, true
}

func residuals(x, y []float64) []float64 {
	intercept, slope, _ := line(x, y)
	left := make([]float64, len(y))
	for i := range y {
		left[i] = y[i] - intercept - slope*x[i]
	}
	return left
}

func bias(scale scoring.Scale, cause, errors []float64) Bias {
	_, slope, varies := line(cause, errors)
	if !varies {
		return Bias{}
	}
	standardError := math.Sqrt(stat.Variance(residuals(cause, errors), nil) / stat.Variance(cause, nil) / float64(len(cause)-2))
	return Bias{slope, true, math.Abs(slope) > max(2*standardError, notableBias*(scale.Max-scale.Min).Float())}
}

// drift sets the exam against earlier ones, or without them each class against the others.
func drift(cases, earlier []Case, measure func(Case) float64) Drift {
	var all, before []float64
	batches := map[string]bool{}
	for _, c := range cases {
		all, batches[c.Batch] = append(all, measure(c)), true
	}
	for _, c := range earlier {
		before = append(before, measure(c))
	}
	if len(before) >= fewest {
		return distance(all, before, 1)
	}
	var furthest Drift
	for _, batch := range slices.Sorted(maps.Keys(batches)) {
		var inside, outside []float64
		for i, c := range cases {
			if c.Batch == batch {
				inside = append(inside, all[i])
			} else {
				outside = append(outside, all[i])
			}
		}
		d := distance(inside, outside, len(batches))
		if d.Known && (!furthest.Known || d.Notable && !furthest.Notable || d.Notable == furthest.Notable && d.Distance > furthest.Distance) {
			furthest = d
			furthest.Batch = batch
		}
	}
	return furthest
}

// distance compares two samples, as one of so many comparisons.
func distance(a, b []float64, comparisons int) Drift {
	if min(len(a), len(b)) < fewest {
		return Drift{}
	}
	slices.Sort(a)
	slices.Sort(b)
	gap := stat.KolmogorovSmirnov(a, nil, b, nil)
	chance := math.Sqrt(-math.Log(0.01/float64(2*comparisons)) / 2 * (1/float64(len(a)) + 1/float64(len(b))))
	return Drift{Distance: gap, Known: true, Notable: gap > chance}
}
