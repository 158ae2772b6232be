package remote_test

import (
	"fmt"
	"io"
	"reflect"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/remote"
	"github.com/gridgame/gridgame/turn/turntest/toy"
)

type session = remote.Session[*toy.Track, toy.Act]

var (
	apart = turn.Setup{"apart": "yes"}
	open  = remote.Options{Accept: true}
)

// A sim runs a host of the toy race and its guests on one goroutine, in simulated time.
type sim struct {
	*testing.T
	net      *network
	host     *session
	sessions []*session
	frozen   map[*session]bool // these handle events, but let no ticks pass
	news     string
}

func simulate(t *testing.T, opts remote.Options, test func(*sim)) {
	synctest.Test(t, func(t *testing.T) {
		c := &sim{T: t, net: newNetwork(), frozen: map[*session]bool{}}
		match, err := toy.Race.NewMatch(apart, 1)
		if err == nil {
			c.host, err = remote.Host(match, 1, c.net, opts)
		}
		if err != nil {
			t.Fatal(err)
		}
		c.sessions = append(c.sessions, c.host)
		defer func() {
			for _, s := range c.sessions {
				s.Close()
			}
			c.net.setDown(true)
		}()
		test(c)
	})
}

func (c *sim) join(opts remote.Options) *session {
	guest := remote.Join(toy.Race, c.net.dial, opts)
	c.sessions = append(c.sessions, guest)
	c.settle()
	return guest
}

func (c *sim) awake(s *session) bool {
	if s == c.host {
		return c.net.host.asleep() <= 0
	}
	return c.net.guest.asleep() <= 0
}

// settle delivers what is on its way, with no ticks.
func (c *sim) settle() {
	time.Sleep(2 * time.Millisecond)
	for busy := true; busy; {
		synctest.Wait()
		busy = false
		for _, s := range c.sessions {
			for c.awake(s) && len(s.Events()) > 0 {
				busy = true
				if news := s.Handle(<-s.Events()); news != "" {
					c.news += news + "; "
				}
			}
		}
	}
}

// run plays for a while, with ticks and no inputs.
func (c *sim) run(d time.Duration) {
	for end := time.Now().Add(d); time.Now().Before(end); {
		time.Sleep(time.Second / turn.TickRate)
		for _, s := range c.sessions {
			if c.awake(s) && !c.frozen[s] {
				s.Tick()
			}
		}
		c.settle()
	}
}

// finish has the guest run home, and checks that both end with the same match.
func (c *sim) finish(guest *session) {
	c.Helper()
	c.expect(remote.Connected, c.host, guest)
	for range 5 * turn.TickRate {
		guest.Play(toy.Act{Seat: 1})
		c.run(time.Millisecond)
	}
	c.expectOutcome(guest, turn.Won(1))
}

func (c *sim) expectOutcome(guest *session, want turn.Outcome) {
	c.Helper()
	if got := c.host.Match().Outcome(); got != want {
		c.Errorf("the outcome is %v, want %v; news: %s", got, want, c.news)
	}
	if !reflect.DeepEqual(guest.Match().Tree(), c.host.Match().Tree()) {
		c.Errorf("the two matches differ; news: %s", c.news)
	}
}

func (c *sim) expect(want remote.Status, sessions ...*session) {
	c.Helper()
	for i, s := range sessions {
		if s.Status() != want {
			c.Fatalf("session %d has status %v, want %v; news: %s", i, s.Status(), want, c.news)
		}
	}
}

func (c *sim) heard(want string) {
	c.Helper()
	if !strings.Contains(c.news, want) {
		c.Errorf("no news of %q in %q", want, c.news)
	}
}

func (c *sim) do(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
	c.settle()
}

// speak connects as a program that says what it likes.
func (c *sim) speak(lines ...string) {
	conn, _ := c.net.dial(c.Context())
	go io.Copy(io.Discard, conn)
	fmt.Fprintln(conn, strings.Join(lines, "\n"))
	c.settle()
}
