package remote_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"net"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/remote"
	"github.com/gridgame/gridgame/turn/testdata/toy"
)

// A network is a listener in memory whose connections can be cut.
type network struct {
	arrivals chan net.Conn
	closed   chan struct{}
	mu       sync.Mutex
	conns    []net.Conn
	down     bool
}

func newNetwork() *network {
	return &network{arrivals: make(chan net.Conn), closed: make(chan struct{})}
}

func (n *network) Addr() net.Addr { return nil }
func (n *network) Close() error   { close(n.closed); return nil }

func (n *network) Accept() (net.Conn, error) {
	select {
	case conn := <-n.arrivals:
		return conn, nil
	case <-n.closed:
		return nil, net.ErrClosed
	}
}

func (n *network) dial(context.Context) (net.Conn, error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if near, far := net.Pipe(); !n.down {
		select {
		case n.arrivals <- far:
			n.conns = append(n.conns, near)
			return near, nil
		case <-n.closed:
		}
	}
	return nil, errors.New("no route")
}

func (n *network) setDown(down bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.down = down; down {
		for _, conn := range n.conns {
			conn.Close()
		}
	}
}

// A club runs sessions on one goroutine, in simulated time.
type club[P turn.Position[P, M], M turn.Move] struct {
	*testing.T
	*network
	host     *remote.Session[P, M]
	sessions []*remote.Session[P, M]
	news     string
}

func inClub[P turn.Position[P, M], M turn.Move](t *testing.T, game turn.Game[P, M], setup turn.Setup, opts remote.Options, test func(*club[P, M])) {
	synctest.Test(t, func(t *testing.T) {
		match, _ := game.NewMatch(setup, 1)
		c := &club[P, M]{T: t, network: newNetwork()}
		var err error
		if c.host, err = remote.Host(match, 1, c.network, opts); err != nil {
			t.Fatal(err)
		}
		c.sessions = append(c.sessions, c.host)
		defer func() {
			for _, s := range c.sessions {
				s.Close()
			}
		}()
		test(c)
	})
}

func (c *club[P, M]) join(opts remote.Options) *remote.Session[P, M] {
	guest := remote.Join(c.host.Match().Game(), c.dial, opts)
	c.sessions = append(c.sessions, guest)
	c.wait(0)
	return guest
}

func (c *club[P, M]) wait(d time.Duration) {
	for end, busy := time.Now().Add(d), true; busy || time.Now().Before(end); {
		if !busy {
			time.Sleep(50 * time.Millisecond)
		}
		synctest.Wait()
		busy = false
		for _, s := range c.sessions {
			for ; len(s.Events()) > 0; busy = true {
				c.news += s.Handle(<-s.Events()) + "\n"
			}
		}
	}
}

func (c *club[P, M]) do(err error) {
	c.Helper()
	if c.wait(0); err != nil {
		c.Fatal(err)
	}
}

func (c *club[P, M]) expect(guest *remote.Session[P, M], moves ...M) {
	c.Helper()
	if got := c.host.Match().Moves(); !slices.Equal(got, moves) || !reflect.DeepEqual(guest.Match().Tree(), c.host.Match().Tree()) {
		c.Fatalf("the host has %v and the guest %v, want %v; news: %s", got, guest.Match().Moves(), moves, c.news)
	}
}

func (c *club[P, M]) heard(want string) {
	c.Helper()
	if !strings.Contains(c.news, want) {
		c.Errorf("no news of %q in %q", want, strings.Join(strings.Fields(c.news), " "))
	}
}

// speak connects as a program that says what it likes.
func (c *club[P, M]) speak(lines ...string) {
	conn, _ := c.dial(c.Context())
	go func() {
		for in := bufio.NewScanner(conn); in.Scan(); {
		}
		conn.Close()
	}()
	for _, line := range lines {
		go fmt.Fprintln(conn, line)
		c.wait(0)
	}
}

type nimClub = club[*toy.Pile, toy.Take]

var open = remote.Options{Accept: true}

func TestTheHostIsAskedAndNamesStayText(t *testing.T) {
	inClub(t, toy.Nim, nil, remote.Options{}, func(c *nimClub) {
		refused := c.join(remote.Options{Name: "a\x1b[2Jb\u202e\n"})
		if c.wait(time.Minute); !strings.HasPrefix(c.host.Question(), "a[2Jb, at") || refused.Match() != nil {
			t.Errorf("the question is %q", c.host.Question())
		}
		c.host.Answer(false)
		c.wait(0)
		c.heard("the host said no")
		guest := c.join(remote.Options{})
		c.host.Answer(true)
		if c.wait(0); refused.Status() != remote.Ended || guest.Status() != remote.Connected {
			t.Errorf("statuses %v and %v", refused.Status(), guest.Status())
		}
	})
}

func TestUndoAndRematchNeedConsent(t *testing.T) {
	inClub(t, toy.Nim, nil, open, func(c *nimClub) {
		guest := c.join(remote.Options{})
		if guest.Play(1) == nil || guest.AskUndo() == nil {
			t.Error("the guest moved first, or asked to undo nothing")
		}
		c.do(c.host.Play(1))
		c.do(guest.Play(2))
		c.do(c.host.Play(3))
		c.do(guest.AskUndo())
		c.host.Answer(false)
		c.wait(0)
		c.expect(guest, 1, 2, 3)
		c.do(guest.AskUndo())
		c.host.Answer(true)
		c.wait(0)
		c.expect(guest, 1)

		c.do(c.host.AskUndo())
		c.do(guest.Play(3)) // so the request lapses
		guest.Answer(true)
		c.wait(0)
		c.expect(guest, 1, 3)

		c.do(c.host.AskRematch())
		guest.Answer(true)
		c.wait(0)
		c.expect(guest)
	})
}

func TestOnlyTheGuestGetsItsSeatBack(t *testing.T) {
	inClub(t, toy.Nim, nil, open, func(c *nimClub) {
		guest := c.join(remote.Options{})
		c.do(c.host.Play(1))
		c.setDown(true)
		c.do(guest.Play(2)) // into the void
		c.wait(10 * time.Second)
		c.setDown(false)
		c.wait(time.Second)
		c.expect(guest, 1, 2)

		c.setDown(true)
		if c.wait(time.Hour); guest.Status() != remote.Ended || c.host.Status() != remote.Away {
			t.Errorf("after an hour: statuses %v and %v", guest.Status(), c.host.Status())
		}
		c.setDown(false)
		c.join(remote.Options{Ticket: "guess"})
		c.heard("the seat is taken")
		restarted := c.join(remote.Options{Ticket: guest.Ticket()})
		c.do(c.host.Play(3))
		c.expect(restarted, 1, 2, 3)
	})
}

func TestTheHostsClockDecides(t *testing.T) {
	inClub(t, toy.Nim, nil, open, func(c *nimClub) {
		c.host.Match().Clock = turn.Clock{Base: time.Minute}
		guest := c.join(remote.Options{})
		c.host.Spend(time.Second)
		guest.Spend(time.Hour)
		c.do(c.host.Play(1))
		c.expect(guest, 1)
		c.host.Spend(time.Minute)
		if c.wait(0); guest.Match().Outcome() != turn.Won(0) {
			t.Errorf("the guest's match is %v", guest.Match().Outcome())
		}
	})
}

const hello = `{"kind":"hello","protocol":1,"game":"nim","rules":1}`

func TestBadGuestsAreToldAndTheGameIsKept(t *testing.T) {
	for want, lines := range map[string][]string{
		"the guest chess":         {strings.Replace(hello, "nim", "chess", 1)},
		"rules version 1":         {strings.Replace(hello, `"rules":1`, `"rules":2`, 1)},
		"protocol version 1":      {strings.Replace(hello, `"protocol":1`, `"protocol":2`, 1)},
		"malformed":               {"GET / HTTP/1.1"},
		"no greeting":             {`{"kind":"ping"}`},
		"longer than 4 KB":        {hello, strings.Repeat(" ", 5000)},
		"silent for 5s":           {hello},
		"not the guest's turn":    {hello, `{"kind":"move","epoch":1,"text":"1"}`},
		`impossible move "9"`:     {hello, `{"kind":"move","epoch":1,"text":"9"}`},
		`unexpected "seek"`:       {hello, `{"kind":"seek","epoch":1}`},
		`unexpected "agree"`:      {hello, `{"kind":"agree","epoch":1}`},
		"messages are out of ste": {hello, `{"kind":"undo","received":99}`},
	} {
		inClub(t, toy.Nim, nil, open, func(c *nimClub) {
			c.speak(lines...)
			c.wait(6 * time.Second)
			if c.heard(want); c.host.Status() == remote.Ended || c.host.Match().Ply() != 0 {
				t.Errorf("%s: status %v at ply %d", want, c.host.Status(), c.host.Match().Ply())
			}
		})
	}
}

func FuzzGuest(f *testing.F) {
	f.Add(hello, `{"kind":"rematch","epoch":1}`, `{"kind":"move","epoch":1,"text":"2","received":1}`)
	f.Add(hello, hello, `{"kind":"game","epoch":1,"save":{}}`)
	f.Fuzz(func(t *testing.T, a, b, c string) {
		inClub(t, toy.Nim, nil, open, func(club *nimClub) {
			if club.speak(a, b, c); club.host.Status() == remote.Ended || club.host.Match().Ply() != 0 {
				t.Errorf("a guest ended the session or moved first: %s", club.news)
			}
		})
	})
}

func FuzzHost(f *testing.F) {
	const welcome = `{"kind":"welcome","ticket":"t"}`
	f.Add(welcome, `{"kind":"game","seat":1,"save":{"format":1,"game":"nim","rules":1,"lines":[{}],"at":{}}}`, `{"kind":"move","text":"3"}`)
	f.Add(welcome, `{"kind":"seek","ply":3}`, `{"kind":"welcome","resume":true}`)
	f.Fuzz(func(t *testing.T, a, b, c string) {
		synctest.Test(t, func(t *testing.T) {
			club := &nimClub{T: t, network: newNetwork()}
			guest := remote.Join(toy.Nim, club.dial, remote.Options{})
			defer guest.Close()
			conn, _ := club.Accept()
			defer conn.Close()
			club.Close()
			go fmt.Fprintf(conn, "%s\n%s\n%s\n", a, b, c)
			club.sessions = append(club.sessions, guest)
			if club.wait(45 * time.Second); guest.Status() != remote.Ended {
				t.Errorf("the guest still waits for a silent host: %s", club.news)
			}
		})
	})
}

type raceClub = club[*toy.Track, toy.Act]

var apart = turn.Setup{"apart": "yes"}

func TestSplitSidesEndWithTheSameMatch(t *testing.T) {
	for lead, want := range map[int]turn.Outcome{-1: turn.Won(1), 0: turn.Drawn, 1: turn.Won(0)} {
		inClub(t, toy.Race, apart, open, func(c *raceClub) {
			guest := c.join(remote.Options{})
			// The host runs its whole race before it hears anything.
			for seat, s := range []*remote.Session[*toy.Track, toy.Act]{c.host, guest} {
				for tick := range 50 {
					if tick >= 5+seat*lead {
						s.Play(toy.Act{Seat: turn.Player(seat)})
					}
					s.Tick()
				}
			}
			c.wait(0)
			if c.expect(guest, c.host.Match().Moves()...); guest.Match().Outcome() != want {
				t.Errorf("lead %d: %v", lead, guest.Match().Position())
			}
		})
	}
}

func TestSplitResultOutlivesTheConnection(t *testing.T) {
	inClub(t, toy.Race, apart, open, func(c *raceClub) {
		guest := c.join(remote.Options{})
		for range 30 {
			guest.Play(toy.Act{Seat: 1})
			guest.Tick()
		}
		guest.Close()
		for c.wait(0); c.host.Tick(); {
		}
		if got := c.host.Match().Outcome(); got != turn.Won(1) {
			t.Errorf("the host's match is %v", got)
		}
	})
}

func TestSplitMatchEndsOnABadPeer(t *testing.T) {
	for want, line := range map[string]string{
		"for another side": `{"kind":"move","epoch":1,"text":"l0"}`,
		"disagree":         `{"kind":"move","epoch":1,"text":"r0","digest":"7"}`,
		"for 30s":          `{"kind":"ping"}`,
	} {
		inClub(t, toy.Race, apart, open, func(c *raceClub) {
			c.speak(strings.Replace(hello, "nim", "race", 1), line)
			if c.wait(36 * time.Second); c.host.Status() != remote.Ended || !strings.Contains(c.host.Err().Error(), want) {
				t.Errorf("got %v, want %q", c.host.Err(), want)
			}
		})
	}
}
