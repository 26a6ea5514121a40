package auto

import "zhupi/scoring"

// advised is the rule with its points judged as a language model advises.
func (r *rule) advised(advice scoring.Advice) *rule {
	moved := *r
	moved.Study = r.Advised(advice)
	return &moved
}
