package main

import (
	"encoding/json"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gridgame/gridgame/examples/internal/gametest"
	"github.com/gridgame/gridgame/examples/reversi/rules"
	"github.com/gridgame/gridgame/turn/turntest"
)

func TestGoldenSave(t *testing.T) {
	match := turntest.Golden(t, rules.Game, "testdata/golden.json")
	if pos := match.Position(); match.Ply() != 20 || pos.Score(rules.White) != 15 || len(match.Branches(3)) != 2 {
		t.Errorf("loaded at ply %d with %d white discs", match.Ply(), pos.Score(rules.White))
	}
	match.Seek(match.Len())
	if match.Position().Score(rules.White) != 47 {
		t.Errorf("White ends with %d", match.Position().Score(rules.White))
	}
}

func TestTournamentGamesGiveTheirScores(t *testing.T) {
	table, _ := os.ReadFile(gametest.Data(t, "reversi/WTH_2019.tsv"))
	rows := strings.Split(strings.TrimSpace(string(table)), "\n")[1:]
	for _, name := range []string{"WTH_2019.wtb", "WTH_2019.tsv"} {
		out, errs, _ := gametest.Run(t, newApp(), "", "replay", "-json", gametest.Data(t, "reversi/"+name))
		states := gametest.States(out)
		if len(states) != 1949 {
			t.Fatalf("%s: %d games; %s", name, len(states), errs)
		}
		for i, line := range states {
			var state struct{ Score []int }
			json.Unmarshal([]byte(line), &state)
			if strconv.Itoa(state.Score[0]) != strings.Fields(rows[i])[1] {
				t.Errorf("%s, game %d: %s", name, i+1, line)
			}
		}
	}
}

// wthor returns a file of one unfinished game.
func wthor(moves ...byte) string {
	return string(slices.Concat([]byte{20, 27, 1, 2, 1}, make([]byte, 11+8), moves, make([]byte, 60-len(moves))))
}

func TestWTHOR(t *testing.T) {
	for file, want := range map[string]string{
		wthor(56, 64, 33):  `"ply":3,"status":"playing"`,
		wthor(56, 11):      "game 1: move 2: a1 flips nothing",
		wthor(56, 0, 33):   "game 1: move 2",
		wthor(56, 255):     "game 1: move 2",
		wthor(56, 64)[:50]: "promises 1 games, which take 68 bytes, but there are 34",
	} {
		if out, errs, _ := gametest.Run(t, newApp(), file, "replay", "-json", "-"); !strings.Contains(out+errs, want) {
			t.Errorf("got %q, want %q", out+errs, want)
		}
	}
}

func FuzzRecords(f *testing.F) {
	f.Add(wthor(56, 64, 33))
	f.Add("f5d6c3\nf5f6")
	f.Fuzz(func(t *testing.T, file string) { gametest.ReplaysOrRefuses(t, newApp(), file) })
}
