package network

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/http"
	"slices"
	"strconv"
	"sync"

	"github.com/coder/websocket"

	"github.com/gridgame/gridgame/examples/play/internal/game"
	"github.com/gridgame/gridgame/examples/play/internal/room"
	"github.com/gridgame/gridgame/examples/play/internal/server"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/remote"
)

// A real-time battle between two programs is the one game that does not run in the
// host's room alone. The guest is seated as any other, and then opens a second
// websocket, over which package remote keeps two rooms in step.

// The headers by which a guest proves its seat on that websocket, and says that it has
// been there before.
const (
	ticketHeader = "Gridgame-Ticket"
	slotHeader   = "Gridgame-Slot"
	againHeader  = "Gridgame-Again"
)

// errRestarted sends a guest back to the door, to begin a new relay from the host's file,
// or to learn that the room has gone.
var errRestarted = errors.New("the host has been restarted")

// offerBattle is a [server.Door]'s Battle.
func (h *hosting[P, M]) offerBattle(holder room.Holder) (offered bool, ticket string) {
	r := h.Session.Room
	g := r.Game()
	if i := slices.IndexFunc(g.Seats, func(s room.Seat) bool { return s.Holder == holder }); i >= 0 {
		if h.battle != nil && g.Seats[i].Relayed {
			ticket = h.battle.Ticket()
		}
		return g.Seats[i].Relayed, ticket
	}
	split, ok := any(g.Match.Position()).(turn.Split[M])
	if !ok || len(g.Seats) != 2 || r.Vacancies() != 1 || !r.Holds(room.Owner) {
		return false, ""
	}
	_, runsApart := split.Next(0)
	return runsApart, ""
}

func (h *hosting[P, M]) serveBattle(w http.ResponseWriter, r *http.Request) {
	slot, _ := strconv.Atoi(r.Header.Get(slotHeader))
	var err error
	holder := server.HolderOf(r.Header.Get(ticketHeader), slot)
	running := h.Session.Call(func() { err = h.startBattle(holder, r.Header.Get(againHeader) != "") })
	if !running {
		return
	}
	if errors.Is(err, errRestarted) {
		http.Error(w, err.Error(), http.StatusConflict)
		return
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusForbidden)
		return
	}
	if ws, err := websocket.Accept(w, r, nil); err == nil {
		h.battles.put(websocket.NetConn(context.Background(), ws, websocket.MessageText))
	}
}

func (h *hosting[P, M]) startBattle(holder room.Holder, again bool) error {
	g := h.Session.Room.Game()
	seat := slices.IndexFunc(g.Seats, func(s room.Seat) bool { return s.Holder == holder && s.Relayed })
	switch {
	case h.hosting != h:
		return errors.New("the room is closed")
	case again && (seat < 0 || h.battle == nil):
		return errRestarted
	case seat < 0:
		return errors.New("you have no side in a battle here")
	case h.battle != nil:
		return nil
	}
	battle, err := remote.Host(g.Match, turn.Player(seat), h.battles, remote.Options{Name: h.Name, Accept: true, Grace: room.GracePeriod})
	if err != nil {
		return err
	}
	h.Session.Room.SetRelay(battle)
	h.follow(battle, h.Session.Room.Follow)
	return nil
}

// joinBattle ends a visit, and runs this program's side in its own room.
func (v *visit[P, M]) joinBattle(ticket string) {
	n := v.Network
	r := v.Session.Room
	var battle *remote.Session[P, M]
	rejoin := func() {
		if n.battle == battle {
			n.startVisit(&visit[P, M]{link: v.link, key: v.key, joined: true}, v.hello)
		}
	}
	header := http.Header{ticketHeader: {v.hello.Ticket}, slotHeader: {strconv.Itoa(v.hello.Slot)}}
	dial := func(ctx context.Context) (net.Conn, error) {
		ws, err := dial(ctx, v.link+"battle", header)
		if errors.Is(err, errRestarted) {
			go n.Session.Do(rejoin)
		}
		if err != nil {
			return nil, err
		}
		header.Set(againHeader, "yes")
		return websocket.NetConn(context.Background(), ws, websocket.MessageText), nil
	}
	n.stop(true)
	battle = remote.Join(n.Session.Spec.Game, dial, remote.Options{Name: n.Name, Ticket: ticket, Grace: room.GracePeriod})
	n.follow(battle, func() {
		if battle.Match() == nil {
			return
		}
		seats := make([]room.Seat, len(battle.Match().Seats()))
		for i := range seats {
			seats[i] = room.Seat{Player: game.Human, Holder: room.Elsewhere, Name: battle.Peer()}
			if battle.Local(turn.Player(i)) {
				seats[i] = room.Seat{Player: cmp.Or(v.hello.Player, game.Human), Holder: room.Owner, Name: n.Name}
			}
		}
		r.SetRelay(battle)
		r.Mirror(battle.Match(), seats)
	})
}

// follow passes a battle's events to it on the session's goroutine, until it ends.
func (n *Network[P, M]) follow(battle *remote.Session[P, M], catchUp func()) {
	n.battle = battle
	handle := func(e remote.Event) {
		if n.battle != battle {
			return
		}
		news := battle.Handle(e)
		ended := battle.Status() == remote.Ended
		if ended && battle.Match() != nil {
			for battle.Tick() { // as far as it takes to learn that the other has lost
			}
		}
		catchUp()
		if ended {
			n.lose(battle.Err(), true)
		} else if news != "" {
			n.say(news)
		}
	}
	go func() {
		for e := range battle.Events() {
			n.Session.Do(func() { handle(e) })
		}
	}()
}

// A connListener is a listener of connections that have been made some other way.
type connListener struct {
	conns  chan net.Conn
	closed chan struct{}
	close  func()
}

func newConnListener() *connListener {
	closed := make(chan struct{})
	return &connListener{conns: make(chan net.Conn), closed: closed, close: sync.OnceFunc(func() { close(closed) })}
}

func (l *connListener) put(conn net.Conn) {
	select {
	case l.conns <- conn:
	case <-l.closed:
		conn.Close()
	}
}

func (l *connListener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.conns:
		return conn, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

func (l *connListener) Close() error {
	l.close()
	return nil
}

func (l *connListener) Addr() net.Addr { return &net.TCPAddr{} }
