package screen

import (
	"slices"
	"strconv"

	"github.com/gridgame/gridgame/examples/play/internal/game"
	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
)

// smallBoard is the most cells that are worth looking at one by one for each frame.
const smallBoard = 1024

// scene has the game draw a position that the client has given.
func (s *Screen[P, M]) scene(seen P) view.Scene {
	c := s.client
	context := view.Context{Viewer: c.Viewer(), Revealed: c.Over(), Elapsed: c.Elapsed(), Overlay: c.Overlay()}
	for seat, place := range c.Places() {
		context.Humans = append(context.Humans, c.Plays(turn.Player(seat)))
		context.Names = append(context.Names, playerName(place))
	}
	return s.spec.Draw(seen, context)
}

// backdrop returns a first position to stand behind the menu.
func (s *Screen[P, M]) backdrop() []ui.Stage {
	if s.sample == nil {
		s.sample = &view.Scene{}
		var setup turn.Setup
		if s.Home != nil {
			setup = s.Home.Setup
		}
		if match, err := s.spec.NewMatch(setup, 0, turn.Clock{}, false); err == nil {
			seats := len(match.Seats())
			context := view.Context{Humans: slices.Repeat([]bool{true}, seats), Names: game.Against(game.Human, seats)}
			*s.sample = s.spec.Draw(turn.Seen(match.Position(), 0), context)
		}
	}
	return ui.Stages(s.sample, s.board.window, nil)
}

// points is the hook Points, but for a notation that only looks like a cell's name.
func (s *Screen[P, M]) points(m M) []grid.Point {
	points := s.spec.Points(m)
	if len(points) == 0 || s.shown.Board == nil || !s.shown.Board.Size.Contains(points[0]) {
		return nil
	}
	return points
}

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

// differences returns the points at which two small boards show different tokens.
func differences(a, b *view.Board) (points []grid.Point) {
	if a == nil || b == nil || a.Size != b.Size || a.Size.Area() > smallBoard {
		return nil
	}
	for p := range a.Size.Points() {
		if onBoard(a, p) && a.At(p).Token != b.At(p).Token {
			points = append(points, p)
		}
	}
	return points
}

// previousBoard remembers what the last move changed.
type previousBoard struct {
	at      place
	changed []grid.Point
}

// changed returns the points that the last move changed, if they are worth marking.
func (s *Screen[P, M]) changed() []grid.Point {
	board := s.shown.Board
	if s.client.Ply() == 0 || board.Style == view.Tiles || board.Size.Area() > smallBoard {
		return nil
	}
	if here := s.here(); s.previous.at != here {
		s.previous = previousBoard{here, differences(s.scene(s.client.Previous()).Board, board)}
	}
	return s.previous.changed
}

// marks returns the marks that follow from the game and the points picked so far.
func (s *Screen[P, M]) marks() map[grid.Point]view.Mark {
	c, board, picks := s.client, s.shown.Board, s.board.picks
	marks := map[grid.Point]view.Mark{}
	if board == nil || s.spec.RealTime() {
		return marks
	}
	add := func(mark view.Mark, points ...grid.Point) {
		for _, p := range points {
			marks[p] |= mark
		}
	}
	last, changed := s.lastPoints(), s.changed()
	if last == nil && len(changed) == 1 { // a move without points is marked by what it changes
		last = changed
	}
	add(view.Last, last...)
	for _, p := range changed {
		if !slices.Contains(last, p) {
			add(view.Changed, p)
		}
	}
	if hint := c.Hint(); hint != nil {
		points := s.points(hint.Move)
		if points == nil && !turn.Hides[P]() {
			next := c.Position().Clone()
			next.Play(hint.Move)
			points = differences(board, s.scene(next).Board)
		}
		add(view.Hint, points...)
		add(view.Evidence, hint.Evidence...)
	}
	add(view.Picked, picks...)
	if board.Style != view.Tiles {
		for _, choice := range s.choices(picks) {
			if len(choice.points) > len(picks) {
				add(view.Legal, choice.points[len(picks)])
			}
		}
	}
	return marks
}

// A choice is a legal move and the points that make it.
type choice[M turn.Move] struct {
	move   M
	points []grid.Point
}

// choices returns a person's legal moves whose points begin with those picked.
func (s *Screen[P, M]) choices(picked []grid.Point) (choices []choice[M]) {
	large := s.spec.Click != nil && s.shown.Board != nil && s.shown.Board.Size.Area() > smallBoard
	if large || s.spec.RealTime() || !s.client.Sees() || !s.client.MayMove() || s.Automatic {
		return nil
	}
	for _, m := range s.client.Position().AppendMoves(nil) {
		points := s.points(m)
		if len(points) >= len(picked) && slices.Equal(points[:len(picked)], picked) {
			choices = append(choices, choice[M]{m, points})
		}
	}
	return choices
}

// seats returns the list of players, unless it would say nothing.
func (s *Screen[P, M]) seats() (seats []ui.Seat) {
	c := s.client
	places := c.Places()
	if c.InControl() && (s.spec.RealTime() || len(places) == 1 && !places[0].Timed) || s.live() {
		return nil
	}
	var scores []int
	if c.Sees() {
		scores = c.State().Score
	}
	for i, place := range places {
		seat := ui.Seat{Name: Capital(place.Title), Player: playerName(place)}
		seat.ToMove = turn.Player(i) == c.ToMove() && !c.Outcome().Over()
		switch {
		case place.Away && !c.Over():
			seat.Player += " (away)"
		case place.Mine && !c.InControl():
			seat.Player += " (you)"
		}
		if i < len(s.shown.Tokens) {
			seat.Token = s.shown.Tokens[i]
		}
		if scores != nil {
			seat.Score = strconv.Itoa(scores[i])
		}
		if place.Timed {
			seat.Clock = clockFace(place.Clock)
		}
		seats = append(seats, seat)
	}
	return seats
}

// focus returns where to look on the board: at the hint, the last move, an open tile
// or the middle.
func (s *Screen[P, M]) focus() grid.Point {
	board, points := s.shown.Board, s.lastPoints()
	if hint := s.client.Hint(); hint != nil {
		points = s.points(hint.Move)
	}
	if points != nil {
		return points[0]
	}
	middle := grid.Pt(board.Size.W/2, board.Size.H/2)
	if board.Style == view.Tiles && board.At(middle).Covered {
		for p := range board.Size.Points() {
			if !board.At(p).Covered {
				return p
			}
		}
	}
	return middle
}
