package web

import (
	"context"
	"encoding/json"
	"net/http"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/gridgame/gridgame/examples/play/internal/ui"
)

const (
	maxPages     = 16
	maxMessage   = 512 << 10 // from a page, in bytes; a game's ID can be long
	maxPerSecond = 1000      // messages from a page
)

// pages hands the latest screen to every open page. A nil screen is the end.
type pages struct {
	mu     sync.Mutex
	latest *ui.Screen
	ended  bool
	open   map[chan *ui.Screen]bool
	served sync.WaitGroup
}

func (p *pages) show(screen *ui.Screen) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.latest, p.ended = screen, screen == nil
	for page := range p.open {
		select {
		case <-page:
		default:
		}
		page <- screen
	}
}

// join returns a new page's screens, or nil if it cannot have any.
func (p *pages) join() chan *ui.Screen {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.ended || len(p.open) >= maxPages {
		return nil
	}
	if p.open == nil {
		p.open = map[chan *ui.Screen]bool{}
	}
	page := make(chan *ui.Screen, 1)
	if p.open[page] = true; p.latest != nil {
		page <- p.latest
	}
	p.served.Add(1)
	return page
}

func (p *pages) leave(page chan *ui.Screen) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.open, page)
	p.served.Done()
}

func (p *pages) wait() { p.served.Wait() }

func (s *server) socket(w http.ResponseWriter, r *http.Request) {
	screens := s.pages.join()
	if screens == nil {
		http.Error(w, "Too many pages are open.", http.StatusServiceUnavailable)
		return
	}
	defer s.pages.leave(screens)
	ws, err := websocket.Accept(w, r, nil)
	if err != nil {
		return
	}
	defer ws.CloseNow()
	defer s.conn.Send(ui.Event{Kind: ui.Blur})
	ws.SetReadLimit(maxMessage)
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	go func() {
		s.listen(ctx, ws)
		cancel()
	}()

	for sent := (parts{}); ; {
		var screen *ui.Screen
		select {
		case screen = <-screens:
		case <-ctx.Done():
			return
		}
		update := sent.update(screen)
		if update == nil {
			continue
		}
		timed, stop := context.WithTimeout(ctx, 10*time.Second)
		err := ws.Write(timed, websocket.MessageText, update)
		if stop(); err != nil || screen == nil {
			return
		}
	}
}

// listen passes a page's events to the host.
func (s *server) listen(ctx context.Context, ws *websocket.Conn) {
	for count, since := 1, time.Now(); ; count++ {
		_, data, err := ws.Read(ctx)
		if err != nil {
			return
		}
		if time.Since(since) > time.Second {
			count, since = 1, time.Now()
		}
		e, ok := parseEvent(data)
		if !ok || count > maxPerSecond {
			ws.Close(websocket.StatusPolicyViolation, "a malformed message, or too many")
			return
		}
		s.conn.Send(e)
	}
}

func parseEvent(data []byte) (e ui.Event, ok bool) {
	const far = 1 << 28
	ok = json.Unmarshal(data, &e) == nil && e.Kind != ui.Import && e.Kind != ui.Export
	return e, ok && -far < min(e.At.X, e.At.Y) && max(e.At.X, e.At.Y) < far
}
