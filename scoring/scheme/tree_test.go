package scheme

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"zhupi/scoring"
)

func TestMarkOfTicks(t *testing.T) {
	for _, c := range []struct {
		scheme, ticks string
		want          float64
	}{
		{"甲（1分）；乙（3分）；丙（2分）。任答两点", "111", 5},
		{"原因：甲；乙；丙（每点1分，最多2分）措施：丁（2分）", "1111", 4},
		{"不对（1分）。理由（2分）。（判断错误不得分）", "01", 0},
		{"（1）①不对（1分，判断错误不得分）②理由（2分）（2）丙（4分）", "011", 4},
		{"甲；乙；丙（3点得5分，1点得1分）", "110", 1},
		{"示例一：甲（1分）；乙（1分）。示例二：丙（3分）", "111", 3},
		{"甲（9分）；乙（9分）", "11", 10},
		{"甲；乙；丙", "1", 3.5},
	} {
		var ticks []bool
		for _, tick := range c.ticks {
			ticks = append(ticks, tick == '1')
		}
		if got := Parse(question("", c.scheme, 10)).Rule.Mark(ticks); got != scoring.MarkOf(c.want) {
			t.Errorf("%q with %s earns %s, want %v", c.scheme, c.ticks, got, c.want)
		}
	}
}

func TestTreeAgreesWithEveryPathListed(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 60 {
		rule := randomRule(random)
		probabilities := make([]float64, len(rule.Points()))
		if len(probabilities) > 10 {
			continue
		}
		for i := range probabilities {
			probabilities[i] = random.Float64()
		}
		weigh := func(ticks []bool) float64 {
			weight := 1.0
			for i, made := range ticks {
				weight *= map[bool]float64{true: probabilities[i], false: 1 - probabilities[i]}[made]
			}
			return weight
		}
		sum, best, withFirst := map[int]float64{}, map[int]float64{}, map[int]float64{}
		for path := range 1 << len(probabilities) {
			ticks := make([]bool, len(probabilities))
			for i := range ticks {
				ticks[i] = path>>i&1 == 1
			}
			level, weight := rule.level(rule.Mark(ticks)), weigh(ticks)
			sum[level], best[level] = sum[level]+weight, max(best[level], weight)
			withFirst[level] += weight * float64(path&1)
		}
		tree, _ := rule.Tree()
		distribution := tree.Distribution(probabilities)
		for level := range sum {
			path := tree.BestPath(probabilities, level)
			posterior, _ := tree.Given(probabilities, func(l int) float64 { return map[bool]float64{true: 1}[l == level] })
			off := math.Abs(distribution[level]-sum[level]) + math.Abs(weigh(path)-best[level]) + math.Abs(posterior[0]-withFirst[level]/sum[level])
			if off > 1e-9 || rule.Mark(path) != rule.Scale.Level(level) {
				t.Fatalf("%s: level %d is off by %g", brief(rule), level, off)
			}
		}
	}
}

func BenchmarkParse(b *testing.B) {
	for _, points := range []int{4, 40} {
		b.Run(fmt.Sprint(points), func(b *testing.B) {
			q := question("", strings.Repeat("涵养水源（1分）；", points), float64(points))
			for b.Loop() {
				Parse(q)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*points), "ns/point")
		})
	}
}
