package arena_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/ai/arena"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/testdata/toy"
)

func perfect(opts ...ai.Option) ai.Strategy[*toy.Pile, toy.Take] {
	return ai.Greedy(func(p *toy.Pile, m toy.Take) int { return -((p.Sticks - int(m)) % 4) }, opts...)
}

func Example() {
	result, _ := arena.Run(context.Background(), toy.Nim, arena.Config{Games: 100}, perfect, ai.Random[*toy.Pile])
	fmt.Println(result.Games(), result.Share() > 0.9)
	// Output: 100 true
}

func TestPairedOpeningsCancelOut(t *testing.T) {
	result, err := arena.Run(t.Context(), toy.Nim, arena.Config{Games: 200, Opening: 3}, perfect, perfect)
	if result.Wins != 100 || result.Losses != 100 || err != nil {
		t.Errorf("%v, error %v", result, err)
	}
}

func TestShardsAddUp(t *testing.T) {
	run := func(shard, shards, workers int) arena.Result {
		config := arena.Config{Games: 101, Seed: 5, Opening: 2, Shard: shard, Shards: shards, Workers: workers}
		result, err := arena.Run(t.Context(), toy.Pig, config, ai.Random[*toy.Sty], ai.Random[*toy.Sty])
		if err != nil {
			t.Fatal(err)
		}
		return result
	}
	whole := run(0, 0, 1)
	for _, shards := range []int{2, 7, 50} {
		var sum arena.Result
		for shard := range shards {
			sum = sum.Add(run(shard+1, shards, 3))
		}
		if !reflect.DeepEqual(sum, whole) || whole.Games() != 101 {
			t.Errorf("%d shards give %#v, and one %#v", shards, sum, whole)
		}
	}
}

func TestRealTimeGames(t *testing.T) {
	eager := func(opts ...ai.Option) ai.Strategy[*toy.Track, toy.Act] {
		return ai.Greedy(func(_ *toy.Track, a toy.Act) int { return -a.Ticks }, opts...)
	}
	result, err := arena.Run(t.Context(), toy.Race, arena.Config{Games: 4}, eager, ai.Random[*toy.Track])
	if result.Wins != 4 || result.Mean("score") != 30 || err != nil {
		t.Errorf("%v, error %v", result, err)
	}
}

type fixed toy.Take

func (f fixed) Choose(context.Context, *toy.Pile) (toy.Take, error) { return toy.Take(f), nil }

func TestFailuresAreReported(t *testing.T) {
	cheat := func(...ai.Option) ai.Strategy[*toy.Pile, toy.Take] { return fixed(21) }
	if _, err := arena.Run(t.Context(), toy.Nim, arena.Config{Games: 2}, cheat, perfect); err == nil || !strings.Contains(err.Error(), "legal") {
		t.Errorf("an illegal move gave %v", err)
	}
	for _, config := range []arena.Config{{}, {Games: 1, Shard: 3, Shards: 2}, {Games: 1, Setup: turn.Setup{"x": "1"}}} {
		if _, err := arena.Run(t.Context(), toy.Nim, config, perfect, perfect); err == nil {
			t.Errorf("%+v was accepted", config)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	result, err := arena.Run(ctx, toy.Nim, arena.Config{Games: 1000, Workers: 1, Progress: func(arena.Result) { cancel() }}, perfect, perfect)
	if result.Games() != 1 || !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled after one game: %v, error %v", result, err)
	}
}

func TestElo(t *testing.T) {
	elo, low, high := arena.Result{Wins: 150, Draws: 4, Losses: 46}.Elo()
	if math.Abs(elo-200.2) > 0.1 || math.Abs(low-145) > 3 || math.Abs(high-256) > 3 {
		t.Errorf("%.1f, from %.1f to %.1f", elo, low, high)
	}
	if elo, _, _ := (arena.Result{Wins: 10, Losses: 20, Rivals: 2}).Elo(); math.Abs(elo) > 0.1 {
		t.Errorf("a fair share among three is %.1f", elo)
	}
	for _, r := range []arena.Result{{}, {Wins: 10}, {Losses: 1}, {Draws: 5}} {
		if elo, low, high := r.Elo(); !(low <= elo && elo <= high && high-low < 1000) {
			t.Errorf("%+v: %v, from %v to %v", r, elo, low, high)
		}
	}
}
