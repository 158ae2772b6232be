package rules

import (
	"fmt"
	"regexp"

	"github.com/gridgame/gridgame/grid"
)

// String returns a form such as d2, d2xa1, d2-d3 or d2-d3xa1.
func (m Move) String() string {
	text := name(m.To)
	if m.From != None {
		text = name(m.From) + "-" + text
	}
	if m.Take != None {
		text += "x" + name(m.Take)
	}
	return text
}

func name(point int8) string {
	if !allPoints.Has(grid.Cell(point)) {
		return "?"
	}
	return Board.Point(grid.Cell(point)).String()
}

var moveSyntax = regexp.MustCompile(`^(?:([a-z]\d)-?)?([a-z]\d)(?:x([a-z]\d))?$`)

// ParseMove reads the notation of a move.
func (p *Position) ParseMove(text string) (Move, error) {
	names := moveSyntax.FindStringSubmatch(text)
	if names == nil {
		return Move{}, fmt.Errorf("%.20q is not a move: write d2 to place, d2-d3 to move, and add xa1 to take a man", text)
	}
	parts := [3]int8{None, None, None}
	for i, name := range names[1:] {
		if name == "" {
			continue
		}
		point, err := grid.ParsePoint(name)
		cell, ok := Board.Cell(point)
		if err != nil || !ok {
			return Move{}, fmt.Errorf("%s is not a point of the board", name)
		}
		parts[i] = int8(cell)
	}
	return Move{parts[0], parts[1], parts[2]}, nil
}

// CheckMove says why a move is not legal.
func (p *Position) CheckMove(m Move) error {
	from := grid.Cell(m.From)
	to := grid.Cell(m.To)
	take := grid.Cell(m.Take)
	men := p.men.Of(p.toMove)
	placing := p.hand.Left(p.toMove) > 0
	switch {
	case placing && m.From != None:
		return fmt.Errorf("place all your men before you move one: %d to go", p.hand.Left(p.toMove))
	case !placing && m.From == None:
		return fmt.Errorf("all your men are placed: move one, as in d2-d3")
	case !placing && !men.Has(from):
		return fmt.Errorf("you have no man on %s", name(m.From))
	case !p.Vacant().Has(to):
		return fmt.Errorf("%s is taken", name(m.To))
	case !placing && !p.Flies(p.toMove) && leaving.Of(from.Set())&reaching.Of(to.Set()) == 0:
		return fmt.Errorf("%s is not next to %s", name(m.To), name(m.From))
	}
	if !placing {
		men &^= from.Set()
	}
	switch closes := Completing(men).Has(to); {
	case !closes && m.Take != None:
		return fmt.Errorf("%s closes no mill, so it takes no man", name(m.To))
	case !closes || p.capturable().Has(take):
		return nil
	case m.Take == None:
		m.Take = int8(p.capturable().Nth(0))
		return fmt.Errorf("%s closes a mill: name a man to take, as in %v", name(m.To), m)
	case p.men.Of(p.toMove.Other()).Has(take):
		return fmt.Errorf("%s is in a mill, and safe while other men are not", name(m.Take))
	}
	return fmt.Errorf("your opponent has no man on %s", name(m.Take))
}
