package scoring

// The names of an essay's six dimensions, in the order in which a Result lists them.
const (
	Output     = "output"
	Vocabulary = "vocabulary"
	Syntax     = "syntax"
	Cohesion   = "cohesion"
	Accuracy   = "accuracy"
	Topic      = "topic"
)

var dimensionLabels = map[string]Message{
	Output:     Say("Development", "内容充实"),
	Vocabulary: Say("Vocabulary", "词汇丰富"),
	Syntax:     Say("Sentences", "句式变化"),
	Cohesion:   Say("Cohesion", "衔接连贯"),
	Accuracy:   Say("Accuracy", "语言准确"),
	Topic:      Say("Topic", "切合题意"),
}

// EvidenceLabel names a Dimension, or what some Evidence bears on: a dimension,
// a flag, or else a point in the teacher's own words.
func EvidenceLabel(name string) Message {
	if label, ok := dimensionLabels[name]; ok {
		return label
	}
	if reason, ok := reasons[Flag(name)]; ok {
		return reason
	}
	return Say("%s", "%s", name)
}
