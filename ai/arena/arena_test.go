package arena_test

import (
	"cmp"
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
	"github.com/gridgame/gridgame/turn/turntest/toy"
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
	if elo, _, _ := (arena.Result{Draws: 30, Rivals: 2}).Elo(); math.Abs(elo) > 0.1 {
		t.Errorf("three who always draw are %.1f apart", elo)
	}
	for _, r := range []arena.Result{{}, {Wins: 10}, {Losses: 1}, {Draws: 5}, {Wins: 9, Draws: 1}} {
		elo, low, high := r.Elo()
		if !(low < elo && elo < high) || math.IsInf(elo, 0) || math.IsInf(high, 1) != (r.Share() == 1) {
			t.Errorf("%+v: %v, from %v to %v", r, elo, low, high)
		}
	}
}

func TestASoloResultHasAMeanAndNoElo(t *testing.T) {
	// The scores are 1, 2, 3 … 10.
	r := arena.Result{Losses: 10, Totals: map[string]int64{"score": 55}, Squares: map[string]float64{"score": 385}}
	if got, want := r.String(), "0 won (0.0%)  mean score 5.5 (3.3 to 7.7)"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// In a vote four seats, in two teams, each say 1, 2 or 3. The greater sum wins.
type vote struct {
	sums  [2]int
	plies int
}

func (v *vote) ToMove() turn.Player      { return turn.Player(v.plies % 4) }
func (v *vote) Clone() *vote             { return new(*v) }
func (v *vote) Team(p turn.Player) int   { return int(p % 2) }
func (v *vote) Payoff(p turn.Player) int { return v.sums[p%2] }
func (v *vote) Play(n toy.Take) {
	v.sums[v.plies%2] += int(n)
	v.plies++
}
func (v *vote) AppendMoves(dst []toy.Take) []toy.Take {
	return append(dst, []toy.Take{1, 2, 3}[:3*min(4-v.plies, 1)]...)
}
func (v *vote) Outcome() turn.Outcome {
	if v.plies < 4 {
		return turn.Playing
	}
	return []turn.Outcome{turn.Won(1, 3), turn.Won(0, 1, 2, 3), turn.Won(0, 2)}[1+cmp.Compare(v.sums[0], v.sums[1])]
}

func TestAStrategyPlaysForItsWholeTeam(t *testing.T) {
	game := turn.NewGame(turn.Info{Name: "vote", Seats: []string{"n", "e", "s", "w"}}, func(turn.Setup, uint64) (*vote, error) { return &vote{}, nil })
	says := func(n toy.Take) ai.Maker[*vote, toy.Take] {
		return func(...ai.Option) ai.Strategy[*vote, toy.Take] {
			return ai.StrategyFunc[*vote, toy.Take](func(context.Context, *vote) (toy.Take, error) { return n, nil })
		}
	}
	seen := 0
	result, err := arena.RunEach(t.Context(), game, arena.Config{Games: 8}, says(3), says(2), func(match *turn.Match[*vote, toy.Take], seat turn.Player) {
		if match.Ply() == 4 && match.At(int(seat)).Move == 3 {
			seen++
		}
	})
	if err != nil || result.Share() != 1 || result.Rivals != 1 || result.Mean("payoff") != 6 || seen != 8 {
		t.Errorf("%v, with %d matches and error %v", result, seen, err)
	}
	result, _ = arena.Run(t.Context(), game, arena.Config{Games: 8}, says(2), says(2))
	if result.Draws != 8 {
		t.Errorf("a win for all: %v", result)
	}
}
