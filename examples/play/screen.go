package play

import (
	"context"
	"slices"
	"time"

	"github.com/gridgame/gridgame/examples/play/internal/files"
	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/persist"
	"github.com/gridgame/gridgame/turn"
)

// A screen runs a table for the terminal or the browser. It holds all that is not
// game state, so both behave alike: the cursor, the menus, pauses and replays.
type screen[P turn.Position[P, M], M turn.Move] struct {
	*table[P, M]
	browser  bool
	quit     bool
	notice   string
	lastHost string // the address last typed
	dialog   *dialog
	handled  int // counts events
	dialogs  int // counts those opened

	sample    *view.Scene // for when there is no match
	shown     view.Scene
	current   *turn.Match[P, M] // the match that the rest of these fields are for
	window    ui.Window
	cursor    grid.Point
	pointed   bool     // the keyboard has moved the cursor, so it shows
	followed  *Hint[M] // the last hint that the cursor went to
	picks     picks
	paused    bool
	held      map[string]view.Key
	released  []string // the moves of keys that went up, until they can be played
	sinceLive time.Duration
	pacer     turn.Pacer
	film      *film
}

func newScreen[P turn.Position[P, M], M turn.Move](c *Call[P, M]) *screen[P, M] {
	s := &screen[P, M]{
		table:  &table[P, M]{Call: c, pace: 400 * time.Millisecond, store: newStore(c.app.home("autosaves"))},
		window: ui.Window{Size: grid.Size{W: 30, H: 20}},
	}
	s.tell = func(news string) { s.notice = news }
	s.moved = func(seat turn.Player, m M) {
		if s.isHuman(seat) {
			s.notice = ""
		}
		if m.String() == "pass" {
			s.notice = capital(s.match.Seats()[seat]) + " passes"
		}
	}
	return s
}

func (s *screen[P, M]) run(ctx context.Context, events <-chan ui.Event, screens chan *ui.Screen) {
	timer, last := time.NewTimer(0), time.Now()
	for !s.quit && ctx.Err() == nil {
		s.adjust()
		if len(events) == 0 && len(s.netEvents()) == 0 {
			frame := s.frame()
			select {
			case <-screens: // the front end is behind, and needs only the latest
			default:
			}
			screens <- frame
		}
		timer.Reset(min(s.autosave(false), s.nextFrame()-time.Since(last)))
		var next func()
		select {
		case e := <-events:
			next = func() { s.handle(e); s.handled++ }
		case result := <-s.jobDone():
			next = s.endJob(result)
		case e := <-s.netEvents():
			next = func() { s.handleNet(e) }
		case <-timer.C:
		case <-ctx.Done():
		}
		passed := time.Since(last)
		last = last.Add(passed)
		if s.pass(passed); next != nil {
			next()
		}
	}
}

// halted reports whether time stands still. Online it never does.
func (s *screen[P, M]) halted() bool {
	return s.match == nil || s.net == nil && (s.paused || s.dialog != nil || s.film != nil)
}

// live reports whether a real-time game is running.
func (s *screen[P, M]) live() bool {
	return !s.halted() && realTime(s.match) != nil && !s.match.Outcome().Over() && !s.reviewing() && !s.stalled
}

// adjust brings about whatever follows from the last event.
func (s *screen[P, M]) adjust() {
	if s.net != nil && !s.online() && (s.match == nil || realTime(s.match) == nil || !s.tick()) {
		s.disconnect()
	}
	if s.match != s.current && s.match != nil {
		s.enter()
	}
	if s.showQuestion(); s.match == nil {
		s.film = nil
	}
	if s.match == nil && s.net == nil && s.dialog == nil {
		s.mainMenu()
	}
	if s.picks.version != s.version {
		s.picks = picks{version: s.version}
	}
	if s.playReleases(); !s.live() {
		s.releaseKeys()
	}
	if s.halted() {
		s.stopJob()
	} else {
		s.prompt()
	}
}

// enter readies the screen for another match.
func (s *screen[P, M]) enter() {
	s.current, s.film, s.pacer = s.match, nil, turn.Pacer{}
	s.paused = s.net == nil && realTime(s.match) != nil && s.match.Ply() > 0 && !s.match.Outcome().Over()
	s.held, s.released = map[string]view.Key{}, nil
	s.shown = s.scene(s.match.Position(), false)
	if b := s.shown.Board; b != nil {
		s.cursor = s.focus(b)
		s.window.Centre(s.cursor)
		if !onBoard(b, s.cursor) {
			s.moveCursor(grid.Pt(0, 1))
		}
	}
}

// disconnect tells of the end of a session, and keeps its game.
func (s *screen[P, M]) disconnect() {
	cause := s.net.Err()
	if s.match == nil {
		s.leave()
		s.joinForm()
		s.dialog.Error = cause.Error()
		return
	}
	s.goOffline()
	if !s.match.Outcome().Over() {
		s.paused = true
		s.open(ui.Dialog{Title: "Disconnected", Text: capital(cause.Error()) + ".\n\nThe game is kept. You can save it, or play on at this machine."}, s.closeButton("OK"))
	}
}

// nextFrame returns how long the screen stays as it is if nothing happens.
func (s *screen[P, M]) nextFrame() time.Duration {
	switch {
	case s.live():
		return s.pacer.Until()
	case s.film != nil:
		return time.Second / turn.TickRate
	case !s.halted() && !s.match.Outcome().Over() && (s.job != nil || s.match.Clock.Base != 0 || len(s.players) == 1):
		return 100 * time.Millisecond
	}
	return time.Second
}

// pass lets time pass.
func (s *screen[P, M]) pass(d time.Duration) {
	switch s.sinceLive += d; {
	case s.live():
		s.sinceLive = 0
		for n := s.pacer.Advance(d); n > 0 && s.live(); n-- {
			s.tick()
		}
	case s.film != nil && s.dialog == nil:
		s.roll(d)
	case !s.halted():
		s.spend(d)
	}
}

func (s *screen[P, M]) report(err error) {
	if err != nil {
		s.notice = err.Error()
	}
}

func (s *screen[P, M]) handle(e ui.Event) {
	switch {
	case e.Kind == ui.Quit:
		s.quit = true
	case e.Kind == ui.Fit:
		s.fit(e.Size)
	case e.Kind == ui.Import:
		s.attempt(func() error { return s.load(s.reader(), files.New(e.Name, e.Data)) })
	case e.Kind == ui.Export:
		e.Reply <- s.export()
	case e.Kind == ui.KeyUp:
		s.keyUp(e.Name)
	case s.dialog != nil:
		s.handleDialog(e)
	case e.Kind == ui.Press:
		s.act(func(a action) bool { return a.Label == e.Name })
	case e.Kind == ui.KeyDown || e.Kind == ui.KeyTap:
		s.keyDown(e.Name, e.Kind == ui.KeyTap)
	case s.match == nil:
	case e.Kind == ui.Blur:
		if s.releaseKeys(); s.live() && s.net == nil && slices.Contains(s.players, human) {
			s.paused = true
		}
	case e.Kind == ui.Click:
		s.pointed = false
		s.click(e.At, e.Alt, e.Index)
	case e.Kind == ui.Scroll:
		s.scroll(e.At)
	case e.Kind == ui.Seek:
		s.review(func() error { return s.seek(e.Ply) })
	case e.Kind == ui.Follow:
		s.review(func() error { return s.follow(e.Ply-1, e.Index) })
	}
}

func (s *screen[P, M]) export() []byte {
	if s.match == nil {
		return nil
	}
	s.assist() // the file holds the seed
	data, err := persist.Marshal(s.save().parts())
	if s.report(err); err != nil {
		return nil
	}
	return data
}

// review moves through the move list, which stops a replay.
func (s *screen[P, M]) review(move func() error) {
	s.releaseKeys()
	s.film, s.notice, s.paused = nil, "", realTime(s.match) != nil
	s.report(move())
}
