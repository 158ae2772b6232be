// Package rules is Reversi on the 8×8 board, with a1 at the top left.
package rules

import (
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/piece"
	"github.com/gridgame/gridgame/turn"
)

// The players. Black moves first.
const (
	Black turn.Player = iota
	White
)

// Size is the size of the board.
var Size = grid.Size{W: 8, H: 8}

// A Move is the square on which a disc is put, or Pass.
type Move uint8

// Pass is the move of a player who has no other.
const Pass Move = 64

// A Position is a game of Reversi at some moment.
type Position struct {
	discs  piece.Board[turn.Player]
	toMove turn.Player
	legal  grid.Set // where toMove may play
}

// Discs returns the squares of a player's discs.
func (p *Position) Discs(player turn.Player) grid.Set { return p.discs.Of(player) }

// Legal returns the squares on which the player to move may play.
func (p *Position) Legal() grid.Set { return p.legal }

// ToMove returns whose turn it is.
func (p *Position) ToMove() turn.Player { return p.toMove }

// AppendMoves appends the legal moves.
func (p *Position) AppendMoves(dst []Move) []Move {
	for square := range p.legal.All() {
		dst = append(dst, Move(square))
	}
	if p.legal == 0 && p.canReply() {
		dst = append(dst, Pass)
	}
	return dst
}

// CountMoves implements [turn.Counter].
func (p *Position) CountMoves() int {
	if p.legal == 0 && p.canReply() {
		return 1
	}
	return p.legal.Len()
}

// Play puts a disc down and flips every line of the opponent's that it flanks.
func (p *Position) Play(m Move) {
	me, you := p.toMove, p.toMove.Other()
	mine, yours := p.discs.Of(me), p.discs.Of(you)
	if square := grid.Cell(m); m != Pass {
		flipped := mine.Flanked(yours, square)
		p.discs.Place(me, square)
		p.discs.Flip(you, me, flipped)
		mine |= square.Set() | flipped
		yours ^= flipped
	}
	p.toMove = you
	p.legal = yours.Flanks(mine)
}

// PlayRandom implements [turn.Sampler].
func (p *Position) PlayRandom(seed uint64) (Move, bool) {
	m := Pass
	if p.legal != 0 {
		m = Move(p.legal.Pick(seed))
	} else if !p.canReply() {
		return 0, false
	}
	p.Play(m)
	return m, true
}

// canReply reports whether the player who is not to move would have a move.
func (p *Position) canReply() bool {
	return ^p.discs.Occupied() != 0 && p.discs.Of(p.toMove.Other()).Flanks(p.discs.Of(p.toMove)) != 0
}

// Outcome gives the game, once neither player can move, to the one with more discs.
func (p *Position) Outcome() turn.Outcome {
	if p.legal != 0 || p.canReply() {
		return turn.Playing
	}
	switch lead := p.discs.Of(Black).Len() - p.discs.Of(White).Len(); {
	case lead > 0:
		return turn.Won(Black)
	case lead < 0:
		return turn.Won(White)
	}
	return turn.Drawn
}

// Score counts a player's discs. At the end, empty squares go to the winner, or
// are shared in a draw.
func (p *Position) Score(player turn.Player) int {
	discs := p.discs.Of(player).Len()
	empty := (^p.discs.Occupied()).Len()
	if outcome := p.Outcome(); outcome.Over() {
		return discs + empty*(1+outcome.For(player))/2 // For gives -1, 0 or 1
	}
	return discs
}

// Clone returns a copy.
func (p *Position) Clone() *Position { return new(*p) }

// CopyFrom implements [turn.Copier].
func (p *Position) CopyFrom(src *Position) { *p = *src }

// Hash implements [turn.Hasher].
func (p *Position) Hash() uint64 { return p.discs.Hash(uint64(p.toMove)) }
