package turn

import (
	"errors"
	"fmt"
)

// An Ending is a result that the moves do not give.
type Ending struct {
	Outcome Outcome
	Reason  Reason
}

// A Reason says why a match ended before its rules would have ended it.
type Reason string

// The reasons.
const (
	Resignation Reason = "resignation"
	Agreement   Reason = "agreement"
	Recorded    Reason = "record" // an outside record gives the result, and no cause
	Timeout     Reason = "time"   // follows from the clock, and is not for [Match.End]
)

// Ending returns how the match ended at the current position, if not by a move.
func (m *Match[P, M]) Ending() (Ending, bool) {
	if m.CanUndo() {
		if ending := m.At(m.Ply() - 1).End; ending != nil {
			return *ending, true
		}
	}
	if m.OutOfTime() {
		return Ending{m.Forfeit(m.Position().ToMove()), Timeout}, true
	}
	return Ending{}, false
}

// End ends the match at the current position, which must follow some move and
// not be the end already. Undo leaves the ending, and redo comes back to it.
func (m *Match[P, M]) End(ending Ending) error {
	switch {
	case m.Outcome().Over():
		return ErrOver
	case !m.CanUndo():
		return errors.New("the game has not begun")
	}
	err := ending.check(len(m.seats))
	if err == nil {
		m.setEnding(&ending)
		m.thinking = 0
	}
	return err
}

// Reopen takes back what [Match.End] did at the current position, if anything.
func (m *Match[P, M]) Reopen() {
	if m.CanUndo() {
		m.setEnding(nil)
	}
}

func (m *Match[P, M]) setEnding(ending *Ending) {
	last := m.At(m.Ply() - 1)
	last.End = ending
	m.past.Amend(last)
}

// Forfeit returns the outcome if p gives up: p's team loses, and all others win.
func (m *Match[P, M]) Forfeit(p Player) Outcome {
	var winners []Player
	for seat := range Player(len(m.seats)) {
		if !Partners(m.Position(), seat, p) {
			winners = append(winners, seat)
		}
	}
	return Won(winners...)
}

func (e Ending) check(seats int) error {
	if e.Reason != Resignation && e.Reason != Agreement && e.Reason != Recorded {
		return fmt.Errorf("a game cannot be ended by %.20q", e.Reason)
	}
	if !e.Outcome.Over() || e.Outcome>>winnerShift>>seats != 0 {
		return errors.New("an ending needs a result among the seats that play")
	}
	return nil
}
