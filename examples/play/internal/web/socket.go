package web

import (
	"context"
	"fmt"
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
	// patience is how long the other end may take to read, to answer or to say hello.
	patience = 20 * time.Second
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

func (s *Socket) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	ws, err := websocket.Accept(w, r, &websocket.AcceptOptions{OriginPatterns: s.Origins})
	if err != nil {
		return
	}
	defer ws.CloseNow()
	ws.SetReadLimit(s.MaxMessage)
	conn, ok := s.greet(ws, r)
	if !ok {
		return
	}
	go func() {
		listen(ws, conn)
		conn.Close()
	}()
	var heartbeat *time.Timer
	heartbeat = time.AfterFunc(time.Hour, func() {
		if beat(ws) == nil {
			heartbeat.Reset(Heartbeat)
		}
	})
	heartbeat.Reset(Heartbeat)
	defer heartbeat.Stop()

	// A write that hangs is ended by the heartbeat, which then fails too.
	var encoder ui.Encoder
	for screen := range conn.Screens {
		update := encoder.Update(screen)
		if update != nil && ws.Write(context.Background(), websocket.MessageText, update) != nil {
			return
		}
	}
	ws.Close(websocket.StatusNormalClosure, "")
}

// greet reports whether the guest has been let in.
func (s *Socket) greet(ws *websocket.Conn, r *http.Request) (conn ui.Conn, ok bool) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	var hello ui.Hello
	if wsjson.Write(ctx, ws, s.Greeting) != nil || wsjson.Read(ctx, ws, &hello) != nil {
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

// beat checks that the other end is there, and shows it that this one is, which a
// page cannot learn from a ping.
func beat(ws *websocket.Conn) error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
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

// listen passes on events until the connection ends.
func listen(ws *websocket.Conn, conn ui.Conn) {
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
