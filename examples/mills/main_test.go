package main

import (
	"strings"
	"testing"

	"github.com/gridgame/gridgame/examples/internal/gametest"
	"github.com/gridgame/gridgame/examples/mills/rules"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/turntest"
)

func TestGoldenSave(t *testing.T) {
	match := turntest.Golden(t, rules.Game, "testdata/golden.json")
	if match.Ply() != 20 || !match.Seek(47) || match.Outcome() != turn.Won(rules.White) {
		t.Errorf("%v at ply %d", match.Outcome(), match.Ply())
	}
}

func TestTheBoardShowsEveryPartOfAMove(t *testing.T) {
	out, _, _ := gametest.Run(t, newApp(), "", "-moves", "a1 b2 d1 d2 g1xb2")
	if !strings.Contains(out, "(+)") || !strings.Contains(out, "(○)") || !strings.Contains(out, "To place") {
		t.Errorf("got\n%s", out)
	}
}
