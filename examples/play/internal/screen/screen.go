// Package screen is one client's cursor, picks, menus and words. It turns a front
// end's events into requests to the room, and what its seat sees into ui screens.
//
// A screen learns of the game only through its room.Client, so it cannot show a
// secret even by mistake.
package screen

import (
	"slices"
	"time"

	"github.com/gridgame/gridgame/examples/play/internal/game"
	"github.com/gridgame/gridgame/examples/play/internal/room"
	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
)

// A Config says where a screen is and what it can reach.
type Config[P turn.Position[P, M], M turn.Move] struct {
	Front ui.Front
	// Home is set for the player's own program, and Lobby for a server's front page.
	// With neither, the screen is a guest's.
	Home  *Home[P, M]
	Lobby Lobby

	// Name is the guest's as far as it is known. Link leads to the room, and SeatLink
	// to the guest's own seat. FrontPage, if not empty, leads to the server's front page.
	Name, Link, SeatLink, FrontPage string
	// Program is set for a guest's own program, which keeps a copy of the game, and
	// Automatic if that program's computer player makes the moves.
	Program, Automatic bool

	// Plain draws a screen as text, and Code a link as a QR code. Code may be nil.
	Plain func(*ui.Screen) string
	Code  func(link string) []string
}

// A Screen serves the goroutine that owns its room.
type Screen[P turn.Position[P, M], M turn.Move] struct {
	Config[P, M]
	spec   *game.Spec[P, M]
	client *room.Client[P, M]

	handled int // counts events
	once    ui.Once
	notice  string
	dialog  *dialog
	dialogs int    // counts those opened
	cancel  func() // stops the work that the screen waits for, or is nil
	greeted bool   // a guest has been offered a seat
	address string // the one last joined

	number    int   // of the game that the rest of these fields are for
	place     place // for which the picks were made
	board     boardState
	table     tableState
	keys      keyState
	replay    *playback
	countdown countdown

	shown       view.Scene
	sample      *view.Scene // stands behind the menu while there is no game
	drawn       drawnBoard
	motion      motionState
	legal       legalMoves[M]
	lastButtons []ui.Button
	listed      listedMoves
	copied      copyState
	lines       lineState
}

// A place is what the client is looking at. When it changes, so may all it shows.
type place struct {
	version, ply int
	viewer       turn.Player
}

// defaultWindow is the most cells that are shown until the front end says how many fit.
var defaultWindow = grid.Size{W: 30, H: 20}

// spinnerInterval is how often a terminal is redrawn while the computer thinks.
const spinnerInterval = 100 * time.Millisecond

// New returns the screen of a client.
func New[P turn.Position[P, M], M turn.Move](spec *game.Spec[P, M], client *room.Client[P, M], config Config[P, M]) *Screen[P, M] {
	s := &Screen[P, M]{Config: config, spec: spec, client: client}
	s.board.window.Size = defaultWindow
	return s
}

// Client returns the screen's way into the room.
func (s *Screen[P, M]) Client() *room.Client[P, M] { return s.client }

// Say tells the player something.
func (s *Screen[P, M]) Say(text string) {
	if s.Front.Lines() {
		s.once.Lines = append(s.once.Lines, ui.Output{Text: text})
	} else {
		s.notice = text
	}
}

// report tells the player what went wrong, if anything.
func (s *Screen[P, M]) report(err error) {
	switch {
	case err == nil:
	case s.Front.Lines():
		s.once.Lines = append(s.once.Lines, ui.Output{Text: err.Error(), Error: true})
	default:
		s.notice = err.Error()
	}
}

func (s *Screen[P, M]) here() place {
	return place{s.client.Version(), s.client.Ply(), s.client.Viewer()}
}

// Update brings about whatever follows from the last change to the room or the screen.
func (s *Screen[P, M]) Update() {
	c := s.client
	if s.Front == ui.Script && c.HasGame() {
		c.Uncover() // a script has no second person to hide from
	}
	if s.visit() == nil {
		s.follow()
	}
	for _, news := range c.News() {
		if s.visit() == nil || news.Kind == room.Failed {
			s.announce(news)
		}
	}
	s.prompt()
	s.setCountdown()
	c.Attend(s.dialog == nil && s.countdown.left == 0)
	if s.Front.Lines() && s.visit() == nil {
		s.drawIfDue()
	}
}

// follow drops what belongs to a game, a position or a viewer that is no longer shown.
func (s *Screen[P, M]) follow() {
	c := s.client
	if !c.HasGame() {
		s.replay = nil
		s.shown = view.Scene{}
		return
	}
	here := s.here()
	anotherViewer := c.HasSecrets() && (c.Covered() || here.viewer != s.place.viewer)
	if c.Number() != s.number || anotherViewer {
		s.number = c.Number()
		s.replay = nil
		s.keys = keyState{}
		s.shown = view.Scene{}
		if anotherViewer && s.place != (place{}) {
			s.notice = ""
		}
		s.table = tableState{}
		if c.Sees() {
			s.shown = s.scene(c.Position())
			s.centre()
		}
	}
	if here != s.place {
		s.place = here
		s.board.picks = nil
		s.revealLastMove()
	}
	s.settleKeys()
}

// live reports whether a real-time game is running on the screen, or is about to.
func (s *Screen[P, M]) live() bool {
	return s.countdown.left > 0 || s.client.HasGame() && s.client.Ticking() && !s.client.LookingBack()
}

// Advance lets time pass.
func (s *Screen[P, M]) Advance(d time.Duration) {
	s.countdown.left = max(0, s.countdown.left-d)
	s.keys.sinceLive += d
	if s.live() {
		s.keys.sinceLive = 0
	}
	if s.replay != nil && s.dialog == nil {
		s.roll(d)
	}
}

// Wake returns how soon the screen changes by itself, if it does.
func (s *Screen[P, M]) Wake() (time.Duration, bool) {
	if s.replay != nil && s.dialog == nil {
		return time.Second / turn.TickRate, true
	}
	if left := s.countdown.left; left > 0 {
		return (left-1)%countStep + 1, true
	}
	spins := s.Front == ui.Terminal && s.Home != nil && s.client.HasGame() && s.client.Thinking()
	return spinnerInterval, spins
}

// Handle acts on an event.
func (s *Screen[P, M]) Handle(e ui.Event) {
	s.handled++
	if e.Kind == ui.Quit {
		s.quit()
		return
	}
	forwarded := s.forward(e)
	switch {
	case forwarded:
	case e.Kind == ui.Line && s.Front.Lines():
		s.obey(e.Name)
	case e.Kind == ui.Play:
		s.playFromProgram(e)
	case s.Front.Lines():
	case e.Kind == ui.Fit:
		s.fit(e.Size)
	case e.Kind == ui.Import && s.Home != nil:
		s.upload(e.Name, e.Data)
	case e.Kind == ui.KeyUp:
		s.keyUp(e.Name)
	case s.dialog != nil:
		s.handleDialog(e)
	case e.Kind == ui.Press:
		s.act(func(a action) bool { return a.Label == e.Name })
	case e.Kind == ui.KeyDown || e.Kind == ui.KeyTap:
		s.keyDown(e.Name, e.Kind == ui.KeyTap)
	case !s.client.Sees():
	case e.Kind == ui.Blur:
		s.blur()
	case e.Kind == ui.Click:
		s.board.pointed = false
		s.click(e.At, e.Alt, e.Index)
	case e.Kind == ui.Pick && slices.Contains(s.table.moves, e.Name):
		s.board.pointed = false
		s.playNamed(e.Name)
	case e.Kind == ui.Scroll:
		s.scroll(e.At)
	case e.Kind == ui.Seek:
		s.report(s.look(e.Ply))
	case e.Kind == ui.Follow:
		s.report(s.followBranch(e.Ply-1, e.Index))
	}
}

// travel moves through the game, which stops a playback.
func (s *Screen[P, M]) travel(move func() error) error {
	s.releaseKeys()
	s.replay = nil
	s.notice = ""
	return move()
}

func (s *Screen[P, M]) look(ply int) error {
	return s.travel(func() error { return s.client.Look(ply) })
}

// Close stops any work that the screen waits for, and leaves the room.
func (s *Screen[P, M]) Close() {
	if s.cancel != nil {
		s.cancel()
	}
	s.releaseKeys()
	s.client.Leave()
}

func (s *Screen[P, M]) quit() {
	if s.Home != nil && s.Home.Quit != nil {
		s.Home.Quit()
	} else {
		s.once.Quit = true
	}
}
