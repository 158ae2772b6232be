package remote_test

import (
	"context"
	"fmt"
	"net"

	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/remote"
	"github.com/gridgame/gridgame/turn/testdata/toy"
)

// Each side runs the same loop: move when it may, and otherwise handle an event.
func Example() {
	play := func(s *remote.Session[*toy.Pile, toy.Take], take toy.Take) {
		defer s.Close()
		for s.Status() != remote.Ended && (s.Match() == nil || !s.Match().Outcome().Over()) {
			if s.Ready() {
				s.Play(take)
			} else {
				s.Handle(<-s.Events())
			}
		}
	}

	listener, _ := net.Listen("tcp", "127.0.0.1:0")
	match, _ := toy.Nim.NewMatch(turn.Setup{"sticks": "6"}, 0)
	host, _ := remote.Host(match, 1, listener, remote.Options{Accept: true})
	go play(host, 1)

	guest := remote.Join(toy.Nim, func(ctx context.Context) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "tcp", listener.Addr().String())
	}, remote.Options{})
	play(guest, 2)
	fmt.Println(guest.Match().Moves())
	// Output: [1 2 1 2]
}
