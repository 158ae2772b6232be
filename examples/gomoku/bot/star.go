package bot

import "github.com/gridgame/gridgame/grid"

// A star is the shapes that one player's stone would make on a point: three bits
// for each axis, and the bit forbidden. A point that is taken has the zero star.
type star uint16

const (
	forbidden = 1 << (3 * grid.Axes) // to Black in Renju
	allStars  = 2 * forbidden
)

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

func (s star) count() (count perShape) {
	for axis := range grid.Axes {
		count[s.along(axis)]++
	}
	return count
}

func (s star) threat() threat {
	switch count := s.count(); {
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

// suspect reports whether Black's stone could be a foul. Only the rules can tell
// whether it is, since that may depend on stones in other lines.
func (s star) suspect() bool { return s.threat() == unstoppable || s.count()[openThree] > 1 }

// A rating is all that the search asks of a star. Worth and urge are given for a
// star of the player to move, and for one of the player who waits.
type rating struct {
	worth, urge [2]int16
	threat      threat
	suspect     bool
}

const mover, waiter = 0, 1

var ratings = rate()

func rate() (all [allStars]rating) {
	for s := range star(forbidden) {
		all[s].threat = s.threat()
		all[s].suspect = s.suspect()
		for role := range 2 {
			all[s].worth[role], all[s].urge[role] = worth[role].of(s), urge[role].of(s)
		}
		// A forbidden point is worth nothing, but White may still need it to stop a three.
		all[s|forbidden] = rating{urge: [2]int16{waiter: 1}, threat: min(s.threat(), forcing), suspect: true}
	}
	return all
}

func (s star) rating() *rating { return &ratings[s%allStars] }
