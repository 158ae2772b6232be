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

// scene has the game draw a position that the client has given, with any move half made.
func (s *Screen[P, M]) scene(seen P, picked ...grid.Point) view.Scene {
	c := s.client
	context := view.Context{Viewer: c.Viewer(), Revealed: c.Over(), Elapsed: c.Elapsed(), Overlay: c.Overlay(), Picked: picked}
	context.Humans = make([]bool, c.Seats())
	context.Names = make([]string, c.Seats())
	for seat, place := range c.Places() {
		context.Humans[seat] = c.Plays(turn.Player(seat))
		context.Names[seat] = playerName(place)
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
	return ui.Stages(s.sample, s.board.window)
}

// seats returns the list of players, unless it would say nothing.
func (s *Screen[P, M]) seats() (seats []ui.Seat) {
	c := s.client
	places := c.Places()
	if c.InControl() && (s.spec.RealTime() || len(places) == 1 && !places[0].Timed) || s.live() {
		return nil
	}
	seats = make([]ui.Seat, 0, len(places))
	var scores []int
	if _, scored := any(*new(P)).(turn.Scorer); scored && c.Sees() {
		scores = c.State().Score
	}
	for i, place := range places {
		seat := ui.Seat{Name: seatTitle(place.Title), Player: playerName(place)}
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

// mover returns the seat to move, counted from 1, or 0.
func (s *Screen[P, M]) mover() int {
	if s.client.Outcome().Over() {
		return 0
	}
	return int(s.client.ToMove()) + 1
}

// focus returns where to look on the board: at the hint, the last move, an open tile
// or the middle.
func (s *Screen[P, M]) focus() grid.Point {
	board := s.shown.Board
	points := s.lastPoints()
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
