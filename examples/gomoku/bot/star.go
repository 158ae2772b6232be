package bot

import (
	"iter"

	"github.com/gridgame/gridgame/grid"
)

// A star is the shapes that one player's stone would make on a point: four bits
// for each axis, and the bit forbidden. A point that is taken has the zero star.
type star uint32

const (
	forbidden = 1 << (4 * grid.Axes) // to Black in Renju
	allStars  = 2 * forbidden
)

func (s star) along(axis grid.Axis) shape { return shape(s >> (4 * axis) & 15) }

func (s star) with(axis grid.Axis, made shape) star {
	return s&^(15<<(4*uint(axis)&15)) | star(made)<<(4*uint(axis)&15)
}

// everyStar yields those that are not forbidden.
func everyStar() iter.Seq[star] {
	return func(yield func(star) bool) {
		for s := range star(forbidden) {
			if max(s.along(0), s.along(1), s.along(2), s.along(3)) <= five && !yield(s) {
				return
			}
		}
	}
}

// A threat is how hard a move presses the opponent.
type threat uint8

const (
	quiet       threat = iota
	doubleThree        // two open threes
	forcing            // a four, which leaves one reply
	pressing           // a four, and a closed three to go on with
	fourThree          // a four and an open three
	unstoppable        // two ways to make five
	winning            // five
	threats
)

// count returns how many of the star's shapes are from low to high.
func (s star) count(low, high shape) (n int) {
	for axis := range grid.Axes {
		if low <= s.along(axis) && s.along(axis) <= high {
			n++
		}
	}
	return n
}

func (s star) threat() threat {
	fours, openThrees := s.count(four, four), s.count(brokenThree, openThree)
	switch {
	case s.count(five, five) > 0:
		return winning
	case s.count(openFour, openFour) > 0 || fours > 1:
		return unstoppable
	case fours > 0 && openThrees > 0:
		return fourThree
	case fours > 0 && s.count(three, wideThree) > 0:
		return pressing
	case fours > 0:
		return forcing
	case openThrees > 1:
		return doubleThree
	}
	return quiet
}

// suspect reports whether Black's stone could be a foul. Only the rules can tell
// whether it is, since that may depend on stones in other lines.
func (s star) suspect() bool { return s.threat() == unstoppable || s.count(brokenThree, openThree) > 1 }

// kinds is the number of stars that differ in more than the order of their shapes.
const kinds = shapes * (shapes + 1) * (shapes + 2) * (shapes + 3) / 24

// kind numbers the star among those, by the combinatorial number system. That of the zero star is 0.
func (s star) kind() int {
	a, b := int(s.along(0)), int(s.along(1))
	c, d := int(s.along(2)), int(s.along(3))
	// A sorting network.
	a, b = min(a, b), max(a, b)
	c, d = min(c, d), max(c, d)
	a, c = min(a, c), max(a, c)
	b, d = min(b, d), max(b, d)
	b, c = min(b, c), max(b, c)
	return a + b*(b+1)/2 + c*(c+1)*(c+2)/6 + d*(d+1)*(d+2)*(d+3)/24
}
