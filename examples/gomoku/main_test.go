package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/gridgame/gridgame/examples/gomoku/rules"
	"github.com/gridgame/gridgame/examples/internal/gametest"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/turntest"
)

func TestGoldenSave(t *testing.T) {
	match := turntest.Golden(t, rules.Game, "testdata/golden.json")
	if match.Position().Rule() != rules.Exact || match.Ply() != 20 || !match.Seek(74) || match.Outcome() != turn.Won(rules.White) {
		t.Errorf("%v at ply %d", match.Outcome(), match.Ply())
	}
}

func TestTournamentGamesGiveTheirWinners(t *testing.T) {
	files, _ := filepath.Glob(gametest.Data(t, "gomoku/*.psq"))
	if len(files) != 10 {
		t.Fatalf("found %d games", len(files))
	}
	for _, file := range files {
		winner := map[byte]string{'1': "black", '2': "white"}[file[len(file)-5]]
		if out, errs, _ := gametest.Run(t, newApp(), "", "replay", "-json", file); !strings.Contains(out, `"winner":"`+winner) {
			t.Errorf("%s: %s%s", file, out, errs)
		}
	}
}

const psq = "Piskvorky 9x9, 11:11, 0\r\n1,9,0\r\n2,1,15\r\na.zip\r\nb.zip\r\n-1\r\n1,Freestyle\r\n"

func TestPSQ(t *testing.T) {
	for file, want := range map[string]string{
		psq: "2. b9",
		"\ufeffRound 1\n\n" + strings.ToUpper(psq):   "2. b9",
		strings.ReplaceAll(psq, ",", " ; "):          "2. b9",
		strings.ReplaceAll(psq, "\r\n", ",,\r\r"):    "2. b9",
		strings.Replace(psq, "2,1,15", "10,1,15", 1): "line 3: 10,1 is off the 9x9 board",
		strings.Replace(psq, "1,9,0", "one,9,0", 1):  "line 2 is not a move",
		strings.Replace(psq, "2,1,15", "1,9,15", 1):  "move 2: a1 is taken",
		strings.Replace(psq, "9x9", "9x8", 1):        "must be square",
		strings.Replace(psq, "9x9", "1000x1000", 1):  "size must be a number from 5 to 26",
	} {
		if out, errs, _ := gametest.Run(t, newApp(), file, "replay", "-"); !strings.Contains(out+errs, want) {
			t.Errorf("%q: got %q, want %q", file, errs, want)
		}
	}
}

func TestTheLeagueSetsTheRule(t *testing.T) {
	const renju, exact, freestyle = "White wins: f8 is forbidden (overline)", "White to move", "Black wins"
	file, err := os.ReadFile("testdata/renju-overline.psq")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ trailer, flags, want string }{
		{"2,Renju", "", renju},
		{`"2"; "RENJU 2024";;`, "", renju},
		{"1,Standard1", "", exact},
		{"0,Freestyle15_2", "", freestyle},
		{"1,Fastgame", "", freestyle},
		{"SLOWRENJU20.zip", "", freestyle},
		{"2,Renju", "-rule freestyle", freestyle},
		{"2,Standard", "-rule renju", renju},
		{"1,Caro", "", "the rule of Caro is not supported"},
		{"1,Caro", "-rule exact", exact},
	} {
		text := strings.Replace(string(file), "2,Renju", c.trailer, 1)
		out, errs, _ := gametest.Run(t, newApp(), text, strings.Fields("replay "+c.flags+" -")...)
		lines := strings.Split(strings.TrimSpace(out+errs), "\n")
		if last := lines[len(lines)-1]; !strings.Contains(last, c.want) {
			t.Errorf("%s %s: got %q, want %q", c.trailer, c.flags, last, c.want)
		}
	}
}

func TestAStandardGameGoesOnPastAnOverline(t *testing.T) {
	out, errs, _ := gametest.Run(t, newApp(), "", "replay", "-json", "testdata/standard-overline.psq")
	if !strings.Contains(out, `"ply":14,"status":"won","turn":"","winner":"white"`) {
		t.Errorf("got %s%s", out, errs)
	}
}

func TestForbiddenPointsAreShown(t *testing.T) {
	const moves = "g8 a1 i8 o1 h7 a15 h9 o15"
	out, _, _ := gametest.Run(t, newApp(), "board\n", "-rule", "renju", "-moves", moves)
	if !regexp.MustCompile(`(?s)two threes +h8.*8 [· ]+●.×.●`).MatchString(out) {
		t.Errorf("got\n%s", out)
	}
	if out, _, _ := gametest.Run(t, newApp(), "board\n", "-moves", moves); strings.Contains(out, "×") || strings.Contains(out, "Forbidden") {
		t.Errorf("freestyle shows\n%s", out)
	}
}

func FuzzRecords(f *testing.F) {
	f.Add(psq)
	f.Add(strings.Replace(psq, "Freestyle", "Renju", 1))
	f.Add("h8 i9\nh9")
	f.Fuzz(func(t *testing.T, file string) { gametest.ReplaysOrRefuses(t, newApp(), file) })
}
