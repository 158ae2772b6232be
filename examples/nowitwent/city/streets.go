package city

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/gridgame/gridgame/grid"
)

const (
	snap      = 20 * Metre   // points this close are one corner
	passing   = snap * 3 / 4 // a street this close to a corner goes through it
	maxBlock  = 100 * Metre  // so that there is a corner near any place
	stopReach = 55 * Metre   // a stop this close to a corner stands on it

	// MaxCorners is the most corners that the streets of a town may have.
	MaxCorners = 20_000
)

var errTooManyStreets = fmt.Errorf("the streets of the town have more than the limit of %d corners", MaxCorners)

// A streetBuilder turns lines, as maps and feeds have them, into a graph. Lines meet
// wherever one has a point on or close to another.
type streetBuilder struct {
	grid.Graph
	squares map[grid.Point][]grid.Cell // a spatial hash of the corners, in squares of side maxBlock
	blocks  [][2]grid.Cell             // the pieces of street that are yet to be joined
	known   map[[2]grid.Cell]bool      // the ends of the streets added, the lower first
}

func newStreetBuilder() *streetBuilder {
	return &streetBuilder{squares: map[grid.Point][]grid.Cell{}, known: map[[2]grid.Cell]bool{}}
}

var surroundings = append([]grid.Point{{}}, grid.Around...)

// around yields all corners within maxBlock of p, and some beyond.
func (s *streetBuilder) around(p grid.Point) iter.Seq[grid.Cell] {
	return func(yield func(grid.Cell) bool) {
		for _, step := range surroundings {
			for _, corner := range s.squares[square(p, maxBlock).Add(step)] {
				if !yield(corner) {
					return
				}
			}
		}
	}
}

// find returns the corner that is nearest to p, if one is within reach.
func (s *streetBuilder) find(p grid.Point, reach int) (best grid.Cell, ok bool) {
	for corner := range s.around(p) {
		if Within(p, s.Point(corner), reach) {
			best = corner
			reach = Distance(p, s.Point(corner))
			ok = true
		}
	}
	return best, ok
}

// has reports whether there is a street near p.
func (s *streetBuilder) has(p grid.Point) bool {
	_, ok := s.find(p, maxBlock)
	return ok
}

// corner is like find, but makes a corner at p if there is none.
func (s *streetBuilder) corner(p grid.Point, reach int) grid.Cell {
	corner, ok := s.find(p, reach)
	if !ok {
		corner = s.Add(p)
		s.squares[square(p, maxBlock)] = append(s.squares[square(p, maxBlock)], corner)
	}
	return corner
}

// addLines adds the parts of lines that are inside. Their own points become corners
// first, so that those which divide long streets displace none.
func (s *streetBuilder) addLines(lines [][]grid.Point, inside func(grid.Point) bool) error {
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
				s.addStreet(s.corner(line[i-1], snap), s.corner(line[i], snap))
			}
		}
	}
	s.joinBlocks()
	return nil
}

// addStreet notes a straight street, in blocks.
func (s *streetBuilder) addStreet(a, b grid.Cell) {
	a, b = min(a, b), max(a, b)
	if a == b || s.known[[2]grid.Cell{a, b}] {
		return
	}
	s.known[[2]grid.Cell{a, b}] = true
	from, to := s.Point(a), s.Point(b)
	n := Distance(from, to)/maxBlock + 1
	for i := 1; i <= n; i++ {
		next := s.corner(between(from, to, i, n), snap)
		s.blocks = append(s.blocks, [2]grid.Cell{a, next})
		a = next
	}
}

// joinBlocks joins the ends of each noted block, by way of the corners that it passes.
func (s *streetBuilder) joinBlocks() {
	for _, block := range s.blocks {
		from, to := s.Point(block[0]), s.Point(block[1])
		way := to.Sub(from)
		length := int64(Distance(from, to))
		// How far a corner is along the block and beside it, both times the block's length.
		ahead := func(c grid.Cell) int64 { return Dot(s.Point(c).Sub(from), way) }
		chain := block[:]
		for c := range s.around(between(from, to, 1, 2)) {
			aside := Dot(s.Point(c).Sub(from), grid.Pt(-way.Y, way.X))
			if 0 < ahead(c) && ahead(c) < Dot(way, way) && max(aside, -aside) <= passing*length {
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
func (s *streetBuilder) connect(stops []grid.Point) (*grid.Graph, []grid.Cell, error) {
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
			s.addStreet(corner, nearest(&s.Graph, s.Point(corner), reached))
			s.joinBlocks()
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
