package city

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/gridgame/gridgame/grid"
)

const (
	snap         = 20 * Metre  // points this close are one corner
	longestBlock = 100 * Metre // so that there is a corner near any place
	stopReach    = 55 * Metre  // a stop this close to a corner stands on it

	// MaxCorners is the most corners that the streets of a town may have.
	MaxCorners = 20_000
)

var errTooManyStreets = fmt.Errorf("the streets of the town have more than the limit of %d corners", MaxCorners)

// A survey turns lines, as maps and feeds have them, into a graph. Lines meet
// wherever one has a point on or close to another.
type survey struct {
	grid.Graph
	squares map[grid.Point][]grid.Cell // of side longestBlock
	blocks  [][2]grid.Cell
	known   map[[2]grid.Cell]bool
}

func newSurvey() *survey {
	return &survey{squares: map[grid.Point][]grid.Cell{}, known: map[[2]grid.Cell]bool{}}
}

var surroundings = append([]grid.Point{{}}, grid.Around...)

// around yields all corners within longestBlock of p, and some beyond.
func (s *survey) around(p grid.Point) iter.Seq[grid.Cell] {
	return func(yield func(grid.Cell) bool) {
		for _, step := range surroundings {
			for _, corner := range s.squares[square(p, longestBlock).Add(step)] {
				if !yield(corner) {
					return
				}
			}
		}
	}
}

// find returns the corner that is nearest to p, if one is within reach.
func (s *survey) find(p grid.Point, reach int) (best grid.Cell, ok bool) {
	for corner := range s.around(p) {
		if Within(p, s.Point(corner), reach) {
			best, reach, ok = corner, Distance(p, s.Point(corner)), true
		}
	}
	return best, ok
}

// has reports whether there is a street near p.
func (s *survey) has(p grid.Point) bool {
	_, ok := s.find(p, longestBlock)
	return ok
}

// corner is like find, but makes a corner at p if there is none.
func (s *survey) corner(p grid.Point, reach int) grid.Cell {
	corner, ok := s.find(p, reach)
	if !ok {
		corner = s.Add(p)
		s.squares[square(p, longestBlock)] = append(s.squares[square(p, longestBlock)], corner)
	}
	return corner
}

// trace adds the parts of lines that are inside. Their own points become corners
// first, so that those which divide long stretches displace none.
func (s *survey) trace(lines [][]grid.Point, inside func(grid.Point) bool) error {
	for _, line := range lines {
		for _, p := range line {
			if inside(p) && s.Len() <= MaxCorners {
				s.corner(p, snap)
			}
		}
	}
	for _, line := range lines {
		for i := 1; i < len(line); i++ {
			if s.Len() > MaxCorners {
				return errTooManyStreets
			}
			if inside(line[i-1]) && inside(line[i]) {
				s.stretch(s.corner(line[i-1], snap), s.corner(line[i], snap))
			}
		}
	}
	s.build()
	return nil
}

// stretch notes a straight street, in blocks.
func (s *survey) stretch(a, b grid.Cell) {
	if a, b = min(a, b), max(a, b); a == b || s.known[[2]grid.Cell{a, b}] {
		return
	}
	s.known[[2]grid.Cell{a, b}] = true
	from, to := s.Point(a), s.Point(b)
	for i, n := 1, Distance(from, to)/longestBlock+1; i <= n; i++ {
		next := s.corner(between(from, to, i, n), snap)
		s.blocks, a = append(s.blocks, [2]grid.Cell{a, next}), next
	}
}

// build joins the ends of each noted block, by way of the corners that it passes.
func (s *survey) build() {
	for _, block := range s.blocks {
		from, to := s.Point(block[0]), s.Point(block[1])
		way, length := to.Sub(from), int64(Distance(from, to))
		ahead := func(c grid.Cell) int64 { return Dot(s.Point(c).Sub(from), way) }
		chain := block[:]
		for c := range s.around(between(from, to, 1, 2)) {
			aside := Dot(s.Point(c).Sub(from), grid.Pt(-way.Y, way.X))
			if 0 < ahead(c) && ahead(c) < Dot(way, way) && max(aside, -aside) <= snap*3/4*length {
				chain = append(chain, c)
			}
		}
		slices.SortStableFunc(chain, func(a, b grid.Cell) int { return cmp.Compare(ahead(a), ahead(b)) })
		for i := 1; i < len(chain); i++ {
			join(&s.Graph, chain[i-1], chain[i])
		}
	}
	s.blocks = nil
}

func join(g *grid.Graph, a, b grid.Cell) {
	if _, joined := g.Length(a, b); !joined && a != b {
		g.Join(a, b, Distance(g.Point(a), g.Point(b)))
	}
}

// connect returns the streets that can be reached from the first of the stops,
// with a straight one added to each stop that had none, and the stops' corners.
func (s *survey) connect(stops []grid.Point) (*grid.Graph, []grid.Cell, error) {
	var corners []grid.Cell
	var paths grid.Paths
	reached := func(c grid.Cell) bool {
		_, ok := paths.Distance(c)
		return ok
	}
	for _, p := range stops {
		corners = append(corners, s.corner(p, stopReach))
	}
	paths = s.PathsTo(corners[0])
	for _, corner := range corners {
		if s.Len() > MaxCorners {
			return nil, nil, errTooManyStreets
		}
		if !reached(corner) {
			s.stretch(corner, nearest(&s.Graph, s.Point(corner), reached))
			s.build()
			paths = s.PathsTo(corners[0])
		}
	}
	streets := &grid.Graph{}
	for i, corner := range corners {
		corners[i] = streets.Add(s.Point(corner))
	}
	for a := range grid.Cell(s.Len()) {
		for b := range s.Neighbours(a) {
			if reached(a) {
				join(streets, streets.Add(s.Point(a)), streets.Add(s.Point(b)))
			}
		}
	}
	return streets, corners, nil
}
