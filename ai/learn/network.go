package learn

import (
	"errors"
	"fmt"
	"slices"
)

// The limits of a network.
const (
	maxStates     = 1 << 16 // of a tuple, so that four indices fit in a word
	maxValues     = 1 << 8
	maxCells      = 1 << 10
	maxSymmetries = 96
	maxTuples     = 1 << 11
	maxEntries    = 1 << 25 // in all stages together
)

// A shape is all that it takes to build a network. A file of weights holds theirs, so that
// it outlives any change in how tuples are picked.
type shape struct {
	Cells      int           `json:"cells"`
	Values     int           `json:"values"`
	Tuples     [][]int       `json:"tuples"`
	Symmetries []permutation `json:"symmetries"` // the whole group
	Features   int           `json:"features"`
	// There is a set of tables for each stage and each view: see [Evaluator.setOf].
	Stages int `json:"stages"`
	Views  int `json:"views"`
}

// A network says where the weights of one set are. Its entries are a zero, the features, and
// then a table for each tuple, which the tuple's mirror images share.
type network struct {
	shape
	// tables says where the table of each image begins. The images come in fours, which is
	// how many indices a word holds, padded with images of no cells that point at the zero.
	tables [][4]int32
	// powers has, for each cell, the words that one more of its value adds to the indices.
	powers [][]uint64

	// A tuple that is its own mirror image is looked up only one way round, so its table has
	// each state twice. weightOf numbers the entries so that those have one weight.
	weightOf []int32
	weights  int
}

const firstFeature = 1 // among the entries, and among the weights

var errShape = errors.New("the network is too large or makes no sense")

func newNetwork(s shape) (*network, error) {
	if !s.valid() {
		return nil, errShape
	}
	n := &network{shape: s, weights: firstFeature + s.Features}
	for weight := range int32(n.weights) {
		n.weightOf = append(n.weightOf, weight)
	}
	var images [][]int
	var tables []int32
	for _, tuple := range s.Tuples {
		if slices.ContainsFunc(images, sameCells(tuple)) {
			continue
		}
		for _, symmetry := range s.Symmetries {
			if image := symmetry.of(tuple); !slices.ContainsFunc(images, sameCells(image)) {
				images = append(images, image)
				tables = append(tables, int32(len(n.weightOf)))
			}
		}
		n.addTable(tuple)
		if len(n.weightOf) > maxEntries/n.sets() || len(images) > maxTuples {
			return nil, errShape
		}
	}
	n.pack(images, tables)
	return n, nil
}

func (s *shape) sets() int { return s.Stages * s.Views }

func (s *shape) checkFeatures(features []int) {
	for _, feature := range features {
		if uint(feature) >= uint(s.Features) {
			panic(fmt.Sprintf("learn: a feature is %d, but FeatureCount is %d", feature, s.Features))
		}
	}
}

func (s *shape) valid() bool {
	within := func(n, low, high int) bool { return low <= n && n <= high }
	offBoard := func(cell int) bool { return !within(cell, 0, s.Cells-1) }
	if !within(s.Cells, 0, maxCells) || !within(s.Values, 0, maxValues) || len(s.Symmetries) > maxSymmetries || len(s.Tuples) > maxTuples {
		return false
	}
	for _, p := range s.Symmetries {
		if len(p) != s.Cells || slices.ContainsFunc(p, offBoard) {
			return false
		}
	}
	for _, tuple := range s.Tuples {
		if s.Values < 2 || s.states(tuple) > maxStates || slices.ContainsFunc(tuple, offBoard) {
			return false
		}
	}
	return within(s.Stages, 1, 1<<12) && within(s.Views, 1, 1<<12) && within(s.Features, 0, maxEntries/s.sets()-firstFeature)
}

// states returns the size of a tuple's table, or something above maxStates.
func (s *shape) states(tuple []int) int {
	states := 1
	for range tuple {
		states = min(states*s.Values, maxStates+1)
	}
	return states
}

func sameCells(a []int) func(b []int) bool {
	return func(b []int) bool {
		return len(a) == len(b) && !slices.ContainsFunc(a, func(cell int) bool { return !slices.Contains(b, cell) })
	}
}

// addTable adds the entries of a tuple. An index has a digit for each cell, the first lowest.
func (n *network) addTable(tuple []int) {
	table := make([]int32, n.states(tuple))
	least := make([]int32, len(table)) // of each state's mirror images
	for state := range least {
		least[state] = int32(state)
	}
	for _, symmetry := range n.Symmetries {
		image := symmetry.of(tuple)
		if slices.Equal(image, tuple) || !sameCells(tuple)(image) {
			continue
		}
		mirrored := []int32{0}
		for _, cell := range image {
			power := int32(n.states(tuple[:slices.Index(tuple, cell)]))
			for i := range len(mirrored) * (n.Values - 1) {
				mirrored = append(mirrored, mirrored[i]+power)
			}
		}
		for state, other := range mirrored {
			least[state] = min(least[state], other)
		}
	}
	for state, first := range least {
		if int(first) < state {
			table[state] = table[first]
			continue
		}
		table[state] = int32(n.weights)
		n.weights++
	}
	n.weightOf = append(n.weightOf, table...)
}

func (n *network) pack(images [][]int, tables []int32) {
	n.tables = make([][4]int32, (len(images)+3)/4)
	n.powers = make([][]uint64, n.Cells)
	for cell := range n.powers {
		n.powers[cell] = make([]uint64, len(n.tables))
	}
	for i, image := range images {
		word, lane := i/4, i%4
		n.tables[word][lane] = tables[i]
		for digit, cell := range image {
			n.powers[cell][word] += uint64(n.states(image[:digit])) << (16 * lane)
		}
	}
}
