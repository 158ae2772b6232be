package main

import (
	"strings"
	"testing"

	"github.com/gridgame/gridgame/examples/internal/gametest"
	"github.com/gridgame/gridgame/examples/mills/rules"
	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/grid"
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

func TestAMoveHalfMadeIsDrawnAndExplained(t *testing.T) {
	pos := gametest.Play(t, rules.Game, nil, "f4 c4 d1 f6 e4 a7").Position()
	g4 := grid.Pt(6, 3)
	a1 := grid.Pt(0, 0)
	scene := draw(pos, view.Context{Picked: []grid.Point{g4}})
	if scene.Board.At(g4).Token != view.White || scene.Prompt != "White made a mill: take a black man" {
		t.Errorf("g4 has %v, and the prompt is %q", scene.Board.At(g4), scene.Prompt)
	}
	if err := checkPicks(pos, []grid.Point{g4, a1}); err == nil || err.Error() != "your opponent has no man on a1" {
		t.Errorf("got %v", err)
	}
}

func TestTheStatusSaysWhatToDoAndWhyItEnded(t *testing.T) {
	match := turntest.Golden(t, rules.Game, "testdata/golden.json")
	for ply, want := range map[int]string{0: "White to move: place a man", 18: "White to move: slide a man", 47: "White wins: Black has two men left"} {
		if got := status(match.PositionAt(ply)); got != want {
			t.Errorf("ply %d: got %q, want %q", ply, got, want)
		}
	}
}
