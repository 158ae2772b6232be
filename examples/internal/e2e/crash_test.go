package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// newRoom opens a room of Gomoku, and returns its link.
func newRoom(t testing.TB, url string) string {
	response, err := http.Post(url+"new", "application/json", strings.NewReader(`{"game":"gomoku"}`))
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	answer, _ := io.ReadAll(response.Body)
	if response.StatusCode != http.StatusOK {
		t.Fatalf("%s: %s", response.Status, answer)
	}
	return url + strings.TrimSpace(string(answer))
}

// A ledger is the longest list of moves that a room has shown to either player.
type ledger struct {
	mu    sync.Mutex
	moves []string
}

func (l *ledger) len() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.moves)
}

// agrees reports whether a list fits the ledger, and enters what is new in it.
func (l *ledger) agrees(moves []string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	common := min(len(moves), len(l.moves))
	l.moves = append(l.moves, moves[common:]...)
	return slices.Equal(moves[:common], l.moves[:common])
}

var moveList = regexp.MustCompile(`^(no moves yet|([a-o]\d+ ?)+)$`)

// A lineClient is one connection to a room, in line mode.
type lineClient struct {
	ws       *websocket.Conn
	sent     int
	progress struct {
		Handled, Ply int
		Ready        bool
	}
	said string // by the last log command
}

func (c *lineClient) read(ctx context.Context) error {
	var update struct {
		Progress json.RawMessage
		Once     struct{ Lines []struct{ Text string } }
	}
	if err := wsjson.Read(ctx, c.ws, &update); err != nil {
		return err
	}
	for _, line := range update.Once.Lines {
		if moveList.MatchString(line.Text) {
			c.said = strings.TrimPrefix(line.Text, "no moves yet")
		}
	}
	if update.Progress == nil {
		return nil
	}
	c.progress.Ready = false
	return json.Unmarshal(update.Progress, &c.progress)
}

func (c *lineClient) send(ctx context.Context, line string) error {
	c.sent++
	return wsjson.Write(ctx, c.ws, map[string]string{"kind": "line", "name": line})
}

// log returns the moves that the room has, once it has handled all that was sent.
func (c *lineClient) log(ctx context.Context) ([]string, error) {
	err := c.send(ctx, "log")
	for err == nil && c.progress.Handled < c.sent {
		err = c.read(ctx)
	}
	return strings.Fields(c.said), err
}

// A crowd plays Gomoku in many rooms, over connections that it often cuts.
type crowd struct {
	*testing.T
	length      int // of each game
	moves, cuts atomic.Int64
}

// play returns when every game has its length. Meanwhile it calls each upset, at even steps.
func (c *crowd) play(links []string, upsets ...func()) {
	ctx, cancel := context.WithTimeout(c.Context(), 3*patience)
	var players sync.WaitGroup
	defer players.Wait()
	defer cancel()
	for i, link := range links {
		shown := &ledger{}
		for seat := range 2 {
			chance := rand.New(rand.NewPCG(uint64(i), uint64(seat)))
			players.Go(func() {
				for c.connect(ctx, link, seat, shown, chance) != nil {
					if ctx.Err() != nil {
						c.Errorf("room %d is stuck after %d moves", i, shown.len())
						return
					}
					time.Sleep(100 * time.Millisecond)
				}
			})
		}
	}
	for i, upset := range upsets {
		due := int64(len(links) * c.length * (i + 1) / (len(upsets) + 1))
		eventually(func() bool { return c.moves.Load() >= due })
		upset()
	}
	players.Wait()
	c.Logf("%d rooms, %d moves sent, %d cuts, %d upsets", len(links), c.moves.Load(), c.cuts.Load(), len(upsets))
}

// connect plays over one connection, and returns nil if that needs no other.
func (c *crowd) connect(ctx context.Context, link string, seat int, shown *ledger, chance *rand.Rand) error {
	asPage := &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {"http://" + addressIn(link)}}}
	ws, _, err := websocket.Dial(ctx, link+"socket", asPage)
	if err != nil {
		return err
	}
	defer ws.CloseNow()
	client := &lineClient{ws: ws}
	hello := map[string]any{"protocol": 2, "front": "script", "program": true, "slot": 1, "ticket": fmt.Sprintf("%020d", seat)}
	if err := wsjson.Write(ctx, ws, hello); err != nil {
		return err
	}
	for {
		acknowledged := max(shown.len(), client.progress.Ply)
		moves, err := client.log(ctx)
		if err != nil {
			return err
		}
		if !shown.agrees(moves) || len(moves) < acknowledged {
			c.Errorf("the room had shown %d moves, and now has %q, which is not what it showed", acknowledged, moves)
			return nil
		}
		if len(moves) >= c.length {
			return nil
		}
		if client.progress.Ready && client.progress.Ply == len(moves) {
			c.moves.Add(1)
			if err := client.send(ctx, quietMove(moves, chance)); err != nil {
				return err
			}
			if chance.IntN(8) == 0 {
				return fmt.Errorf("cut number %d", c.cuts.Add(1))
			}
			continue
		}
		for !client.progress.Ready && client.progress.Ply < c.length {
			if err := client.read(ctx); err != nil {
				return err
			}
		}
	}
}

// quietMove returns a free point that is next to no stone of the mover's, so nobody wins.
func quietMove(moves []string, chance *rand.Rand) string {
	for {
		side := len(moves) % 2
		move := fmt.Sprintf("%c%d", 'a'+2*chance.IntN(7)+side, 1+2*chance.IntN(7)+side)
		if !slices.Contains(moves, move) {
			return move
		}
	}
}

func TestNoMoveIsLostToCutsAndKills(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	server, url := serve(t, data, "gomoku", "-connections", "2000")
	links := make([]string, 200)
	for i := range links {
		links[i] = newRoom(t, url)
	}
	restart := func() {
		server.kill()
		server, _ = serve(t, data, "gomoku", "-connections", "2000", "-addr", addressIn(url))
	}
	(&crowd{T: t, length: 16}).play(links, restart, restart, restart)
}
