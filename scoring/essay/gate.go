package essay

import (
	"zhupi/scoring"
)

// The gate is for what no teacher would call an essay. A poor one passes, and gets a low mark.
const (
	fewestWords  = 8
	shortShare   = 0.1  // of the usual length
	oneSentence  = 0.15 // of the usual length, under which one sentence is too few
	promptShare  = 0.7  // of an essay's words
	leastKnown   = 0.4  // share of its words that belong to the language
	foreignClass = 5    // essays that must agree before unknown words count as another language
)

func (c *Class) applyGate() {
	c.foreign = c.isForeign()
	usual := median(c.papers, func(p *paper) float64 { return p.Words })
	if asked := c.askedWords(); asked > 0 {
		usual = asked
	}
	for _, p := range c.papers {
		// A short question has no gate: a single word may be its whole answer.
		if c.cohort.Question.Type == scoring.Essay {
			p.stopped = c.reasonToStop(p, usual)
		}
		if p.stopped == "" {
			c.marked = append(c.marked, p)
		}
	}
}

func (c *Class) reasonToStop(p *paper, usual float64) scoring.Flag {
	short := p.Words < max(fewestWords, shortShare*usual)
	switch copied := p.Prompted.Words / max(p.Prompted.Words+p.Words, 1); {
	case copied >= promptShare && (short || p.Words < usual/4), short && copied >= 0.5:
		return scoring.FlagCopiedPrompt
	case p.Known < leastKnown && !c.foreign && (len(p.Terms) >= 3 || p.Letters > 30):
		return scoring.FlagGibberish
	case short:
		return scoring.FlagTooShort
	case p.SentenceCount < 2 && p.Words < oneSentence*usual:
		return scoring.FlagFewSentences
	}
	return ""
}

// askedWords is the least length that the question asks for, in words or their like; 0 if it asks for none.
func (c *Class) askedWords() float64 {
	if c.chinese {
		return 0.55 * float64(c.rule.Least) // squares of writing paper, an eighth of them punctuation
	}
	return float64(c.rule.Least)
}

// isForeign tells a class that writes another language from one that writes
// nonsense: its words are unknown, yet the students share them.
func (c *Class) isForeign() bool {
	if len(c.papers) < foreignClass || median(c.papers, func(p *paper) float64 { return p.Known }) >= 0.6 {
		return false
	}
	writers := writersOfTerms(c.papers)
	return median(c.papers, func(p *paper) float64 {
		shared := 0.0
		for _, term := range p.Terms {
			if writers[term] > 1 {
				shared++
			}
		}
		return shared / max(float64(len(p.Terms)), 1)
	}) > 0.25
}
