package web

import (
	"encoding/json"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/grid"
)

func serve(t *testing.T) (url string, events chan ui.Event) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	events = make(chan ui.Event, 2*maxPerSecond)
	screens, urls, ended := make(chan *ui.Screen), make(chan string), make(chan error)
	go func() {
		ended <- Serve(listener, ui.Conn{Events: events, Screens: screens}, "game", func(url string) { urls <- url })
	}()
	t.Cleanup(func() {
		close(screens)
		if err := <-ended; err != nil {
			t.Error(err)
		}
	})
	return <-urls, events
}

func TestOnlyThePagesOwnRequestsAreServed(t *testing.T) {
	url, _ := serve(t)
	host := strings.Split(url, "/")[2]
	_, port, _ := net.SplitHostPort(host)
	for _, c := range []struct {
		url, host, origin string
		want              int
	}{
		{url, host, "", http.StatusOK},
		{url + "main.js", "localhost:" + port, "http://localhost:" + port, http.StatusOK},
		{"http://" + host + "/", host, "", http.StatusForbidden},
		{"http://" + host + "/guess/save", host, "", http.StatusForbidden},
		{url, "rebound.example:" + port, "", http.StatusForbidden},
		{url + "socket", host, "http://other.example", http.StatusForbidden},
		{url + "save", host, "null", http.StatusForbidden},
	} {
		request, _ := http.NewRequest("GET", c.url, nil)
		if request.Host = c.host; c.origin != "" {
			request.Header.Set("Origin", c.origin)
		}
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		if response.Body.Close(); response.StatusCode != c.want {
			t.Errorf("%+v: status %d", c, response.StatusCode)
		}
	}
}

func TestBadMessagesCloseTheSocket(t *testing.T) {
	for message, want := range map[string]websocket.StatusCode{
		"nonsense":          websocket.StatusPolicyViolation,
		`{"kind":"export"}`: websocket.StatusPolicyViolation,
		`{"name":"` + strings.Repeat("x", maxMessage) + `"}`: websocket.StatusMessageTooBig,
	} {
		url, _ := serve(t)
		ws, _, err := websocket.Dial(t.Context(), url+"socket", nil)
		if err != nil {
			t.Fatal(err)
		}
		ws.Write(t.Context(), websocket.MessageText, []byte(message))
		if _, _, err := ws.Read(t.Context()); websocket.CloseStatus(err) != want {
			t.Errorf("%.20s: %v", message, err)
		}
	}
}

func TestOnlyWhatChangedIsSent(t *testing.T) {
	backdrop := &view.Backdrop{Ground: "#000000"}
	screen := func(xs ...int) *ui.Screen {
		m := &view.Map{Backdrop: backdrop, Span: 10}
		for id, x := range xs {
			m.Sprites = append(m.Sprites, view.Sprite{ID: id, At: grid.Pt(x, 0)})
		}
		return &ui.Screen{Title: "t", Stages: []ui.Stage{{Map: m}}}
	}
	sent := parts{}
	sent.update(screen(1, 2, 3))
	var changes map[string]*grid.Point
	json.Unmarshal(sent.update(screen(1, 5)), &changes)
	if gone, ok := changes["0.sprite.2"]; len(changes) != 3 || changes["0.where.1"].X != 5 || !ok || gone != nil {
		t.Errorf("sent %v", changes)
	}
	if update := sent.update(screen(1, 5)); update != nil {
		t.Errorf("sent %s for no change", update)
	}
}
