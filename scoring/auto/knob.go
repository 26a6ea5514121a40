package auto

var knobs = map[string]float64{}

func knob(name string, value float64) float64 {
	if v, ok := knobs[name]; ok {
		return v
	}
	return value
}
