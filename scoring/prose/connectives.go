package prose

import (
	"slices"
	"strings"

	"zhupi/scoring/overlap"
)

// connectiveList is the words that announce how ideas join. The plain "and",
// "but" and "so" are left out, as every writer has them.
const connectiveList = `accordingly, additionally, afterward, afterwards, albeit, also, alternatively, although, besides,
because, certainly, clearly, comparatively, consequently, conversely, equally, eventually, evidently, finally, first,
firstly, fourthly, further, furthermore, hence, however, importantly, incidentally, indeed, initially, instead, lastly,
likewise, meanwhile, moreover, namely, nevertheless, next, nonetheless, notably, notwithstanding, obviously, otherwise,
overall, regardless, second, secondly, significantly, similarly, simultaneously, specifically, subsequently, thereafter,
thereby, therefore, third, thirdly, though, thus, ultimately, undoubtedly, unless, whereas, yet,
above all, after all, after that, all in all, all things considered, as a consequence, as a matter of fact, as a result,
at last, at the same time, because of this, by contrast, by the same token, despite this, due to this, even so,
even though, first and foremost, first of all, for example, for instance, for this reason, in addition, in brief,
in comparison, in conclusion, in contrast, in fact, in general, in other words, in particular, in short, in summary,
in the end, in the first place, in the meantime, in turn, last but not least, more importantly, most importantly,
needless to say, of course, on the contrary, on the one hand, on the other hand, on the whole, on top of that,
that is to say, to begin with, to conclude, to illustrate, to sum up, to summarise, to summarize, what is more,
what's more,
首先, 其次, 再次, 再者, 最后, 然后, 接着, 随后, 于是, 因此, 因而, 所以, 因为, 由于, 从而, 故而, 既然, 可见, 由此可见,
但是, 可是, 然而, 不过, 虽然, 尽管, 尽管如此, 即使, 相反, 反之, 反而, 否则, 而且, 并且, 况且, 何况, 不但, 不仅, 不仅如此,
此外, 另外, 除此之外, 同时, 与此同时, 同样, 甚至, 进而, 进一步说, 如果, 假如, 只要, 只有, 无论, 不管, 总之, 总而言之,
综上所述, 总的来说, 一言以蔽之, 换言之, 换句话说, 也就是说, 例如, 比如, 譬如, 事实上, 实际上, 其实, 当然, 诚然, 显然,
毫无疑问, 一方面, 另一方面, 更重要的是, 正因如此, 归根结底, 第一, 第二, 第三`

// connectives lists the phrases that start with each unit, the longest first.
var connectives = func() map[string][]overlap.Wording {
	phrases := map[string][]overlap.Wording{}
	for phrase := range strings.SplitSeq(connectiveList, ",") {
		wording := overlap.WordingOf(phrase)
		phrases[wording[0].Form] = append(phrases[wording[0].Form], wording)
	}
	for _, list := range phrases {
		slices.SortStableFunc(list, func(a, b overlap.Wording) int { return len(b) - len(a) })
	}
	return phrases
}()

// stretch is the units from first up to end.
type stretch struct{ first, end int }

func findConnectives(wording overlap.Wording) []stretch {
	var found []stretch
	for i := 0; i < len(wording); i++ {
		for _, phrase := range connectives[wording[i].Form] {
			if end := i + len(phrase); end <= len(wording) && slices.EqualFunc(wording[i:end], phrase, sameForm) {
				found = append(found, stretch{i, end})
				i = end - 1
				break
			}
		}
	}
	return found
}

func sameForm(a, b overlap.Unit) bool { return a.Form == b.Form }

func (s stretch) pick(cover overlap.Cover) {
	for i := s.first; i < s.end; i++ {
		cover[i] = true
	}
}
