package screen

import (
	"errors"
	"slices"
	"strings"

	"github.com/gridgame/gridgame/examples/play/internal/room"
	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/persist"
	"github.com/gridgame/gridgame/turn"
)

// A visit has a screen at each end. The one in the visited room does the showing,
// and sends a copy of the game where it may. The one at home passes events and
// screens along, and sees to files, to going offline and to a lost connection.

func (s *Screen[P, M]) online() bool {
	return s.Home != nil && s.Home.Network != nil && s.Home.Network.Online()
}

func (s *Screen[P, M]) visit() Visit {
	if !s.online() {
		return nil
	}
	return s.Home.Network.Visit()
}

// forward passes an event on to the visited room, and reports whether it is done with.
func (s *Screen[P, M]) forward(e ui.Event) bool {
	visit := s.visit()
	// A script may have read its next line just as the connection was lost.
	early := s.Front == ui.Script && e.Kind == ui.Line && s.online() && s.Home.Network.Connecting()
	if visit == nil && !early || s.dialog != nil || e.Kind == ui.Import {
		return false
	}
	word, _ := splitCommand(e.Name)
	if e.Kind == ui.Line && slices.Contains([]string{"save", "offline", "quit"}, word) {
		return false
	}
	if early {
		s.Home.Network.Defer(e)
		return true
	}
	if e.Kind == ui.Fit {
		s.fit(e.Size)
	}
	visit.Send(e)
	return true
}

// Relay takes what the visited room wants done once.
func (s *Screen[P, M]) Relay(once ui.Once) {
	for _, line := range once.Lines {
		line.Failure = false
		s.once.Lines = append(s.once.Lines, line)
	}
	switch {
	case once.Download != nil:
		s.report(s.save())
	case once.Offline:
		s.report(s.goOffline())
	case once.Quit:
		s.askToQuit()
	}
}

// Window returns the event that tells a visited room how large the screen is.
func (s *Screen[P, M]) Window() ui.Event { return ui.Event{Kind: ui.Fit, Size: s.board.window.Size} }

func (s *Screen[P, M]) visitFrame(visit Visit) *ui.Screen {
	f := *visit.Frame()
	f.Ready = f.Ready && s.cancel == nil
	f.Handled += s.handled
	f.Copy = nil
	f.Notice = joinNotices(s.warning(), s.notice, f.Notice)
	if f.Dialog != nil { // its number must not be taken for that of one of ours
		theirs := *f.Dialog
		theirs.ID = -theirs.ID
		f.Dialog = &theirs
	}
	return &f
}

func (s *Screen[P, M]) goOffline() error {
	if s.Home == nil {
		s.once.Offline = true
		return nil
	}
	if s.visit() != nil && !s.client.HasGame() {
		return room.ErrHidden
	}
	s.Home.Network.Leave()
	s.notice = ""
	return nil
}

// Disconnected tells the player that a game online has ended for a cause, or that
// it could not be joined. For a script, an unfinished game is a failure.
func (s *Screen[P, M]) Disconnected(cause error, joined bool) {
	c := s.client
	s.notice = "" // of trying to get back
	switch {
	case joined && c.HasGame() && c.Over():
		s.Say(cause.Error())
	case s.Front == ui.Script || s.Front == ui.Console && !c.HasGame():
		if joined && c.Sees() {
			s.Say(s.state())
		}
		s.once.Lines = append(s.once.Lines, ui.Output{Text: cause.Error(), Error: true, Failure: true})
		s.quit()
	case s.Front == ui.Console:
		s.report(cause)
	case !joined:
		s.joinForm()
		s.dialog.Error = cause.Error()
	case c.HasGame():
		s.open(ui.Dialog{Title: "Disconnected", Text: Capital(cause.Error()) + ".\n\nThe game is kept. You can save it, or play on at this machine."}, closeButton("OK"))
	default:
		s.open(ui.Dialog{Title: "Disconnected", Text: Capital(cause.Error()) + "."}, closeButton("OK"))
	}
}

// copyState is the copy that a guest's program was last sent.
type copyState struct {
	version int
	save    string
}

// copyOfGame returns the true game for a guest's program, if it may have it. That of
// a real-time game would change too often to send before the end.
func (s *Screen[P, M]) copyOfGame() *ui.Copy {
	c := s.client
	if !s.Program || !c.MayExport() || s.spec.RealTime() && !c.Over() {
		return nil
	}
	if s.copied.version != c.Version() && !c.LookingBack() {
		s.copied.version = c.Version()
		_ = c.Export(func(match *turn.Match[P, M], meta persist.Meta) error {
			data, err := persist.Marshal(match, meta)
			s.copied.save = string(data)
			return err // a guest can do without one that is too large
		})
	}
	seat := slices.IndexFunc(c.Places(), func(p room.Place) bool { return p.Mine })
	return &ui.Copy{Save: s.copied.save, Seat: seat, Turn: c.MayMove()}
}

// playFromProgram plays the move of a guest's own computer player, unless it is stale.
func (s *Screen[P, M]) playFromProgram(e ui.Event) {
	if !s.client.Sees() || e.Ply != s.client.Ply() {
		return
	}
	err := s.client.PlayText(func(seen P) ([]M, error) {
		m, err := turn.Parse(seen, e.Name)
		return []M{m}, err
	})
	if !errors.Is(err, turn.ErrOver) {
		s.report(err)
	}
}

func joinNotices(notices ...string) string {
	return strings.Join(slices.DeleteFunc(notices, func(notice string) bool { return notice == "" }), "; ")
}
