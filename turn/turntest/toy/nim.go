// Package toy holds small games for tests and examples: [Nim] and [Four] in turns, [Pig] with
// dice for three, [Duel] with secret cards, and [Race] in real time.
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
func (p *Pile) Clone() *Pile        { return new(*p) }

func (p *Pile) AppendMoves(dst []Take) []Take {
	return append(dst, []Take{1, 2, 3}[:min(p.Sticks, 3)]...)
}

func (p *Pile) Play(t Take) {
	p.Sticks -= int(t)
	p.Turn = p.Turn.Other()
}

func (p *Pile) Outcome() turn.Outcome {
	if p.Sticks == 0 {
		return turn.Won(p.Turn.Other())
	}
	return turn.Playing
}
