package remote_test

import (
	"context"
	"fmt"
	"log"
	"net"
	"time"

	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/remote"
	"github.com/gridgame/gridgame/turn/turntest/toy"
)

// Both programs run the same loop: handle events as they come, and in each frame
// make the player's moves and let a tick pass. Here only the guest takes any steps.
func Example() {
	run := func(s *remote.Session[*toy.Track, toy.Act], inputs ...toy.Act) {
		defer s.Close()
		frames := time.Tick(time.Second / turn.TickRate)
		for s.Match() == nil || !s.Match().Outcome().Over() {
			select {
			case e := <-s.Events():
				s.Handle(e)
			case <-frames:
				for _, input := range inputs {
					s.Play(input)
				}
				if !s.Tick() && s.Status() == remote.Ended {
					return
				}
			}
		}
	}

	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	match, err := toy.Race.NewMatch(turn.Setup{"apart": "yes"}, 0)
	if err != nil {
		log.Fatal(err)
	}
	host, err := remote.Host(match, 1, listener, remote.Options{Accept: true})
	if err != nil {
		log.Fatal(err)
	}
	go run(host)

	dial := func(ctx context.Context) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "tcp", listener.Addr().String())
	}
	guest := remote.Join(toy.Race, dial, remote.Options{})
	run(guest, toy.Act{Seat: 1})
	fmt.Println("the guest has won:", guest.Match().Outcome() == turn.Won(1))
	// Output: the guest has won: true
}
