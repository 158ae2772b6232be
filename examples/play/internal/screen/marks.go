package screen

import (
	"slices"

	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
)

// smallBoard is the most cells that are worth looking at one by one for each frame.
const smallBoard = 1024

// boardSize returns that of the board that is shown, or zero if there is none.
func (s *Screen[P, M]) boardSize() grid.Size {
	if s.shown.Board == nil {
		return grid.Size{}
	}
	return s.shown.Board.Size
}

// onTheBoard returns a move's points, unless its notation only looks like a cell's name.
func (s *Screen[P, M]) onTheBoard(points []grid.Point) []grid.Point {
	if len(points) == 0 || !s.boardSize().Contains(points[0]) {
		return nil
	}
	return points
}

func (s *Screen[P, M]) points(m M) []grid.Point { return s.onTheBoard(s.spec.Points(m)) }

// lastPoints returns those of the last move, unless it is secret.
func (s *Screen[P, M]) lastPoints() []grid.Point {
	ply := s.client.Ply()
	if ply == 0 || s.spec.RealTime() {
		return nil
	}
	if step := s.client.Step(ply - 1); !step.Secret {
		return s.points(step.Move)
	}
	return nil
}

// drawnBoard is the board as it was last marked, and what its last move had changed.
type drawnBoard struct {
	edition, ply int
	viewer       turn.Player
	board        *ui.Board
	changed      []grid.Point
}

// changed returns the points that the last move changed, if they are worth marking. The
// board before it has usually just been shown, and need not be drawn again.
func (s *Screen[P, M]) changed(board *ui.Board) []grid.Point {
	if len(s.board.picks) > 0 { // a move half made is no board to compare with
		return nil
	}
	c := s.client
	last := s.drawn
	now := drawnBoard{edition: c.Edition(), ply: c.Ply(), viewer: c.Viewer(), board: board}
	sameView := last.board != nil && last.edition == now.edition && last.viewer == now.viewer &&
		last.board.Origin == board.Origin && last.board.Size == board.Size
	switch {
	case now.ply == 0 || board.Style == view.Tiles || board.Style == view.Tray || board.Whole.Area() > smallBoard:
	case sameView && last.ply == now.ply:
		now.changed = last.changed
	case sameView && last.ply == now.ply-1 && !c.Overlay():
		now.changed = board.Differences(last.board)
	default:
		now.changed = s.differences(board, c.Previous())
	}
	s.drawn = now
	return now.changed
}

// differences returns where another position would have other tokens on the board.
func (s *Screen[P, M]) differences(board *ui.Board, other P) []grid.Point {
	return board.Differences(ui.Fill(s.scene(other).Board, ui.Window{Origin: board.Origin, Size: board.Size}))
}

// mark adds the marks that follow from the game and the points picked so far.
func (s *Screen[P, M]) mark(board *ui.Board) {
	if s.spec.RealTime() {
		return
	}
	last := s.lastPoints()
	changed := s.changed(board)
	if last == nil && len(changed) == 1 { // a move without points is marked by what it changes
		last = changed
	}
	board.Mark(view.Last, last...)
	for _, p := range changed {
		if !slices.Contains(last, p) {
			board.Mark(view.Changed, p)
		}
	}
	if hint := s.client.Hint(); hint != nil {
		points := s.points(hint.Move)
		if points == nil && !turn.Hides[P]() {
			next := s.client.Position().Clone()
			next.Play(hint.Move)
			points = s.differences(board, next)
		}
		board.Mark(view.Hint, points...)
		board.Mark(view.Evidence, hint.Evidence...)
	}
	picks := s.board.picks
	board.Mark(view.Picked, picks...)
	if board.Style != view.Tiles {
		for _, choice := range s.choices(picks) {
			if int(choice.points) > len(picks) {
				board.Mark(view.Legal, s.pointOf(choice, len(picks)))
			}
		}
	}
}
