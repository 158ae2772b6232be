package main

import (
	"errors"

	"github.com/gridgame/gridgame/examples/mills/rules"
	"github.com/gridgame/gridgame/grid"
)

// points lists what a player picks: the man, where he goes, and the man he takes.
func points(m rules.Move) (picked []grid.Point) {
	for _, point := range []int8{m.From, m.To, m.Take} {
		if point != rules.None {
			picked = append(picked, rules.Board.Point(grid.Cell(point)))
		}
	}
	return picked
}

// partial is the inverse of points, for a move that may lack its later parts.
func partial(pos *rules.Position, picked []grid.Point) rules.Move {
	m := rules.Move{From: rules.None, To: rules.None, Take: rules.None}
	parts := []*int8{&m.From, &m.To, &m.Take}
	if pos.InHand(pos.ToMove()) > 0 {
		parts = parts[1:]
	}
	for i, p := range picked {
		point, _ := rules.Board.Cell(p)
		*parts[i] = int8(point)
	}
	return m
}

func checkPicks(pos *rules.Position, picked []grid.Point) error {
	switch m := partial(pos, picked); {
	case m.To != rules.None:
		return pos.CheckMove(m)
	case pos.Men(pos.ToMove()).Has(grid.Cell(m.From)):
		return errors.New("that man has no empty point next to him")
	}
	return errors.New("all your men are placed: pick one of them to move")
}
