// Package rules is Minesweeper, with a1 at the top left.
package rules

import (
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/piece"
	"github.com/gridgame/gridgame/turn"
)

// A Cell is what a place shows. From 0 to 8 it is open, and counts the mines around it.
type Cell uint8

// The cells that are not numbers. Those from Covered on are not open.
const (
	Mine Cell = 9 + iota
	Covered
	Flagged
)

// A Move is an action at a cell.
type Move struct {
	Action Action
	At     grid.Point
	// Layout, if not empty, says where the first cell opened in a NoGuess game puts
	// the mines. It is what [Board.Layout] returns.
	Layout string
}

// An Action is what a move does.
type Action uint8

// The actions.
const (
	Open  Action = iota
	Flag         // sets a flag, or takes it away
	Chord        // opens the cells around a number that has as many flags
)

// A Position is a game of Minesweeper at some moment.
type Position struct {
	seen                 Cells
	first                First
	mines, flags, opened int
	lost                 bool

	// What the player cannot see. The mines are laid only when a move needs them,
	// and never change, so copies share them.
	dice   piece.Dice
	hidden *Board
}

// Seen returns what the player sees.
func (p *Position) Seen() Cells { return p.seen }

// First returns what the first click promises.
func (p *Position) First() First { return p.first }

// Mines returns the number of mines.
func (p *Position) Mines() int { return p.mines }

// Flags returns the number of flags, right or wrong.
func (p *Position) Flags() int { return p.flags }

// Opened returns the number of open cells without a mine.
func (p *Position) Opened() int { return p.opened }

// Board returns where the mines are, or nil if they are yet to be laid.
func (p *Position) Board() *Board { return p.hidden }

// Dice returns a copy of the dice, for laying mines outside the rules.
func (p *Position) Dice() piece.Dice { return p.dice }

// ToMove returns the only player.
func (p *Position) ToMove() turn.Player { return 0 }

// AppendMoves appends the legal moves.
func (p *Position) AppendMoves(dst []Move) []Move {
	if p.Outcome().Over() {
		return dst
	}
	for at := range p.seen.Points() {
		switch cell := p.seen.At(at); {
		case cell == Covered:
			dst = append(dst, Move{Action: Open, At: at}, Move{Action: Flag, At: at})
		case cell == Flagged:
			dst = append(dst, Move{Action: Flag, At: at})
		case p.countAround(at, Covered) > 0 && p.countAround(at, Flagged) == int(cell):
			dst = append(dst, Move{Action: Chord, At: at})
		}
	}
	return dst
}

// countAround counts the neighbours of at that show cell.
func (p *Position) countAround(at grid.Point, cell Cell) (n int) {
	for q := range p.seen.Neighbours(at, grid.Around) {
		if p.seen.At(q) == cell {
			n++
		}
	}
	return n
}

// Play opens, flags or chords.
func (p *Position) Play(m Move) {
	if m.Action != Flag && p.hidden == nil {
		p.lay(m)
	}
	next := p.seen.edit()
	switch {
	case m.Action == Open:
		p.open(&next, m.At)
	case m.Action == Chord:
		for q := range next.Neighbours(m.At, grid.Around) {
			if next.At(q) == Covered {
				p.open(&next, q)
			}
		}
	case next.At(m.At) == Covered:
		next.set(next.Index(m.At), Flagged)
		p.flags++
	default:
		next.set(next.Index(m.At), Covered)
		p.flags--
	}
	p.seen = next.Cells
}

// open uncovers a cell, and flood-fills from a zero, over wrong flags too. The open
// cells mark where the fill has been: [grid.Size.Flood] would clear marks of its own
// for the whole board at every zero that is clicked.
func (p *Position) open(seen *draft, at grid.Point) {
	if cell := p.uncover(seen, seen.Index(at)); cell != 0 {
		return
	}
	zeros := []grid.Point{at}
	var next []grid.Point
	for len(zeros) > 0 {
		for _, zero := range zeros {
			for q := range seen.Neighbours(zero, grid.Around) {
				i := seen.Index(q)
				if seen.at(i) < Covered {
					continue
				}
				if cell := p.uncover(seen, i); cell == 0 {
					next = append(next, q)
				}
			}
		}
		zeros, next = next, zeros[:0]
	}
}

// uncover opens one cell, and returns what it shows.
func (p *Position) uncover(seen *draft, index int) Cell {
	if seen.at(index) == Flagged {
		p.flags--
	}
	cell := p.hidden.cells.Values[index]
	seen.set(index, cell)
	if cell == Mine {
		p.lost = true
	} else {
		p.opened++
	}
	return cell
}

// Outcome is a loss once a mine is open, and a win once all other cells are.
func (p *Position) Outcome() turn.Outcome {
	switch {
	case p.lost:
		return turn.Lost
	case p.opened+p.mines == p.seen.Area():
		return turn.Won(0)
	}
	return turn.Playing
}

// Score counts the cells opened.
func (p *Position) Score(turn.Player) int { return p.opened }

// Clone returns a copy.
func (p *Position) Clone() *Position { return new(*p) }

// CopyFrom implements [turn.Copier].
func (p *Position) CopyFrom(src *Position) { *p = *src }

// Redeal implements [turn.Redealer]. It takes the mines away, and the next move
// that opens a cell lays others that agree with the numbers.
func (p *Position) Redeal(_ turn.Player, seed uint64) {
	p.dice = piece.NewDice(seed)
	p.hidden = nil
}

// ChanceOnly implements [turn.ChanceOnly].
func (p *Position) ChanceOnly() {}
