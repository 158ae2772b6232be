package rules

import (
	"errors"
	"fmt"

	"github.com/gridgame/gridgame/grid"
)

// String returns the name of the square, or "pass".
func (m Move) String() string {
	if m == Pass {
		return "pass"
	}
	return grid.Cell(m).Point().String()
}

// ParseMove reads a square, or a pass in any of the ways that records write it.
func (p *Position) ParseMove(text string) (Move, error) {
	switch text {
	case "pass", "pa", "ps", "--":
		return Pass, nil
	}
	square, err := Size.ParsePoint(text)
	return Move(grid.Square(square)), err
}

// CheckMove says why a move is not legal.
func (p *Position) CheckMove(m Move) error {
	switch square := grid.Cell(m); {
	case m == Pass && p.legal != 0:
		return errors.New("you may pass only when you have no move")
	case m == Pass || p.legal.Has(square):
		return nil
	case m > Pass:
		return fmt.Errorf("%v is off the board", m)
	case p.discs.Occupied().Has(square):
		return fmt.Errorf("%v is taken", m)
	}
	return fmt.Errorf("%v flips nothing", m)
}
