package turn

import "math/bits"

// An Outcome says whether a game is over and, if so, who won. Outcomes with the
// same winners are equal.
type Outcome uint64

// The outcomes without a winner; [Won] makes the rest.
const (
	Playing Outcome = iota
	Drawn
	Lost // by every player, as in a solo game or a cooperative one
)

// Above the bits of Drawn and Lost, an outcome has one bit for each winner.
const winnerShift = 2

// Won returns the outcome in which the given players win and all others lose:
// one player, a team, those who share first place, or everyone together.
func Won(winners ...Player) Outcome {
	o := Lost
	for _, p := range winners {
		o |= 1 << winnerShift << uint(p)
	}
	return o
}

// Over reports whether the game has ended.
func (o Outcome) Over() bool { return o != Playing }

// Winner returns who won, if exactly one player did.
func (o Outcome) Winner() (Player, bool) {
	winners := uint64(o >> winnerShift)
	return Player(bits.Len64(winners) - 1), bits.OnesCount64(winners) == 1
}

// Winners returns all who won, in the order of their seats.
func (o Outcome) Winners() (winners []Player) {
	for rest := uint64(o >> winnerShift); rest != 0; rest &= rest - 1 {
		winners = append(winners, Player(bits.TrailingZeros64(rest)))
	}
	return winners
}

// For returns 1 if p won, -1 if p lost, and otherwise 0.
func (o Outcome) For(p Player) int {
	won := int(o >> winnerShift >> uint(p) & 1)
	decided := int(o & Lost / Lost)
	return 2*won - decided
}

// String returns "playing", "drawn", "lost" or "won".
func (o Outcome) String() string {
	return [...]string{"playing", "drawn", "lost", "won"}[min(o, Lost+1)]
}

// Partners reports whether a and b are the same player or, by [Teams], on one team.
func Partners[P Position[P, M], M Move](pos P, a, b Player) bool {
	teams, ok := any(pos).(Teams)
	return a == b || ok && teams.Team(a) == teams.Team(b)
}
