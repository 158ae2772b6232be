package play

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/remote"
)

// frame returns what is to be shown now.
func (s *screen[P, M]) frame() *ui.Screen {
	f := &ui.Screen{Handled: s.handled, Title: s.app.Title, Notice: s.notice, Buttons: buttons(s.actions())}
	if s.net != nil && s.guest == nil && s.net.Status() == remote.Waiting && !strings.Contains(f.Notice, s.invitation) {
		f.Notice = strings.TrimPrefix(f.Notice+"; "+s.invitation, "; ")
	}
	if s.dialog != nil {
		d := s.dialog.Dialog
		d.Buttons = buttons(s.dialog.actions)
		f.Dialog = &d
	}
	if s.match == nil {
		f.Busy, f.Stages = s.net != nil, s.backdrop()
		return f
	}
	s.shown = s.scene(s.filmed(), s.overlay)
	scene := s.shown
	f.Status, f.Over, f.Live, f.AltLabel = s.status(), s.match.Outcome().Over(), s.live(), s.app.AltLabel
	f.Busy = s.job != nil || s.deserted()
	f.Lost = f.Over && slices.Contains(s.players, human)
	for seat := range turn.Player(len(s.players)) {
		f.Lost = f.Lost && !(s.isHuman(seat) && s.match.Outcome().For(seat) >= 0)
	}
	f.Seats, f.Keys = s.seats(scene), scene.Keys
	if !f.Live {
		f.Moves = s.moveList()
	}

	marks := s.marks(scene.Board, s.picks.points)
	if board := scene.Board; board != nil {
		s.followHint()
		s.window.Origin = s.window.On(board.Size).Origin
		// A pause must give no time to think in a game against the clock.
		// In real time, looking back is a pause too, and has ended any ranking.
		hidden := s.paused && realTime(s.match) == nil || s.halted() && !s.assisted && s.match.Ply() > 0
		if hidden && s.film == nil && !f.Over && len(s.players) == 1 {
			blank := *board
			blank.At = func(grid.Point) view.Cell { return view.Cell{Covered: board.Style == view.Tiles} }
			scene.Board = &blank
		}
	}
	clickable := s.clickable()
	f.Stages = ui.Stages(&scene, s.window, func(p grid.Point) view.Mark {
		if p == s.cursor && (s.pointed || !s.browser) && realTime(s.match) == nil && !f.Over && clickable {
			return marks(p) | view.Cursor
		}
		return marks(p)
	})
	return f
}

// clickable reports whether a cursor is of any use.
func (s *screen[P, M]) clickable() bool {
	return s.app.Click != nil || s.pointed || slices.ContainsFunc(s.completions(nil), func(m M) bool { return s.points(m) != nil })
}

// backdrop returns a first position to stand behind the menu.
func (s *screen[P, M]) backdrop() []ui.Stage {
	if s.sample == nil {
		match, err := s.app.newMatch(s.Setup, s.Seed+1<<32, turn.Clock{}, false)
		if err != nil {
			return nil
		}
		t := table[P, M]{Call: s.Call, match: match, players: s.app.defaultPlayers(len(match.Seats()), false)}
		s.sample = new(t.scene(match.Position(), false))
	}
	return ui.Stages(s.sample, s.window, nil)
}

// followHint brings the cursor to a new hint.
func (s *screen[P, M]) followHint() {
	if s.hint != nil && s.hint != s.followed {
		if points := s.points(s.hint.Move); len(points) > 0 {
			s.cursor = points[0]
			s.window.Reveal(s.cursor.Add(grid.Pt(2, 2)))
			s.window.Reveal(s.cursor.Sub(grid.Pt(2, 2)))
		}
	}
	s.followed = s.hint
}

func (s *screen[P, M]) status() string {
	switch over := s.match.Outcome().Over(); {
	case s.film != nil:
		return s.film.String()
	case s.net != nil && s.net.Status() == remote.Waiting:
		return "Waiting for a guest"
	case s.net != nil && s.net.Status() == remote.Away && !over:
		return "Waiting for " + s.net.Peer() + " to come back"
	case s.paused && !over:
		return "Paused"
	case s.job != nil && s.humansTurn():
		return "Thinking"
	case s.job != nil && len(s.players) > 1:
		return capital(s.match.Seats()[s.match.Position().ToMove()]) + " is thinking"
	case len(s.picks.points) > 0:
		return "Pick one of the marked points"
	}
	return cmp.Or(s.shown.Status, status(s.match))
}

func (s *screen[P, M]) moveList() *ui.Moves {
	const around = 150
	list := &ui.Moves{Ply: s.match.Ply(), Len: s.match.Len()}
	if realTime(s.match) != nil {
		return list
	}
	first, end := max(0, list.Ply-around), min(list.Len, list.Ply+around)
	uneven := len(s.players) > 2
	for i := first + 1; i < end && len(s.players) == 2; i++ {
		uneven = uneven || s.match.At(i).By == s.match.At(i-1).By
	}
	for i := first; i < end; i++ {
		m := s.match.At(i).Move
		row := ui.MoveRow{Ply: i + 1, Text: s.app.Label(m)}
		if by := int(s.match.At(i).By); uneven && by < len(s.shown.Tokens) {
			row.By = s.shown.Tokens[by].Glyph + " "
		} else if uneven {
			row.By = capital(string([]rune(s.match.Seats()[by])[:1])) + " "
		}
		for index, other := range s.match.Branches(i) {
			if other != m {
				row.Others = append(row.Others, ui.Branch{Index: index, Text: s.app.Label(other)})
			}
		}
		list.Rows = append(list.Rows, row)
	}
	return list
}
