package learn

var Knobs = map[string]float64{}

func Knob(name string, value float64) float64 {
	if v, ok := Knobs[name]; ok {
		return v
	}
	return value
}
