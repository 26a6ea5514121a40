package wording

import (
	"slices"
	"strings"
	"unicode/utf8"

	"zhupi/scoring/text"
)

// number gives every term its clause and its item. A clause here is short: it says one thing, in one direction.
func number(simple string, terms []Term) {
	starts := make([]bool, len(terms)+1)
	items := 0
	for i := 1; i < len(terms); i++ {
		gap := simple[min(terms[i-1].End, terms[i].Start):terms[i].Start]
		before, _ := utf8.DecodeLastRuneInString(simple[:terms[i-1].End])
		after, _ := utf8.DecodeRuneInString(simple[terms[i].Start:])
		spaced := strings.ContainsAny(gap, " \t　") && text.IsHan(before) && text.IsHan(after)
		inside := len(gap) == 1 && gap != "\n" && gap != ";" && !text.IsHan(before) && !text.IsHan(after) && (after < 'A' || after > 'Z' || terms[i].Symbol) // 1,000 or node.next
		stopped := !inside && (strings.ContainsAny(gap, "，,。．.；;：:！!？?\n•┋") || strings.ContainsFunc(gap, text.IsWordRune) || strings.ContainsAny(gap, "①②③④⑤⑥⑦⑧⑨⑩"))
		starts[i] = spaced || stopped || terms[i].Is(Turn)
		if starts[i] || terms[i].Is(Joint|And) || strings.ContainsAny(gap, "、/") {
			items++
		}
		terms[i].Item = items
	}
	starts[len(terms)] = true
	for from, i := 0, 1; i <= len(terms); i++ {
		if starts[i] {
			cutCoordinated(terms[from:i], starts[from:i])
			from = i
		}
	}
	clause, said := 0, false
	for i := range terms {
		if starts[i] && said {
			clause, said = clause+1, false
		}
		terms[i].Clause = clause
		said = said || terms[i].IsContent() || terms[i].Is(Yes|No|Negator)
	}
}

// cutCoordinated parts "supply rises and demand falls", and leaves "heart rate and breathing rate rise" whole.
func cutCoordinated(terms []Term, starts []bool) {
	directed := func(t Term) bool { return t.Sign() != 0 || t.Is(Negator) }
	topics := func(terms []Term) (n int) {
		for _, t := range terms {
			if t.IsTopic() {
				n++
			}
		}
		return n
	}
	from := 0
	for i := 1; i < len(terms); i++ {
		left, end := terms[from:i], i+1
		for end < len(terms) && terms[end].Item == terms[i].Item {
			end++
		}
		right := terms[i:end]
		if topics(left) == 0 || topics(right) == 0 {
			continue
		}
		if terms[i].Item != terms[i-1].Item {
			both := slices.ContainsFunc(left, directed) && slices.ContainsFunc(right, directed)
			starts[i] = both || terms[i].Is(And) && (topics(left) > 2 || topics(right) > 2 && slices.ContainsFunc(left, directed) || slices.ContainsFunc(left, func(t Term) bool { return t.Is(Negator) }))
		} else if first, _ := utf8.DecodeRuneInString(terms[i].Key); text.IsHan(first) {
			// Chinese may run two statements together: 供给增加需求减少, 提高温度减小面积.
			last := left[len(left)-1]
			trailing := last.IsAmount() && !left[0].IsAmount() && !right[0].IsAmount() && right[0].Key != "的" && len(right) > 1 && right[len(right)-1].IsAmount()
			leading := left[0].IsAmount() && last.IsTopic() && len(left) > 1 && right[0].IsAmount() && len(right[0].Key) > 3 && len(right) > 1
			starts[i] = trailing || leading
		}
		if starts[i] {
			from = i
		}
	}
}

// Clauses cuts terms at the ends of their clauses.
func Clauses(terms []Term) [][]Term {
	var clauses [][]Term
	for from, i := 0, 1; i <= len(terms); i++ {
		if i == len(terms) || terms[i].Clause != terms[from].Clause {
			clauses, from = append(clauses, terms[from:i]), i
		}
	}
	return clauses
}

// Verdict reads a clause that is only a judgement, such as 这种说法不正确 or "No": 1 for yes, -1 for no, else 0.
func Verdict(clause []Term) int {
	verdict, denied := 0, 1
	for _, t := range clause {
		switch {
		case t.Is(No):
			verdict = -1
		case t.Is(Negator):
			denied = -denied
		case t.Is(Yes):
			if verdict == 0 {
				verdict = 1
			}
		case t.IsContent() && !t.Is(Claim):
			return 0
		}
	}
	if verdict == 0 && denied < 0 {
		return -1
	}
	return verdict * denied
}
