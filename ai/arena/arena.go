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

// Run plays a in one seat, with its partners if the game has [turn.Teams], against b
// in all the others, and returns the result for a. In a solo game b is nil. If ctx
// ends or a strategy fails, Run returns the games finished so far with the error.
func Run[P turn.Position[P, M], M turn.Move](ctx context.Context, game turn.Game[P, M], c Config, a, b ai.Maker[P, M]) (Result, error) {
	return RunEach(ctx, game, c, a, b, nil)
}

// RunEach is like [Run], and calls each with every match as it ends and the seat
// that a had, from one goroutine at a time. The function may keep the match.
func RunEach[P turn.Position[P, M], M turn.Move](ctx context.Context, game turn.Game[P, M], c Config, a, b ai.Maker[P, M], each func(match *turn.Match[P, M], seat turn.Player)) (Result, error) {
	names, err := game.Seated(c.Setup)
	if err != nil {
		return Result{}, err
	}
	seats := len(names)
	shard := cmp.Or(c.Shard, 1)
	shards := cmp.Or(c.Shards, 1)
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
	finished := func(g *bout[P, M]) {
		mu.Lock()
		defer mu.Unlock()
		total = total.Add(resultOf(g.pos, g.mine, g.sides))
		if each != nil {
			each(g.match, g.mine)
		}
		if c.Progress != nil {
			c.Progress(total)
		}
	}
	for range min(c.Games, max(1, cmp.Or(c.Workers, runtime.GOMAXPROCS(0)))) {
		workers.Go(func() {
			for ctx.Err() == nil {
				n := int(taken.Add(1) - 1)
				number := (n/seats*shards+shard-1)*seats + n%seats // shards take whole rounds in turn
				if number >= c.Games {
					return
				}
				g := &bout[P, M]{game: game, config: c, recorded: each != nil}
				if err := g.run(ctx, number, seats, a, b); err != nil {
					stop(fmt.Errorf("game %d: %w", number+1, err))
					return
				}
				finished(g)
			}
		})
	}
	workers.Wait()
	return total, context.Cause(ctx)
}
