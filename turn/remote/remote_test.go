package remote_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/remote"
	"github.com/gridgame/gridgame/turn/turntest/toy"
)

func hostError[P turn.Position[P, M], M turn.Move](game turn.Game[P, M], setup turn.Setup, guestSeat turn.Player) error {
	match, _ := game.NewMatch(setup, 1)
	_, err := remote.Host(match, guestSeat, newNetwork(), open)
	return err
}

func TestHostRefusesOtherGames(t *testing.T) {
	for want, err := range map[string]error{
		"nim is not a real-time game": hostError(toy.Nim, nil, 1),
		"not set up":                  hostError(toy.Race, nil, 1),
		"no seat 2":                   hostError(toy.Race, apart, 2),
	} {
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTheHostIsAskedAndNamesStayText(t *testing.T) {
	simulate(t, remote.Options{}, func(c *sim) {
		refused := c.join(remote.Options{Name: "a\x1b[2Jb\u202e\n"})
		c.run(time.Minute)
		c.expect(remote.Waiting, c.host, refused)
		if !strings.HasPrefix(c.host.Question(), "a[2Jb, at") {
			c.Errorf("the question is %q", c.host.Question())
		}
		c.host.Answer(false)
		guest := c.join(remote.Options{})
		c.heard("the host said no")
		c.expect(remote.Ended, refused)
		c.host.Answer(true)
		c.settle()
		c.finish(guest)
	})
}

func TestSidesEndWithTheSameMatch(t *testing.T) {
	for lead, want := range map[int]turn.Outcome{-1: turn.Won(1), 0: turn.Drawn, 1: turn.Won(0)} {
		simulate(t, open, func(c *sim) {
			guest := c.join(remote.Options{})
			// Each runs its whole race before it hears anything.
			for seat, s := range []*session{c.host, guest} {
				for tick := range 50 {
					if tick >= 5+seat*lead {
						s.Play(toy.Act{Seat: turn.Player(seat)})
					}
					s.Tick()
				}
			}
			c.settle()
			c.expectOutcome(guest, want)
		})
	}
}

func TestTheResultOutlivesTheConnection(t *testing.T) {
	simulate(t, open, func(c *sim) {
		guest := c.join(remote.Options{})
		for range 30 {
			guest.Play(toy.Act{Seat: 1})
			guest.Tick()
		}
		guest.Close()
		c.settle()
		c.expect(remote.Ended, c.host)
		c.run(time.Second)
		if got := c.host.Match().Outcome(); got != turn.Won(1) {
			c.Errorf("the host's match is %v", got)
		}
	})
}

func TestARematchNeedsBothAndHasAWideSeed(t *testing.T) {
	simulate(t, open, func(c *sim) {
		guest := c.join(remote.Options{})
		c.do(guest.AskRematch())
		c.host.Answer(false)
		c.settle()
		c.heard("said no")
		if guest.Asking() || guest.Match().Seed() != 1 {
			c.Fatal("the refusal had no effect")
		}
		var bits uint64
		for i := range 60 {
			before := guest.Match().Seed()
			asker := c.sessions[i%2]
			other := c.sessions[1-i%2]
			asker.AskRematch()
			if i%3 == 0 {
				other.AskRematch() // the two requests cross
			} else {
				c.settle()
				other.Answer(true)
			}
			guest.Tick() // this may cross the new game
			c.settle()
			seed := guest.Match().Seed()
			if seed == before || seed != c.host.Match().Seed() || asker.Asking() || other.Question() != "" {
				c.Fatalf("rematch %d did not start alike on both sides", i)
			}
			bits |= seed
		}
		if bits != math.MaxUint64 {
			c.Errorf("the seeds use only the bits %#x", bits)
		}
		c.finish(guest)
	})
}

func TestOnlyTheGuestGetsItsSeatBack(t *testing.T) {
	simulate(t, open, func(c *sim) {
		guest := c.join(remote.Options{})
		c.net.setDown(true)
		c.do(guest.Play(toy.Act{Seat: 1})) // lost on the way
		c.run(10 * time.Second)
		c.expect(remote.Away, c.host, guest)
		c.net.setDown(false)
		c.run(time.Second)
		if steps := c.host.Match().Position().Score(1); steps != 1 {
			c.Errorf("the host has %d steps of the guest's one", steps)
		}
		c.join(remote.Options{Ticket: "guess"})
		c.heard("the seat is taken")
		restarted := c.join(remote.Options{Ticket: guest.Ticket()})
		c.expect(remote.Ended, guest)
		c.finish(restarted)
	})
}

func TestALongCutEndsTheMatch(t *testing.T) {
	simulate(t, open, func(c *sim) {
		guest := c.join(remote.Options{})
		c.net.setDown(true)
		c.run(29 * time.Second)
		c.expect(remote.Away, c.host, guest)
		c.run(3 * time.Second)
		c.heard("no connection to the guest for 30s")
		c.heard("no connection to the host for 30s")
	})
}

func TestAStalledProcessGoesOn(t *testing.T) {
	for _, stall := range []time.Duration{3 * time.Second, 12 * time.Second, 28 * time.Second} {
		simulate(t, open, func(c *sim) {
			guest := c.join(remote.Options{})
			for _, p := range []*process{&c.net.host, &c.net.guest, &c.net.host} {
				c.run(time.Second)
				p.stall(stall)
				c.run(stall + 2*time.Second)
				c.expect(remote.Connected, c.host, guest)
			}
			c.finish(guest)
		})
	}
}

func TestAStallWhileJoiningLosesNoSeat(t *testing.T) {
	for _, accept := range []bool{true, false} {
		simulate(t, remote.Options{Accept: accept}, func(c *sim) {
			c.net.host.stall(12 * time.Second)
			guest := c.join(remote.Options{})
			c.run(14 * time.Second)
			c.host.Answer(true)
			c.settle()
			c.finish(guest)
		})
	}
}

func TestAPeerThatOnlyPingsIsAway(t *testing.T) {
	for seat := range 2 {
		simulate(t, open, func(c *sim) {
			guest := c.join(remote.Options{})
			idle := c.sessions[seat]
			other := c.sessions[1-seat]
			c.frozen[idle] = true
			c.run(20 * time.Second)
			c.expect(remote.Away, other)
			c.frozen[idle] = false
			c.run(time.Second)
			c.expect(remote.Connected, c.host, guest)

			c.frozen[idle] = true
			c.run(20 * time.Second)
			c.net.setDown(false) // a new connection buys no time
			c.run(15 * time.Second)
			c.expect(remote.Away, other)
			c.run(10 * time.Second)
			c.expect(remote.Ended, c.host, guest)
			c.heard("has not played for 30s")
			c.heard("your side stood still")
		})
	}
}

func TestNobodyIsAwayAfterTheGame(t *testing.T) {
	simulate(t, open, func(c *sim) {
		guest := c.join(remote.Options{})
		c.finish(guest)
		c.run(time.Minute)
		c.expect(remote.Connected, c.host, guest)
	})
}

func TestCloseClosesEvents(t *testing.T) {
	simulate(t, open, func(c *sim) {
		guest := c.join(remote.Options{})
		if news := guest.Handle(remote.Event{}); news != "" {
			c.Errorf("the zero event says %q", news)
		}
		time.Sleep(3 * time.Second) // so that events are left over
		for _, s := range c.sessions {
			s.Close()
			e, ok := <-s.Events()
			if ok || s.Handle(e) != "" {
				c.Error("an event came after Close")
			}
		}
	})
}

func TestAFailedDialIsToldPlainly(t *testing.T) {
	wrap := func(cause error) error {
		return fmt.Errorf("handshake: %w", &net.OpError{Op: "dial", Net: "tcp", Err: cause})
	}
	for want, failure := range map[string]error{
		"connection refused":               wrap(os.NewSyscallError("connect", errors.New("connection refused"))),
		"it does not answer":               wrap(os.ErrDeadlineExceeded),
		"no address was found for nowhere": wrap(&net.DNSError{Name: "nowhere", Err: "dial tcp: no such host"}),
		"the room is closed":               errors.New("the room is closed"),
	} {
		synctest.Test(t, func(t *testing.T) {
			guest := remote.Join(toy.Race, func(context.Context) (net.Conn, error) { return nil, failure }, remote.Options{})
			defer guest.Close()
			news := guest.Handle(<-guest.Events())
			if news != "cannot reach the host: "+want || guest.Status() != remote.Ended {
				t.Errorf("got %q, want %q", news, want)
			}
		})
	}
}

const hello = `{"kind":"hello","protocol":2,"game":"race","rules":1}`

func TestStrangersLeaveTheSeatFree(t *testing.T) {
	for want, line := range map[string]string{
		"the guest chess":                     strings.Replace(hello, "race", "chess", 1),
		"rules version 1, and the guest 2":    strings.Replace(hello, `"rules":1`, `"rules":2`, 1),
		"protocol version 2, and the guest 1": strings.Replace(hello, `"protocol":2`, `"protocol":1`, 1),
		"malformed":                           "GET / HTTP/1.1",
		"longer than 4 KB":                    strings.Repeat(" ", 5000),
	} {
		simulate(t, open, func(c *sim) {
			c.speak(line)
			c.heard(want)
			c.finish(c.join(remote.Options{}))
		})
	}
}

func TestABadPeerEndsTheMatch(t *testing.T) {
	for want, line := range map[string]string{
		"for another side":     `{"kind":"move","round":1,"text":"l0"}`,
		`impossible move "9"`:  `{"kind":"move","round":1,"text":"9"}`,
		"disagree":             `{"kind":"move","round":1,"text":"r0","digest":"7"}`,
		`unexpected "game"`:    `{"kind":"game","round":1}`,
		`unexpected "decline"`: `{"kind":"decline","round":1}`,
		"out of step":          `{"kind":"rematch","received":99}`,
	} {
		simulate(t, open, func(c *sim) {
			c.speak(hello, line)
			c.expect(remote.Ended, c.host)
			c.heard(want)
		})
	}
}

func FuzzGuest(f *testing.F) {
	f.Add(hello, `{"kind":"rematch","round":1}`, `{"kind":"move","round":1,"text":"r1","digest":"256","received":1}`)
	f.Add(hello, hello, `{"kind":"game","round":1,"save":{}}`)
	f.Fuzz(func(t *testing.T, first, second, third string) {
		simulate(t, open, func(c *sim) {
			c.speak(first, second, third)
			if c.host.Match().Position().Lanes[0] != (toy.Lane{}) || c.host.Match().Seed() != 1 {
				c.Errorf("a guest changed the host's side: %s", c.news)
			}
		})
	})
}

func FuzzHost(f *testing.F) {
	const welcome = `{"kind":"welcome","ticket":"t"}`
	const game = `{"kind":"game","seat":1,"save":{"format":1,"game":"race","rules":1,"setup":{"apart":"yes"},"lines":[{}],"at":{}}}`
	f.Add(welcome, game, `{"kind":"move","round":1,"text":"l1","digest":"256"}`)
	f.Add(`{"kind":"hold"}`, welcome, `{"kind":"rematch"}`)
	f.Fuzz(func(t *testing.T, first, second, third string) {
		synctest.Test(t, func(t *testing.T) {
			c := &sim{T: t, net: newNetwork()}
			guest := c.join(remote.Options{Silence: time.Second, Grace: time.Second})
			defer c.net.setDown(true)
			defer guest.Close()
			conn, _ := c.net.Accept()
			fmt.Fprintf(conn, "%s\n%s\n%s\n", first, second, third)
			c.run(4 * time.Second)
			c.expect(remote.Ended, guest)
		})
	})
}
