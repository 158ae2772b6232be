package rules

import (
	"fmt"
	"slices"
)

var names = []string{Left: "left", Right: "right", Up: "up", Down: "down"}

// String returns left, right, up or down.
func (m Move) String() string {
	if m > Down {
		return "?"
	}
	return names[m]
}

// ParseMove reads the name of a direction.
func (p *Position) ParseMove(text string) (Move, error) {
	i := slices.Index(names, text)
	if i < 0 {
		return 0, fmt.Errorf("%.20q is not a move: write left, right, up or down", text)
	}
	return Move(i), nil
}

// CheckMove says why a move is not legal.
func (p *Position) CheckMove(m Move) error {
	if p.legal.Has(int(m)) {
		return nil
	}
	if p.board.Largest() == 1<<MaxExponent {
		return fmt.Errorf("no tile can slide or merge %v, and %d is the largest there is", m, 1<<MaxExponent)
	}
	return fmt.Errorf("no tile can slide or merge %v", m)
}
