package main

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/ai/review"
	"github.com/gridgame/gridgame/examples/internal/gametest"
	"github.com/gridgame/gridgame/examples/reversi/bot"
	"github.com/gridgame/gridgame/examples/reversi/rules"
	"github.com/gridgame/gridgame/persist/record"
)

var (
	reviewGames = flag.Int("review-games", 6, "how many tournament games to check reviews on")
	reviewTime  = flag.Duration("review-time", 0, "the time for each move of those reviews, in place of a count of positions")
)

// result returns what the solver proves for Black: -1, 0 or 1.
func result(t *testing.T, pos *rules.Position) int {
	if outcome := pos.Outcome(); outcome.Over() {
		return outcome.For(rules.Black)
	}
	var report ai.Report
	if _, err := bot.Solve(ai.Memory(1<<20), ai.Watch(func(r ai.Report) { report = r })).Choose(t.Context(), pos); err != nil {
		t.Fatal(err)
	}
	if pos.ToMove() == rules.White {
		report.Score = -report.Score
	}
	return max(-1, min(report.Score, 1))
}

func TestALateMoveIsABlunderExactlyWhenItChangesTheResult(t *testing.T) {
	table, _ := os.ReadFile(gametest.Data(t, "reversi/WTH_2019.tsv"))
	limit := ai.Sims(2_000_000)
	if *reviewTime != 0 {
		limit = ai.Time(*reviewTime)
	}
	judge := ai.Maker[*rules.Position, rules.Move](bot.Hard).With(limit)
	blunders := 0
	for n, row := range strings.Split(string(table), "\n")[1 : 1+*reviewGames] {
		match := gametest.Play(t, rules.Game, nil, "")
		if err := record.PlayList(t.Context(), match, strings.Fields(row)[0]); err != nil {
			t.Fatal(err)
		}
		before := result(t, match.PositionAt(match.Len()-16))
		for ply := match.Len() - 16; ply < match.Len(); ply++ {
			after := result(t, match.PositionAt(ply+1))
			j, err := review.Judge(t.Context(), judge, match.PositionAt(ply), match.At(ply).Move)
			if err != nil || (j.Mark == review.Blunder) != (after != before) {
				t.Errorf("game %d, move %d, from %d to %d: %+v, %v", n+1, ply+1, before, after, j, err)
			}
			if after != before {
				blunders++
			}
			before = after
		}
	}
	t.Logf("%d blunders", blunders)
	if blunders == 0 {
		t.Error("no game had one")
	}
}

const ffo1 = "--XXXXX--OOOXX-O-OOOXXOX-OXOXOXXOXXXOXXX--XOXOXX-XXXOOO--OOOOO-- X"

func TestBestSolvesEachPositionOfABoardFile(t *testing.T) {
	for name, text := range map[string]string{
		"clean.obf": ffo1 + "; G8:+18; H1:+12;\n" + ffo1 + ";\n",
		"typed.OBF": "Endgames\r\n\r\n% the first\r\n  " + strings.ToLower(ffo1) + " \r\n\r\n" + strings.Replace(ffo1, " ", "\t", 1),
		"plain.txt": ffo1 + "\n" + ffo1,
	} {
		path := filepath.Join(t.TempDir(), name)
		os.WriteFile(path, []byte(text), 0o600)
		out, errs, _ := gametest.Run(t, newApp(), "", "best", "-json", "-all", "-load", path, "solve")
		lines := gametest.States(out)
		if len(lines) != 2 {
			t.Fatalf("%s: %s%s", name, out, errs)
		}
		type answer struct {
			Move, Verdict string
			Score         int
		}
		var got struct {
			answer
			Moves []answer
		}
		json.Unmarshal([]byte(lines[1]), &got)
		if got.answer != (answer{"g8", "win", 18}) || len(got.Moves) != 8 || got.Moves[1] != (answer{"h1", "win", 12}) {
			t.Errorf("%s: %s", name, lines[1])
		}
	}
}
