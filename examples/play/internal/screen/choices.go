package screen

import (
	"slices"

	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
)

// A choice is a legal move and where it begins on the board. It is small and has no
// pointers, since a server keeps hundreds for each screen.
type choice[M turn.Move] struct {
	move   M
	points uint16 // how many it has on the board
	first  int32  // the index there of the first
}

// legalMoves are the choices at the last place where the player was to move.
type legalMoves[M turn.Move] struct {
	at      place
	board   grid.Size // on which their points lie
	moves   []M
	choices []choice[M]
}

// choices returns a person's legal moves whose points begin with those picked, for
// reading only, until the room changes.
func (s *Screen[P, M]) choices(picked []grid.Point) (choices []choice[M]) {
	large := s.spec.Click != nil && s.boardSize().Area() > smallBoard
	if large || s.spec.RealTime() || !s.client.Sees() || !s.client.MayMove() || s.Automatic {
		return nil
	}
	if s.legal.at != s.here() || s.legal.board != s.boardSize() {
		s.listChoices()
	}
	if len(picked) == 0 {
		return s.legal.choices
	}
	for _, c := range s.legal.choices {
		if int(c.points) < len(picked) || s.pointOf(c, 0) != picked[0] {
			continue
		}
		if slices.Equal(s.points(c.move)[:len(picked)], picked) {
			choices = append(choices, c)
		}
	}
	return choices
}

// pointOf returns point i of a choice.
func (s *Screen[P, M]) pointOf(c choice[M], i int) grid.Point {
	if i == 0 {
		return s.legal.board.Point(int(c.first))
	}
	return s.points(c.move)[i]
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
		c := choice[M]{move: m}
		if shown := s.onTheBoard(*points); shown != nil {
			c.points = uint16(len(shown))
			c.first = int32(legal.board.Index(shown[0]))
		}
		legal.choices = append(legal.choices, c)
	})
}
