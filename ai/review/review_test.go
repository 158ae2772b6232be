package review

import (
	"errors"
	"testing"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/turn/turntest/toy"
)

type nimMaker = ai.Maker[*toy.Pile, toy.Take]

// Whoever leaves a multiple of four sticks wins.
func TestEverySearchFindsTheBlundersOfNim(t *testing.T) {
	search := func(opts ...ai.Option) *ai.Search[*toy.Pile, toy.Take] {
		return ai.AlphaBeta(func(*toy.Pile) int { return 0 }, opts...)
	}
	makers := map[string]nimMaker{
		"mcts":      nimMaker(ai.MCTS[*toy.Pile]).With(ai.Sims(5000)),
		"solve":     ai.Solve[*toy.Pile],
		"alphabeta": func(opts ...ai.Option) ai.Strategy[*toy.Pile, toy.Take] { return search(opts...) },
		"one candidate": func(opts ...ai.Option) ai.Strategy[*toy.Pile, toy.Take] {
			s := search(opts...)
			s.Candidates = func(p *toy.Pile, dst []toy.Take) []toy.Take { return append(dst, toy.Take(max(p.Sticks%4, 1))) }
			return s
		},
	}
	for name, maker := range makers {
		for sticks := 3; sticks < 12; sticks++ {
			for take := toy.Take(1); take <= 3; take++ {
				want := Judgement{Mark: Sound}
				if right := sticks % 4; right == int(take) {
					want.Expected = 1
				} else if right != 0 {
					want = Judgement{Mark: Blunder, Loss: 1}
				}
				got, err := Judge(t.Context(), maker, &toy.Pile{Sticks: sticks}, take)
				wrongBest := want.Mark == Blunder && got.Best != toy.Take(sticks%4).String()
				if err != nil || got.Mark != want.Mark || got.Loss != want.Loss || got.Expected != want.Expected || wrongBest {
					t.Errorf("%s, taking %d of %d: got %+v, %v", name, take, sticks, got, err)
				}
			}
		}
	}
}

func TestLeadIsThreeQuartersOfAWin(t *testing.T) {
	maker := func(opts ...ai.Option) ai.Strategy[*toy.Pile, toy.Take] {
		s := ai.AlphaBeta(func(p *toy.Pile) int { return 10 * (p.Sticks - 98) }, append(opts, ai.Depth(1))...)
		s.Lead = 10
		return s
	}
	moves, err := Analyse(t.Context(), maker, &toy.Pile{Sticks: 100})
	for i, want := range []float64{0.75, 0.5, 0.25} {
		if err != nil || hundredths(moves[i].Expected) != want {
			t.Fatalf("got %#v, %v", moves, err)
		}
	}
}

func TestSecretsChangeNoJudgement(t *testing.T) {
	maker := ai.Maker[*toy.Table, toy.Card](ai.MCTS[*toy.Table]).With(ai.Sims(300))
	pos, _ := toy.Duel.Start(nil, 1)
	m := pos.AppendMoves(nil)[0]
	want, _ := Judge(t.Context(), maker, pos, m)
	for seed := range uint64(10) {
		other := pos.Clone()
		other.Redeal(pos.ToMove(), seed)
		if got, err := Judge(t.Context(), maker, other, m); err != nil || got != want {
			t.Errorf("got %+v, %v; want %+v", got, err, want)
		}
	}
}

func TestAStrategyMustGiveFigures(t *testing.T) {
	if _, err := Analyse(t.Context(), ai.Random[*toy.Pile], &toy.Pile{Sticks: 5}); !errors.Is(err, ErrNoFigures) {
		t.Errorf("got %v", err)
	}
}

// The evaluator's view swings with each ply, as real ones do.
func TestAStoppedSearchGivesFiguresOfOneDepth(t *testing.T) {
	for limit := 5; limit < 200; limit++ {
		maker := func(opts ...ai.Option) ai.Strategy[*toy.Pile, toy.Take] {
			return ai.AlphaBeta(func(*toy.Pile) int { return 10 }, append(opts, ai.Sims(limit))...)
		}
		var last ai.Report
		if _, err := maker(ai.MultiPV(), ai.Watch(func(r ai.Report) { last = r })).Choose(t.Context(), &toy.Pile{Sticks: 100}); err != nil {
			t.Fatal(err)
		}
		if moves := last.Moves; moves[0].Expected != moves[2].Expected {
			t.Fatalf("after %d positions: %v", limit, moves)
		}
	}
}
