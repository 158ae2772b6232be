// Package rules is Gomoku, five in a row, with a1 at the bottom left.
package rules

import (
	"fmt"

	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/piece"
	"github.com/gridgame/gridgame/turn"
)

// The players. Black moves first.
const (
	Black turn.Player = iota
	White
)

// The limits on the side of the board.
const (
	MinSize = 5
	MaxSize = 26
)

// Game is Gomoku.
var Game = turn.NewGame(turn.Info{
	Name:    "gomoku",
	Version: 1,
	Seats:   []string{"black", "white"},
	Settings: []turn.Setting{
		{Name: "size", Default: "15", Help: "the side of the board, from 5 to 26"},
		{Name: "rule", Default: "freestyle", Choices: []string{"freestyle", "exact"}, Help: "freestyle: five or more win; exact: only five"},
	},
}, func(setup turn.Setup, _ uint64) (*Position, error) {
	side, err := setup.Int("size", MinSize, MaxSize)
	return &Position{size: grid.Size{W: side, H: side}, exact: setup["rule"] == "exact"}, err
})

// A Move is the point on which a stone is put.
type Move struct{ X, Y uint8 }

// At returns the move at a point of the board.
func At(p grid.Point) Move { return Move{uint8(p.X), uint8(p.Y)} }

// Point returns where the stone goes.
func (m Move) Point() grid.Point { return grid.Pt(int(m.X), int(m.Y)) }

// String returns the name of the point.
func (m Move) String() string { return m.Point().String() }

// A Position is a game of Gomoku at some moment.
type Position struct {
	size    grid.Size
	exact   bool
	outcome turn.Outcome
	stones  piece.WideBoard[turn.Player]
}

// Size returns the size of the board.
func (p *Position) Size() grid.Size { return p.size }

// Exact reports whether a line longer than five fails to win.
func (p *Position) Exact() bool { return p.exact }

// Stones returns the stones on the board, for reading only.
func (p *Position) Stones() *piece.WideBoard[turn.Player] { return &p.stones }

// ToMove returns whose turn it is.
func (p *Position) ToMove() turn.Player { return turn.Player(p.stones.Len() & 1) }

// AppendMoves appends every vacant point.
func (p *Position) AppendMoves(dst []Move) []Move {
	if p.outcome.Over() {
		return dst
	}
	columns := grid.Below(p.size.W)
	for y := range p.size.H {
		for x := range (columns &^ p.stones.Row(y)).All() {
			dst = append(dst, Move{uint8(x), uint8(y)})
		}
	}
	return dst
}

// Play puts a stone down. Five in a row wins, and a full board is a draw.
func (p *Position) Play(m Move) {
	me := p.ToMove()
	p.stones.Place(me, m.Point())
	if p.stones.Len() == p.size.Area() {
		p.outcome = turn.Drawn
	}
	if p.stones.Of(me).InRun(m.Point(), 5) {
		if _, five := p.Five(m); five {
			p.outcome = turn.Won(me)
		}
	}
}

// Five returns the axis of the winning line through m's stone, if there is one.
func (p *Position) Five(m Move) (grid.Axis, bool) {
	owner, _ := p.stones.At(m.Point())
	for axis := range grid.Axes {
		if _, n := p.stones.Of(owner).Run(m.Point(), axis); n == 5 || n > 5 && !p.exact {
			return axis, true
		}
	}
	return 0, false
}

// PlayRandom implements [turn.Sampler].
func (p *Position) PlayRandom(seed uint64) (Move, bool) {
	if p.outcome.Over() {
		return Move{}, false
	}
	m := At(p.stones.PickVacant(p.size, seed))
	p.Play(m)
	return m, true
}

// Outcome returns how the game ended.
func (p *Position) Outcome() turn.Outcome { return p.outcome }

// ParseMove reads the name of a point.
func (p *Position) ParseMove(text string) (Move, error) {
	point, err := p.size.ParsePoint(text)
	return At(point), err
}

// CheckMove says why a move is not legal.
func (p *Position) CheckMove(m Move) error {
	if !p.size.Contains(m.Point()) {
		return fmt.Errorf("%v is off the board", m)
	}
	if _, taken := p.stones.At(m.Point()); taken {
		return fmt.Errorf("%v is taken", m)
	}
	return nil
}

// Clone returns a copy.
func (p *Position) Clone() *Position { return new(*p) }

// CopyFrom implements [turn.Copier].
func (p *Position) CopyFrom(src *Position) { *p = *src }

// Hash implements [turn.Hasher].
func (p *Position) Hash() uint64 {
	variant := uint64(p.size.W) << 1
	if p.exact {
		variant++
	}
	return p.stones.Hash() ^ variant
}
