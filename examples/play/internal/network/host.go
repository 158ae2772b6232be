package network

import (
	"fmt"
	"log/slog"
	"maps"
	"net"
	"net/http"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gridgame/gridgame/examples/play/internal/room"
	"github.com/gridgame/gridgame/examples/play/internal/server"
	"github.com/gridgame/gridgame/examples/play/internal/web"
	"github.com/gridgame/gridgame/turn"
)

// hosting is the program's own room while it is open to guests.
type hosting[P turn.Position[P, M], M turn.Move] struct {
	*Network[P, M]
	terms   server.Terms
	links   []string
	server  *web.Server
	journal *server.Journal // or nil
	battles *connListener
}

// Host implements screen.Network.
func (n *Network[P, M]) Host(g room.Game[P, M], addr string) error { return n.Rehost(g, addr, false) }

// Rehost is like Host, but if resume is set it goes on with a like game that a host at
// this address was stopped in, with the same link and the same guests.
func (n *Network[P, M]) Rehost(g room.Game[P, M], addr string, resume bool) error {
	r := n.Session.Room
	if err := r.Check(g); err != nil {
		return err
	}
	if n.hosting != nil && n.hosting.listensAt(addr) { // the port must be freed first
		n.Leave()
	}
	listener, err := web.Listen(addr)
	if err != nil {
		return err
	}
	n.Leave()
	h := &hosting[P, M]{Network: n, terms: server.Terms{ID: server.NewID()}, battles: newConnListener()}
	g.Help = room.Online
	g.Paused = false
	g.Seats = n.claim(g.Seats)
	resumed := false
	if n.Dir != "" {
		path := filepath.Join(n.Dir, "hosted", url.QueryEscape(addr)+".room")
		h.journal, _ = server.OpenJournal(path) // without one, the game is still kept as any other
		terms, stopped, err := server.ReadRoom(n.Session.Spec.Game, path)
		resumed = resume && h.journal != nil && err == nil && alike(g, stopped) && r.Check(stopped) == nil
		if resumed {
			h.terms = terms
			g = stopped
		}
	}
	_ = r.Begin(g) // checked above
	for _, address := range addresses(listener.Addr().(*net.TCPAddr)) {
		h.links = append(h.links, "http://"+address+"/r/"+h.terms.ID+"/")
	}
	h.server = web.Serve(refuseOldGuests{listener}, h.handler(), slog.New(slog.DiscardHandler))
	n.hosting = h
	n.say(h.invitation(resumed))
	return nil
}

func (h *hosting[P, M]) invitation(resumed bool) string {
	text := "Invite players to " + h.links[0]
	if !h.Front.Lines() {
		text = ""
	} else if len(h.links) > 1 {
		text += "\nThis machine also answers at " + strings.Join(h.links[1:], " and ")
	}
	if resumed {
		text = strings.TrimSpace(text + "\nThe game goes on where the last host stopped.")
	}
	return text
}

func (h *hosting[P, M]) listensAt(addr string) bool {
	_, port, err := net.SplitHostPort(addr)
	return err == nil && strings.Contains(h.links[0], ":"+port+"/")
}

// claim names the owner's seats. With no person among them, the owner has its computer
// players, so that a guest needs its consent as with anyone.
func (n *Network[P, M]) claim(seats []room.Seat) []room.Seat {
	seats = slices.Clone(seats)
	plays := slices.ContainsFunc(seats, func(s room.Seat) bool { return s.Holder == room.Owner })
	for i, seat := range seats {
		if seat.Holder == room.Owner || !plays && !seat.Person() {
			seats[i].Holder = room.Owner
			seats[i].Name = n.Name
		}
	}
	return seats
}

// alike reports whether a stopped game is what the same command would have begun.
func alike[P turn.Position[P, M], M turn.Move](fresh, stopped room.Game[P, M]) bool {
	sameSeat := func(a, b room.Seat) bool {
		return a.Vacant() && b.Holder != room.Owner || a.Player == b.Player && a.Holder == b.Holder
	}
	return !stopped.Match.Outcome().Over() && maps.Equal(fresh.Match.Setup(), stopped.Match.Setup()) &&
		fresh.Match.Clock == stopped.Match.Clock && slices.EqualFunc(fresh.Seats, stopped.Seats, sameSeat)
}

// handler serves the room at its link, and at the root to those whom the host must let in.
func (h *hosting[P, M]) handler() http.Handler {
	linked := server.Door[P, M]{Session: h.Session, ID: h.terms.ID, Link: h.links[0], Battle: h.offerBattle}
	bare := linked
	bare.AskOwner = !h.Accept
	mux := http.NewServeMux()
	doors := map[string]server.Door[P, M]{"/r/" + h.terms.ID + "/": linked, "/": bare}
	for prefix, door := range doors {
		mux.Handle("GET "+prefix+"socket", door.Socket())
		mux.HandleFunc("GET "+prefix+"battle", h.serveBattle)
		mux.HandleFunc("GET "+prefix+"{$}", func(w http.ResponseWriter, r *http.Request) { web.ServePage(w, r, "") })
		mux.HandleFunc("GET "+prefix+"{file}", func(w http.ResponseWriter, r *http.Request) { web.ServePage(w, r, r.PathValue("file")) })
	}
	mux.HandleFunc("GET /r/"+h.terms.ID, func(w http.ResponseWriter, _ *http.Request) { web.AddSlash(w, h.terms.ID) })
	return mux
}

func (h *hosting[P, M]) record() {
	if h.journal == nil {
		return
	}
	if err := server.Record(h.journal, h.terms, h.Session.Room); err != nil {
		h.journal.Remove()
		h.journal = nil
		h.say("if this program stops, the room cannot be resumed: " + err.Error())
	}
}

func (h *hosting[P, M]) close(forGood bool) {
	h.server.Close()
	h.battles.Close()
	switch {
	case h.journal == nil:
	case forGood:
		h.journal.Remove()
	default:
		h.journal.Close()
	}
}

// addresses returns where a guest can reach a listener, the likeliest first.
func addresses(listening *net.TCPAddr) (list []string) {
	if !listening.IP.IsUnspecified() {
		return []string{listening.String()}
	}
	own, _ := net.InterfaceAddrs()
	for _, addr := range own {
		if n, ok := addr.(*net.IPNet); ok && n.IP.To4() != nil && n.IP.IsGlobalUnicast() {
			list = append(list, fmt.Sprintf("%v:%d", n.IP, listening.Port))
		}
	}
	return append(list, fmt.Sprintf("127.0.0.1:%d", listening.Port))
}
