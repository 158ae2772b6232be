package city

import "github.com/gridgame/gridgame/grid"

// A Spot is a place on the streets and a direction: on the way from one corner to
// the next, with some of the Length between them Left to go.
type Spot struct {
	From, To     grid.Cell
	Length, Left int
}

// At returns the spot on a corner.
func At(corner grid.Cell) Spot { return Spot{From: corner, To: corner} }

// Behind returns how far s has come from its last corner.
func (s Spot) Behind() int { return s.Length - s.Left }

// Reversed returns the same place, facing the other way.
func (s Spot) Reversed() Spot { return Spot{s.To, s.From, s.Length, s.Behind()} }

// Along returns how far it is from s to the goal of paths, going on or back.
func (s Spot) Along(paths grid.Paths) int {
	return min(s.ahead(paths), s.Reversed().ahead(paths))
}

func (s Spot) ahead(paths grid.Paths) int {
	distance, _ := paths.Distance(s.To)
	return s.Left + distance
}

// Point returns where s is on the map.
func (c *City) Point(s Spot) grid.Point {
	return between(c.Streets.Point(s.From), c.Streets.Point(s.To), s.Behind(), s.Length)
}

// Walk returns the spot a distance on from s. At each corner choose says which
// neighbour comes next, or the corner itself to stop there.
func (c *City) Walk(s Spot, distance int, choose func(at Spot) grid.Cell) Spot {
	for distance > s.Left {
		distance -= s.Left
		s.Left = 0
		next := choose(s)
		if next == s.To {
			return s
		}
		length, _ := c.Streets.Length(s.To, next)
		s = Spot{s.To, next, length, length}
	}
	s.Left -= distance
	return s
}

// Follow returns the spot a distance nearer to the goal of paths.
func (c *City) Follow(s Spot, distance int, paths grid.Paths) Spot {
	if s.Along(paths) < s.ahead(paths) {
		s = s.Reversed()
	}
	return c.Walk(s, distance, func(at Spot) grid.Cell { return paths.Next(at.To) })
}

// Chase is like Follow, but towards another spot. trail leads to the corner that
// quarry is heading for.
func (c *City) Chase(s Spot, distance int, quarry Spot, trail grid.Paths) Spot {
	if s.From == quarry.To && s.To == quarry.From {
		s = s.Reversed()
	}
	if s.From == quarry.From && s.To == quarry.To { // on the same block
		if s.Left < quarry.Left {
			s = s.Reversed()
			quarry = quarry.Reversed()
		}
		s.Left = max(s.Left-distance, quarry.Left)
		return s
	}
	if s.To != quarry.From && s.To != quarry.To && s.Along(trail) < s.ahead(trail) {
		s = s.Reversed()
	}
	return c.Walk(s, distance, func(at Spot) grid.Cell {
		switch at.To {
		case quarry.From:
			return quarry.To
		case quarry.To:
			return quarry.From
		}
		return trail.Next(at.To)
	})
}

// Nearest returns the corner that is nearest to p.
func (c *City) Nearest(p grid.Point) grid.Cell {
	return nearest(c.Streets, p, func(grid.Cell) bool { return true })
}

func nearest(g *grid.Graph, p grid.Point, allowed func(grid.Cell) bool) (best grid.Cell) {
	least := int64(-1)
	for corner := range grid.Cell(g.Len()) {
		if step := g.Point(corner).Sub(p); (least < 0 || Dot(step, step) < least) && allowed(corner) {
			best = corner
			least = Dot(step, step)
		}
	}
	return best
}
