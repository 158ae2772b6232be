package network

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/gridgame/gridgame/examples/play/internal/game"
	"github.com/gridgame/gridgame/examples/play/internal/room"
	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/examples/play/internal/web"
	"github.com/gridgame/gridgame/persist"
	"github.com/gridgame/gridgame/turn"
)

const (
	// retryDelay is the time between tries to get back into a room, and giveUpAfter
	// how long a guest tries.
	retryDelay  = 300 * time.Millisecond
	giveUpAfter = 2 * room.GracePeriod
	// silenceTimeout is how long a host may send nothing before it counts as lost.
	silenceTimeout = 3 * web.Heartbeat
	// maxQueuedEvents may wait to be sent.
	maxQueuedEvents = 256
	// maxLine is in bytes. No command or move is longer, and a room hangs up on a long message.
	maxLine = 2 << 10
)

var errLost = errors.New("the connection to the host was lost")

// A visit is the program as a guest in a room elsewhere. Its screens come from there,
// and where the game hides nothing, so does a copy for the program's own room.
type visit[P turn.Position[P, M], M turn.Move] struct {
	*Network[P, M]
	link   string
	key    string // of the room first reached there, set before its first screen
	cancel context.CancelFunc

	hello   ui.Hello
	welcome ui.Welcome
	joined  bool
	frame   *ui.Screen    // the latest, or nil while there is no connection
	ply     int           // of the latest frame, even after the connection is lost
	events  chan ui.Event // to be sent on the connection
	sent    int           // counts the events sent on it
	line    *ui.Event     // the last that was typed, until it has been handled
	copy    ui.Copy       // as last mirrored
	moveAt  int           // the ply at which the program's own computer is to move, or -1
}

// Join implements screen.Network.
func (n *Network[P, M]) Join(address, player string, watch bool) error {
	link, err := parseLink(address)
	if err != nil {
		return err
	}
	hello := ui.Hello{Protocol: ui.Protocol, Front: n.Front, Name: n.Name, Link: link, Program: true, Watch: watch}
	if player != game.Human {
		if _, err := n.Session.Spec.Strategy(player); err != nil {
			return err
		}
		hello.Player = player
	}
	n.startVisit(&visit[P, M]{link: link}, hello)
	return nil
}

func (n *Network[P, M]) startVisit(v *visit[P, M], hello ui.Hello) {
	n.Leave()
	ctx, cancel := context.WithCancel(context.Background())
	v.Network = n
	v.cancel = cancel
	v.moveAt = -1
	n.visit = v
	go v.run(ctx, hello)
}

// do has the session's goroutine call f, unless the visit has ended.
func (v *visit[P, M]) do(f func()) {
	v.Session.Do(func() {
		if v.visit == v {
			f()
		}
	})
}

// run keeps connecting, until it is refused or has been away for too long.
func (v *visit[P, M]) run(ctx context.Context, hello ui.Hello) {
	var lost time.Time
	for ctx.Err() == nil {
		welcomed, err := v.connect(ctx, &hello)
		if welcomed {
			lost = time.Now()
		}
		_, refused := errors.AsType[refusal](err)
		if refused || lost.IsZero() || time.Since(lost) > giveUpAfter {
			v.do(func() { v.end(err) })
			return
		}
		if welcomed {
			v.do(v.interrupted)
		}
		time.Sleep(retryDelay)
	}
}

// connect runs one connection, and returns why it ended.
func (v *visit[P, M]) connect(ctx context.Context, hello *ui.Hello) (welcomed bool, err error) {
	ws, err := dial(ctx, v.link+"socket", nil)
	if err != nil {
		return false, err
	}
	defer ws.CloseNow()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	welcome, err := v.greet(ctx, ws, hello)
	if err != nil {
		return false, err
	}
	events := make(chan ui.Event, maxQueuedEvents)
	said := *hello
	v.do(func() {
		v.hello = said
		v.welcome = welcome
		v.events = events
		v.sent = 0
		v.copy = ui.Copy{}
	})
	go writeEvents(ctx, ws, events)
	return true, v.readScreens(ctx, ws)
}

func writeEvents(ctx context.Context, ws *websocket.Conn, events <-chan ui.Event) {
	for {
		select {
		case e := <-events:
			_ = wsjson.Write(ctx, ws, e) // the reader notices a failure
		case <-ctx.Done():
			return
		}
	}
}

// readScreens shows what the room sends, and returns why it sends no more.
func (v *visit[P, M]) readScreens(ctx context.Context, ws *websocket.Conn) error {
	var decoder ui.Decoder
	for {
		reading, stop := context.WithTimeout(ctx, silenceTimeout)
		_, update, err := ws.Read(reading)
		stop()
		if err != nil {
			return errLost
		}
		screen, err := decoder.Apply(update)
		if err != nil {
			return refusef("the host sent something unreadable: %w", err)
		}
		if len(update) > len("{}") {
			v.do(func() { v.show(screen) })
		}
		if screen.Once.Ended != "" {
			return refusef("%.200s", screen.Once.Ended)
		}
	}
}

func (v *visit[P, M]) greet(ctx context.Context, ws *websocket.Conn, hello *ui.Hello) (welcome ui.Welcome, err error) {
	ctx, cancel := context.WithTimeout(ctx, silenceTimeout)
	defer cancel()
	silent := errors.New("the host does not answer")
	var greeting ui.Greeting
	if err := wsjson.Read(ctx, ws, &greeting); err != nil {
		return welcome, silent
	}
	rules := v.Session.Spec.Game
	switch {
	case greeting.Game != rules.Name:
		return welcome, refusef("the host plays %s, and the guest %s", ui.Name(greeting.Game), rules.Name)
	case greeting.Rules != rules.Version:
		return welcome, refusef("the host has rules version %d, and the guest %d", greeting.Rules, rules.Version)
	case hello.Ticket == "":
		v.key = greeting.Room
		hello.Ticket = ticket(v.Dir, greeting.Room, hello.Name)
	case greeting.Room != v.key: // a bare address leads to whichever room is there now
		return welcome, refusef("the host has left this game, and started another")
	}
	if err := wsjson.Write(ctx, ws, hello); err != nil {
		return welcome, silent
	}
	if err := wsjson.Read(ctx, ws, &welcome); err != nil {
		return welcome, silent
	}
	switch {
	case welcome.Refused != "" && welcome.Retry:
		return welcome, fmt.Errorf("%.200s", welcome.Refused)
	case welcome.Refused != "":
		return welcome, refusef("%.200s", welcome.Refused)
	}
	hello.Slot = welcome.Slot
	return welcome, nil
}

// show takes a screen from the room.
func (v *visit[P, M]) show(screen *ui.Screen) {
	first := v.frame == nil
	if first && screen.Once.Ended != "" {
		return
	}
	if v.Joined != nil {
		v.Joined()
		v.Joined = nil
	}
	v.joined = true
	v.frame = screen
	v.ply = screen.Ply
	v.mirror(screen.Copy)
	switch line := v.line; {
	case !first && screen.Handled >= v.sent:
		v.line = nil
	case first && line != nil && line.Ply == screen.Ply: // it was lost with the last connection
		v.Send(*line)
	case first:
		v.line = nil
	}
	for _, s := range v.own() {
		if first && !v.Front.Lines() {
			s.Say("")
			v.Send(s.Window())
		}
		s.Relay(screen.Once)
	}
	if v.welcome.Battle && screen.Seated && v.visit == v {
		v.joinBattle(v.welcome.BattleTicket)
	}
}

// mirror makes the program's own room a copy of the visited one, if it may have one.
func (v *visit[P, M]) mirror(latest *ui.Copy) {
	r := v.Session.Room
	if latest == nil && r.Game().Match != nil {
		r.Clear()
		v.copy = ui.Copy{}
		v.moveAt = -1
	}
	if latest == nil || *latest == v.copy {
		return
	}
	v.copy = *latest
	v.moveAt = -1
	match, meta, err := persist.Unmarshal(v.Session.Spec.Game, []byte(latest.Save))
	if err != nil {
		v.say("the host's copy of the game cannot be read: " + err.Error())
		return
	}
	seats := make([]room.Seat, len(match.Seats()))
	for i := range seats {
		seats[i] = room.Seat{Player: game.Human, Holder: room.Elsewhere}
		if meta.Names != nil {
			seats[i].Name = ui.Name(meta.Names[i])
		}
		if i == latest.Seat && latest.Turn && v.hello.Player != "" {
			seats[i].Player = v.hello.Player
			seats[i].Holder = room.Owner
			v.moveAt = match.Ply()
		}
	}
	r.Mirror(match, seats)
}

// sendOwnMove tells the visited room what the program's computer player has played in the copy.
func (v *visit[P, M]) sendOwnMove() {
	match := v.Session.Room.Game().Match
	if v.moveAt >= 0 && v.frame != nil && match.Ply() > v.moveAt {
		v.Send(ui.Event{Kind: ui.Play, Ply: v.moveAt, Name: match.At(v.moveAt).Move.String()})
		v.moveAt = -1
	}
}

// Send implements screen.Visit.
func (v *visit[P, M]) Send(e ui.Event) {
	if e.Kind == ui.Line {
		e.Ply = v.frame.Ply
		e.Name = e.Name[:min(len(e.Name), maxLine)]
		v.line = &e
	}
	select {
	case v.events <- e:
		v.sent++
	default: // the connection is as good as lost
	}
}

// Frame implements screen.Visit.
func (v *visit[P, M]) Frame() *ui.Screen {
	frame := *v.frame
	frame.Handled = min(frame.Handled-v.sent, 0)
	return &frame
}

func (v *visit[P, M]) interrupted() {
	v.frame = nil
	if r := v.Session.Room; r.Game().Match != nil && r.Over() {
		v.end(errLost)
		return
	}
	v.say("lost the host; trying to get back")
}

// end goes offline. A line that was on its way is carried out here, if the game is over.
func (v *visit[P, M]) end(cause error) {
	r := v.Session.Room
	finished := v.joined && r.Game().Match != nil && r.Over()
	v.lose(cause, v.joined)
	for _, s := range v.own() {
		if finished && v.line != nil {
			s.Handle(*v.line)
		}
	}
}
