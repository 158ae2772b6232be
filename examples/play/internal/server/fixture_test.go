package server_test

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/examples/play"
	"github.com/gridgame/gridgame/examples/play/internal/server"
	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/turntest/toy"
)

// A pile is Nim with rules that panic on leaving 13 sticks.
type pile struct{ toy.Pile }

func (p *pile) Clone() *pile { return new(*p) }

func (p *pile) Play(take toy.Take) {
	p.Pile.Play(take)
	if p.Sticks == 13 {
		panic("thirteen sticks")
	}
}

var nim = turn.NewGame(turn.Info{
	Name: "nim", Version: 1, Seats: []string{"first", "second"},
	Settings: []turn.Setting{{Name: "sticks", Default: "1000"}, {Name: "layout"}},
}, func(setup turn.Setup, _ uint64) (*pile, error) {
	sticks, err := setup.Int("sticks", 1, 1<<30)
	return &pile{toy.Pile{Sticks: sticks}}, err
})

func newApp() *play.App[*pile, toy.Take] {
	app := play.New(nim, func(p *pile, _ view.Context) view.Scene {
		return view.Scene{Board: &view.Board{Size: grid.Size{W: p.Sticks, H: 1}, At: func(grid.Point) view.Cell { return view.Cell{} }}}
	})
	app.Once = []string{"layout"}
	app.Strategies["slow"] = func(...ai.Option) ai.Strategy[*pile, toy.Take] { return ai.StrategyFunc[*pile, toy.Take](slow) }
	return app
}

// slow takes all the time that it is given.
func slow(ctx context.Context, _ *pile) (toy.Take, error) {
	<-ctx.Done()
	return 1, nil
}

// A fixture is a handler on a network of pipes, in simulated time.
type fixture struct {
	*testing.T
	server *server.Server[*pile, toy.Take]
	url    string
	data   string
	client *http.Client
	header http.Header // of every request
	log    *logBuffer
	stop   func()
}

// simulate runs a test against a handler at the root.
func simulate(t *testing.T, options play.ServerOptions, test func(*fixture)) {
	synctest.Test(t, func(t *testing.T) {
		test(newFixture(t, options, func(h http.Handler) http.Handler { return h }))
	})
}

func newFixture(t *testing.T, options play.ServerOptions, mount func(http.Handler) http.Handler) *fixture {
	ctx, stop := context.WithCancel(t.Context())
	f := &fixture{T: t, url: "http://game.test/", header: http.Header{}, log: &logBuffer{}, stop: stop}
	if options.Data == "" {
		options.Data = t.TempDir()
	}
	f.data = options.Data
	options.Log = slog.New(slog.NewTextHandler(f.log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	handler, err := newApp().Handler(ctx, options)
	if err != nil {
		t.Fatal(err)
	}
	f.server = handler.(*server.Server[*pile, toy.Take])
	network := &pipes{conns: make(chan net.Conn)}
	httpServer := &http.Server{Handler: mount(handler)}
	go httpServer.Serve(network)
	f.client = &http.Client{Transport: &http.Transport{DialContext: network.dial, DisableKeepAlives: true}}
	t.Cleanup(func() {
		httpServer.Close()
		time.Sleep(2 * time.Minute) // for the timers to run out
	})
	return f
}

type logBuffer struct {
	sync.Mutex
	text bytes.Buffer
}

func (b *logBuffer) Write(line []byte) (int, error) {
	b.Lock()
	defer b.Unlock()
	return b.text.Write(line)
}

func (b *logBuffer) String() string {
	b.Lock()
	defer b.Unlock()
	return b.text.String()
}

// pipes is a listener of connections with no buffer, so a client that does not read
// blocks the very next write.
type pipes struct{ conns chan net.Conn }

func (p *pipes) dial(context.Context, string, string) (net.Conn, error) {
	near, far := net.Pipe()
	p.conns <- far
	return near, nil
}

func (p *pipes) Accept() (net.Conn, error) {
	if conn, ok := <-p.conns; ok {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func (p *pipes) Addr() net.Addr { return &net.TCPAddr{} }

func (p *pipes) Close() error {
	close(p.conns)
	return nil
}

func (f *fixture) request(method, url, kind string, body []byte) (status int, answer string) {
	f.Helper()
	request, _ := http.NewRequest(method, url, bytes.NewReader(body))
	request.Header = f.header.Clone()
	request.Header.Set("Content-Type", kind)
	response, err := f.client.Do(request)
	if err != nil {
		f.Fatal(err)
	}
	defer response.Body.Close()
	data, _ := io.ReadAll(response.Body)
	return response.StatusCode, strings.TrimSpace(string(data))
}

func (f *fixture) get(url string) (status int, answer string) {
	f.Helper()
	return f.request(http.MethodGet, url, "", nil)
}

func (f *fixture) ask(room ui.RoomRequest) (status int, answer string) {
	f.Helper()
	room.Game = "nim"
	body, _ := json.Marshal(room)
	return f.request(http.MethodPost, f.url+"new", "application/json", body)
}

// open makes a room, and returns its link.
func (f *fixture) open(room ui.RoomRequest) string {
	f.Helper()
	status, answer := f.ask(room)
	if status != http.StatusOK {
		f.Fatalf("status %d: %s", status, answer)
	}
	return f.url + "r/" + path.Base(answer) + "/"
}

func (f *fixture) fileOf(link string) string { return filepath.Join(f.data, path.Base(link)+".room") }

// A guest is one connection to a room.
type guest struct {
	*testing.T
	ws *websocket.Conn

	mu     sync.Mutex
	screen *ui.Screen
	closed error
}

func ticketOf(name string) string { return fmt.Sprintf("ticket-of-%-10.10s", name) }

func player(name string) ui.Hello {
	return ui.Hello{Protocol: ui.Protocol, Front: ui.Terminal, Ticket: ticketOf(name), Name: name, Program: true}
}

func watcher(name string) ui.Hello {
	hello := player(name)
	hello.Watch = true
	return hello
}

// knock gets as far as the welcome, and reads nothing more.
func (f *fixture) knock(link string, hello ui.Hello) (*guest, error) {
	ws, response, err := websocket.Dial(f.Context(), link+"socket", &websocket.DialOptions{HTTPClient: f.client, HTTPHeader: f.header})
	if err != nil {
		return nil, errors.New(response.Status)
	}
	f.Cleanup(func() { ws.CloseNow() })
	ws.SetReadLimit(-1)
	var welcome ui.Welcome
	err = errors.Join(wsjson.Read(f.Context(), ws, new(ui.Greeting)), wsjson.Write(f.Context(), ws, hello), wsjson.Read(f.Context(), ws, &welcome))
	if welcome.Refused != "" {
		ws.CloseNow()
		err = errors.New(welcome.Refused)
	}
	return &guest{T: f.T, ws: ws}, err
}

func (f *fixture) refuses(link string, hello ui.Hello, why string) {
	f.Helper()
	if _, err := f.knock(link, hello); err == nil || !strings.Contains(err.Error(), why) {
		f.Errorf("%s is not refused with %q: %v", hello.Name, why, err)
	}
}

func (f *fixture) join(link string, hello ui.Hello) *guest {
	f.Helper()
	g, err := f.knock(link, hello)
	if err != nil {
		f.Fatal(err)
	}
	go g.follow()
	synctest.Wait()
	return g
}

// pair opens a room, and fills its seats.
func (f *fixture) pair(room ui.RoomRequest) (link string, first, second *guest) {
	f.Helper()
	link = f.open(room)
	return link, f.join(link, player("ada")), f.join(link, player("bo"))
}

func (g *guest) follow() {
	var decoder ui.Decoder
	for {
		var screen *ui.Screen
		_, update, err := g.ws.Read(context.Background())
		if err == nil {
			screen, err = decoder.Apply(update)
		}
		g.mu.Lock()
		g.screen = cmp.Or(screen, g.screen)
		g.closed = err
		g.mu.Unlock()
		if err != nil {
			return
		}
	}
}

// sees returns the screen once all has settled, and why the connection has closed, if it has.
func (g *guest) sees() (*ui.Screen, error) {
	synctest.Wait()
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.screen, g.closed
}

func (g *guest) send(e ui.Event) { _ = wsjson.Write(g.Context(), g.ws, e) } // sees tells of a failure

func (g *guest) play(move string) {
	screen, _ := g.sees()
	g.send(ui.Event{Kind: ui.Play, Name: move, Ply: screen.Ply})
	synctest.Wait()
}

func (g *guest) isAt(ply int) {
	g.Helper()
	if screen, err := g.sees(); screen.Ply != ply || err != nil {
		g.Errorf("a guest is at move %d, not %d, with error %v", screen.Ply, ply, err)
	}
}
