package toy

import (
	"github.com/gridgame/gridgame/piece"
	"github.com/gridgame/gridgame/turn"
)

// Pig is a dice game for three. A player rolls for as long as they dare and then
// banks the sum, but a one loses it. The first to 30 wins.
var Pig = turn.NewGame(turn.Info{Name: "pig", Version: 1, Seats: []string{"red", "green", "blue"}},
	func(_ turn.Setup, seed uint64) (*Sty, error) { return &Sty{dice: piece.NewDice(seed)}, nil })

// A Call is "roll" or "bank".
type Call string

func (c Call) String() string { return string(c) }

// A Sty is a position of Pig.
type Sty struct {
	dice   piece.Dice
	toMove turn.Player
	banked [3]int
	Pot    int
}

func (s *Sty) ToMove() turn.Player               { return s.toMove }
func (s *Sty) Clone() *Sty                       { return new(*s) }
func (s *Sty) Score(p turn.Player) int           { return s.banked[p] }
func (s *Sty) Redeal(_ turn.Player, seed uint64) { s.dice = piece.NewDice(seed) }
func (s *Sty) ChanceOnly()                       {}

func (s *Sty) AppendMoves(dst []Call) []Call {
	switch {
	case s.Outcome().Over():
		return dst
	case s.Pot == 0:
		return append(dst, "roll")
	}
	return append(dst, "roll", "bank")
}

func (s *Sty) Play(c Call) {
	if c == "bank" {
		s.banked[s.toMove] += s.Pot
	} else if face := 1 + s.dice.Roll(6); face > 1 {
		s.Pot += face
		return
	}
	s.Pot = 0
	s.toMove = (s.toMove + 1) % 3
}

func (s *Sty) Outcome() turn.Outcome {
	for p, points := range s.banked {
		if points >= 30 {
			return turn.Won(turn.Player(p))
		}
	}
	return turn.Playing
}
