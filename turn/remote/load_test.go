package remote_test

import (
	"context"
	"math/rand/v2"
	"net"
	"reflect"
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/remote"
	"github.com/gridgame/gridgame/turn/testdata/toy"
)

// A frayed connection breaks, perhaps in the middle of a message, once it has
// carried some bytes.
type frayed struct {
	net.Conn
	left int
}

func (f *frayed) Write(data []byte) (int, error) {
	if f.left -= len(data); f.left >= 0 {
		return f.Conn.Write(data)
	}
	f.Conn.Write(data[:max(0, len(data)+f.left)])
	return 0, f.Conn.Close()
}

// playOut has both sides play at random on loopback, and returns their matches.
func playOut[P turn.Position[P, M], M turn.Move](t *testing.T, game turn.Game[P, M], setup turn.Setup, seed uint64) (matches [2]*turn.Match[P, M]) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Error(err)
		return matches
	}
	match, _ := game.NewMatch(setup, seed)
	host, _ := remote.Host(match, 1, listener, remote.Options{Accept: true})
	cuts := rand.New(rand.NewPCG(seed, 9))
	guest := remote.Join(game, func(ctx context.Context) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(ctx, "tcp", listener.Addr().String())
		return &frayed{conn, 200 + cuts.IntN(3000)}, err
	}, remote.Options{})

	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	var playing, running sync.WaitGroup
	playing.Add(2)
	for seat, s := range []*remote.Session[P, M]{host, guest} {
		running.Go(func() {
			defer s.Close()
			finished := sync.OnceFunc(playing.Done)
			defer finished()
			for r := rand.New(rand.NewPCG(seed, uint64(seat))); ctx.Err() == nil; {
				for s.Ready() {
					moves := s.Match().Position().AppendMoves(nil)
					if s.Play(moves[r.IntN(len(moves))]) != nil && !s.Tick() {
						break
					}
				}
				if matches[seat] = s.Match(); s.Match() != nil && s.Match().Outcome().Over() {
					finished()
				}
				select {
				case e := <-s.Events():
					s.Handle(e)
				case <-ctx.Done():
				}
			}
		})
	}
	playing.Wait()
	cancel()
	running.Wait()
	return matches
}

func agree[P turn.Position[P, M], M turn.Move](t *testing.T, game turn.Game[P, M], setup turn.Setup, seed uint64) {
	m := playOut(t, game, setup, seed)
	if m[1] == nil || !m[0].Outcome().Over() || !reflect.DeepEqual(m[0].Tree(), m[1].Tree()) {
		t.Errorf("%s, seed %d: the sides did not finish the same game", game.Name, seed)
	}
}

func TestTwoHundredMatchesWithCuts(t *testing.T) {
	before := runtime.NumGoroutine()
	var matches sync.WaitGroup
	for seed := range uint64(100) {
		matches.Go(func() { agree(t, toy.Pig, nil, seed) })
		matches.Go(func() { agree(t, toy.Race, apart, seed) })
	}
	matches.Wait()
	for i := 0; runtime.NumGoroutine() > before; i++ {
		if time.Sleep(10 * time.Millisecond); i == 500 {
			t.Fatalf("%d goroutines are left behind", runtime.NumGoroutine()-before)
		}
	}
}

// BenchmarkRoundTrip times a move by each side on loopback, until both have both.
func BenchmarkRoundTrip(b *testing.B) {
	listener, _ := net.Listen("tcp", "127.0.0.1:0")
	match, _ := toy.Nim.NewMatch(turn.Setup{"sticks": "1000000000"}, 0)
	host, _ := remote.Host(match, 1, listener, remote.Options{Accept: true})
	defer host.Close()
	guest := remote.Join(toy.Nim, func(context.Context) (net.Conn, error) { return net.Dial("tcp", listener.Addr().String()) }, remote.Options{})
	defer guest.Close()
	for ply := 2; b.Loop(); ply += 2 {
		for guest.Match() == nil || guest.Match().Ply() < ply {
			if host.Ready() && match.Ply() < ply {
				host.Play(1)
			} else if guest.Ready() {
				guest.Play(1)
			}
			select {
			case e := <-host.Events():
				host.Handle(e)
			case e := <-guest.Events():
				guest.Handle(e)
			}
		}
	}
}
