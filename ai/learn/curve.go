package learn

import (
	"context"
	"math"
	"time"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/ai/arena"
	"github.com/gridgame/gridgame/turn"
)

// RivalSims is how many simulations the fixed opponent of the learning curve has for a move.
const RivalSims = 300

// Progress is a point on the learning curve.
type Progress struct {
	Elapsed time.Duration
	// Games counts those of earlier runs too.
	Games int64
	// Test is how the latest weights do, looking a move or two ahead, against [ai.MCTS]
	// with [RivalSims] simulations, or alone in a solo game.
	Test arena.Result
	// Best are the weights to keep. They are the latest, unless the run is unfinished and
	// those have tested clearly worse than earlier ones.
	Best *Weights
}

// A curve remembers the best point of the learning curve.
type curve struct {
	weights  *Weights
	low      float64 // of the 95% interval of their test
	testTime time.Duration
}

// pause returns how long to train before the next test, so that tests take a small part of the time.
func (c *curve) pause() time.Duration { return min(10*c.testTime, time.Minute) }

// checkpoint tests the latest weights, and reports.
func (t *trainer[P, M]) checkpoint(ctx context.Context, c *curve, latest *Weights, p Progress, finished bool) error {
	began := time.Now()
	result, err := t.test(ctx, latest)
	if err != nil {
		return err
	}
	c.testTime = time.Since(began)
	low, high := interval(result, latest.Goal)
	if finished || high >= c.low {
		c.low = max(c.low, low)
		c.weights = latest
	}
	p.Test = result
	p.Best = c.weights
	return t.config.Checkpoint(p)
}

// test plays 100 games, or as many as a slow game has time for. It goes on for a moment after
// an interrupt, so that the training since the last checkpoint is not lost.
func (t *trainer[P, M]) test(ctx context.Context, w *Weights) (arena.Result, error) {
	limit := 5 * time.Second
	if t.config.Time > 0 {
		limit = min(limit, t.config.Time/10)
	}
	if ctx.Err() != nil {
		limit = min(limit, time.Second)
	}
	ctx, stop := context.WithTimeout(context.WithoutCancel(ctx), limit)
	defer stop()
	config := arena.Config{Games: 100, Setup: t.config.Setup, Seed: t.config.Seed, Workers: len(t.actors), MaxMoves: maxMoves}
	e := newEvaluator(t.model, w)
	player := e.greedyMaker(usualDeals, 0)
	var rival ai.Maker[P, M]
	if seats, _ := t.model.Game.Seated(t.config.Setup); len(seats) > 1 {
		rival = ai.Maker[P, M](ai.MCTS[P]).With(ai.Sims(RivalSims))
		if !turn.Hides[P]() {
			config.Opening = 2
		}
		if !turn.Hides[P]() && !w.EachSeat { // one that never sees the reply walks into traps, whatever it knows
			player = ai.Maker[P, M](e.Player).With(ai.Depth(2))
		}
	}
	result, err := arena.Run(ctx, t.model.Game, config, player, rival)
	if ctx.Err() != nil {
		return result, nil
	}
	return result, err
}

// interval returns the 95% interval of what the weights play for.
func interval(r arena.Result, g goal) (low, high float64) {
	switch {
	case r.Games() == 0:
		return math.Inf(-1), math.Inf(1)
	case g == forScore || g == forPayoff:
		return r.Interval(string(g))
	}
	_, low, high = r.Elo()
	return low, high
}
