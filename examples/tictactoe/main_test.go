package main

import (
	"testing"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/ai/arena"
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
