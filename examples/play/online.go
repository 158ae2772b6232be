package play

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gridgame/gridgame/persist"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/remote"
)

// port is where a host listens unless told otherwise.
const port = "7342"

func (a *App[P, M]) hostCommand() Command[P, M] {
	var addr string
	var accept bool
	return Command[P, M]{
		Name: "host", Usage: "[-addr :PORT] [-accept]", Example: "-players remote,human",
		Help: "Offers a seat to another machine. -players names the local player, or all with remote for the guest.",
		Flags: func(flags *flag.FlagSet) {
			flags.StringVar(&addr, "addr", ":"+port, "the `address` to listen on")
			flags.BoolVar(&accept, "accept", false, "seat the first guest without asking")
		},
		Run: func(ctx context.Context, c *Call[P, M]) error {
			if len(c.flags.players) == 1 {
				delete(c.Setup, turn.SeatsSetting) // it named the local seat, not all
			}
			c.seat(2)
			save, err := c.start(true)
			if err != nil {
				return err
			}
			save.Players = slices.Clone(c.flags.players)
			if len(save.Players) == 0 {
				save.Players = []string{human}
			}
			if !slices.Contains(save.Players, away) {
				save.Players = slices.Insert(save.Players, 1, away)
			}
			local := append(slices.DeleteFunc(slices.Clone(save.Players), func(p string) bool { return p == away }), human)[0]
			for len(save.Players) < len(save.Match.Seats()) {
				save.Players = append(save.Players, local)
			}
			return c.show(ctx, func(t *table[P, M]) error { return t.host(save, addr, accept) })
		},
	}
}

func (a *App[P, M]) joinCommand() Command[P, M] {
	return Command[P, M]{
		Name: "join", Usage: "IP[:PORT]", Args: [2]int{1, 1}, Example: "192.168.1.20",
		Help: "Takes the seat that a host offers, or comes back to it. -players names who plays it.",
		Run: func(ctx context.Context, c *Call[P, M]) error {
			players := append(c.flags.players, human)
			if len(players) > 2 || players[0] == away {
				return usagef("-players names only the player at this machine")
			}
			return c.show(ctx, func(t *table[P, M]) error { return t.join(c.Args[0], players[0]) })
		},
	}
}

func (t *table[P, M]) host(save sitting[P, M], addr string, accept bool) error {
	seat := slices.Index(save.Players, away)
	if seat < 0 || slices.Contains(save.Players[seat+1:], away) {
		return usagef("exactly one seat must be remote")
	}
	bots, err := t.seatBots(save.Match, save.Players)
	if err != nil {
		return err
	}
	t.goOffline()
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return err
	}
	session, err := remote.Host(save.Match, turn.Player(seat), listener, remote.Options{Name: t.flags.name, Accept: accept})
	if err != nil {
		listener.Close()
		return err
	}
	t.leave()
	t.net, t.match, t.players, t.bots, t.assisted = session, save.Match, save.Players, bots, true
	t.changed()
	t.invitation = "waiting for a guest at " + strings.Join(addresses(listener.Addr().(*net.TCPAddr)), " or ")
	t.tell(t.invitation)
	return nil
}

// addresses returns what a guest can type to reach a listener.
func addresses(listening *net.TCPAddr) (list []string) {
	if !listening.IP.IsUnspecified() {
		return []string{listening.String()}
	}
	own, _ := net.InterfaceAddrs()
	for _, addr := range own {
		if n, ok := addr.(*net.IPNet); ok && n.IP.To4() != nil && !n.IP.IsLoopback() {
			list = append(list, fmt.Sprintf("%v:%d", n.IP, listening.Port))
		}
	}
	return append(list, fmt.Sprintf("127.0.0.1:%d", listening.Port))
}

// A guest is this machine's part in a match that another hosts.
type guest struct {
	player string
	file   string // where the ticket is kept, so that it outlives the process
	ticket string
}

func (t *table[P, M]) join(addr, player string) error {
	addr = strings.TrimSpace(addr)
	if addr == "" {
		return errors.New("type the host's address")
	}
	if _, _, err := net.SplitHostPort(addr); err != nil {
		addr = net.JoinHostPort(strings.Trim(addr, "[]"), port)
	}
	t.leave()
	t.match = nil
	t.guest = &guest{player: player, file: filepath.Join(t.app.home("tickets"), url.QueryEscape(addr+" "+t.flags.name))}
	ticket, _ := os.ReadFile(t.guest.file)
	t.guest.ticket = string(ticket)
	t.net = remote.Join(t.app.game, func(ctx context.Context) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "tcp", addr)
	}, remote.Options{Name: t.flags.name, Ticket: t.guest.ticket})
	t.tell("asking the host at " + addr + " for the seat")
	return nil
}

// online reports whether there is another machine to agree with.
func (t *table[P, M]) online() bool { return t.net != nil && t.net.Status() != remote.Ended }

// goOffline lets the people at this machine go on with a match that was online.
func (t *table[P, M]) goOffline() {
	if t.net != nil {
		t.net.Close()
		t.net, t.guest, t.players = nil, nil, t.save().Players
	}
}

// deserted reports whether the other machine is gone, at least for now.
func (t *table[P, M]) deserted() bool { return t.net != nil && t.net.Status() != remote.Connected }

func (t *table[P, M]) netEvents() <-chan remote.Event {
	if t.net == nil {
		return nil
	}
	return t.net.Events()
}

func (t *table[P, M]) ask(request func() error) (err error) {
	t.sync(func() string {
		if err = request(); err == nil && t.net.Asking() {
			return "asked " + t.net.Peer()
		}
		return ""
	})
	return err
}

func (t *table[P, M]) handleNet(e remote.Event) { t.sync(func() string { return t.net.Handle(e) }) }

func (t *table[P, M]) answer(yes bool) { t.sync(func() string { return t.net.Answer(yes) }) }

// sync lets the session act, and catches up with what it did.
func (t *table[P, M]) sync(act func() (news string)) {
	ply := -1
	if t.match != nil {
		ply = t.match.Ply()
	}
	if news := act(); news != "" {
		t.tell(news)
	}
	match := t.net.Match()
	switch {
	case match == nil || match == t.match && match.Ply() == ply:
		return
	case match == t.match:
		t.announce(ply)
	default:
		if t.stopJob(); t.match != nil && (match.Seed() != t.match.Seed() || match.Len() < t.match.Len() && !match.Outcome().Over()) {
			t.autosave(true) // it is another game, and this one must not be lost
			t.store.newSlot()
		}
		if t.guest != nil {
			t.sitDown(match)
		}
		t.match, t.assisted = match, true
		t.bots, _ = t.seatBots(match, t.players)
	}
	t.changed()
}

// sitDown seats the guest at the host's match, and keeps its ticket.
func (t *table[P, M]) sitDown(match *turn.Match[P, M]) {
	t.players = slices.Repeat([]string{away}, len(match.Seats()))
	for seat := range t.players {
		if t.net.Local(turn.Player(seat)) {
			t.players[seat] = t.guest.player
		}
	}
	if g := t.guest; g.ticket != t.net.Ticket() {
		g.ticket = t.net.Ticket()
		if err := errors.Join(os.MkdirAll(filepath.Dir(g.file), 0o700), persist.WriteFile(g.file, []byte(g.ticket))); err != nil {
			t.tell("cannot keep the ticket for this seat: " + err.Error())
		}
	}
}
