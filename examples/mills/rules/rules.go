// Package rules is Mills, or Nine Men's Morris.
package rules

import (
	"math/bits"

	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/piece"
	"github.com/gridgame/gridgame/turn"
)

// The players. White moves first.
const (
	White turn.Player = iota
	Black
)

const (
	menEach   = 9
	millSize  = 3
	flyingMen = 3 // a player with so many flies, and one with fewer has lost

	repetitionLimit = 3   // the occurrence of a position that draws the game
	quietLimit      = 100 // the plies without a capture or a placement that do
)

// Game is Mills.
var Game = turn.NewGame(turn.Info{Name: "mills", Version: 1, Seats: []string{"white", "black"}},
	func(turn.Setup, uint64) (*Position, error) {
		p := &Position{}
		p.hand.Add(White, menEach)
		p.hand.Add(Black, menEach)
		return p, nil
	})

// A Move brings a man to a point of the [Board] and, if that closes a mill, takes
// one of the opponent's. From is None for a man from the hand.
type Move struct{ From, To, Take int8 }

// None stands for a part that a move does not have.
const None = -1

// A Position is a game of Mills at some moment.
type Position struct {
	men     piece.Board[turn.Player]
	hand    piece.Reserve[turn.Player]
	toMove  turn.Player
	outcome turn.Outcome
	earlier []grid.Set // the layouts since the last capture or placement, but for this one
	past    uint64     // a hash of them: a sum, so that their order does not count
	twice   uint64     // a hash of those that have occurred twice
}

// Men returns the points of a player's men.
func (p *Position) Men(player turn.Player) grid.Set { return p.men.Of(player) }

// InHand returns how many men a player has yet to place.
func (p *Position) InHand(player turn.Player) int { return p.hand.Left(player) }

// Vacant returns the points without a man.
func (p *Position) Vacant() grid.Set { return allPoints &^ p.men.Occupied() }

// Flies reports whether a player is down to three men, which may move anywhere.
func (p *Position) Flies(player turn.Player) bool {
	return p.hand.Left(player) == 0 && p.men.Of(player).Len() == flyingMen
}

// Repeated reports whether this position has occurred before.
func (p *Position) Repeated() bool { return p.twice != 0 && p.occurrences() > 1 }

// ToMove returns whose turn it is.
func (p *Position) ToMove() turn.Player { return p.toMove }

// Play makes a move and sees whether it ends the game.
func (p *Position) Play(m Move) {
	me, you := p.toMove, p.toMove.Other()
	p.earlier = append(p.earlier, p.layout())
	p.past += mix(uint64(p.layout())<<1 | uint64(me))
	if m.From == None {
		p.hand.Take(me)
		p.men.Place(me, grid.Cell(m.To))
	} else {
		p.men.Move(me, grid.Cell(m.From), grid.Cell(m.To))
	}
	if m.Take != None {
		p.men.Remove(you, grid.Cell(m.Take))
	}
	if m.From == None || m.Take != None { // irreversible, so no earlier layout can come again
		p.earlier = p.earlier[:0]
		p.past = 0
		p.twice = 0
	}
	p.toMove = you

	switch seen := p.occurrences(); {
	case p.men.Of(you).Len()+p.hand.Left(you) < flyingMen || p.blocked():
		p.outcome = turn.Won(me)
	case seen == repetitionLimit || len(p.earlier) == quietLimit:
		p.outcome = turn.Drawn
	case seen == 2:
		p.twice ^= p.men.Hash(uint64(you))
	}
}

// blocked reports whether the player to move has no move.
func (p *Position) blocked() bool {
	return leaving.Of(p.men.Of(p.toMove))&reaching.Of(p.Vacant()) == 0 && p.hand.Left(p.toMove) == 0 && !p.Flies(p.toMove)
}

// layout returns both players' men in one set.
func (p *Position) layout() grid.Set { return p.men.Of(White) | p.men.Of(Black)<<points }

// occurrences counts the times that this layout has stood with this player to move.
func (p *Position) occurrences() int {
	const shortestCycle = 4 // each player moves a man away and back
	n := 1
	now := p.layout()
	for i := len(p.earlier) - shortestCycle; i >= 0; i -= 2 {
		if p.earlier[i] == now {
			n++
		}
	}
	return n
}

// Outcome returns how the game ended.
func (p *Position) Outcome() turn.Outcome { return p.outcome }

// Clone returns a copy.
func (p *Position) Clone() *Position {
	clone := &Position{earlier: make([]grid.Set, 0, quietLimit)}
	clone.CopyFrom(p)
	return clone
}

// CopyFrom implements [turn.Copier].
func (p *Position) CopyFrom(src *Position) {
	earlier := append(p.earlier[:0], src.earlier...)
	*p = *src
	p.earlier = earlier
}

// mix mixes a number's bits by one multiplication, which is all that a move can afford.
func mix(x uint64) uint64 {
	const goldenRatio = 0x9e3779b97f4a7c15 // 2⁶⁴ divided by it, as in Fibonacci hashing
	high, low := bits.Mul64(x, goldenRatio)
	return high ^ low
}

// Hash implements [turn.Hasher]. It covers every layout that could yet be repeated.
func (p *Position) Hash() uint64 { return p.Likeness() + p.past }

// Likeness is like Hash, but of the past it covers only what brings a draw near, so
// that a search still recognises a layout reached another way.
func (p *Position) Likeness() uint64 {
	const horizon = 20 // plies before quietLimit, from which a search may see the draw coming
	nearLimit := max(0, len(p.earlier)-(quietLimit-horizon))
	// Each field is shifted past the bits of those before it.
	rest := int(p.toMove) | p.hand.Left(White)<<1 | p.hand.Left(Black)<<5 | nearLimit<<9 | int(p.outcome)<<16
	return p.men.Hash(uint64(rest) ^ p.twice)
}
