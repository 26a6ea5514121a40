package decide

import "zhupi/scoring"

// Care is how careful the teacher wants to be, which sets what goes to review.
type Care string

// The zero Care is Balanced.
const (
	Quick    Care = "quick"
	Balanced Care = "balanced"
	Careful  Care = "careful"
)

// Threshold is the least confidence that passes without review.
func (c Care) Threshold() float64 {
	switch c {
	case Quick:
		return 0.70
	case Careful:
		return 0.95
	default:
		return 0.88
	}
}

func (c Care) asksFor(result scoring.Result) bool {
	return result.Withheld || result.Doubtful || result.Confidence < c.Threshold()
}

// Outlook tells a teacher when to stop reading a question. Absent students are in none of its counts.
type Outlook struct {
	Read, Unread int
	ToReview     int     // of the unread
	LikelyOff    float64 // how many of the unread marks are expected to be wrong
}

// Summary says the outlook in a teacher's terms.
func (o Outlook) Summary() scoring.Message {
	switch {
	case o.Unread == 0:
		return scoring.Say("You have read every answer", "所有答案都已批阅")
	case o.LikelyOff < 0.5:
		return scoring.Say("Probably none of the %d unread marks is off", "%d 份未阅答案的分数很可能都没有偏差", o.Unread)
	default:
		return scoring.Say("About %.0[1]f of the %[2]d unread marks may be off", "%[2]d 份未阅答案中，约 %.0[1]f 份的分数可能有偏差", o.LikelyOff, o.Unread)
	}
}

func (c *Class) outlook(verdicts []scoring.Verdict) Outlook {
	var o Outlook
	for _, i := range c.byRoll {
		switch v := verdicts[i]; {
		case v.ByTeacher:
			o.Read++
		case c.answers[i].Status != scoring.Absent:
			o.Unread++
			o.LikelyOff += 1 - v.Confidence
			if v.Review {
				o.ToReview++
			}
		}
	}
	return o
}
