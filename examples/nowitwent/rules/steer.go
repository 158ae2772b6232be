package rules

import (
	"github.com/gridgame/gridgame/examples/nowitwent/city"
	"github.com/gridgame/gridgame/grid"
)

// How well a street fits a heading is the cosine of their angle, in hundredths.
const (
	perfectFit = 100
	goodFit    = 60 // 53°
	poorFit    = 35 // 70°, and below -poorFit it leads the wrong way

	overshoot = 45 * metre // past a turning that a late key still takes
)

// steering takes a figure along streets that seldom run as the arrow keys point.
// On one that runs across its heading, it goes on until there is a turning.
type steering struct {
	city    *city.City
	heading grid.Point
}

// advance returns the spot a distance on. It first turns round if the heading points
// back, or into a turning that has only just been passed.
func (s steering) advance(at city.Spot, distance int) city.Spot {
	if at.Left > 0 {
		_, missed := s.turning(at.Reversed())
		late := at.Behind() < min(at.Left, overshoot) && missed >= goodFit
		if fit := s.fit(at.From, at.To); fit < -poorFit || fit < poorFit && late {
			at = at.Reversed()
		}
	}
	return s.city.Walk(at, distance, s.choose)
}

// choose returns where to go from a corner.
func (s steering) choose(at city.Spot) grid.Cell {
	next, fit := s.turning(at)
	switch came := s.fit(at.From, at.To); {
	case -came > max(fit, poorFit):
		return at.From
	case fit <= -poorFit, came >= goodFit && fit < poorFit: // the way ends here
		return at.To
	}
	return next
}

// turning returns the street from the corner ahead that fits best, other than the way back.
func (s steering) turning(at city.Spot) (next grid.Cell, fit int) {
	next = at.To
	fit = -perfectFit
	for corner := range s.city.Streets.Neighbours(at.To) {
		if f := s.fit(at.To, corner); corner != at.From && f > fit {
			next = corner
			fit = f
		}
	}
	return next, fit
}

// fit returns how well the street between two corners fits the heading.
func (s steering) fit(from, to grid.Cell) int {
	a, b := s.city.Streets.Point(from), s.city.Streets.Point(to)
	heading := s.heading.Mul(100) // or a diagonal's length would round to 1
	lengths := city.Distance(a, b) * city.Distance(grid.Point{}, heading)
	return int(perfectFit * city.Dot(b.Sub(a), heading) / int64(max(1, lengths)))
}
