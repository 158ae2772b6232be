package main

import (
	"testing"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/ai/arena"
	"github.com/gridgame/gridgame/ai/review"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/turntest"
)

func TestRules(t *testing.T) { turntest.Check(t, game) }

func TestGoldenSave(t *testing.T) {
	if match := turntest.Golden(t, game, "testdata/golden.json"); match.Outcome() != turn.Won(0) {
		t.Errorf("%v after %v", match.Outcome(), match.Moves())
	}
}

func TestSearchNeverLoses(t *testing.T) {
	quick := func(opts ...ai.Option) ai.Strategy[*position, grid.Point] {
		return ai.MCTS[*position](append(opts, ai.Sims(3000))...)
	}
	result, err := arena.Run(t.Context(), game, arena.Config{Games: 10}, quick, ai.Random[*position])
	if err != nil || result.Losses > 0 {
		t.Errorf("%v, error %v", result, err)
	}
}

func TestAProvenDrawDoesNotStarveItsMirrorImages(t *testing.T) {
	pos := &position{}
	pos.Play(grid.Pt(1, 1))
	moves, err := review.Analyse(t.Context(), ai.Maker[*position, grid.Point](ai.MCTS[*position]).With(ai.Sims(200_000)), pos)
	if err != nil || len(moves) != 8 || moves[3].Expected < 0.45 || moves[4].Expected > 0.1 {
		t.Errorf("the four corners should draw, and the rest lose: %v, with error %v", moves, err)
	}
}
