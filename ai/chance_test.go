package ai_test

import (
	"flag"
	"math"
	"slices"
	"testing"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/ai/arena"
	"github.com/gridgame/gridgame/piece"
	"github.com/gridgame/gridgame/turn"
)

var pigGames = flag.Int("pig", 100, "games of Pig to play")

func nothing[P any](P) int { return 0 }

// bothChoose fails the test unless both searches choose one of want, whatever the seed.
func bothChoose[P turn.Position[P, M], M turn.Move](t *testing.T, pos P, want ...M) {
	t.Helper()
	for name, maker := range searches(nothing[P]) {
		for seed := range uint64(10) {
			var report ai.Report
			m := choose(t, maker(ai.Sims(3000), ai.Seed(seed), ai.Memory(1<<20), last(&report)), pos)
			if !slices.Contains(want, m) || report.Line[0] != m.String() {
				t.Fatalf("%s, seed %d: chose %v and reported %v; want one of %v", name, seed, m, report, want)
			}
		}
	}
}

const lose, draw, winning = 1, 2, 3 // halls that the casinos below share

func casinoOf(start hall, more ...hall) *casino {
	return &casino{halls: append([]hall{start, {outcome: turn.Won(1)}, {outcome: turn.Drawn}, {outcome: turn.Won(0)}}, more...)}
}

func TestSearchesReactToChanceOnceItIsShown(t *testing.T) {
	gamble := []int{winning, winning, winning, lose, lose}
	seeCoin := []int{4, 5}
	heads, tails := hall{bets: [][]int{{winning}, {lose}}}, hall{bets: [][]int{{lose}, {winning}}}
	bothChoose(t, casinoOf(hall{bets: [][]int{gamble, seeCoin}}, heads, tails), 1)
}

func TestSearchesDoNotForeseeADie(t *testing.T) {
	var start hall
	for face := range 6 {
		bet := slices.Repeat([]int{lose}, 6)
		bet[face] = winning
		start.bets = append(start.bets, bet)
	}
	start.bets = append(start.bets, []int{draw})
	bothChoose(t, casinoOf(start), 6)
}

func TestARivalDoesNotForeseeADieEither(t *testing.T) {
	rival := hall{mover: 1, bets: [][]int{{lose, winning, winning}, {winning, lose, winning}, {winning, winning, lose}}}
	bothChoose(t, casinoOf(hall{bets: [][]int{{draw}, {4}}}, rival), 1)
}

func TestMCTSKeepsASecretFromItsOpponent(t *testing.T) {
	for seed := range uint64(20) {
		if m := choose(t, ai.MCTS[*hiding](ai.Sims(1000), ai.Seed(seed)), &hiding{}); m == 2 {
			t.Fatalf("seed %d: took the gamble", seed)
		}
	}
}

func TestMCTSLeavesACycle(t *testing.T) {
	bothChoose(t, casinoOf(hall{bets: [][]int{{lose}, {4}}}, hall{bets: [][]int{{0}, {4}, {4, winning}}}), 1)
}

func TestAFaintChanceOfWinningIsWorthLittle(t *testing.T) {
	faint := append(slices.Repeat([]int{draw}, 49), winning)
	g := casinoOf(hall{bets: [][]int{faint, {4}}}, hall{value: 3, bets: [][]int{{winning}}})
	s := ai.AlphaBeta(func(g *casino) int { return g.halls[g.at].value }, ai.Depth(1))
	if m := choose(t, s, g); m != 1 {
		t.Errorf("chose %v", m)
	}
}

func TestExpectimaxIsExactWhereChancesAreListed(t *testing.T) {
	const win = 25
	for seed := range uint64(600) {
		g := &listed{newCasino(seed, 5)}
		depth := 1 + int(seed%5)
		var report ai.Report
		s := ai.AlphaBeta(func(g *listed) int { return 1000 * g.halls[g.at].value }, ai.Depth(depth), small, last(&report))
		s.WinValue = 1000 * win
		m := choose(t, s, g)
		want, got := g.expectimax(g.ToMove(), depth, win), g.worth(m, g.ToMove(), depth, win)
		if got < want-0.001 || math.Abs(float64(report.Score)-1000*want) > 1 {
			t.Fatalf("seed %d: %v is worth %.3f and was reported as %v; want %.3f", seed, m, got, report, want)
		}
	}
}

func TestSearchesComeCloseToExpectimaxBySampling(t *testing.T) {
	const games, depth = 150, 4
	for name, maker := range searches(nothing[*sampled]) {
		var total, worst float64
		for seed := range uint64(games) {
			g := &sampled{newCasino(seed, depth)}
			m := choose(t, maker(ai.Sims(20_000), ai.Seed(seed), ai.Memory(1<<16)), g)
			regret := g.expectimax(g.ToMove(), depth, 1) - g.worth(m, g.ToMove(), depth, 1)
			total = total + regret
			worst = max(worst, regret)
		}
		if total/games > 0.005 || worst > 0.12 {
			t.Errorf("%s gives up %.4f of a win on average, and %.3f at worst", name, total/games, worst)
		}
	}
}

func TestExpectimaxPlaysPig(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	game := turn.NewGame(turn.Info{Name: "pig", Seats: []string{"a", "b"}},
		func(_ turn.Setup, seed uint64) (*pig, error) { return &pig{dice: piece.NewDice(seed)}, nil })
	search := searches(evaluatePig)["alphabeta"].With(ai.Depth(3))
	result, err := arena.Run(t.Context(), game, arena.Config{Games: *pigGames}, search, ai.Random[*pig])
	t.Log(result)
	if err != nil || result.Share() < 0.74 {
		t.Errorf("%v, with error %v", result, err)
	}
}
