package ai_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/turntest/toy"
)

func TestASoloGameIsPlayedForItsOutcomeAndThenItsScore(t *testing.T) {
	lost := func(score int) room { return room{outcome: turn.Lost, value: score} }
	won := func(score int) room { return room{outcome: turn.Won(0), value: score} }
	start := room{exits: []int{1, 2, 3}}
	bothChoose(t, &scored{maze{rooms: []room{start, {exits: []int{4}}, lost(90), lost(20), lost(10)}}}, 1)
	bothChoose(t, &scored{maze{rooms: []room{start, lost(9000), won(1), lost(5)}}}, 1)
	bothChoose(t, &scored{maze{rooms: []room{start, won(3), won(8), lost(9)}}}, 1)
}

func TestPayoffsCountForMoreThanWinning(t *testing.T) {
	for seed := range uint64(100) {
		g := &paid{*newMaze(seed, 2, 3, true)}
		var payoff func(g *maze) int
		payoff = func(g *maze) int {
			var payoffs []int
			for _, m := range g.AppendMoves(nil) {
				payoffs = append(payoffs, payoff(g.after(m)))
			}
			switch {
			case payoffs == nil:
				return g.rooms[g.at].value
			case g.ToMove() == 0:
				return slices.Max(payoffs)
			}
			return slices.Min(payoffs)
		}
		for name, maker := range searches(nothing[*paid]) {
			m := choose(t, maker(ai.Sims(30_000), ai.Memory(1<<16)), g)
			if lost := payoff(g.after(m)) - payoff(&g.maze); lost < -1 || lost > 1 || name == "alphabeta" && lost != 0 {
				t.Fatalf("%s, seed %d: %v is %d from the best", name, seed, m, lost)
			}
		}
	}
}

func TestPartnersHelpEachOther(t *testing.T) {
	partner := room{mover: 2, exits: []int{3, 4}}
	bothChoose(t, &teamed{maze{rooms: []room{{exits: []int{1, 2}}, {outcome: turn.Drawn}, partner, {outcome: turn.Won(1, 3)}, {outcome: turn.Won(0, 2)}}}}, 1)
}

func TestAWinThatARivalNeedNotShareIsNotProven(t *testing.T) {
	g := &maze{rooms: []room{{exits: []int{1}}, {mover: 1, exits: []int{2, 3}}, {outcome: turn.Won(0, 1)}, {outcome: turn.Won(1)}}}
	for seed := range uint64(10) {
		var report ai.Report
		choose(t, ai.MCTS[*maze](ai.Sims(100), ai.Seed(seed), last(&report)), g)
		if report.Verdict == ai.Win {
			t.Fatalf("seed %d: %v", seed, report)
		}
	}
}

func TestQuiescenceSeesAnExchangeThrough(t *testing.T) {
	// Move 0 looks best for one ply. After it the rival can take back more (room 3).
	for _, forced := range []bool{true, false} {
		bait := room{mover: 1, value: -5, exits: []int{3}}
		if !forced {
			bait.exits = []int{3, 4}
		}
		g := &maze{rooms: []room{{exits: []int{1, 2}}, bait, {mover: 1, exits: []int{4, 4}}, {value: -9, exits: []int{4, 4}}, {value: 5, exits: []int{4, 4}}}}
		s := ai.AlphaBeta(evaluateMaze, ai.Depth(1), small)
		if !forced {
			s.Noisy = func(g *maze, dst []move) []move {
				if g.at == 1 {
					dst = append(dst, 0)
				}
				return dst
			}
		}
		quiet := choose(t, s, g)
		s.Quiescence = 0
		if hasty := choose(t, s, g); quiet != 1 || hasty != 0 {
			t.Errorf("forced %v: chose %v with quiescence and %v without", forced, quiet, hasty)
		}
	}
}

func TestShuffleVariesOnlyAmongEquals(t *testing.T) {
	g := &maze{rooms: []room{{exits: []int{1, 2, 1}}, {value: 1, exits: []int{1, 1}}, {exits: []int{2, 2}}}}
	chosen := map[move]bool{}
	for seed := range uint64(20) {
		s := ai.AlphaBeta(evaluateMaze, ai.Depth(2), ai.Seed(seed), small)
		s.Shuffle = true
		chosen[choose(t, s, g)] = true
	}
	if !chosen[0] || chosen[1] || !chosen[2] {
		t.Errorf("chose %v", chosen)
	}
}

func TestMultiPVScoresEveryMove(t *testing.T) {
	for seed := range uint64(500) {
		g := newMaze(seed, 2, 7, false)
		var report ai.Report
		choose(t, ai.AlphaBeta(evaluateMaze, ai.Depth(20), ai.MultiPV(), small, last(&report)), g)
		previous := won
		for _, r := range report.Moves {
			m, _ := turn.Parse(g, r.Line[0])
			want := minimax(g.after(m), g.ToMove(), 1, -1, false)
			plies := 0
			if want != 0 {
				plies = won - max(want, -want)
			}
			if r.Verdict != verdict(want) || r.Plies != plies || want > previous || len(report.Moves) != len(g.AppendMoves(nil)) {
				t.Fatalf("seed %d: %v is worth %d", seed, r, want)
			}
			previous = want
		}
	}
}

func TestReportsRankTheMoves(t *testing.T) {
	for name, maker := range searches(nothing[*toy.Pile]) {
		var report ai.Report
		m := choose(t, maker(ai.Sims(100_000), last(&report)), &toy.Pile{Sticks: 13})
		visits := 0
		for _, r := range report.Moves {
			visits += r.Visits
		}
		if len(report.Moves) != 3 || report.Moves[0].Line[0] != m.String() || visits != report.Nodes || !strings.HasPrefix(report.String(), "win in 7 ") {
			t.Errorf("%s: %v, of %v", name, report, report.Moves)
		}
	}
}

// Each kind of knowledge lets MCTS find, in far too few simulations, the move of a
// long game of Nim that leaves a multiple of four.
func TestKnowledgeGuidesMCTS(t *testing.T) {
	type knowledge = ai.Knowledge[*toy.Pile, toy.Take]
	right := func(p *toy.Pile) toy.Take { return toy.Take(max(p.Sticks%4, 1)) }
	for name, k := range map[string]knowledge{
		"prior": {Prior: func(p *toy.Pile, m toy.Take) float64 {
			if m == right(p) {
				return 100
			}
			return 1
		}},
		"playout":   {Playout: func(p *toy.Pile, _ []toy.Take, _ *rand.Rand) toy.Take { return right(p) }},
		"evaluator": {Playout: func(p *toy.Pile, _ []toy.Take, _ *rand.Rand) toy.Take { return right(p) }, Evaluate: func(p *toy.Pile) int { return 2*min(p.Sticks%4, 1) - 1 }, Cutoff: 2},
	} {
		for seed := range uint64(20) {
			if m := choose(t, k.MCTS(ai.Sims(12), ai.Seed(seed)), &toy.Pile{Sticks: 202}); m != 2 {
				t.Fatalf("%s, seed %d: took %v", name, seed, m)
			}
		}
	}
}

func TestAnEvaluatorCutsPlayoutsShort(t *testing.T) {
	for cutoff := range 5 {
		var plies []int
		k := ai.Knowledge[*counting, move]{Cutoff: cutoff, Evaluate: func(g *counting) int {
			plies = append(plies, g.plies)
			return 0
		}}
		choose(t, k.MCTS(ai.Sims(8)), &counting{})
		if want := slices.Repeat([]int{cutoff/2*2 + 2}, 8); !slices.Equal(plies, want) {
			t.Errorf("cutoff %d: evaluated at plies %v, want %v", cutoff, plies, want)
		}
	}
}

// One move ends the game with 9 points. After the other, the end is beyond the horizon.
func TestAnEndThatAlwaysComesIsJudgedByItsScore(t *testing.T) {
	for _, outcome := range []turn.Outcome{turn.Lost, turn.Won(0)} {
		for final, want := range map[int]move{5: 0, 20: 1} {
			g := &scored{maze{rooms: []room{
				{exits: []int{1, 2}}, {outcome: outcome, value: 9}, {value: final, exits: []int{3, 3}}, {outcome: outcome, value: final},
			}}}
			s := ai.AlphaBeta(func(g *scored) int { return g.rooms[g.at].value }, ai.Depth(1), small)
			if m := choose(t, s, g); m != want {
				t.Errorf("%v, with %d to come: chose %v", outcome, final, m)
			}
		}
	}
}
