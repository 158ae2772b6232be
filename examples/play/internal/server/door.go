package server

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/gridgame/gridgame/examples/play/internal/game"
	"github.com/gridgame/gridgame/examples/play/internal/room"
	"github.com/gridgame/gridgame/examples/play/internal/screen"
	"github.com/gridgame/gridgame/examples/play/internal/session"
	"github.com/gridgame/gridgame/examples/play/internal/terminal"
	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/examples/play/internal/web"
	"github.com/gridgame/gridgame/turn"
)

// The limits of one room.
const (
	maxWatchers = 64       // connections without a seat
	maxScreens  = 4        // connections for one seat
	maxMessage  = 16 << 10 // from a guest, in bytes
	maxLink     = 300      // bytes
	minTicket   = 16       // characters
)

// NewID returns a room's ID, which is all that protects it: 130 random bits.
func NewID() string { return strings.ToLower(rand.Text()) }

// Key names a room without leading to it, for logs and for guests' tickets.
func Key(id string) string { return fmt.Sprintf("%.8x", sha256.Sum256([]byte(id))) }

// HolderOf returns who a ticket proves its bearer to be. The room keeps no ticket itself.
func HolderOf(ticket string, slot int) room.Holder {
	return room.Holder(fmt.Sprintf("%.16x/%d", sha256.Sum256([]byte(ticket)), slot))
}

// A Door lets guests into one room.
type Door[P turn.Position[P, M], M turn.Move] struct {
	Session *session.Session[P, M]
	ID      string
	// AskOwner has the room's owner asked about each new guest.
	AskOwner bool
	// Link is the room's, or "" for whichever the guest came by.
	Link string
	// FrontPage is the server's, relative to the room, or "".
	FrontPage string
	Origins   []string
	// Battle, if set, says whether a program is to run its own side, and gives the
	// relay's ticket to one that has done so before. The session's goroutine calls it.
	Battle func(room.Holder) (offered bool, ticket string)
}

// Socket returns the handler of the room's websocket.
func (d Door[P, M]) Socket() *web.Socket {
	return &web.Socket{Greeting: Greeting(d.Session.Spec, Key(d.ID)), MaxMessage: maxMessage, Origins: d.Origins, Enter: d.enter}
}

// Greeting returns what a game's host says first.
func Greeting[P turn.Position[P, M], M turn.Move](spec *game.Spec[P, M], key string) ui.Greeting {
	return ui.Greeting{Protocol: ui.Protocol, Game: spec.Game.Name, Rules: spec.Game.Version, Room: key}
}

func (d Door[P, M]) enter(r *http.Request, hello ui.Hello) (conn ui.Conn, welcome ui.Welcome) {
	if hello.Player != "" {
		if _, err := d.Session.Spec.Strategy(hello.Player); err != nil {
			return conn, ui.Welcome{Refused: err.Error()}
		}
	}
	if len(hello.Ticket) < minTicket || !slices.Contains([]ui.Front{ui.Browser, ui.Terminal, ui.Console, ui.Script}, hello.Front) {
		return conn, ui.Welcome{Refused: "the hello has no ticket, or no front end"}
	}
	from := peer(r).String()
	running := d.Session.Call(func() { conn, welcome = d.attach(hello, from) })
	if !running {
		return ui.Conn{}, ui.Welcome{Refused: "the room is closed just now", Retry: true}
	}
	return conn, welcome
}

func (d Door[P, M]) attach(hello ui.Hello, from string) (ui.Conn, ui.Welcome) {
	spec := d.Session.Spec
	r := d.Session.Room
	welcome := ui.Welcome{Slot: cmp.Or(hello.Slot, d.slot(hello))}
	holder := HolderOf(hello.Ticket, welcome.Slot)
	screens, watchers := r.Clients(holder)
	sitsAtOnce := hello.Program && !hello.Watch
	wantsSeat := r.Holds(holder) || r.Vacancies() > 0 && sitsAtOnce
	if !hello.Watch {
		watchers -= r.Vacancies() // a page is among them until it has given a name
	}
	if screens >= maxScreens || watchers >= maxWatchers && !wantsSeat {
		return ui.Conn{}, ui.Welcome{Refused: "the room has too many connections", Retry: r.Holds(holder)}
	}

	guest := room.Guest{Name: ui.Name(hello.Name), Sits: sitsAtOnce}
	if guest.Sits {
		guest.Name = cmp.Or(guest.Name, "guest")
	}
	onlyPerson := r.Vacancies() > 0 && !slices.ContainsFunc(r.Game().Seats, forAnother)
	if onlyPerson && !hello.Watch {
		guest.Sits = true // with nobody to give a name to
	}
	if d.AskOwner {
		guest.Uninvited = from
	}
	if d.Battle != nil && sitsAtOnce {
		welcome.Battle, welcome.BattleTicket = d.Battle(holder)
		guest.Relayed = welcome.Battle
	}
	if !guest.Relayed && (turn.Hides[P]() || spec.RealTime()) { // its program has no copy to think with
		guest.Player = hello.Player
	}
	if err := checkPlayer(guest.Player, spec.RealTime()); guest.Player != "" && err != nil {
		return ui.Conn{}, ui.Welcome{Refused: err.Error()}
	}

	config := screen.Config[P, M]{
		Front: hello.Front, Name: guest.Name, Link: cmp.Or(d.Link, plainLink(hello.Link)),
		Program: hello.Program, Automatic: hello.Player != "", Plain: terminal.Plain, Code: Code,
	}
	if !hello.Program {
		config.FrontPage = d.FrontPage
		config.SeatLink = fmt.Sprintf("%s#%s.%d", config.Link, url.PathEscape(hello.Ticket), welcome.Slot)
	}
	_, conn := d.Session.Attach(holder, guest, config)
	return conn, welcome
}

// forAnother reports whether a seat is, or will be, that of someone other than a newcomer.
func forAnother(s room.Seat) bool { return s.Holder != room.Nobody || s.Vacant() && !s.Reserved }

// slot chooses among the people who share a ticket. A newcomer is whoever of them is
// away, or else a new player while there is a seat for one, or else the first again.
func (d Door[P, M]) slot(hello ui.Hello) int {
	r := d.Session.Room
	var away, seated, unused int // the lowest slot of each kind, or 0
	for slot := len(r.Game().Seats) + maxWatchers; slot > 0; slot-- {
		holder := HolderOf(hello.Ticket, slot)
		holds := r.Holds(holder)
		present := r.Present(holder)
		switch {
		case holds && !present:
			away = slot
		case holds:
			seated = slot
		case !present:
			unused = slot
		}
	}
	switch {
	case hello.Watch:
		return -unused // never that of a seat
	case r.Vacancies() > 0:
		return cmp.Or(away, unused)
	}
	return cmp.Or(away, seated, unused)
}

// plainLink returns a guest's address for the room with nothing after its path.
func plainLink(link string) string {
	u, err := url.Parse(link)
	if err != nil || len(link) > maxLink || u.Scheme != "http" && u.Scheme != "https" {
		return ""
	}
	return (&url.URL{Scheme: u.Scheme, Host: u.Host, Path: u.Path}).String()
}
