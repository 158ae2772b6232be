package learn

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gridgame/gridgame/grid"
)

// tuples returns the model's tuples, or else picks some, as numbers of cells.
func (m *Model[P, M]) tuples() ([][]int, error) {
	switch {
	case m.Tuples != nil:
		return parseTuples(m.Tuples, m.points(), longestTuple(m.Values))
	case m.Graph != nil:
		return neighbourhoods(m.Graph, min(longestTuple(m.Values), 10)), nil
	}
	return gridTuples(m.Size, m.Values), nil
}

func longestTuple(values int) (cells int) {
	for states := values; states <= maxStates; states *= values {
		cells++
	}
	return cells
}

// gridTuples stops short of the longest tuples, whose tables take too many games to fill.
func gridTuples(size grid.Size, values int) [][]int {
	longest := longestTuple(values)
	return append(lines(size, min(longest, 8)), blocks(size, min(longest, 9))...)
}

func parseTuples(texts []string, points []grid.Point, longest int) (tuples [][]int, err error) {
	for _, text := range texts {
		var tuple []int
		for name := range strings.FieldsSeq(text) {
			p, err := grid.ParsePoint(name)
			cell := slices.Index(points, p)
			if err != nil || cell < 0 || slices.Contains(tuple, cell) {
				return nil, fmt.Errorf("learn: in the tuple %q, %s is off the board or comes twice", text, name)
			}
			tuple = append(tuple, cell)
		}
		if len(tuple) < 1 || len(tuple) > longest {
			return nil, fmt.Errorf("learn: the tuple %q must have from 1 to %d cells", text, longest)
		}
		tuples = append(tuples, tuple)
	}
	return tuples, nil
}

// lines returns the rows, the columns and the diagonals, with long ones cut into pieces that overlap.
func lines(size grid.Size, longest int) (tuples [][]int) {
	shortest := min(4, max(size.W, size.H))
	for axis := range grid.Axes {
		for first := range size.Points() {
			if size.Contains(first.Sub(axis.Step())) {
				continue
			}
			line := []int{size.Index(first)}
			for p := range size.Ray(first, axis.Step()) {
				line = append(line, size.Index(p))
			}
			if len(line) < shortest {
				continue
			}
			length := min(longest, len(line))
			for _, start := range starts(len(line), length, max(length/2, 1)) {
				tuples = append(tuples, line[start:start+length])
			}
		}
	}
	return tuples
}

// blocks returns rectangles two or three cells wide, further apart on a larger board.
func blocks(size grid.Size, most int) (tuples [][]int) {
	const dense = 50 // the most cells of a board on which a block starts at each
	stride := 1
	if size.Area() > dense {
		stride = 2
	}
	for _, block := range []grid.Size{{W: 2, H: most / 2}, {W: most / 2, H: 2}, {W: 3, H: most / 3}} {
		if min(block.W, block.H) < 2 || block.W > size.W || block.H > size.H {
			continue
		}
		for _, y := range starts(size.H, block.H, stride) {
			for _, x := range starts(size.W, block.W, stride) {
				var tuple []int
				for p := range block.Points() {
					tuple = append(tuple, size.Index(p.Add(grid.Pt(x, y))))
				}
				tuples = append(tuples, tuple)
			}
		}
	}
	return tuples
}

// starts returns where pieces begin that cover a whole, working inwards from both ends so
// that they are each other's mirror images.
func starts(whole, piece, stride int) (all []int) {
	last := whole - piece
	for start := 0; 2*start <= last; start += stride {
		all = append(all, start, last-start)
	}
	if len(all) > 1 && all[len(all)-1]-all[len(all)-2] > piece {
		all = append(all, last/2, (last+1)/2)
	}
	return all
}

// neighbourhoods returns each point of a graph with those nearest to it.
func neighbourhoods(g *grid.Graph, most int) (tuples [][]int) {
	for centre := range g.Len() {
		tuple := []int{centre}
		for i := 0; i < len(tuple); i++ {
			for next := range g.Neighbours(grid.Cell(tuple[i])) {
				if len(tuple) < most && !slices.Contains(tuple, int(next)) {
					tuple = append(tuple, int(next))
				}
			}
		}
		tuples = append(tuples, tuple)
	}
	return tuples
}
