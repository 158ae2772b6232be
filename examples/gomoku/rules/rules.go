// Package rules is Gomoku and Renju, five in a row, with a1 at the bottom left.
package rules

import (
	"fmt"
	"slices"
	"strconv"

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

// winLength is the number of stones in a winning row.
const winLength = 5

// A Rule says which rows win, and whether Black has forbidden points.
type Rule uint8

// The rules.
const (
	Freestyle Rule = iota // five or more win
	Exact                 // only five win
	Renju                 // Exact for Black, who loses by a [Foul], and Freestyle for White
)

var ruleNames = []string{Freestyle: "freestyle", Exact: "exact", Renju: "renju"}

// String returns the rule's name in a setup.
func (r Rule) String() string { return ruleNames[r] }

// Game is Gomoku.
var Game = turn.NewGame(turn.Info{
	Name:    "gomoku",
	Version: 1,
	Seats:   []string{"black", "white"},
	Settings: []turn.Setting{
		{Name: "size", Default: "15", Help: "the side of the board, from 5 to 26"},
		{Name: "rule", Default: "freestyle", Choices: ruleNames, Help: "freestyle: five or more win; exact: only five; renju: Black has forbidden points"},
	},
}, func(setup turn.Setup, _ uint64) (*Position, error) {
	side, err := setup.Int("size", MinSize, MaxSize)
	return newPosition(side, Rule(slices.Index(ruleNames, setup["rule"]))), err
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
	size grid.Size
	// judgeFrom is the number of stones from which a move can end the game without
	// making a row. One test of it spares the other rules the cost of Renju.
	judgeFrom int
	outcome   turn.Outcome
	rule      Rule
	foul      Foul // by which Black lost
	fouled    Move // where that was
	stones    piece.WideBoard[turn.Player]
}

func newPosition(side int, rule Rule) *Position {
	p := &Position{size: grid.Size{W: side, H: side}, rule: rule}
	if rule != Renju {
		p.judgeFrom = p.size.Area()
	}
	return p
}

// Arrange returns the position with the given stones, in whatever order they were
// played. It has no past, so Black has not lost by a foul.
func Arrange(side int, rule Rule, black, white *grid.WideSet) (*Position, error) {
	p, err := Game.Start(turn.Setup{"size": strconv.Itoa(side), "rule": rule.String()}, 0)
	if err != nil {
		return nil, err
	}
	var count [2]int
	for owner, stones := range []*grid.WideSet{Black: black, White: white} {
		for point := range stones.All() {
			if err := p.CheckMove(At(point)); err != nil {
				return nil, err
			}
			p.stones.Place(turn.Player(owner), point)
			count[owner]++
		}
	}
	if lead := count[Black] - count[White]; lead < 0 || lead > 1 {
		return nil, fmt.Errorf("%d black stones and %d white cannot alternate", count[Black], count[White])
	}
	if p.stones.Len() == p.size.Area() {
		p.outcome = turn.Drawn
	}
	for point := range p.size.Points() {
		if owner, taken := p.stones.At(point); taken && p.InFive(At(point)) {
			p.outcome = turn.Won(owner)
		}
	}
	return p, nil
}

// Size returns the size of the board.
func (p *Position) Size() grid.Size { return p.size }

// Rule returns the rule of the game.
func (p *Position) Rule() Rule { return p.rule }

// Stones returns the stones on the board, for reading only.
func (p *Position) Stones() *piece.WideBoard[turn.Player] { return &p.stones }

// ToMove returns whose turn it is.
func (p *Position) ToMove() turn.Player { return turn.Player(p.stones.Len() & 1) }

// AppendMoves appends every vacant point. A forbidden one is legal, and loses.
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

// Play puts a stone down. Five in a row wins, a foul loses, and a full board is a draw.
func (p *Position) Play(m Move) {
	me := p.ToMove()
	p.stones.Place(me, m.Point())
	if p.stones.Len() >= p.judgeFrom || p.stones.Of(me).InRun(m.Point(), winLength) {
		p.judge(m)
	}
}

// judge ends the game if the stone just put on m does.
func (p *Position) judge(m Move) {
	me := p.ToMove().Other()
	if me == Black {
		p.foul = p.Foul(m)
	}
	switch {
	case p.foul != NoFoul:
		p.fouled = m
		p.outcome = turn.Won(White)
	case p.InFive(m):
		p.outcome = turn.Won(me)
	case p.stones.Len() == p.size.Area():
		p.outcome = turn.Drawn
	}
}

// InFive reports whether there is a stone on m that is part of a winning row.
func (p *Position) InFive(m Move) bool {
	owner, _ := p.stones.At(m.Point())
	stones := p.stones.Of(owner)
	if !stones.InRun(m.Point(), winLength) {
		return false
	}
	longerWins := p.rule == Freestyle || p.rule == Renju && owner == White
	return longerWins || makesFive(stones, m.Point())
}

// makesFive reports whether a stone on p would stand in a row of exactly five.
func makesFive(stones *grid.WideSet, p grid.Point) bool {
	for axis := range grid.Axes {
		if _, length := stones.Run(p, axis); length == winLength {
			return true
		}
	}
	return false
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
	// The same stones are a foul or not by the order in which they were played.
	return p.stones.Hash() ^ uint64(p.size.W)<<1 ^ uint64(p.rule)<<8 ^ uint64(p.foul)<<16
}
