// Package rules holds the rules of Tetris.
//
// [Game] is the game that people play, in which keys and the passing of time are
// moves. [Placements] is the same field with time left out, for computer players
// to think in.
package rules

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gridgame/gridgame/piece"
	"github.com/gridgame/gridgame/turn"
)

// maxLead is how far a side may run ahead of what it has taken in from the other.
const maxLead = 3 * turn.TickRate

// A Position is one side, or two in a battle.
type Position struct {
	sides [2]Side
	seats int
	apart bool // each side runs on its own clock, as in a match online
	// The attacks on their way to each side, oldest first. Copies share these
	// slices, so their elements are never overwritten.
	inbox [2][]attack
}

// An attack is the rows of garbage that a side sent in some tick.
type attack struct{ tick, rows int }

// Seats returns the number of players.
func (p *Position) Seats() int { return p.seats }

// Of returns a player's side, for reading only.
func (p *Position) Of(seat turn.Player) *Side { return &p.sides[seat] }

// ToMove returns Anyone.
func (p *Position) ToMove() turn.Player { return turn.Anyone }

// AppendMoves appends the legal inputs and waits.
func (p *Position) AppendMoves(dst []Move) []Move {
	if p.Outcome().Over() {
		return dst
	}
	for seat := range uint8(p.seats) {
		for action := range Wait {
			if m := (Move{Seat: seat, Action: action}); p.CheckMove(m) == nil {
				dst = append(dst, m)
			}
		}
	}
	for ticks := range turn.MaxWait {
		dst = append(dst, p.Wait(ticks+1))
	}
	return dst
}

var (
	errSeat     = errors.New("nobody plays that side")
	errLost     = errors.New("that side has lost")
	errNotDown  = errors.New("that key is not down")
	errTogether = errors.New("only a match online has such moves")
	errNotSent  = errors.New("no garbage is due")
	errAhead    = errors.New("that side is too far ahead of the other, or of its garbage")
)

// CheckMove says why a move is not legal. A key that would do nothing is legal.
func (p *Position) CheckMove(m Move) error {
	switch seat := turn.Player(m.Seat); {
	case m == p.Wait(int(m.Ticks)) && m.Ticks >= 1 && m.Ticks <= turn.MaxWait: // a wait is always legal
	case m.Action >= Wait || m.Ticks != 0:
		return fmt.Errorf("%v is not a move", m)
	case int(seat) >= p.seats:
		return errSeat
	case p.sides[seat].Lost():
		return errLost
	case m.Action >= Receive && !p.apart:
		return errTogether
	case m.Action == Receive:
		if !p.due(seat) {
			return errNotSent
		}
	case m.Action >= ReleaseLeft && m.Action <= ReleaseSoft:
		if !p.sides[seat].keys.down[m.Action-ReleaseLeft] {
			return errNotDown
		}
	case p.ahead(seat):
		return errAhead
	}
	return nil
}

// due reports whether an attack from an earlier tick waits for a side.
func (p *Position) due(seat turn.Player) bool {
	return len(p.inbox[seat]) > 0 && p.inbox[seat][0].tick < p.sides[seat].clock
}

// ahead reports whether a side must stand still. Further moves of the other never
// make that so, and a move that is legal on one machine is thus legal on both.
func (p *Position) ahead(seat turn.Player) bool {
	known := p.sides[seat.Other()].clock
	if len(p.inbox[seat]) > 0 {
		known = p.inbox[seat][0].tick
	}
	return p.apart && p.sides[seat].clock >= known+maxLead
}

// Play makes a legal move.
func (p *Position) Play(m Move) {
	if m.Action == Wait {
		p.runUntil(p.Now() + int(m.Ticks))
	} else {
		p.act(turn.Player(m.Seat), m.Action)
	}
}

// runUntil carries the sides on, always the one that is behind.
func (p *Position) runUntil(tick int) {
	for !p.Outcome().Over() {
		var seat turn.Player
		first := &p.sides[0]
		second := &p.sides[1]
		if p.seats == 2 && !second.Lost() && (first.Lost() || second.clock < first.clock) {
			seat = 1
		}
		if p.sides[seat].clock >= tick {
			return
		}
		p.act(seat, p.nextAction(seat))
	}
}

func (p *Position) nextAction(seat turn.Player) Action {
	if p.due(seat) {
		return Receive
	}
	return Tick
}

// act makes one side's move, and sends the rival any garbage that it earns.
func (p *Position) act(seat turn.Player, action Action) {
	s := &p.sides[seat]
	tick := s.clock
	switch {
	case action == Tick:
		s.tick()
	case action == Receive:
		s.incoming += p.inbox[seat][0].rows
		p.inbox[seat] = p.inbox[seat][1:]
	case action >= ReleaseLeft:
		s.release(action - ReleaseLeft)
	case action >= PressLeft:
		s.press(action - PressLeft)
	default:
		s.tap(action)
	}
	if rival := seat.Other(); s.sending > 0 && p.seats == 2 {
		p.inbox[rival] = append(slices.Clip(p.inbox[rival]), attack{tick, s.sending})
	}
	s.sending = 0
}

// Outcome returns who has won a battle: the side that gets through the tick in
// which the other loses. If neither does, it is a draw.
func (p *Position) Outcome() turn.Outcome {
	first := &p.sides[0]
	second := &p.sides[1]
	switch {
	case p.seats == 1:
		return first.well.outcome
	case first.Lost() && second.clock > first.clock:
		return turn.Won(1)
	case second.Lost() && first.clock > second.clock:
		return turn.Won(0)
	case first.Lost() && second.Lost():
		return turn.Drawn
	}
	return turn.Playing
}

// Clone returns a copy.
func (p *Position) Clone() *Position { return new(*p) }

// CopyFrom makes p a copy of src.
func (p *Position) CopyFrom(src *Position) { *p = *src }

// Redeal changes the pieces beyond each preview, and the holes of garbage to come.
func (p *Position) Redeal(viewer turn.Player, seed uint64) {
	for i := range p.sides {
		p.sides[i].well.Redeal(viewer, seed)
		p.sides[i].holes = holeDice(seed)
	}
}

// ChanceOnly implements [turn.ChanceOnly].
func (p *Position) ChanceOnly() {}

// holeDice are kept apart from those for pieces, or garbage would change the pieces.
func holeDice(seed uint64) piece.Dice { return piece.NewDice(^seed) }

// Score returns a player's points.
func (p *Position) Score(seat turn.Player) int { return p.sides[seat].well.score }

// Tally returns the figures that an arena averages.
func (p *Position) Tally(seat turn.Player) map[string]int { return p.sides[seat].well.Tally(seat) }

// Now returns the later of the sides' clocks.
func (p *Position) Now() int { return max(p.sides[0].clock, p.sides[1].clock) }

// Wait returns the move that lets ticks pass on every side. It also brings sides
// that ran apart together, so that such a match can go on at one machine.
func (p *Position) Wait(ticks int) Move { return Move{Action: Wait, Ticks: uint8(ticks)} }

// Ticks returns how many ticks m lets pass.
func (p *Position) Ticks(m Move) int {
	if m.Action == Tick {
		return 1
	}
	return int(m.Ticks)
}

// Mover returns whose move m is, or Anyone for a wait.
func (p *Position) Mover(m Move) turn.Player {
	if m.Action == Wait {
		return turn.Anyone
	}
	return turn.Player(m.Seat)
}

// Next returns the move that carries a side on, when the sides run apart.
func (p *Position) Next(seat turn.Player) (Move, bool) {
	m := Move{Seat: uint8(seat), Action: p.nextAction(seat)}
	return m, turn.Check(p, m) == nil
}

// Side returns a side's clock and a digest of its state.
func (p *Position) Side(seat turn.Player) (ticks int, digest uint64) {
	return p.sides[seat].clock, p.sides[seat].digest()
}
