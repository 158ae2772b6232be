package web

import (
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/gridgame/gridgame/examples/play/internal/ui"
)

const longestMessage = 1000

// serveOwn serves a page whose host shows nothing and ignores every event.
func serveOwn(t *testing.T) *Own {
	enter := func(*http.Request, ui.Hello) (ui.Conn, ui.Welcome) {
		outbox := ui.NewOutbox()
		return ui.Conn{Send: func(ui.Event) {}, Screens: outbox, Close: func() { close(outbox) }}, ui.Welcome{}
	}
	server := httptest.NewUnstartedServer(nil)
	own := NewOwn(server.Listener.Addr().(*net.TCPAddr), &Socket{MaxMessage: longestMessage, Enter: enter})
	server.Config.Handler = own
	server.Start()
	t.Cleanup(server.Close)
	return own
}

func TestOnlyThePagesOwnRequestsAreServed(t *testing.T) {
	own := serveOwn(t)
	url := own.URL()
	host := own.addr.String()
	_, port, _ := net.SplitHostPort(host)
	for _, c := range []struct {
		url, host, origin string
		want              int
	}{
		{url, host, "", http.StatusOK},
		{url + "main.js", "localhost:" + port, "http://localhost:" + port, http.StatusOK},
		{"http://" + host + "/", host, "", http.StatusForbidden},
		{"http://" + host + "/guess/socket", host, "", http.StatusForbidden},
		{url, "rebound.example:" + port, "", http.StatusForbidden},
		{url + "socket", host, "http://other.example", http.StatusForbidden},
		{url + "socket", host, "null", http.StatusForbidden},
	} {
		request := httptest.NewRequest("GET", c.url, nil)
		response := httptest.NewRecorder()
		request.Host = c.host
		request.Header.Set("Origin", c.origin)
		own.ServeHTTP(response, request)
		if response.Code != c.want {
			t.Errorf("%+v: status %d", c, response.Code)
		}
	}
}

func TestBadMessagesCloseTheSocket(t *testing.T) {
	url := serveOwn(t).URL() + "socket"
	for message, want := range map[string]websocket.StatusCode{
		"nonsense":                 websocket.StatusPolicyViolation,
		`{"at":{"X":99999999999}}`: websocket.StatusPolicyViolation,
		`{"name":"` + strings.Repeat("x", longestMessage) + `"}`: websocket.StatusMessageTooBig,
	} {
		ws, _, err := websocket.Dial(t.Context(), url, nil)
		if err != nil {
			t.Fatal(err)
		}
		wsjson.Write(t.Context(), ws, ui.Hello{Protocol: ui.Protocol})
		ws.Write(t.Context(), websocket.MessageText, []byte(message))
		for err == nil {
			_, _, err = ws.Read(t.Context())
		}
		if websocket.CloseStatus(err) != want {
			t.Errorf("%.20s: %v", message, err)
		}
	}
}
