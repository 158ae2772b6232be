package server

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"regexp"
	"slices"
	"time"

	"github.com/gridgame/gridgame/examples/play/internal/game"
	"github.com/gridgame/gridgame/examples/play/internal/room"
	"github.com/gridgame/gridgame/examples/play/internal/screen"
	"github.com/gridgame/gridgame/examples/play/internal/session"
	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/examples/play/internal/web"
	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/persist"
	"github.com/gridgame/gridgame/turn"
)

// A lobby is the front page as one visitor has it.
type lobby[P turn.Position[P, M], M turn.Move] struct {
	*Server[P, M]
	visitor netip.Prefix
}

// serveFrontPage gives a visitor a screen in an empty room of their own, and calls
// done when they have left.
func (s *Server[P, M]) serveFrontPage(w http.ResponseWriter, r *http.Request, visitor netip.Prefix, done func()) {
	ctx, stop := context.WithCancel(s.ctx)
	enter := func(_ *http.Request, hello ui.Hello) (ui.Conn, ui.Welcome) {
		if hello.Program {
			return ui.Conn{}, ui.Welcome{Refused: "that is a server's front page: give the link of a room, or open one with join -new"}
		}
		sess := session.New(s.spec, room.Options{})
		_, conn := sess.Attach(HolderOf("", 0), room.Guest{}, screen.Config[P, M]{Front: ui.Browser, Lobby: lobby[P, M]{s, visitor}})
		go func() {
			panicked := session.Safely(func() { sess.Run(ctx) })
			if panicked != nil {
				s.log.Error("front page stopped", "panic", panicked.Value, "stack", string(panicked.Stack))
			}
		}()
		return conn, ui.Welcome{}
	}
	socket := web.Socket{Greeting: Greeting(s.spec, ""), MaxMessage: maxMessage, Origins: s.origins, Enter: enter}
	socket.Serve(w, r, func() {
		stop()
		done()
	})
}

const bodyTimeout = 10 * time.Second

// serveNew answers a ui.RoomRequest with the address of the room, relative to the front page.
func (s *Server[P, M]) serveNew(w http.ResponseWriter, r *http.Request) {
	// Another site's page can send JSON only after a CORS preflight, which is never granted.
	if r.Header.Get("Content-Type") != "application/json" {
		http.Error(w, "the request must be JSON", http.StatusUnsupportedMediaType)
		return
	}
	_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(bodyTimeout))
	var request ui.RoomRequest
	err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxMessage)).Decode(&request)
	if err == nil && request.Game != s.spec.Game.Name {
		err = fmt.Errorf("the server plays %s, and the guest %s", s.spec.Game.Name, ui.Name(request.Game))
	}
	clock, clockErr := turn.ParseClock(request.Clock)
	address := ""
	err = cmp.Or(err, clockErr)
	if err == nil {
		address, err = lobby[P, M]{s, s.addressOf(r)}.Create(request.Setup, request.Players, clock, request.Listed)
	}
	switch {
	case errors.Is(err, errQuota):
		http.Error(w, err.Error(), http.StatusTooManyRequests)
	case errors.Is(err, errBusy):
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
	case err != nil:
		http.Error(w, err.Error(), http.StatusBadRequest)
	default:
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		fmt.Fprintln(w, s.options.Public+address)
	}
}

var errQuota = errors.New("you have opened too many rooms; try again in a minute")

// Create implements [screen.Lobby]. The room is only written down, since with several
// servers it may be another that runs it.
func (l lobby[P, M]) Create(setup turn.Setup, players []string, clock turn.Clock, listed bool) (string, error) {
	allowed := l.quotas.allowRoom(l.visitor)
	if !allowed {
		return "", errQuota
	}
	g, err := l.newGame(setup, players, clock)
	if err != nil {
		return "", err
	}
	l.mu.Lock()
	full := l.stored >= maxStored || len(l.rooms) >= l.options.Rooms
	if !full {
		l.stored++
	}
	l.mu.Unlock()
	if full {
		return "", errBusy
	}
	terms := Terms{ID: NewID(), Listed: listed}
	line, err := marshalRoom(terms, g)
	if err == nil {
		err = persist.WriteFile(l.pathOf(terms.ID), line)
	}
	if err != nil {
		l.log.Error("room cannot be made", "error", err)
		return "", errBusy
	}
	l.log.Info("room made", "room", Key(terms.ID), "players", players)
	return "r/" + terms.ID + "/", nil
}

// plainValue is what a visitor may type for a setting: short, and no path.
var plainValue = regexp.MustCompile(fmt.Sprintf(`^[\pL\pN :+,-]{0,%d}(\.\d{1,4})?$`, maxSetting))

func (l lobby[P, M]) newGame(setup turn.Setup, players []string, clock turn.Clock) (g room.Game[P, M], err error) {
	spec := l.spec
	for name, value := range setup {
		i := slices.IndexFunc(spec.Settings(), func(s turn.Setting) bool { return s.Name == name })
		if i < 0 || slices.Contains(spec.Once, name) {
			return g, fmt.Errorf("there is no setting %.20q on this server", name)
		}
		if setting := spec.Settings()[i]; setting.Choices == nil && value != setting.Default && !plainValue.MatchString(value) {
			return g, fmt.Errorf("on this server, %s must be at most %d letters and digits", name, maxSetting)
		}
	}
	g.Match, err = spec.NewMatch(setup, game.NewSeed(true), clock, true)
	if err != nil {
		return g, err
	}
	seats := len(g.Match.Seats())
	scene := spec.Draw(turn.Seen(g.Match.Position(), 0), view.Context{Humans: make([]bool, seats), Names: make([]string, seats)})
	if scene.Board != nil && scene.Board.Size.Area() > maxCells {
		return g, fmt.Errorf("on this server, a board has at most %d cells", maxCells)
	}
	if len(players) == 0 {
		players = game.Against(game.Remote, seats)
	}
	g.Seats = room.SeatsFor(players, room.Nobody)
	for i, player := range players {
		g.Seats[i].Reserved = player == game.Human
		if err := checkPlayer(player, spec.RealTime()); err != nil {
			return g, err
		}
	}
	return g, room.New(spec, room.Options{}).Check(g)
}

// listingOf returns a room as the front page shows it, or nil unless someone waits in it.
func (s *Server[P, M]) listingOf(id string, r *room.Room[P, M]) *screen.Listing {
	g := r.Game()
	if r.Vacancies() == 0 || !slices.ContainsFunc(g.Seats, func(s room.Seat) bool { return r.Present(s.Holder) }) {
		return nil
	}
	return &screen.Listing{Address: "r/" + id + "/", Setup: s.spec.Lasting(g.Match.Setup()), Clock: g.Match.Clock, Seats: g.Seats}
}

// Open implements [screen.Lobby].
func (l lobby[P, M]) Open() (listings []screen.Listing) {
	const maxListings = 20
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, h := range l.rooms {
		if listing := h.listing.Load(); listing != nil && len(listings) < maxListings {
			listings = append(listings, *listing)
		}
	}
	return listings
}
