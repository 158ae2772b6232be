package turn

import (
	"errors"
	"time"
)

const (
	// TickRate is the number of ticks in a second of a real-time game.
	TickRate = 60
	// MaxWait is the most ticks that one move lets pass. It keeps the cost of
	// replaying a save in proportion to its size.
	MaxWait = 60
)

// RealTime is a position in which time passes, in fixed ticks, and any player
// may act between any two of them, so ToMove returns [Anyone]. Its moves are the
// players' inputs and the waits of 1 to [MaxWait] ticks.
type RealTime[M Move] interface {
	// Now returns the number of ticks since the start.
	Now() int
	// Wait returns the move that lets ticks pass. Two waits in a row do the same
	// as one of their sum.
	Wait(ticks int) M
	// Ticks returns how many ticks m lets pass, which is 0 for an input.
	Ticks(m M) int
	// Mover returns whose input m is, or Anyone for a wait.
	Mover(m M) Player
}

// Split is a [RealTime] position for two in which each player's side runs on a
// clock of its own, so that over a network neither waits for the other. Every
// move then belongs to one side, its ticks included, and each side follows from
// its own moves alone: what one side does to the other arrives as a move of the
// receiver's, which is legal once it has been sent. The outcome is the same however
// the two sides' moves are interleaved, and Now is the later of their clocks.
type Split[M Move] interface {
	RealTime[M]
	// Next returns the move that carries p's side on: one that receives what is
	// due, or else one tick. It reports false if the side has ended, or is too far
	// ahead of the other.
	Next(p Player) (M, bool)
	// Side returns the clock of p's side, and a digest of its state.
	Side(p Player) (ticks int, digest uint64)
}

// Tick lets one tick pass in a [RealTime] game. Ticks with no input between them
// are recorded as one move.
func (m *Match[P, M]) Tick() error {
	rt, ok := any(m.Position()).(RealTime[M])
	if !ok {
		return errors.New(m.game.Name + " is not a real-time game")
	}
	if m.CanUndo() && !m.CanRedo() && !m.Outcome().Over() && Check(m.Position(), rt.Wait(1)) == nil {
		last := m.At(m.Ply() - 1)
		// Only an only child may grow, or it could come to equal a sibling.
		if n := rt.Ticks(last.Move); 0 < n && n < MaxWait && last.Move == rt.Wait(n) && len(m.past.Branches(m.Ply()-1)) == 1 {
			m.past.Merge(Step[M]{Move: rt.Wait(1), By: Anyone}, Step[M]{Move: rt.Wait(n + 1), By: Anyone})
			return nil
		}
	}
	return m.Play(rt.Wait(1))
}

// A Pacer turns real time into ticks, with no drift. The zero value is ready.
type Pacer struct {
	owed time.Duration // scaled by TickRate, so that a tick is exactly a second of it
}

// Advance returns how many ticks are due now that d more has passed. After a
// stall it gives up the lost time, so that the game does not race to catch up.
func (p *Pacer) Advance(d time.Duration) int {
	const longestCatchUp = 4
	p.owed += min(max(d, 0), time.Minute) * TickRate
	due := int(p.owed / time.Second)
	p.owed %= time.Second
	if due > longestCatchUp {
		return 1
	}
	return due
}

// Until returns how long it is to the next tick.
func (p *Pacer) Until() time.Duration { return (time.Second-p.owed)/TickRate + 1 }
