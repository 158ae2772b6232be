// Package arena measures strategies by having them play many games.
//
// Games come in rounds that share a seed and a random opening, with the seats
// rotated, so that luck and the first move cancel out. A game depends only on its
// number, so runs can be split into shards whose results add up to the whole.
package arena

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/turn"
)

// A Config describes a run. Only Games must be set.
type Config struct {
	Games int
	Setup turn.Setup
	Seed  uint64
	// Opening is the number of random moves that begin a game of turns.
	Opening int
	// MaxMoves is the length at which a game is called a draw. The default is 10⁸.
	MaxMoves int
	// Workers is how many games run at once. The default is one a processor.
	Workers int
	// Shards splits the run, and Shard, from 1, is the part to play.
	Shard, Shards int
	// Progress is called after each game, by one goroutine at a time.
	Progress func(Result)
}

// Run plays a in one seat against b in all the others, and returns the result for
// a. In a solo game b is nil. If ctx ends or a strategy fails, Run returns the
// games finished so far with the error.
func Run[P turn.Position[P, M], M turn.Move](ctx context.Context, game turn.Game[P, M], c Config, a, b ai.Maker[P, M]) (Result, error) {
	names, err := game.Seated(c.Setup)
	if err != nil {
		return Result{}, err
	}
	seats, shard, shards := len(names), cmp.Or(c.Shard, 1), cmp.Or(c.Shards, 1)
	switch {
	case c.Games < 1:
		return Result{}, errors.New("the number of games must be at least 1")
	case shard < 1 || shard > shards:
		return Result{}, fmt.Errorf("there is no shard %d of %d", shard, shards)
	case seats == 1 && (a == nil || b != nil):
		return Result{}, errors.New("a solo game takes one strategy")
	case seats > 1 && (a == nil || b == nil):
		return Result{}, fmt.Errorf("a game for %d takes two strategies", seats)
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var (
		total   Result
		mu      sync.Mutex
		taken   atomic.Int64
		workers sync.WaitGroup
	)
	for range min(c.Games, max(1, cmp.Or(c.Workers, runtime.GOMAXPROCS(0)))) {
		workers.Go(func() {
			for ctx.Err() == nil {
				n := int(taken.Add(1) - 1)
				number := (n/seats*shards+shard-1)*seats + n%seats // shards take whole rounds in turn
				if number >= c.Games {
					return
				}
				result, err := play(ctx, game, c, number, a, b)
				if err != nil {
					stop(fmt.Errorf("game %d: %w", number+1, err))
					return
				}
				mu.Lock()
				if total = total.Add(result); c.Progress != nil {
					c.Progress(total)
				}
				mu.Unlock()
			}
		})
	}
	workers.Wait()
	return total, context.Cause(ctx)
}

func play[P turn.Position[P, M], M turn.Move](ctx context.Context, game turn.Game[P, M], c Config, number int, a, b ai.Maker[P, M]) (Result, error) {
	names, _ := game.Seated(c.Setup)
	bots := make([]*ai.Bot[P, M], len(names))
	source, mine := rand.New(rand.NewPCG(c.Seed, uint64(number/len(bots)))), turn.Player(number%len(bots))
	pos, err := game.Start(c.Setup, source.Uint64())
	if err != nil {
		return Result{}, err
	}
	for seat := range turn.Player(len(bots)) {
		maker := b
		if seat == mine {
			maker = a
		}
		bots[seat] = ai.NewBot(maker, seat, source.Uint64()+uint64(number))
	}
	apply := func(m M) error {
		m, err := game.Admit(pos, m)
		if err == nil {
			pos.Play(m)
		}
		return err
	}
	rt, realTime := any(pos).(turn.RealTime[M])
	for i := 0; i < c.Opening && !realTime && !pos.Outcome().Over(); i++ {
		moves := pos.AppendMoves(nil)
		if err := apply(moves[source.IntN(len(moves))]); err != nil {
			return Result{}, err
		}
	}
	// Each bot is asked in turn, and in a real-time game a tick then passes.
	for moves, seat := 0, 0; moves < cmp.Or(c.MaxMoves, 1e8) && !pos.Outcome().Over(); seat = (seat + 1) % (len(bots) + 1) {
		var m M
		ok := realTime
		if seat < len(bots) {
			m, ok, err = bots[seat].Move(ctx, pos)
		} else if realTime {
			m = rt.Wait(1)
		}
		if ok {
			moves++
			err = apply(m)
		}
		if err := cmp.Or(ctx.Err(), err); err != nil {
			return Result{}, err
		}
	}
	return resultOf(pos, mine, len(bots)-1), nil
}
