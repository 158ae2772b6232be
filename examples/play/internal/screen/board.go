package screen

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/gridgame/gridgame/examples/play/hook"
	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
)

// boardState is where the player is on the board.
type boardState struct {
	window  ui.Window
	cursor  grid.Point
	pointed bool         // the keyboard has moved the cursor, so it shows
	picks   []grid.Point // chosen so far for a move
}

// centre brings the cursor and the window to where the game is going on.
func (s *Screen[P, M]) centre() {
	board := s.shown.Board
	if board == nil {
		return
	}
	s.board.cursor = s.focus()
	s.board.window.Centre(s.board.cursor)
	if !onBoard(board, s.board.cursor) {
		s.moveCursor(grid.Pt(0, 1))
	}
}

func (s *Screen[P, M]) showHint(m M) {
	if points := s.points(m); points != nil {
		s.board.cursor = points[0]
		s.revealAround(points[0])
	}
}

func (s *Screen[P, M]) revealAround(p grid.Point) {
	margin := grid.Pt(2, 2)
	s.board.window.Reveal(p.Add(margin))
	s.board.window.Reveal(p.Sub(margin))
}

// revealLastMove brings the last move into the window. One that is there already
// shifts the board under the pointer only if it has ended the game.
func (s *Screen[P, M]) revealLastMove() {
	board := s.shown.Board
	window := s.board.window
	if board == nil || !s.client.Sees() || window.On(board.Size).Size == board.Size {
		return
	}
	points := s.lastPoints()
	if points != nil && (s.client.Outcome().Over() || !window.Size.Contains(points[0].Sub(window.Origin))) {
		s.revealAround(points[0])
	}
}

// upright turns a step on the screen into one on the board.
func (s *Screen[P, M]) upright(step grid.Point) grid.Point {
	if s.shown.Board.BottomUp {
		step.Y = -step.Y
	}
	return step
}

func onBoard(board *view.Board, p grid.Point) bool {
	if board.Graph != nil {
		_, ok := board.Graph.Cell(p)
		return ok
	}
	return board.Size.Contains(p)
}

// asideWeight makes the cursor on a graph prefer a far point in line to a near one off it.
const asideWeight = 10

// moveCursor takes a step, or on a graph goes to the nearest point that way.
func (s *Screen[P, M]) moveCursor(step grid.Point) {
	board := s.shown.Board
	from := s.board.cursor
	if onBoard(board, from.Add(step)) {
		s.board.cursor = from.Add(step)
	} else if board.Graph != nil {
		nearest := math.MaxInt
		for c := range grid.Cell(board.Graph.Len()) {
			d := board.Graph.Point(c).Sub(from)
			ahead := d.X*step.X + d.Y*step.Y
			aside := d.X*step.Y - d.Y*step.X
			cost := ahead + asideWeight*aside*aside
			if ahead > 0 && cost < nearest {
				s.board.cursor = board.Graph.Point(c)
				nearest = cost
			}
		}
	}
	s.board.window.Reveal(s.board.cursor)
}

// maxWindow is the most columns or rows that a front end may ask for.
const maxWindow = 128

func (s *Screen[P, M]) fit(size grid.Size) {
	window := &s.board.window
	if s.shown.Board != nil {
		*window = window.On(s.shown.Board.Size)
	}
	middle := window.Origin.Add(grid.Pt(window.Size.W/2, window.Size.H/2))
	window.Size = grid.Size{W: max(1, min(size.W, maxWindow)), H: max(1, min(size.H, maxWindow))}
	window.Centre(middle)
}

func (s *Screen[P, M]) scroll(by grid.Point) {
	if s.shown.Board != nil {
		s.board.window.Origin = s.board.window.Origin.Add(s.upright(by))
	}
}

// click plays the move that a click makes, or adds its point to the picks.
func (s *Screen[P, M]) click(at grid.Point, alt bool, stage int) {
	c := s.client
	board := s.shown.Board
	if c.Paused() || s.replay != nil || s.spec.RealTime() && !s.live() || board != nil && !onBoard(board, at) {
		return
	}
	s.board.cursor = at
	s.notice = ""
	switch {
	case c.Outcome().Over():
	case !c.MayMove() || s.Automatic:
		s.report(cmp.Or(c.MayAct(), turn.ErrTurn))
	case s.spec.Click != nil:
		seat := c.Viewer()
		if s.shown.Beside != nil && stage >= 0 && stage < c.Seats() && c.Plays(turn.Player(stage)) {
			seat = turn.Player(stage)
		}
		if m, ok := s.spec.Click(c.Position(), hook.Click{At: at, Alt: alt, Seat: seat}); ok {
			s.report(c.Play(m))
		}
	case alt:
		s.board.picks = nil
	case s.picksPoints():
		s.report(s.pick(at))
	}
}

// picksPoints reports whether any legal move is made on the board.
func (s *Screen[P, M]) picksPoints() bool {
	return slices.ContainsFunc(s.choices(nil), func(c choice[M]) bool { return c.points > 0 })
}

func (s *Screen[P, M]) pick(at grid.Point) error {
	earlier := s.board.picks
	extended := append(slices.Clone(earlier), at)
	if slices.Contains(earlier, at) && len(s.choices(extended)) == 0 {
		s.board.picks = earlier[:slices.Index(earlier, at)]
		return nil
	}
	if choices := s.choices(extended); len(choices) > 0 {
		if completes(choices, extended) {
			return s.client.Play(choices[0].move)
		}
		s.board.picks = extended
		return nil
	}
	// A point that cannot come next may begin another move. It may not make one, or a
	// slip would cost the move that was half made.
	afresh := []grid.Point{at}
	if choices := s.choices(afresh); len(choices) > 0 && !completes(choices, afresh) {
		s.board.picks = afresh
		return nil
	}
	return cmp.Or(s.checkPicks(extended), errors.New("pick one of the marked points"))
}

// completes reports whether the points picked are all those of the only choice.
func completes[M turn.Move](choices []choice[M], picked []grid.Point) bool {
	return len(choices) == 1 && int(choices[0].points) == len(picked)
}

// checkPicks has the game say why no move begins with some points, if it can.
func (s *Screen[P, M]) checkPicks(picked []grid.Point) error {
	if s.spec.CheckPicks != nil {
		return s.spec.CheckPicks(s.client.Position(), picked)
	}
	// Where a cell's name is a move, the rules know what is wrong with it.
	if len(picked) == 1 && slices.ContainsFunc(s.choices(nil), func(c choice[M]) bool { return c.points == 1 }) {
		_, err := turn.Parse(s.client.Position(), picked[0].String())
		return err
	}
	return nil
}
