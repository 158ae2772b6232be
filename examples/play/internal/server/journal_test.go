package server_test

import (
	"math"
	"os"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gridgame/gridgame/examples/play"
	"github.com/gridgame/gridgame/examples/play/internal/server"
	"github.com/gridgame/gridgame/examples/play/internal/ui"
)

func TestEveryMoveIsSyncedWithinASecond(t *testing.T) {
	var syncs, syncedBytes atomic.Int64
	server.OnSync(t, func(file *os.File) error {
		info, err := file.Stat()
		if err == nil {
			syncs.Add(1)
			syncedBytes.Store(info.Size())
		}
		return err
	})
	simulate(t, play.ServerOptions{}, func(f *fixture) {
		const moves = 40
		link, first, second := f.pair(ui.RoomRequest{})
		var written int64
		for ply := range moves {
			[]*guest{first, second}[ply%2].play("1")
			info, err := os.Stat(f.fileOf(link))
			if err != nil || info.Size() <= written {
				f.Fatalf("move %d is not on file: %v", ply+1, err)
			}
			written = info.Size()
			time.AfterFunc(time.Second, func() {
				if syncedBytes.Load() < info.Size() {
					f.Errorf("move %d is not synced after a second", ply+1)
				}
			})
			time.Sleep(90 * time.Millisecond)
		}
		time.Sleep(time.Minute)
		if n := syncs.Load(); n > moves/2 {
			f.Errorf("%d quick moves take %d syncs", moves, n)
		}
	})
}

// bits collects the values that each of 64 bits has had.
type bits struct{ ones, zeros uint64 }

func (b *bits) add(n uint64) {
	b.ones |= n
	b.zeros |= ^n
}

func TestSeedsHaveAllTheirBits(t *testing.T) {
	simulate(t, play.ServerOptions{}, func(f *fixture) {
		seedOf := func(link string) uint64 {
			_, g, err := server.ReadRoom(nim, f.fileOf(link))
			if err != nil {
				f.Fatal(err)
			}
			return g.Match.Seed()
		}
		// By chance, some bit of so many seeds would stay the same once in 2⁴⁰ runs.
		const games = 48
		var firsts, rematches bits
		link, first, second := f.pair(ui.RoomRequest{})
		for range games {
			firsts.add(seedOf(f.open(ui.RoomRequest{})))
			first.play("1")
			for _, label := range []string{"Offer a draw", "Play again"} {
				for _, g := range []*guest{first, second} {
					g.answerOrPress(label)
				}
			}
			first.isAt(0)
			rematches.add(seedOf(link))
		}
		if all := (bits{math.MaxUint64, math.MaxUint64}); firsts != all || rematches != all {
			f.Errorf("the bits of first games are %x, and of rematches %x", firsts, rematches)
		}
	})
}

// answerOrPress says yes if the guest is being asked, and otherwise presses a button.
func (g *guest) answerOrPress(label string) {
	if screen, _ := g.sees(); screen.Dialog != nil {
		label = "Yes"
	}
	g.send(ui.Event{Kind: ui.Press, Name: label})
	synctest.Wait()
}
