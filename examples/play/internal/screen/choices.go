package screen

import (
	"slices"

	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
)

// A choice is a legal move and the points that make it, which all screens share.
type choice[M turn.Move] struct {
	move   M
	points *[]grid.Point
}

// legalMoves are the choices at the last place where the player was to move.
type legalMoves[M turn.Move] struct {
	at      place
	board   grid.Size // on which their points lie
	moves   []M
	choices []choice[M]
}

var noPoints []grid.Point

// choices returns a person's legal moves whose points begin with those picked, for
// reading only, until the room changes.
func (s *Screen[P, M]) choices(picked []grid.Point) (choices []choice[M]) {
	large := s.spec.Click != nil && s.boardSize().Area() > smallBoard
	if large || s.spec.RealTime() || !s.client.Sees() || !s.client.MayMove() || s.Automatic {
		return nil
	}
	if s.legal.at != s.here() {
		s.listChoices()
	}
	if len(picked) == 0 {
		return s.legal.choices
	}
	for _, choice := range s.legal.choices {
		if points := *choice.points; len(points) >= len(picked) && slices.Equal(points[:len(picked)], picked) {
			choices = append(choices, choice)
		}
	}
	return choices
}

// listChoices brings the choices up to date. Where a turn only takes moves away, as in
// any game of placing stones, those that are left need not be looked up again.
func (s *Screen[P, M]) listChoices() {
	legal := &s.legal
	legal.at = s.here()
	legal.moves = s.client.Position().AppendMoves(legal.moves[:0])
	if board := s.boardSize(); board != legal.board {
		legal.board = board
		legal.choices = nil
	}
	kept := 0
	for _, old := range legal.choices {
		if kept < len(legal.moves) && old.move == legal.moves[kept] {
			legal.choices[kept] = old
			kept++
		}
	}
	legal.choices = slices.Grow(legal.choices[:kept], len(legal.moves)-kept)
	s.spec.PointsOf(legal.moves[kept:], func(m M, points *[]grid.Point) {
		if s.onTheBoard(*points) == nil {
			points = &noPoints
		}
		legal.choices = append(legal.choices, choice[M]{m, points})
	})
}
