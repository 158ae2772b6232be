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

func TestARecordedDrawIsShownAsRecorded(t *testing.T) {
	file := gametest.Sample(t, "mills-agreed.pgn")
	gametest.Replays(t, newApp(), file, `"ply":4,"status":"drawn"`, `"result":"1/2-1/2"`)
	if out, _, _ := gametest.Run(t, newApp(), file, "replay", "-"); !strings.HasSuffix(out, "Draw, as recorded\n") {
		t.Errorf("got\n%s", out)
	}
}

func TestPGNOfAnotherMillGameIsRefused(t *testing.T) {
	gametest.Replays(t, newApp(), `[Variant "Nine Men's Morris"] 1. d6 f4 0-1`, `"winner":"black"`)
	gametest.Replays(t, newApp(), `[Variant "Twelve Men's Morris"] 1. d6 f4 *`, `of "Twelve Men's Morris", not of mills`)
	gametest.Replays(t, newApp(), `[FEN "********/********/******** w"] 1. d6 *`, "FEN tag, which mills cannot read")
}
