// Package rules is 2048, a game for one in which equal tiles merge as they slide.
package rules

import (
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/piece"
	"github.com/gridgame/gridgame/turn"
)

// Game is 2048.
var Game = turn.NewGame(turn.Info{Name: "2048", Version: 1, Seats: []string{"player"}},
	func(_ turn.Setup, seed uint64) (*Position, error) {
		p := &Position{dice: piece.NewDice(seed)}
		p.addRandomTile()
		p.addRandomTile()
		return p, nil
	})

// A Move is the direction in which all the tiles slide.
type Move uint8

// The moves.
const (
	Left Move = iota
	Right
	Up
	Down
)

// The odds of a new tile being a 2 or a 4.
const (
	twos  = 9
	fours = 1
)

// A Position is a game of 2048 at some moment.
type Position struct {
	board Board
	legal grid.Bits // the moves that change the board
	score int
	dice  piece.Dice
}

// Board returns the tiles.
func (p *Position) Board() Board { return p.board }

// Score returns the sum of all the tiles that merging has made.
func (p *Position) Score(turn.Player) int { return p.score }

// ToMove returns the only player.
func (p *Position) ToMove() turn.Player { return 0 }

// AppendMoves appends the moves that change the board.
func (p *Position) AppendMoves(dst []Move) []Move {
	for m := range p.legal.All() {
		dst = append(dst, Move(m))
	}
	return dst
}

// Play slides the tiles and adds a new one.
func (p *Position) Play(m Move) {
	p.slide(m)
	p.addRandomTile()
}

func (p *Position) slide(m Move) {
	after, points := p.board.Slide(m)
	p.board = after
	p.score += points
}

// addRandomTile settles the cell and the number with one roll.
func (p *Position) addRandomTile() {
	roll := uint(p.dice.Roll(p.board.Vacancies() * (twos + fours)))
	p.addTile(int(roll/(twos+fours)), roll%(twos+fours) >= twos)
}

// addTile puts a 2 or a 4 on the n-th vacant cell.
func (p *Position) addTile(n int, four bool) {
	exponent := Board(1)
	if four {
		exponent = 2
	}
	p.board |= exponent << (p.board.vacant().Nth(n) & 63) // the mask spares a check of the shift
	p.legal = p.board.moves()
}

// Outcome returns Lost once no move is left. The game is played for its score.
func (p *Position) Outcome() turn.Outcome {
	if p.legal == 0 {
		return turn.Lost
	}
	return turn.Playing
}

// Clone returns a copy.
func (p *Position) Clone() *Position { return new(*p) }

// CopyFrom implements [turn.Copier].
func (p *Position) CopyFrom(src *Position) { *p = *src }

// Hash implements [turn.Hasher]. It covers the score, which searches play for,
// but not the dice, which they cannot see.
func (p *Position) Hash() uint64 { return piece.Hash(uint64(p.board), uint64(p.score)) }

// PlayRandom implements [turn.Sampler].
func (p *Position) PlayRandom(seed uint64) (Move, bool) {
	if p.legal == 0 {
		return 0, false
	}
	slot := (seed >> 32) * moveSlots >> 32 // Lemire's multiply and shift, in place of a division
	m := moveTable[p.legal&allMoves][slot]
	p.Play(m)
	return m, true
}

const (
	// moveSlots can be shared evenly among one to four moves.
	moveSlots = 12
	allMoves  = 1<<(Down+1) - 1
)

// moveTable is a lookup table that repeats each set of legal moves to the same length, so
// that picking one at random need not count them.
var moveTable = func() (moveTable [allMoves + 1][moveSlots]Move) {
	for legal := grid.Bits(1); legal <= allMoves; legal++ {
		for i := range moveSlots {
			moveTable[legal][i] = Move(legal.Nth(i % legal.Len()))
		}
	}
	return moveTable
}()

// Redeal replaces the tiles to come.
func (p *Position) Redeal(_ turn.Player, seed uint64) { p.dice = piece.NewDice(seed) }

// ChanceOnly implements [turn.ChanceOnly].
func (p *Position) ChanceOnly() {}

// AppendChances implements [turn.Chancer]: a 2 and a 4 for each cell that m
// leaves vacant.
func (p *Position) AppendChances(dst []int, m Move) []int {
	after, _ := p.board.Slide(m)
	for range after.Vacancies() {
		dst = append(dst, twos, fours)
	}
	return dst
}

// PlayChance implements [turn.Chancer].
func (p *Position) PlayChance(m Move, i int) {
	p.slide(m)
	p.addTile(i/2, i%2 == 1)
}
