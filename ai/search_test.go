package ai_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/turn"
)

func choose[P turn.Position[P, M], M turn.Move](t testing.TB, s ai.Strategy[P, M], pos P) M {
	t.Helper()
	m, err := s.Choose(t.Context(), pos)
	if err != nil || !slices.Contains(pos.AppendMoves(nil), m) {
		t.Fatalf("chose %v, with error %v", m, err)
	}
	return m
}

func last(r *ai.Report) ai.Option { return ai.Watch(func(latest ai.Report) { *r = latest }) }

func verdict(value int) ai.Verdict {
	return [...]ai.Verdict{ai.Loss, ai.Draw, ai.Win}[1+max(-1, min(value, 1))]
}

var small = ai.Memory(1 << 12)

func TestAlphaBetaAgreesWithMinimaxAtEachDepth(t *testing.T) {
	for seed := range uint64(1500) {
		g := newMaze(seed, 2+int(seed%2), 8, true)
		depth := 1 + int(seed/2%6)
		var report ai.Report
		s := ai.AlphaBeta(evaluateMaze, ai.Depth(depth), small, last(&report))
		s.Quiescence = 0
		m := choose(t, s, g)
		want := minimax(g, g.ToMove(), 0, depth, false)
		if got := minimax(g.after(m), g.ToMove(), 1, depth, false); got != want || report.Verdict == ai.Unknown && report.Score != want {
			t.Fatalf("seed %d: %v is worth %d and was reported as %v; want %d", seed, m, got, report, want)
		}
	}
}

// The values count plies, so this also tests the quickest win and the longest defence.
func TestAlphaBetaPlaysWholeGamesPerfectly(t *testing.T) {
	for seed := range uint64(1500) {
		g := newMaze(seed, 2+int(seed%2), 9, false)
		byMargin := seed%3 == 0
		var report ai.Report
		s := ai.AlphaBeta(evaluateMaze, ai.Depth(30), small, ai.Threads(1+int(seed%5/4)), last(&report))
		if byMargin {
			s.Margin = marginOfMaze
			s.Selective = seed%4 == 0
		}
		for !g.Outcome().Over() {
			m := choose(t, s, g)
			me := g.ToMove()
			want := minimax(g, me, 0, -1, byMargin)
			if got := minimax(g.after(m), me, 1, -1, byMargin); got != want || report.Verdict != verdict(want) {
				t.Fatalf("seed %d, room %d: %v is worth %d and was reported as %v; want %d", seed, g.at, m, got, report, want)
			}
			g.Play(m)
		}
	}
}

func TestAlphaBetaKeepsToCandidates(t *testing.T) {
	s := ai.AlphaBeta(evaluateCounting, ai.Depth(4))
	s.Candidates = func(_ *counting, dst []move) []move { return append(dst, 5, 2) }
	if m := choose(t, s, &counting{}); m != 5 && m != 2 {
		t.Errorf("chose %v", m)
	}
}

func TestNoiseVariesPlayWithinItsBound(t *testing.T) {
	const depth, noise = 3, 5
	varied := 0
	for seed := range uint64(300) {
		g := newMaze(seed, 2, 8, true)
		chosen := map[move]bool{}
		want := minimax(g, g.ToMove(), 0, depth, false)
		for i := range uint64(8) {
			s := ai.AlphaBeta(evaluateMaze, ai.Depth(depth), ai.Seed(i), small)
			s.Noise = noise
			s.Quiescence = 0
			m := choose(t, s, g)
			chosen[m] = true
			if got := minimax(g.after(m), g.ToMove(), 1, depth, false); got < want-2*noise || want > won/2 && got != want {
				t.Fatalf("seed %d: %v is worth %d; want about %d", seed, m, got, want)
			}
		}
		varied += len(chosen) - 1
	}
	if varied < 10 {
		t.Errorf("the seed changed only %d choices", varied)
	}
}

func TestNoiseNeedsNoHash(t *testing.T) {
	chosen := map[move]bool{}
	for seed := range uint64(20) {
		s := ai.AlphaBeta(func(*counting) int { return 0 }, ai.Depth(2), ai.Seed(seed))
		s.Noise = 10
		chosen[choose(t, s, &counting{})] = true
	}
	if len(chosen) < 4 {
		t.Errorf("chose only %v", chosen)
	}
}

func TestMCTSProvesWhatMinimaxFinds(t *testing.T) {
	for seed := range uint64(1000) {
		g := newMaze(seed, 2, 6, false)
		var report ai.Report
		s := ai.MCTS[*maze](ai.Sims(1_000_000), ai.Seed(seed), ai.Threads(1+int(seed%5/4)), last(&report))
		for !g.Outcome().Over() {
			m := choose(t, s, g)
			me := g.ToMove()
			want := verdict(minimax(g, me, 0, -1, false))
			if got := verdict(minimax(g.after(m), me, 1, -1, false)); got != want || report.Verdict != want && report.Verdict != ai.Unknown {
				t.Fatalf("seed %d, room %d: %v is a %v and was reported as %v; want a %v", seed, g.at, m, got, report, want)
			}
			if want == ai.Win && report.Verdict != want {
				t.Fatalf("seed %d, room %d: the win was not proven: %v", seed, g.at, report)
			}
			g.Play(m)
		}
	}
}

func TestMCTSTakesAForcedWinAmongThree(t *testing.T) {
	for seed := range uint64(300) {
		g := newMaze(seed, 3, 5, false)
		if minimax(g, g.ToMove(), 0, -1, false) <= 0 {
			continue
		}
		var report ai.Report
		choose(t, ai.MCTS[*maze](ai.Sims(100_000), last(&report)), g)
		if report.Verdict != ai.Win {
			t.Fatalf("seed %d: %v", seed, report)
		}
	}
}

func TestMCTSDefendsLongest(t *testing.T) {
	g := &maze{rooms: []room{{exits: []int{1, 2, 1}}, {outcome: turn.Won(1)}, {mover: 1, exits: []int{3}}, {exits: []int{1}}}}
	if m := choose(t, ai.MCTS[*maze](), g); m != 1 {
		t.Errorf("chose %v, which loses at once", m)
	}
}

func TestMCTSKeepsItsTree(t *testing.T) {
	var report ai.Report
	g := &maze{rooms: []room{{exits: []int{1}}, {mover: 1, exits: []int{2}}, {exits: []int{3, 4}}, {outcome: turn.Won(1)}, {outcome: turn.Won(0)}}}
	s := ai.MCTS[*maze](last(&report))
	choose(t, s, g)
	if m := choose(t, s, g.after(0).after(0)); m != 1 || report.Nodes != 0 {
		t.Errorf("chose %v after %d new simulations", m, report.Nodes)
	}
}

func TestMCTSWeighsChance(t *testing.T) {
	if m := choose(t, ai.MCTS[*guessing](ai.Sims(20_000), ai.Threads(2)), newGuessing(1)); m != 4 {
		t.Errorf("called %v, not the likeliest", m)
	}
}

func searches[P turn.Position[P, M], M turn.Move](evaluate func(P) int) map[string]ai.Maker[P, M] {
	return map[string]ai.Maker[P, M]{
		"alphabeta": func(opts ...ai.Option) ai.Strategy[P, M] { return ai.AlphaBeta(evaluate, opts...) },
		"mcts":      ai.MCTS[P],
	}
}

func TestNoChoiceDependsOnWhatIsHidden(t *testing.T) {
	peek := func(g *guessing, m move) int {
		g = g.Clone()
		g.Play(m)
		return g.Outcome().For(0)
	}
	makers := searches(func(g *guessing) int { return peek(g, 0) })
	makers["random"] = ai.Random[*guessing]
	makers["greedy"] = func(opts ...ai.Option) ai.Strategy[*guessing, move] { return ai.Greedy(peek, opts...) }
	for name, maker := range makers {
		for seed := range uint64(100) {
			a := choose(t, maker(ai.Seed(seed), ai.Sims(200), small), newGuessing(seed))
			if b := choose(t, maker(ai.Seed(seed), ai.Sims(200), small), newGuessing(seed+1000)); a != b {
				t.Fatalf("%s, seed %d: chose %v with some dice and %v with others", name, seed, a, b)
			}
		}
	}
}

type cheat struct{}

func (cheat) Choose(_ context.Context, g *guessing) (move, error) {
	return move(min(g.dice.Roll(6), 4)), nil
}

func TestBotHidesTheDiceFromACheat(t *testing.T) {
	wins := 0
	for seed := range uint64(300) {
		g := newGuessing(seed)
		m, _, _ := ai.NewBot(func(...ai.Option) ai.Strategy[*guessing, move] { return cheat{} }, 0, seed).Move(t.Context(), g)
		g.Play(m)
		if g.Outcome().Over() {
			wins++
		}
	}
	if wins > 100 {
		t.Errorf("the cheat called %d of 300 dice", wins)
	}
}

func TestSearchesRepeatAndKeepToTheirLimits(t *testing.T) {
	for name, maker := range searches(evaluateCounting) {
		var runs [2]ai.Report
		for i := range runs {
			choose(t, maker(ai.Sims(3000), ai.Depth(5), ai.Seed(7), last(&runs[i])), &counting{})
			runs[i].Elapsed = 0
		}
		if r := runs[0]; fmt.Sprint(r) != fmt.Sprint(runs[1]) || r.Nodes > 3000 || r.Depth > 5 || len(r.Line) < 2 {
			t.Errorf("%s: %v, then %v", name, r, runs[1])
		}
	}
}

func TestCancelledSearchesStillChoose(t *testing.T) {
	for name, maker := range searches(evaluateCounting) {
		for _, delay := range []time.Duration{0, 5 * time.Millisecond} {
			ctx, cancel := context.WithCancel(t.Context())
			time.AfterFunc(delay, cancel)
			if m, err := maker(ai.Time(time.Hour), ai.Threads(2)).Choose(ctx, &counting{}); err != nil || m > 7 {
				t.Errorf("%s: chose %v, with error %v", name, m, err)
			}
		}
	}
}

func TestSearchesDoNotAllocatePerNode(t *testing.T) {
	g := newMaze(3, 2, 60, true)
	for i := range g.rooms[:60*6] {
		g.rooms[i].outcome = turn.Playing
		g.rooms[i].exits = []int{i/6*6 + 6 + i%6, i/6*6 + 6 + (i+1)%6, i/6*6 + 6 + (i+3)%6}
	}
	for name, maker := range searches(evaluateMaze) {
		var report ai.Report
		allocations := testing.AllocsPerRun(1, func() { choose(t, maker(ai.Sims(100_000), ai.Memory(1<<10), last(&report)), g) })
		if report.Nodes < 50_000 || allocations > 2000 {
			t.Errorf("%s: %v allocations for %d nodes", name, allocations, report.Nodes)
		}
	}
}

func TestMisuseIsAnError(t *testing.T) {
	makers := searches(evaluateCounting)
	makers["random"] = ai.Random[*counting]
	for name, maker := range makers {
		if _, err := maker().Choose(t.Context(), &counting{plies: 300}); !errors.Is(err, turn.ErrOver) {
			t.Errorf("%s, finished game: %v", name, err)
		}
		for i, opt := range []ai.Option{ai.Time(0), ai.Depth(0), ai.Sims(0), ai.Threads(0), ai.Memory(0)} {
			if _, err := maker(opt).Choose(t.Context(), &counting{}); err == nil {
				t.Errorf("%s accepted zero for limit %d", name, i)
			}
		}
	}
	for i, s := range []ai.Strategy[*counting, move]{ai.AlphaBeta[*counting](nil), ai.Greedy[*counting, move](nil)} {
		if _, err := s.Choose(t.Context(), &counting{}); err == nil {
			t.Errorf("strategy %d accepted a nil function", i)
		}
	}
}

// A fragile game panics once, on whichever goroutine plays its thousandth move.
type fragile struct {
	counting
	moves *atomic.Int64
}

func (g *fragile) Clone() *fragile { return new(*g) }
func (g *fragile) Play(m move) {
	g.counting.Play(m)
	if g.moves.Add(1) == 1000 {
		panic("boom")
	}
}

func TestAPanicOnAnyThreadReachesTheCaller(t *testing.T) {
	for range 20 {
		func() {
			defer func() {
				if p := recover(); !strings.Contains(fmt.Sprint(p), "boom") {
					t.Errorf("recovered %v", p)
				}
			}()
			ai.MCTS[*fragile](ai.Sims(40), ai.Threads(4)).Choose(t.Context(), &fragile{moves: new(atomic.Int64)})
		}()
	}
}

// BenchmarkCancel reports the longest delay from cancellation to the answer.
func BenchmarkCancel(b *testing.B) {
	for name, maker := range searches(evaluateCounting) {
		b.Run(name, func(b *testing.B) {
			var worst time.Duration
			for b.Loop() {
				ctx, cancel := context.WithCancel(b.Context())
				cancelled := make(chan time.Time, 1)
				time.AfterFunc(50*time.Millisecond, func() { cancelled <- time.Now(); cancel() })
				maker(ai.Time(time.Hour), ai.Threads(2)).Choose(ctx, &counting{})
				worst = max(worst, time.Since(<-cancelled))
			}
			b.ReportMetric(worst.Seconds()*1000, "worst-ms")
		})
	}
}
