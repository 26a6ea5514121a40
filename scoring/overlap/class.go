package overlap

import (
	"cmp"
	"maps"
	"slices"

	"zhupi/scoring"
)

const (
	shortest = 30 // words of one's own below which two honest answers may well agree

	givenRun    = 5 // words in a row that count as taken from the key or the prompt
	templateRun = 6
	copyRun     = 4
	clueRun     = 2 // short enough to survive swapped synonyms

	templateWriters = 3 // students who must share a run before it is a template
	clueWriters     = 8 // a clue that more texts hold points to none of them
	suspects        = 2 // texts compared in full with each text

	copyLikeness     = 0.6
	templateLikeness = 0.6
)

// Likeness is what one text shares with the rest of its class.
type Likeness struct {
	// Copy is the share of the text, from 0 to 1, that is also in the text at Nearest.
	// Nearest is its own index if several students wrote it, and -1 if nothing is near.
	Copy    float64
	Nearest int
	// Template is the share of the text that stands in runs which several students wrote.
	Template float64

	Flag  scoring.Flag   // FlagNearCopy, FlagTemplate or none
	Spans []scoring.Span // the shared words behind Flag
}

// Evidence gives the shared words, if the text is flagged.
func (l Likeness) Evidence() []scoring.Evidence {
	evidence := make([]scoring.Evidence, len(l.Spans))
	for i, span := range l.Spans {
		evidence[i] = scoring.Evidence{Span: span, Point: string(l.Flag)}
	}
	return evidence
}

// Compare finds near-copies (雷同) and shared templates, one Likeness for each
// text. What a student has from the prompt or the key is nobody's copy, and a
// text with under 30 words besides (48 Chinese characters) is never flagged.
func Compare(cohort scoring.Cohort) []Likeness {
	question := cohort.Question
	given := []Wording{WordingOf(question.Prompt), WordingOf(question.Scheme)}
	for _, reference := range question.References {
		given = append(given, WordingOf(reference))
	}
	key := SourceOf(givenRun, given...)

	own := make([]Wording, len(cohort.Texts))
	for i, written := range cohort.Texts {
		wording := WordingOf(written)
		own[i] = wording.Without(key.Copied(wording))
	}
	writers, clues := index(own, cohort.Counts)

	likenesses := make([]Likeness, len(own))
	for i, wording := range own {
		likeness := Likeness{Nearest: -1}
		if words := wording.Words(); words >= shortest {
			stock := wording.cover(templateRun, func(hash uint64) bool { return writers[hash] >= templateWriters })
			likeness.Template = wording.WordsIn(stock) / words
			var copied Cover
			likeness.Nearest, copied = nearest(i, own, cohort.Counts[i], clues)
			if copied != nil {
				likeness.Copy = wording.WordsIn(copied) / words
			}
			// A copy of what many wrote is a template, unless one text has far more of it.
			switch {
			case likeness.Copy >= copyLikeness && (likeness.Copy > 0.9 || likeness.Copy > likeness.Template+0.15):
				likeness.Flag, likeness.Spans = scoring.FlagNearCopy, wording.Spans(copied)
			case likeness.Template >= templateLikeness:
				likeness.Flag, likeness.Spans = scoring.FlagTemplate, wording.Spans(stock)
			case likeness.Copy >= copyLikeness:
				likeness.Flag, likeness.Spans = scoring.FlagNearCopy, wording.Spans(copied)
			}
		}
		likenesses[i] = likeness
	}
	return likenesses
}

// index counts the students who wrote each long run, and lists the texts that hold each short one.
func index(texts []Wording, counts []int) (writers map[uint64]int, clues map[uint64][]int32) {
	writers, clues = map[uint64]int{}, map[uint64][]int32{}
	for i, wording := range texts {
		for _, hash := range wording.distinct(templateRun) {
			writers[hash] += counts[i]
		}
		for _, hash := range wording.distinct(clueRun) {
			if len(clues[hash]) <= clueWriters {
				clues[hash] = append(clues[hash], int32(i))
			}
		}
	}
	return writers, clues
}

func (w Wording) distinct(words int) []uint64 {
	hashes := make([]uint64, 0, len(w))
	for hash := range w.shingles(words) {
		hashes = append(hashes, hash)
	}
	slices.Sort(hashes)
	return slices.Compact(hashes)
}

// nearest finds the text that holds most of text i, and the words that it holds.
func nearest(i int, texts []Wording, writers int, clues map[uint64][]int32) (int, Cover) {
	wording := texts[i]
	if writers > 1 {
		return i, slices.Repeat(Cover{true}, len(wording))
	}
	votes := map[int32]int{}
	for _, hash := range wording.distinct(clueRun) {
		if holders := clues[hash]; len(holders) <= clueWriters {
			for _, holder := range holders {
				votes[holder]++
			}
		}
	}
	delete(votes, int32(i))
	ranked := slices.SortedFunc(maps.Keys(votes), func(a, b int32) int { return cmp.Or(votes[b]-votes[a], int(a-b)) })

	best, bestCover, most := -1, Cover(nil), 0.0
	for _, other := range ranked[:min(suspects, len(ranked))] {
		// Runs survive reordering, and alignment survives swapped words.
		for _, cover := range []Cover{SourceOf(copyRun, texts[other]).Copied(wording), wording.aligned(texts[other])} {
			if words := wording.WordsIn(cover); words > most {
				best, bestCover, most = int(other), cover, words
			}
		}
	}
	return best, bestCover
}
