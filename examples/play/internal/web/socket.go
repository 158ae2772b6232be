package web

import (
	"context"
	"fmt"
	"math"
	"net/http"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"golang.org/x/time/rate"

	"github.com/gridgame/gridgame/examples/play/internal/ui"
)

const (
	// Heartbeat is the longest that a connection goes without a message from the host.
	Heartbeat = 8 * time.Second
	// peerTimeout is how long the other end may take to read, to answer or to say hello.
	peerTimeout = 20 * time.Second
	// eventsPerSecond is the most that are read from one connection. More must wait.
	eventsPerSecond = 250
)

// A Socket serves the websocket of a page, or of a guest's program.
type Socket struct {
	Greeting ui.Greeting
	// MaxMessage is the longest message that is taken, in bytes.
	MaxMessage int64
	// Origins are the hosts of pages that may connect, besides the request's own.
	Origins []string
	// Enter returns the connection for a guest, unless the welcome is a refusal.
	Enter func(*http.Request, ui.Hello) (ui.Conn, ui.Welcome)
}

// ServeHTTP is [Socket.Serve] for a caller that has nothing to release.
func (s *Socket) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.Serve(w, r, func() {}) }

// Serve returns once the guest has been let in or turned away, which frees the request
// and its goroutine. It calls done when the connection has ended.
func (s *Socket) Serve(w http.ResponseWriter, r *http.Request, done func()) {
	entered := false
	defer func() {
		if !entered {
			done()
		}
	}()
	ws, err := websocket.Accept(smallBuffers{w}, r, &websocket.AcceptOptions{OriginPatterns: s.Origins})
	if err != nil {
		return
	}
	ws.SetReadLimit(s.MaxMessage)
	conn, entered := s.greet(ws, r)
	if !entered {
		ws.CloseNow()
		return
	}
	go readEvents(ws, conn)
	go func() {
		defer done()
		writeScreens(ws, conn.Screens)
	}()
}

// greet reports whether the guest has been let in.
func (s *Socket) greet(ws *websocket.Conn, r *http.Request) (conn ui.Conn, ok bool) {
	ctx, cancel := context.WithTimeout(context.Background(), peerTimeout)
	defer cancel()
	if err := wsjson.Write(ctx, ws, s.Greeting); err != nil {
		return conn, false
	}
	var hello ui.Hello
	if err := wsjson.Read(ctx, ws, &hello); err != nil {
		return conn, false
	}
	var welcome ui.Welcome
	if hello.Protocol == ui.Protocol {
		conn, welcome = s.Enter(r, hello)
	} else {
		welcome.Refused = fmt.Sprintf("the host speaks protocol version %d, and the guest %d", ui.Protocol, hello.Protocol)
	}
	_ = wsjson.Write(ctx, ws, welcome) // a failure shows at the first read
	if welcome.Refused != "" {
		ws.Close(websocket.StatusNormalClosure, "")
	}
	return conn, welcome.Refused == ""
}

// writeScreens sends updates and heartbeats until the screens or the connection end.
func writeScreens(ws *websocket.Conn, screens <-chan *ui.Screen) {
	defer ws.CloseNow()
	var heartbeat *time.Timer
	heartbeat = time.AfterFunc(math.MaxInt64, func() {
		if beat(ws) == nil {
			heartbeat.Reset(Heartbeat)
		}
	})
	heartbeat.Reset(Heartbeat) // only now that the function can see the variable
	defer heartbeat.Stop()

	var encoder ui.Encoder
	for screen := range screens {
		update := encoder.Update(screen)
		if update == nil {
			continue
		}
		// A write that hangs is ended by the heartbeat, which then fails too.
		if err := ws.Write(context.Background(), websocket.MessageText, update); err != nil {
			return
		}
	}
	ws.Close(websocket.StatusNormalClosure, "")
}

// beat checks that the other end is there, and shows it that this one is, which a
// page cannot learn from a ping.
func beat(ws *websocket.Conn) error {
	ctx, cancel := context.WithTimeout(context.Background(), peerTimeout)
	defer cancel()
	err := ws.Write(ctx, websocket.MessageText, []byte("{}"))
	if err == nil {
		err = ws.Ping(ctx)
	}
	if err != nil {
		ws.CloseNow()
	}
	return err
}

// readEvents passes on events until the connection ends.
func readEvents(ws *websocket.Conn, conn ui.Conn) {
	defer conn.Close()
	limiter := rate.NewLimiter(eventsPerSecond, eventsPerSecond)
	for {
		_, data, err := ws.Read(context.Background())
		if err != nil {
			return
		}
		e, ok := ui.ParseEvent(data)
		if !ok {
			ws.Close(websocket.StatusPolicyViolation, "a malformed message")
			return
		}
		time.Sleep(limiter.Reserve().Delay())
		conn.Send(e)
	}
}
