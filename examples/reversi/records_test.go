package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gridgame/gridgame/examples/internal/gametest"
)

func TestACollectionOfPGN(t *testing.T) {
	games := gametest.Sample(t, "reversi-games.pgn")
	gametest.Replays(t, newApp(), games, `"score":[45,19]`, `"score":[38,26]`, `"score":[32,32]`, `"names":["first","second"]`, `"date":"2019"`)

	out, _, _ := gametest.Run(t, newApp(), games, "replay", "-game", "2", "-")
	if want := "first (black) v second (white), Open, 2019, recorded result 38-26\n"; !strings.HasPrefix(out, want) {
		t.Errorf("the replay begins %.100q", out)
	}

	out, errs, status := gametest.Run(t, newApp(), strings.Replace(games, "E6!", "A1", 1), "replay", "-json", "-")
	if len(gametest.States(out)) != 2 || status != 1 || !strings.Contains(errs, "game 2: line 54, move 3: a1 flips nothing") {
		t.Errorf("status %d, with %s%s", status, out, errs)
	}
}

func TestTheMovesOverrideARecordedResult(t *testing.T) {
	gametest.Replays(t, newApp(), `[Result "0-64"] e6 f4 e3 f6 g5 d6 e7 f5 c5`, `"winner":"black"`, `"result":"0-64"`)
}

const (
	usualBoard  = "-------- -------- -------- ---O*--- ---*O--- -------- -------- -------- "
	cornerBoard = "*------- -------- -------- ---O*--- ---*O--- -------- -------- -------- "
)

func TestRecordsThatStartFromAPosition(t *testing.T) {
	for _, file := range []string{
		gametest.Sample(t, "reversi-setup.pgn"),
		`[FEN "8/8/8/3pP3/3Pp3/8/8/p7 b - - 0 1"] f5 d6`,
		"(;GM[Othello]TY[8r5]BO[8 " + cornerBoard + "*]B[f5]W[d6];)",
		"(;GM[2]SZ[8]AB[a1][e4][d5]AW[d4][e5]PL[B]\nB[f5];W[d6];)",
		"(;GM[2];AE[ab:hc]AB[aa];B[fe];W[df])",
	} {
		gametest.Replays(t, newApp(), file, `"ply":2`, `"score":[4,3]`)
	}
}

func TestGGFAndSGF(t *testing.T) {
	for file, want := range map[string]string{
		gametest.Sample(t, "reversi.ggf"):                    `"score":[45,19]`,
		"(;GM[Othello]RE[-64.00:r]B[f5];)":                   `"status":"won","turn":"","winner":"white"`,
		"(;GM[othello]RE[-127.000]B[f5];)":                   `"status":"playing"`,
		"(;GM[Othello]BO[8 " + usualBoard + "O]W[e3];)":      `"turn":"black"`,
		"(;GM[Othello]TY[10]B[f5];)":                         "size 10, not 8",
		"(;GM[Othello]TY[s8a]B[f5];)":                        "anti-Reversi",
		"(;GM[Othello]TY[8k]KM[-2.5]B[f5];)":                 "komi",
		"(;GM[2]SZ[6];B[ed])":                                "size 6, not 8",
		"(;GM[2]AB[zz])":                                     "AB:",
		"(;GM[4];B[hh])":                                     "of Gomoku, not of reversi",
		`[FEN "rnbqkbnr/8/8/8/8/8/8/RNBQKBNR w - - 0 1"] f5`: "the FEN tag: ",
		`[Variant "Othello"] f5`:                             `"ply":1`,
		`[Variant "Ataxx"] f5`:                               `of "Ataxx", not of reversi`,
	} {
		gametest.Replays(t, newApp(), file, want)
	}
}

func TestWTHORKeepsWhatItRecords(t *testing.T) {
	file := []byte(wthor(56, 64))
	copy(file[10:], []byte{0xe3, 0x07})
	copy(file[16:], []byte{1, 0, 2, 1, 3, 0, 20})
	gametest.Replays(t, newApp(), string(file), `"winner":"white"`, `"names":["player 258","player 3"]`, `"date":"2019"`, `"result":"20-44"`)
}

func TestARecordSurvivesBothKindsOfSave(t *testing.T) {
	dir := t.TempDir()
	record := filepath.Join(dir, "record.pgn")
	text := `[Black "a"] [Date "2019"] [FEN "` + cornerBoard + `X"] 1. f5 (1. d3 c5) d6 0-1`
	os.WriteFile(record, []byte(text), 0o666)
	const look = "state\ngoto 0\nbranches\n"
	for _, name := range []string{"copy.PGN", "copy.json"} {
		saved := filepath.Join(dir, name)
		before, _, _ := gametest.Run(t, newApp(), "save "+saved+"\nsave "+saved+"\n"+look, "-load", record)
		after, errs, _ := gametest.Run(t, newApp(), "load "+saved+"\n"+look)
		states := gametest.States(after)
		if len(states) != 1 || !slices.Equal(states, gametest.States(before)) || !strings.Contains(states[0], `"winner":"white"`) || !strings.Contains(after, "1: f5 (redo)\n2: d3") {
			t.Errorf("%s: %s%s", name, after, errs)
		}
	}
	_, errs, _ := gametest.Run(t, newApp(), "f5\nsave "+record)
	if kept, _ := os.ReadFile(record); string(kept) != text || !strings.Contains(errs, "will not replace") {
		t.Errorf("saving over a record gives %q", errs)
	}
}

func FuzzDialect(f *testing.F) {
	f.Add(`[FEN "8/8/8/3pP3/3Pp3/8/8/p7 b - - 0 1"] f5 d6`)
	f.Add("(;GM[Othello]TY[8]KM[0]BO[8 " + cornerBoard + "*]B[f5]W[d6];)")
	f.Add("(;GM[2]SZ[8]PL[W];AB[aa:ab]AE[ac];W[e3])")
	f.Fuzz(func(t *testing.T, file string) { gametest.ReplaysOrRefuses(t, newApp(), file) })
}
