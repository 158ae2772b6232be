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
	"github.com/gridgame/gridgame/turn/turntest/toy"
)

// A frayed connection breaks, perhaps in the middle of a message, once it has
// carried some bytes.
type frayed struct {
	net.Conn
	left int
}

func (f *frayed) Write(data []byte) (int, error) {
	f.left -= len(data)
	if f.left >= 0 {
		return f.Conn.Write(data)
	}
	f.Conn.Write(data[:max(0, len(data)+f.left)])
	return 0, f.Conn.Close()
}

// playOut has both sides play at random on loopback, and returns their matches.
func playOut(t *testing.T, seed uint64) (matches [2]*turn.Match[*toy.Track, toy.Act]) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Error(err)
		return matches
	}
	match, _ := toy.Race.NewMatch(apart, seed)
	host, _ := remote.Host(match, 1, listener, remote.Options{Accept: true})
	cuts := rand.New(rand.NewPCG(seed, 9))
	guest := remote.Join(toy.Race, func(ctx context.Context) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(ctx, "tcp", listener.Addr().String())
		return &frayed{conn, 200 + cuts.IntN(3000)}, err
	}, remote.Options{})

	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	var playing, running sync.WaitGroup
	playing.Add(2)
	for seat, s := range []*session{host, guest} {
		running.Go(func() {
			defer s.Close()
			finished := sync.OnceFunc(playing.Done)
			defer finished()
			r := rand.New(rand.NewPCG(seed, uint64(seat)))
			for ctx.Err() == nil {
				for s.Ready() {
					moves := s.Match().Position().AppendMoves(nil)
					if s.Play(moves[r.IntN(len(moves))]) != nil && !s.Tick() {
						break
					}
				}
				matches[seat] = s.Match()
				if s.Match() != nil && s.Match().Outcome().Over() {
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

func TestTwoHundredMatchesWithCuts(t *testing.T) {
	before := runtime.NumGoroutine()
	var matches sync.WaitGroup
	for seed := range uint64(200) {
		matches.Go(func() {
			m := playOut(t, seed)
			if m[1] == nil || !m[0].Outcome().Over() || !reflect.DeepEqual(m[0].Tree(), m[1].Tree()) {
				t.Errorf("seed %d: the sides did not finish the same game", seed)
			}
		})
	}
	matches.Wait()
	for i := 0; runtime.NumGoroutine() > before; i++ {
		if i == 500 {
			t.Fatalf("%d goroutines are left behind", runtime.NumGoroutine()-before)
		}
		time.Sleep(10 * time.Millisecond)
	}
}
