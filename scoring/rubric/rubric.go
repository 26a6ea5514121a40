// Package rubric reads what an essay's rubric says beyond its bands: the
// length it asks for, its traits and its key points.
package rubric

import (
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"zhupi/scoring"
)

const number = `(\d+(?:\.\d+)?)`

func markOf(digits string) scoring.Mark {
	value, _ := strconv.ParseFloat(digits, 64)
	return scoring.MarkOf(min(value, 1e6))
}

var trait = regexp.MustCompile(`(?i)(?:^|[\n,;。、:+]|\band\b)\s*(?:\(?\d\s*[.)]\s*)?(\p{Han}{2,6}?|[a-z][a-z &/]{2,30}?)\s*[:(]?\s*(?:占|满分|共)?\s*` +
	number + `\s*(?:分|marks?|points?|pts?)\)?`)

// notTrait is words of a total, a deduction or a band, which also stand before a number of marks.
var notTrait = regexp.MustCompile(`(?i)总|满分|共|扣|每|[一二三四五][类等档]|不超过|最[多高]|得|给|\b(total|out of|deduct|lose|band|level|score|maximum|most)\b`)

// Traits finds the parts of an essay's mark, as in "内容20分，表达20分，发展20分".
// It gives none unless there are several and they add up to the full mark.
func Traits(scheme string, full scoring.Mark) []scoring.Trait {
	var found []scoring.Trait
	for _, match := range trait.FindAllStringSubmatch(width.Fold.String(scheme), -1) {
		if part := (scoring.Trait{Name: strings.TrimSpace(match[1]), Max: markOf(match[2])}); !notTrait.MatchString(part.Name) && part.Max < full {
			found = append(found, part)
		}
	}
	// A heading, such as 基础等级40分, may stand before its own parts.
	for first := range found {
		sum := scoring.Mark(0)
		for i, part := range found[first:] {
			if sum += part.Max; sum == full && first+i == len(found)-1 {
				return found[first:]
			}
		}
	}
	return nil
}

var (
	pointsHeading = regexp.MustCompile(`(?im)(?:^|[。;；.])\s*(?:[一二三四\d][、.．]\s*)?[【\[]?(?:内容|写作|评分)?(?:要点|得分点|key points?|content points?|(?:the essay )?(?:must|should) (?:include|cover|mention))(?:包括|如下)?\s*(?:[:：】\]]|$)`)
	otherHeading  = regexp.MustCompile(`(?im)\n\s*\n|^\s*(?:[一二三四\d][、.．]\s*)?[【\[]?(?:注意|说明|要求|字数|词数|扣分|评分|第?[一二三四五六][类等档]|notes?\b|length\b|band\b|score\b|level\b)`)
	itemBreak     = regexp.MustCompile(`[\n;；。]|[①-⑳•]|[(（]\d{1,2}[)）]|(?:^|\s)\d{1,2}(?:[、．)）]|\.\s)|^\d\.`)
	itemNumber    = regexp.MustCompile(`^(?:\d{1,2}[.、．)）]|[-*])\s*`)
)

// Points gives the items under a heading such as 要点 or "Key points", each as
// written. The descriptions of bands are no points, so a rubric may have none.
func Points(scheme string) []string {
	heading := pointsHeading.FindStringIndex(scheme)
	if heading == nil {
		return nil
	}
	list := strings.TrimSpace(scheme[heading[1]:])
	if end := otherHeading.FindStringIndex(list); end != nil {
		list = list[:end[0]]
	}
	var points []string
	for _, item := range itemBreak.Split(list, -1) {
		item = strings.Trim(itemNumber.ReplaceAllString(strings.TrimSpace(item), ""), " ,，.:：")
		if item != "" && !LengthOf(item).Stated() && !perShortfall.MatchString(width.Fold.String(item)) {
			points = append(points, item)
		}
	}
	return points
}
