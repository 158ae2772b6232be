package screen

import (
	"cmp"
	"strconv"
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
		f.Ready = s.cancel == nil
		f.Asking = true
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
	f.Once = s.once
	s.once = ui.Once{}
	return f
}

func (s *Screen[P, M]) ownFrame() *ui.Screen {
	c := s.client
	f := &ui.Screen{Head: ui.Head{Title: s.spec.Title}, Progress: ui.Progress{Handled: s.handled}}
	if c.HasGame() {
		f.Ply = c.Ply()
		f.Seated = c.Seated()
		f.Copy = s.copyOfGame()
	}
	if s.Front.Lines() {
		f.Ready = s.wantsLine()
		return f
	}
	if c.Sees() {
		s.shown = s.scene(s.playedBack(), s.board.picks...)
		s.showGame(f)
	} else if c.HasGame() {
		f.Stages = []ui.Stage{{}}
	} else if !c.Pending() {
		f.Stages = s.backdrop()
	}
	holdUp := s.holdUp()
	f.Status = cmp.Or(holdUp, f.Status)
	f.Busy = holdUp != "" || s.cancel != nil || c.HasGame() && c.Thinking()
	f.Notice = joinNotices(s.warning(), s.notice)
	if c.Sees() {
		f.Notice = joinNotices(f.Notice, s.reviewNotice())
	}
	if c.HasGame() {
		f.Seats = s.seats()
		f.Mover = s.mover()
		if s.vacancy() && s.link() != "" && !strings.Contains(f.Notice, s.link()) {
			f.Notice = joinNotices(f.Notice, "invite players to "+s.link())
		}
	}
	f.Buttons = s.buttons()
	return f
}

// showGame fills in what takes a view of the position.
func (s *Screen[P, M]) showGame(f *ui.Screen) {
	c := s.client
	scene := s.shown
	outcome := s.client.Outcome()
	f.Status = s.status()
	f.Over = outcome.Over()
	f.Live = s.live()
	f.AltLabel = s.spec.AltLabel
	f.Lost = f.Over && s.lost(outcome)
	f.Count = s.countdown.count()
	f.Keys = scene.Keys
	f.RealTime = s.spec.RealTime()
	if !f.Live {
		f.Moves = s.moveList()
	}

	if board := scene.Board; board != nil {
		s.board.window.Origin = s.board.window.On(board.Size).Origin
		if s.blanked() {
			blank := *board
			blank.At = func(grid.Point) view.Cell { return view.Cell{Covered: board.Style == view.Tiles} }
			scene.Board = &blank
		}
	}
	f.Stages = ui.Stages(&scene, s.board.window)
	if board := f.Stages[0].Board; board != nil && !s.blanked() {
		s.mark(board)
		if s.showsCursor() {
			board.Mark(view.Cursor, s.board.cursor)
		}
		f.Stages[0].Motion = s.slides()
	}
	if table := f.Stages[0].Table; table != nil {
		s.markTable(table)
	}
	if c.Analysing() {
		s.showAnalysis(&f.Stages[0])
	}
}

// lost reports whether people play at this screen, and none of them has won or drawn.
func (s *Screen[P, M]) lost(outcome turn.Outcome) bool {
	c := s.client
	for seat := range turn.Player(c.Seats()) {
		if c.Plays(seat) && outcome.For(seat) >= 0 {
			return false
		}
	}
	return c.PlaysAny()
}

// blanked reports whether the board is hidden, so that a pause gives no time to think
// in a solo game against the clock.
func (s *Screen[P, M]) blanked() bool {
	c := s.client
	if c.Seats() > 1 || c.Over() {
		return false
	}
	if s.spec.RealTime() {
		return !c.Running() && s.countdown.left == 0 && c.Ranked() && c.Ply() > 0 && !c.LookingBack()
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
	return s.spec.Click != nil || s.picksPoints()
}

func (s *Screen[P, M]) status() string {
	c := s.client
	switch {
	case s.replay != nil:
		return s.replay.String()
	case s.countdown.left > 0:
		return "Get ready: " + strconv.Itoa(s.countdown.count())
	case c.Paused() && !c.LookingBack():
		return "Paused"
	case c.Thinking() && (c.MayMove() || c.Over()):
		return "Thinking"
	case c.Thinking() && c.Seats() > 1 && !c.LookingBack():
		return seatTitle(c.Places()[c.ToMove()].Title) + " is thinking"
	case len(s.board.picks) > 0:
		return cmp.Or(s.shown.Prompt, "Pick one of the marked points")
	}
	return s.standing()
}

// pictureSize is the most cells that line mode shows, which fit 80 columns.
var pictureSize = grid.Size{W: 36, H: 30}

// Picture draws the game for line mode. Of a large board it shows a part.
func (s *Screen[P, M]) Picture() string {
	if !s.client.Sees() {
		return s.holdUp()
	}
	s.shown = s.scene(s.client.Position())
	window := ui.Window{Size: pictureSize}
	if s.shown.Board != nil {
		window.Centre(s.focus())
	}
	stages := ui.Stages(&s.shown, window)
	if board := stages[0].Board; board != nil {
		s.mark(board)
	}
	if table := stages[0].Table; table != nil {
		s.markTable(table)
	}
	picture := s.Plain(&ui.Screen{Head: ui.Head{Mover: s.mover()}, Stages: stages, Seats: s.seats()})
	return strings.TrimRight(picture, "\n") + "\n" + s.standing()
}
