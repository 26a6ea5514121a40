package scoring

// Habits is what the marks on some questions tell of a teacher: how strict, and
// about what. Only the method that made them can read them. The zero value tells nothing.
type Habits []float64

// Observer is a Marker that can pass on what its lessons tell, to the exam's other questions.
type Observer interface {
	Habits(teaching Teaching) Habits
}

// Elsewhere gives each question the habits that all the others show.
func Elsewhere(shown []Habits) []Habits {
	// Sums from both ends, since taking a question's own from the total would
	// let rounding carry its marks back to it.
	others := make([]Habits, len(shown))
	var before, after Habits
	for q := range shown {
		others[q], before = before, before.plus(shown[q])
	}
	for q := len(shown) - 1; q >= 0; q-- {
		others[q], after = others[q].plus(after), after.plus(shown[q])
	}
	return others
}

func (h Habits) plus(other Habits) Habits {
	if len(other) == 0 {
		return h
	}
	sum := make(Habits, max(len(h), len(other))) // an essay shows fewer than a short answer
	copy(sum, other)
	for k, value := range h {
		sum[k] += value
	}
	return sum
}
