package screen

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
)

// Frame returns what is to be shown now, with what is to be done once.
func (s *Screen[P, M]) Frame() *ui.Screen {
	var f *ui.Screen
	if visit := s.visit(); visit != nil {
		f = s.visitFrame(visit)
	} else {
		f = s.ownFrame()
	}
	if s.dialog != nil && s.Front.Lines() {
		f.Ready, f.Asking = s.cancel == nil, true
	} else if s.dialog != nil {
		d := s.dialog.Dialog
		d.Buttons = buttons(s.dialog.actions)
		f.Dialog = &d
	}
	if err := s.client.Dismissed(); err != nil {
		s.once.Ended = err.Error()
	}
	if s.Home != nil && !f.Live {
		f.LoadKey = s.loadButton().Key
	}
	f.Once, s.once = s.once, ui.Once{}
	return f
}

func (s *Screen[P, M]) ownFrame() *ui.Screen {
	c := s.client
	f := &ui.Screen{Head: ui.Head{Title: s.spec.Title}, Progress: ui.Progress{Handled: s.handled}}
	if c.HasGame() {
		f.Ply, f.Seated, f.Copy = c.Ply(), c.Seated(), s.copyOfGame()
	}
	if s.Front.Lines() {
		f.Ready = s.wantsLine()
		return f
	}
	if c.Sees() {
		s.shown = s.scene(s.playedBack())
		s.showGame(f)
	} else if c.HasGame() {
		f.Stages = []ui.Stage{{}}
	} else if !c.Knocking() {
		f.Stages = s.backdrop()
	}
	holdUp := s.holdUp()
	f.Status = cmp.Or(holdUp, f.Status)
	f.Busy = holdUp != "" || s.cancel != nil || c.HasGame() && c.Thinking()
	f.Notice = joinNotices(s.warning(), s.notice)
	if c.HasGame() {
		f.Seats = s.seats()
		if s.vacancy() && s.link() != "" && !strings.Contains(f.Notice, s.link()) {
			f.Notice = joinNotices(f.Notice, "invite them to "+s.link())
		}
	}
	f.Buttons = buttons(s.actions())
	return f
}

// showGame fills in what takes a view of the position.
func (s *Screen[P, M]) showGame(f *ui.Screen) {
	c, scene, outcome := s.client, s.shown, s.client.Outcome()
	f.Status, f.Over, f.Live, f.AltLabel = s.status(), outcome.Over(), s.live(), s.spec.AltLabel
	f.Lost = f.Over && c.PlaysAny()
	for seat := range turn.Player(len(c.Places())) {
		f.Lost = f.Lost && !(c.Plays(seat) && outcome.For(seat) >= 0)
	}
	f.Keys = scene.Keys
	if !f.Live {
		f.Moves = s.moveList()
	}

	marks := s.marks()
	if board := scene.Board; board != nil {
		s.board.window.Origin = s.board.window.On(board.Size).Origin
		if s.showsCursor() {
			marks[s.board.cursor] |= view.Cursor
		}
		if s.blanked() {
			blank := *board
			blank.At = func(grid.Point) view.Cell { return view.Cell{Covered: board.Style == view.Tiles} }
			scene.Board = &blank
		}
	}
	f.Stages = ui.Stages(&scene, s.board.window, func(p grid.Point) view.Mark { return marks[p] })
}

// blanked reports whether the board is hidden, so that a pause gives no time to think
// in a solo game against the clock.
func (s *Screen[P, M]) blanked() bool {
	c := s.client
	if len(c.Places()) > 1 || c.Over() {
		return false
	}
	if s.spec.RealTime() {
		return !c.Running() && c.Ranked() && c.Ply() > 0 && !c.LookingBack()
	}
	return c.Paused() || !c.Running() && c.Ranked() && c.Ply() > 0
}

func (s *Screen[P, M]) showsCursor() bool {
	if s.spec.RealTime() || s.client.Outcome().Over() {
		return false
	}
	if s.board.pointed || s.Front != ui.Terminal {
		return s.board.pointed
	}
	return s.spec.Click != nil || slices.ContainsFunc(s.choices(nil), func(c choice[M]) bool { return c.points != nil })
}

func (s *Screen[P, M]) status() string {
	c := s.client
	switch {
	case s.replay != nil:
		return s.replay.String()
	case c.Paused() && !c.LookingBack():
		return "Paused"
	case c.Thinking() && (c.MayMove() || c.Over()):
		return "Thinking"
	case c.Thinking() && len(c.Places()) > 1 && !c.LookingBack():
		return Capital(c.Places()[c.ToMove()].Title) + " is thinking"
	case len(s.board.picks) > 0:
		return "Pick one of the marked points"
	}
	return s.standing()
}

func (s *Screen[P, M]) moveList() *ui.Moves {
	const around = 150
	c := s.client
	list := &ui.Moves{Ply: c.Ply(), Len: c.Len()}
	if s.spec.RealTime() {
		return list
	}
	places := c.Places()
	var movers []turn.Player
	uneven := len(places) > 2
	for i := max(0, list.Ply-around); i < min(list.Len, list.Ply+around); i++ {
		step := c.Step(i)
		uneven = uneven || len(places) == 2 && len(movers) > 0 && movers[len(movers)-1] == step.By
		movers = append(movers, step.By)
		row := ui.MoveRow{Ply: i + 1, Text: step.Label}
		for _, branch := range c.Branches(i) {
			if !branch.Current {
				row.Others = append(row.Others, ui.Branch{Index: branch.Index, Text: branch.Label})
			}
		}
		list.Rows = append(list.Rows, row)
	}
	for i, by := range movers {
		if uneven && int(by) < len(s.shown.Tokens) {
			list.Rows[i].By = s.shown.Tokens[by].Glyph + " "
		} else if uneven {
			list.Rows[i].By = Capital(string([]rune(places[by].Title)[:1])) + " "
		}
	}
	return list
}

// Picture draws the game for line mode. Of a large board it shows a part.
func (s *Screen[P, M]) Picture() string {
	if !s.client.Sees() {
		return s.holdUp()
	}
	s.shown = s.scene(s.client.Position())
	window := ui.Window{Size: grid.Size{W: 36, H: 30}}
	if s.shown.Board != nil {
		window.Centre(s.focus())
	}
	marks := s.marks()
	stages := ui.Stages(&s.shown, window, func(p grid.Point) view.Mark { return marks[p] })
	return strings.TrimRight(s.Plain(&ui.Screen{Stages: stages, Seats: s.seats()}), "\n") + "\n" + s.standing()
}
