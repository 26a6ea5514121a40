package scheme

import (
	"math"
	"slices"

	"zhupi/scoring"
)

// maxNodes bounds the work on one answer. A scheme of 40 points has about a thousand.
const maxNodes = 200_000

// Tree is every path through a rule's points, with the paths that can no
// longer differ in their mark merged. It is safe for concurrent use.
type Tree struct {
	nodes  []node // each before those that it leads to; the leaves come last
	leaves []int  // the level of the scale at each leaf
	points int
	levels int
}

type node struct {
	point        int
	missed, made int32 // indexes past the nodes are leaves
}

// Tree builds the rule's tree, or refuses a rule with too many different totals.
func (r Rule) Tree() (*Tree, error) {
	steps := r.steps()
	tree := &Tree{points: len(steps), levels: r.Scale.Levels()}
	layer := []tally{{}}
	for _, s := range steps {
		var next []tally
		seen, base := map[tally]int32{}, len(tree.nodes)+len(layer)
		reach := func(t tally) int32 {
			if _, ok := seen[t]; !ok {
				seen[t] = int32(base + len(next))
				next = append(next, t)
			}
			return seen[t]
		}
		for _, t := range layer {
			tree.nodes = append(tree.nodes, node{s.point, reach(s.take(t, false)), reach(s.take(t, true))})
		}
		if layer = next; len(tree.nodes) > maxNodes {
			return nil, scoring.Say("The scheme's marks can add up in too many ways. Give its points fewer different marks.",
				"评分标准的分值组合过多，请减少各点分值的种类。")
		}
	}
	for _, t := range layer {
		tree.leaves = append(tree.leaves, r.level(t.done))
	}
	return tree, nil
}

// reach is the probability of coming to each node.
func (t *Tree) reach(probabilities []float64) []float64 {
	mass := make([]float64, len(t.nodes)+len(t.leaves))
	mass[0] = 1
	for i, n := range t.nodes {
		p := probabilities[n.point]
		mass[n.made] += mass[i] * p
		mass[n.missed] += mass[i] * (1 - p)
	}
	return mass
}

// Distribution sums the paths by their mark: the probability of each level of
// the scale, given the probability of each point.
func (t *Tree) Distribution(probabilities []float64) []float64 {
	distribution := make([]float64, t.levels)
	for leaf, mass := range t.reach(probabilities)[len(t.nodes):] {
		distribution[t.leaves[leaf]] += mass
	}
	return distribution
}

// BestPath is the most probable set of points among those that earn a level,
// or the nearest level that any path earns.
func (t *Tree) BestPath(probabilities []float64, level int) []bool {
	level = t.nearest(level)
	best := slices.Repeat([]float64{math.Inf(-1)}, len(t.nodes)+len(t.leaves))
	for leaf, l := range t.leaves {
		if l == level {
			best[len(t.nodes)+leaf] = 0
		}
	}
	// Log odds rank paths as their probabilities do. They are bounded so that every path stays possible.
	odds := make([]float64, t.points)
	for i, p := range probabilities {
		odds[i] = min(max(math.Log(p/(1-p)), -50), 50)
	}
	for i, n := range slices.Backward(t.nodes) {
		best[i] = max(best[n.missed], best[n.made]+odds[n.point])
	}
	ticks := make([]bool, t.points)
	for at := int32(0); int(at) < len(t.nodes); {
		n := t.nodes[at]
		if at = n.missed; best[n.made]+odds[n.point] > best[n.missed] {
			at, ticks[n.point] = n.made, true
		}
	}
	return ticks
}

func (t *Tree) nearest(level int) int {
	return slices.MinFunc(t.leaves, func(a, b int) int { return max(a-level, level-a) - max(b-level, level-b) })
}

// Given weighs every path by the likelihood of its level, such as how well it
// agrees with a teacher's total. It gives each point's new probability, and
// the paths' total weight.
func (t *Tree) Given(probabilities []float64, likelihood func(level int) float64) (posterior []float64, evidence float64) {
	mass := t.reach(probabilities)
	onward := make([]float64, len(mass))
	for leaf, level := range t.leaves {
		onward[len(t.nodes)+leaf] = likelihood(level)
	}
	posterior = make([]float64, t.points)
	for i, n := range slices.Backward(t.nodes) {
		p := probabilities[n.point]
		onward[i] = p*onward[n.made] + (1-p)*onward[n.missed]
		posterior[n.point] += mass[i] * p * onward[n.made]
	}
	if onward[0] == 0 {
		return slices.Clone(probabilities), 0
	}
	for i := range posterior {
		posterior[i] /= onward[0]
	}
	return posterior, onward[0]
}
