package rules

import (
	"errors"
	"fmt"
	"strings"

	"github.com/gridgame/gridgame/grid"
)

// String returns "c4", "flag:c4" or "chord:c4", and any layout after "=".
func (m Move) String() string {
	text := m.At.String()
	switch m.Action {
	case Flag:
		text = "flag:" + text
	case Chord:
		text = "chord:" + text
	}
	if m.Layout != "" {
		text += "=" + m.Layout
	}
	return text
}

// ParseMove reads what [Move.String] writes, and "open:c4", "f:c4" and "c:c4" too.
func (p *Position) ParseMove(text string) (m Move, err error) {
	text, m.Layout, _ = strings.Cut(text, "=")
	if action, cell, ok := strings.Cut(text, ":"); ok {
		text = cell
		switch action {
		case "open":
		case "flag", "f":
			m.Action = Flag
		case "chord", "c":
			m.Action = Chord
		default:
			return m, fmt.Errorf("%.20q is no action: write c4, flag:c4 or chord:c4", action)
		}
	}
	m.At, err = p.seen.ParsePoint(text)
	return m, err
}

// CheckMove says why a move is not legal.
func (p *Position) CheckMove(m Move) error {
	if !p.seen.Contains(m.At) {
		return fmt.Errorf("%v is off the board", m.At)
	}
	switch cell := p.seen.At(m.At); {
	case m.Action > Chord:
		return errors.New("there is no such action")
	case m.Layout != "" && (m.Action != Open || p.opened > 0 || p.first != NoGuess):
		return errors.New("only the first click of a noguess game may lay the mines")
	case m.Action == Chord:
		return p.checkChord(m.At)
	case cell < Covered:
		return fmt.Errorf("%v is already open", m.At)
	case m.Action == Open && cell == Flagged:
		return fmt.Errorf("%v has a flag; flag:%[1]v takes it away", m.At)
	case m.Layout != "":
		return p.checkLayout(m)
	}
	return nil
}

func (p *Position) checkChord(at grid.Point) error {
	cell := p.seen.At(at)
	flags := p.countAround(at, Flagged)
	switch {
	case cell >= Covered:
		return fmt.Errorf("%v is not open", at)
	case p.countAround(at, Covered) == 0:
		return fmt.Errorf("there is nothing to open around %v", at)
	case flags != int(cell):
		return fmt.Errorf("%v shows %d, but the flags around it number %d", at, cell, flags)
	}
	return nil
}

func (p *Position) checkLayout(m Move) error {
	switch board, err := readLayout(p.seen.Size, m.At, m.Layout, false); {
	case err != nil:
		return err
	case board.mines != p.mines:
		return fmt.Errorf("the layout has %d mines, not %d", board.mines, p.mines)
	case board.cells.At(m.At) != 0:
		return fmt.Errorf("the layout has a mine next to %v", m.At)
	}
	return nil
}
