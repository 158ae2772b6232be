package ui

import (
	"iter"
	"slices"

	"github.com/gridgame/gridgame/examples/play/view"
)

// A Table is a view.Table with its hands seated.
type Table struct {
	Hands  []Hand       `json:"hands"`
	Middle []view.Piece `json:"middle"`
}

// A Hand is a view.Hand at a side of the table.
type Hand struct {
	view.Hand
	Side Side `json:"side"`
}

// A Side is an edge of a table. Only the far one has room for several hands.
type Side string

// The sides.
const (
	Near  Side = "near"
	Left  Side = "left"
	Far   Side = "far"
	Right Side = "right"
)

// seatHands returns a copy that can be marked, or nil for nil.
func seatHands(table *view.Table) *Table {
	if table == nil {
		return nil
	}
	seated := &Table{Middle: slices.Clone(table.Middle)}
	for i, hand := range table.Hands {
		hand.Held = slices.Clone(hand.Held)
		hand.Played = slices.Clone(hand.Played)
		seated.Hands = append(seated.Hands, Hand{hand, sideOf(i, len(table.Hands))})
	}
	return seated
}

func sideOf(hand, hands int) Side {
	switch {
	case hand == 0:
		return Near
	case hands > 2 && hand == 1:
		return Left
	case hands > 2 && hand == hands-1:
		return Right
	}
	return Far
}

// Pickable yields the pieces that have a move, hand by hand and then in the middle.
func (t *Table) Pickable() iter.Seq[*view.Piece] {
	var rows [][]view.Piece
	for _, hand := range t.Hands {
		rows = append(rows, hand.Held, hand.Played)
	}
	rows = append(rows, t.Middle)
	return func(yield func(*view.Piece) bool) {
		for _, row := range rows {
			for i := range row {
				if row[i].Move != "" && !yield(&row[i]) {
					return
				}
			}
		}
	}
}
