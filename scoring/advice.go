package scoring

// Advice is what a language model adds to a method's own reading of a cohort,
// as far as the teacher's marks have borne it out. The zero value adds nothing.
type Advice struct {
	// Shifts raises or lowers each text, by a fraction of the range. It is already weighted.
	Shifts []float64
	// Points has, for each text, the model's probability for each point of the
	// question's rule, or nil. Share, from 0 to 1, is how much those count.
	Points [][]float64
	Share  float64
}
