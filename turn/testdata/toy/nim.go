// Package toy holds four tiny games for tests and examples: one of turns, one of
// dice for three, one of cards with secrets, and one in real time.
package toy

import (
	"strconv"

	"github.com/gridgame/gridgame/turn"
)

// Nim is a game in which two players take one to three sticks from a pile, and
// whoever takes the last wins.
var Nim = turn.NewGame(turn.Info{
	Name: "nim", Version: 1, Seats: []string{"first", "second"},
	Settings: []turn.Setting{{Name: "sticks", Default: "21"}},
}, func(setup turn.Setup, _ uint64) (*Pile, error) {
	sticks, err := setup.Int("sticks", 1, 1<<30)
	return &Pile{Sticks: sticks}, err
})

// A Take is a number of sticks.
type Take int

func (t Take) String() string { return strconv.Itoa(int(t)) }

// A Pile is a position of Nim.
type Pile struct {
	Sticks int
	Turn   turn.Player
}

func (p *Pile) ToMove() turn.Player { return p.Turn }
func (p *Pile) Play(t Take)         { p.Sticks, p.Turn = p.Sticks-int(t), p.Turn.Other() }
func (p *Pile) Clone() *Pile        { return new(*p) }

func (p *Pile) AppendMoves(dst []Take) []Take {
	return append(dst, []Take{1, 2, 3}[:min(p.Sticks, 3)]...)
}

func (p *Pile) Outcome() turn.Outcome {
	if p.Sticks == 0 {
		return turn.Won(p.Turn.Other())
	}
	return turn.Playing
}
