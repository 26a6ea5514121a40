package auto

import "zhupi/scoring/learn"

var knobs = learn.Knobs

var knob = learn.Knob
