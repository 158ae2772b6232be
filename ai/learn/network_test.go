package learn

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridgame/gridgame/grid"
)

// Every board has tuples that cover it. Its weights are the same whether it is read afresh,
// after others, or in a mirror.
func TestReadingsAgreeOnEverySizeOfBoard(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, size := range []grid.Size{{W: 1, H: 1}, {W: 9, H: 1}, {W: 3, H: 3}, {W: 4, H: 4}, {W: 7, H: 6}, {W: 11, H: 11}} {
		for _, values := range []int{2, 3, 16, 41} {
			n := boardNetwork(t, size, values)
			read := func(r *reading, cells []uint8) []int32 {
				copy(r.cells, cells)
				r.update(n)
				return slices.Sorted(slices.Values(r.appendWeights(nil, n)))
			}
			used := n.newReading()
			cells, image := make([]uint8, n.Cells), make([]uint8, n.Cells)
			for range 20 {
				before := read(&used, cells)
				cell := random.IntN(n.Cells)
				cells[cell] = uint8((int(cells[cell]) + 1 + random.IntN(values-1)) % values)
				for cell, to := range n.Symmetries[random.IntN(len(n.Symmetries))] {
					image[to] = cells[cell]
				}
				want := read(new(n.newReading()), cells)
				if slices.Equal(before, want) || !slices.Equal(read(&used, image), want) {
					t.Fatalf("%v with %d values: %v is misread", size, values, cells)
				}
			}
		}
	}
}

func boardNetwork(t *testing.T, size grid.Size, values int) *network {
	var generators []permutation
	for _, s := range Reflections(size) {
		p, _ := permutationOf(s, slices.Collect(size.Points()))
		generators = append(generators, p)
	}
	group, _ := closure(generators, size.Area())
	n, err := newNetwork(shape{Cells: size.Area(), Values: values, Tuples: gridTuples(size, values), Symmetries: group, Stages: 1, Views: 1})
	if err != nil {
		t.Fatalf("%v with %d values: %v", size, values, err)
	}
	return n
}
