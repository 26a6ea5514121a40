package scoring

import (
	"math"
	"slices"
)

// Summary describes some marks. With none, all but Count are meaningless.
type Summary struct {
	Count                   int
	Mean, Median, Deviation float64 // in marks; the deviation is the population's
	Lowest, Highest         Mark
	Passed, Excellent       float64 // the shares with at least 60% and 85% of the maximum
	Bins                    []Bin
}

// Bin counts the marks from From up to the next bin's. To is the highest that the scale has among them.
type Bin struct {
	From, To Mark
	Count    int
}

// Label writes a bin as "3" or "30–39".
func (b Bin) Label() string {
	if b.From == b.To {
		return b.From.String()
	}
	return b.From.String() + "–" + b.To.String()
}

func summarise(marks []Mark, scale Scale) Summary {
	s := Summary{Count: len(marks)}
	if s.Count == 0 {
		return s
	}
	slices.Sort(marks)
	var sum, passed, excellent int64
	for _, m := range marks {
		sum += int64(m)
		if 100*int64(m) >= 60*int64(scale.Max) {
			passed++
		}
		if 100*int64(m) >= 85*int64(scale.Max) {
			excellent++
		}
	}
	n := float64(s.Count)
	s.Mean, s.Passed, s.Excellent = float64(sum)/n/float64(One), float64(passed)/n, float64(excellent)/n
	s.Median = (marks[(s.Count-1)/2] + marks[s.Count/2]).Float() / 2
	s.Lowest, s.Highest = marks[0], marks[s.Count-1]
	for _, m := range marks {
		s.Deviation += (m.Float() - s.Mean) * (m.Float() - s.Mean)
	}
	s.Deviation, s.Bins = math.Sqrt(s.Deviation/n), bins(marks, scale)
	return s
}

// bins has a round width, and about ten bars. The marks are sorted.
func bins(marks []Mark, scale Scale) []Bin {
	const most = 12
	step, low, high := max(scale.Step, 1), min(scale.Min, marks[0]), max(scale.Max, marks[len(marks)-1])
	width := step
	for i := 0; (high-low)/width > most; i++ {
		width = [...]Mark{1, 2, 5}[i%3] * One * Mark(math.Pow10(i/3))
	}
	// Marks between the steps, as a teacher may give, show in the labels of wide bins.
	if width > step && slices.ContainsFunc(marks, func(m Mark) bool { return m%One != 0 }) {
		step = min(step, One/2)
	}
	bins := make([]Bin, (high-low)/width+1)
	for i := range bins {
		from := low + Mark(i)*width
		bins[i] = Bin{From: from, To: min(from+width-step, high)}
	}
	for _, m := range marks {
		bin := &bins[(m-low)/width]
		bin.Count++
		bin.To = max(bin.To, m)
	}
	return bins
}
