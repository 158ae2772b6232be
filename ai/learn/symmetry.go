package learn

import (
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
)

// A Symmetry maps each point of a board to its image.
type Symmetry func(grid.Point) grid.Point

// Reflections returns the maps of a rectangle onto itself: its two flips and the half turn,
// and for a square also the flips about its diagonals.
func Reflections(size grid.Size) []Symmetry {
	right, bottom := size.W-1, size.H-1
	all := []Symmetry{
		func(p grid.Point) grid.Point { return grid.Pt(right-p.X, p.Y) },
		func(p grid.Point) grid.Point { return grid.Pt(p.X, bottom-p.Y) },
		func(p grid.Point) grid.Point { return grid.Pt(right-p.X, bottom-p.Y) },
		func(p grid.Point) grid.Point { return grid.Pt(p.Y, p.X) },
		func(p grid.Point) grid.Point { return grid.Pt(bottom-p.Y, right-p.X) },
	}
	if size.W != size.H {
		return all[:3]
	}
	return all
}

// A permutation is a symmetry by the numbers of the cells.
type permutation []int

// of returns the images of some cells.
func (p permutation) of(cells []int) []int {
	images := make([]int, len(cells))
	for i, cell := range cells {
		images[i] = p[cell]
	}
	return images
}

// permutationOf reports false if the symmetry does not map the points onto themselves.
func permutationOf(s Symmetry, points []grid.Point) (p permutation, ok bool) {
	for _, point := range points {
		image := slices.Index(points, s(point))
		if image < 0 || slices.Contains(p, image) {
			return nil, false
		}
		p = append(p, image)
	}
	return p, true
}

// symmetries returns the whole group of the model's symmetries, or of those that it finds.
func (m *Model[P, M]) symmetries(start P) ([]permutation, error) {
	points := m.points()
	var generators []permutation
	for _, s := range m.Symmetries {
		p, ok := permutationOf(s, points)
		if !ok {
			return nil, errors.New("learn: a symmetry does not map the board onto itself")
		}
		generators = append(generators, p)
	}
	if m.Symmetries == nil && m.Cells != nil && !turn.Hides[P]() {
		var bounds grid.Size
		for _, p := range points {
			bounds = grid.Size{W: max(bounds.W, p.X+1), H: max(bounds.H, p.Y+1)}
		}
		for _, s := range Reflections(bounds) {
			if p, ok := permutationOf(s, points); ok && m.mirrorsPlay(start, p) {
				generators = append(generators, p)
			}
		}
	}
	return closure(generators, len(points))
}

// closure returns all combinations of some permutations, the identity first.
func closure(generators []permutation, cells int) ([]permutation, error) {
	identity := make(permutation, cells)
	for cell := range identity {
		identity[cell] = cell
	}
	group := []permutation{identity}
	for i := 0; i < len(group); i++ {
		for _, generator := range generators {
			product := generator.of(group[i])
			if !slices.ContainsFunc(group, func(p permutation) bool { return slices.Equal(p, product) }) {
				group = append(group, product)
			}
		}
		if len(group) > maxSymmetries {
			return nil, errors.New("learn: the symmetries have too many combinations")
		}
	}
	return group, nil
}

// mirrorsPlay reports whether random games can be played in the mirror too, move for move
// and to the same end.
func (m *Model[P, M]) mirrorsPlay(start P, p permutation) bool {
	const plies = 600
	cells, images := make([]uint8, len(p)), make([]uint8, len(p))
	mirrored := func(pos, image P) bool {
		if pos.Outcome().Over() || image.Outcome().Over() {
			return pos.Outcome() == image.Outcome()
		}
		m.Cells(pos, 0, cells)
		m.Cells(image, 0, images)
		for cell, value := range cells {
			if images[p[cell]] != value {
				return false
			}
		}
		return pos.ToMove() == image.ToMove()
	}

	random := rand.New(rand.NewPCG(0, 0))
	pos, image := start.Clone(), start.Clone()
	for range plies {
		moves, answers := pos.AppendMoves(nil), image.AppendMoves(nil)
		if len(moves) != len(answers) || len(moves) == 0 {
			return false
		}
		pos.Play(moves[random.IntN(len(moves))])
		answer := slices.IndexFunc(answers, func(move M) bool {
			next := image.Clone()
			next.Play(move)
			return mirrored(pos, next)
		})
		if answer < 0 {
			return false
		}
		image.Play(answers[answer])
		if pos.Outcome().Over() {
			pos, image = start.Clone(), start.Clone()
		}
	}
	return true
}
