package bot

import "github.com/gridgame/gridgame/grid"

// A star is the shapes that one player's stone would make on a point: three bits
// for each axis. A point that is taken has the zero star.
type star uint16

const allStars = 1 << (3 * grid.Axes)

func (s star) along(axis grid.Axis) shape { return shape(s >> (3 * axis) & 7) }

func (s star) with(axis grid.Axis, made shape) star {
	return s&^(7<<(3*uint(axis))) | star(made)<<(3*uint(axis))
}

// A threat is how hard a move presses the opponent.
type threat uint8

const (
	quiet       threat = iota
	forcing            // a four, which leaves one reply
	pressing           // a four, and a three to go on with
	unstoppable        // two ways to make five
	winning            // five
	threats
)

func (s star) threat() threat {
	var count perShape
	for axis := range grid.Axes {
		count[s.along(axis)]++
	}
	switch {
	case count[five] > 0:
		return winning
	case count[openFour] > 0 || count[four] > 1:
		return unstoppable
	case count[four] > 0 && count[three]+count[openThree] > 0:
		return pressing
	case count[four] > 0:
		return forcing
	}
	return quiet
}

// A rating is all that the search asks of a star. Worth and urge are given for a
// star of the player to move, and for one of the player who waits.
type rating struct {
	worth, urge [2]int16
	threat      threat
}

const mover, waiter = 0, 1

var ratings = rate()

func rate() (all [allStars]rating) {
	for s := range star(allStars) {
		all[s].threat = s.threat()
		for role := range 2 {
			all[s].worth[role], all[s].urge[role] = worth[role].of(s), urge[role].of(s)
		}
	}
	return all
}

func (s star) rating() *rating { return &ratings[s%allStars] }
