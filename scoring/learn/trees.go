package learn

import (
	"math/rand/v2"
	"slices"
)

// Trees is a sum of regression trees.
type Trees struct {
	Start float64
	Trees []Tree
}

// Tree is complete and held as a heap: node k goes to 2k+2 where its column is
// above its threshold, else to 2k+1.
type Tree struct {
	Columns    []int
	Thresholds []float32
	Leaves     []float32
}

// Predict applies the trees to one row.
func (t Trees) Predict(row []float64) float64 {
	sum := t.Start
	for _, tree := range t.Trees {
		node := 0
		for node < len(tree.Columns) {
			if float32(row[tree.Columns[node]]) > tree.Thresholds[node] {
				node = 2*node + 2
			} else {
				node = 2*node + 1
			}
		}
		sum += float64(tree.Leaves[node-len(tree.Columns)])
	}
	return sum
}

// Boosting says how to grow Trees.
type Boosting struct {
	Start        float64 // the guess before any tree
	Trees, Depth int
	Rate         float64
	Penalty      float64 // curvature added to each leaf, so that small ones stay near 0
	Columns      float64 // share of the columns that each level of a tree may use
}

const bins = 32

// Boost grows gradient-boosted trees on binned columns. It is seeded, so a run repeats.
func Boost(rows [][]float64, loss Loss, b Boosting) Trees {
	g := grower{Boosting: b, random: rand.New(rand.NewPCG(1, 2)), steps: make([]step, len(rows)), nodes: make([]int, len(rows))}
	for column := range rows[0] {
		g.bin(rows, column)
	}
	trees, guesses := Trees{Start: b.Start}, slices.Repeat([]float64{b.Start}, len(rows))
	for range b.Trees {
		for i, guess := range guesses {
			g.steps[i].slope, g.steps[i].curvature = loss(i, guess)
		}
		tree := g.grow()
		for i, leaf := range g.nodes {
			guesses[i] += float64(tree.Leaves[leaf])
		}
		trees.Trees = append(trees.Trees, tree)
	}
	return trees
}

type step struct{ slope, curvature float64 }

func (s *step) add(other step) { s.slope += other.slope; s.curvature += other.curvature }

type grower struct {
	Boosting
	random *rand.Rand
	edges  [][]float32 // for each column, the top of each bin
	binned [][]uint8
	steps  []step
	nodes  []int // each row's node within the level being grown
}

func (g *grower) bin(rows [][]float64, column int) {
	values := make([]float32, len(rows))
	for i, row := range rows {
		values[i] = float32(row[column])
	}
	sorted := slices.Sorted(slices.Values(values))
	var edges []float32
	for k := range bins {
		edges = append(edges, sorted[(k+1)*(len(sorted)-1)/bins])
	}
	edges = slices.Compact(edges)
	binned := make([]uint8, len(rows))
	for i, value := range values {
		at, _ := slices.BinarySearch(edges, value)
		binned[i] = uint8(at)
	}
	g.edges, g.binned = append(g.edges, edges), append(g.binned, binned)
}

func (g *grower) grow() Tree {
	var tree Tree
	clear(g.nodes)
	for depth := range g.Depth {
		splits := g.bestSplits(1 << depth)
		for _, s := range splits {
			tree.Columns, tree.Thresholds = append(tree.Columns, s.column), append(tree.Thresholds, g.edges[s.column][s.bin])
		}
		for i, node := range g.nodes {
			g.nodes[i] = 2 * node
			if s := splits[node]; int(g.binned[s.column][i]) > s.bin {
				g.nodes[i]++
			}
		}
	}
	leaves := make([]step, 1<<g.Depth)
	for i, node := range g.nodes {
		leaves[node].add(g.steps[i])
	}
	for _, leaf := range leaves {
		tree.Leaves = append(tree.Leaves, float32(g.Rate*leaf.slope/(leaf.curvature+g.Penalty+1e-9)))
	}
	return tree
}

type branching struct {
	column, bin int
	gain        float64
}

func (g *grower) bestSplits(nodes int) []branching {
	worth := func(s step) float64 { return s.slope * s.slope / (s.curvature + g.Penalty + 1e-9) }
	splits, histograms := make([]branching, nodes), make([][bins]step, nodes)
	for _, column := range g.random.Perm(len(g.binned))[:max(int(g.Columns*float64(len(g.binned))), 1)] {
		clear(histograms)
		for i, bin := range g.binned[column] {
			histograms[g.nodes[i]][bin].add(g.steps[i])
		}
		for node := range histograms {
			var all, left step
			histogram := histograms[node][:len(g.edges[column])]
			for _, s := range histogram {
				all.add(s)
			}
			for bin, s := range histogram {
				left.add(s)
				if gain := worth(left) + worth(step{all.slope - left.slope, max(all.curvature-left.curvature, 0)}); gain > splits[node].gain {
					splits[node] = branching{column, bin, gain}
				}
			}
		}
	}
	return splits
}
