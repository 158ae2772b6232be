package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gridgame/gridgame/examples/internal/gametest"
	"github.com/gridgame/gridgame/examples/minesweeper/bot"
	"github.com/gridgame/gridgame/examples/minesweeper/rules"
	"github.com/gridgame/gridgame/examples/play"
	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/turntest"
)

const (
	corner     = "4x3:0,0,u401" // mines at b1 and d3, with only a1 open
	fiftyFifty = "5x2:0,0,u080" // a mine at e1, which could as well be at e2
	deducible  = "4x3:0,0,u202" // mines at c1 and c3, so that c2 follows
)

func run(t *testing.T, input string, args ...string) string {
	t.Helper()
	out, errOut, status := gametest.Run(t, newApp(), input, args...)
	if status != 0 || errOut != "" {
		t.Fatalf("%v: status %d: %s", args, status, errOut)
	}
	return out
}

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in\n%s", part, text)
		}
	}
}

func TestLineMode(t *testing.T) {
	wantAll(t, run(t, "FLAG B1\nchord a1\nstate\n", "-board", corner), `"ply":2,"status":"playing"`, `"score":[3]`, "Mines left  1")
	wantAll(t, run(t, "flag a2\nchord a1\nstate\n", "-board", corner), `"status":"lost"`, "You lost", wrongFlag.Glyph, mine.Glyph, blast.Glyph)
	wantAll(t, run(t, "e2\nstate\n", "-board", fiftyFifty), `"status":"won"`, "You won", "3BV")
	wantAll(t, run(t, "state\n", "-level", "expert", "-players", "hard"), `"status":"won"`)
}

func TestHintsAndChances(t *testing.T) {
	wantAll(t, run(t, "hint\n"), "the first click is safe")
	wantAll(t, run(t, "hint\nchances\n", "-board", fiftyFifty), "least risky, with a 50% chance", ">50<")
	wantAll(t, run(t, "flag c2\nhint\n", "-board", deducible), "hint: flag:c2 (take the flag away; safe, by the numbers at b1, b2 and b3)")
}

func TestReviewMarksOnlyNeedlessRisks(t *testing.T) {
	wantAll(t, run(t, "", "review", "testdata/noguess.json"), "blunders 0, mistakes 0, inaccuracies 0")
	wantAll(t, run(t, "flag:c2 d1 c1", "review", "-board", deducible, "-"), "c1??", "100% better", "blunders 1, mistakes 0, inaccuracies 0")
}

func TestBestListsEveryMove(t *testing.T) {
	out := run(t, "", "best", "-board", deducible, "-json", "-all", "hard")
	wantAll(t, out, `{"move":"d1","verdict":"","score":1000,`, `{"move":"flag:c1","verdict":"","score":1000,`, `{"move":"c1","verdict":"","score":0,`)
}

func TestMovesAreShownWithoutTheLayout(t *testing.T) {
	if out := run(t, "e5\nlog\nundo\nbranches\nplayers hard\n"); strings.Contains(out, "=") {
		t.Errorf("the mines are in\n%s", out)
	}
}

func TestClicks(t *testing.T) {
	pos := gametest.Play(t, bot.Game, turn.Setup{"board": corner}, "flag:b1").Position()
	for c, want := range map[play.Click]string{
		{At: grid.Pt(2, 0)}: "c1", {At: grid.Pt(2, 0), Alt: true}: "flag:c1", {At: grid.Pt(0, 0)}: "chord:a1",
		{At: grid.Pt(1, 0)}: "", {At: grid.Pt(1, 0), Alt: true}: "flag:b1",
	} {
		if m, ok := click(pos, c); ok != (want != "") || ok && m.String() != want {
			t.Errorf("%+v: got %v, %v, want %q", c, m, ok, want)
		}
	}
}

func TestGenerateSolveAndID(t *testing.T) {
	ids := run(t, "", "generate", "-level", "expert", "-n", "5", "-masked", "-seed", "1")
	if got, want := run(t, ids+fiftyFifty, "solve", "-"), strings.Repeat("solved\n", 5)+"guess\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := run(t, "\ufeffMy boards\r\n\r\n\""+strings.ToUpper(deducible)+"\",,\r\n# hard\r\n"+fiftyFifty+" # even\r\n", "solve", "-"); got != "solved\nguess\n" {
		t.Errorf("an untidy file gives %q", got)
	}
	first := strings.Fields(ids)[0] + "\n"
	path := filepath.Join(t.TempDir(), "board.txt")
	if err := os.WriteFile(path, []byte(first), 0o600); err != nil {
		t.Fatal(err)
	}
	if got := run(t, "", "id", "-masked", "-load", path); got != first {
		t.Errorf("got %q, want %q", got, first)
	}
}

func TestPastedIDs(t *testing.T) {
	if got := run(t, "", "solve", "testdata/mines-ids.txt"); got != "solved\nsolved\n" {
		t.Errorf("got %q", got)
	}
	const page = "https://example.org/mines.html"
	for _, line := range []string{"3:0,0,008", "3 : 0, 0, u008", page + "#3%3A0%2C0%2Cu008 # 100% sure", `"` + page + `#3x3:0,0,u008",`} {
		if got := run(t, "2024: from "+page+"\n# "+page+"#"+fiftyFifty+"\n"+line, "solve", "-"); got != "solved\n" {
			t.Errorf("%s gives %q", line, got)
		}
	}
	save := filepath.Join(t.TempDir(), "save.json")
	run(t, "c2\nsave "+save+"\n", "-board", page+"#"+deducible)
	wantAll(t, run(t, "state\n", "-load", save), `"ply":1`)
}

func TestBadInput(t *testing.T) {
	for _, c := range []struct{ input, args, want string }{
		{"", "-size 5x5 -mines 99", "from 1 to 16"},
		{"", "generate -size 2000x2", "1000x1000"},
		{"", "-board 9x9:0,0,u12", "21 digits"},
		{"", "id", "before the first click"},
		{"hello\n", "solve -", "no game ID"},
		{deducible + "\n4x3:0,0,u20\n", "solve -", "line 2"},
		{"https://example.org/mines.html#9n10%23123\n" + deducible, "solve -", "line 1: this is a random seed"},
		{"9:r10,u,5a17\n" + deducible, "solve -", "line 1: this game ID has no mines yet"},
		{"3:0,#REF!,u008\n" + deducible, "solve -", "line 1"},
		{"4y3:0,0,u202\n" + deducible, "solve -", "line 1"},
	} {
		if out, errOut, status := gametest.Run(t, newApp(), c.input, strings.Fields(c.args)...); status != 1 || out != "" || !strings.Contains(errOut, c.want) {
			t.Errorf("%s: status %d, %q and %q, want an error with %q", c.args, status, out, errOut, c.want)
		}
	}
}

// win plays a first move after a long wait, and then each safe cell after a second.
func win(t *testing.T, setup turn.Setup, first string) *match {
	m := gametest.Play(t, bot.Game, setup, "")
	m.Spend(time.Hour)
	if m.PlayText(first) != nil {
		t.Fatalf("cannot play %s", first)
	}
	for at := range m.Position().Seen().Points() {
		if m.Position().Seen().At(at) == rules.Covered && m.Position().Board().At(at) != rules.Mine {
			m.Spend(time.Second)
			_ = m.Play(rules.Move{At: at})
		}
	}
	m.Spend(time.Hour)
	return m
}

func TestRank(t *testing.T) {
	m := win(t, nil, "e5")
	if r, ok := rank(m, 0); !ok || r.Table != "beginner, noguess" || r.Score != int64(m.Ply()-1)*1000 || !strings.Contains(r.Text, "3BV/s") {
		t.Errorf("got %+v, %v after %d moves", r, ok, m.Ply())
	}
	board := m.Position().Board()
	for name, m := range map[string]*match{
		"a given board":  win(t, turn.Setup{"board": board.ID(false)}, "flag:a9"),
		"a custom size":  win(t, turn.Setup{"size": "9x10"}, "e5"),
		"a typed layout": win(t, nil, "a1=000000000000000001ff8"),
	} {
		if r, ok := rank(m, 0); ok {
			t.Errorf("%s is ranked: %+v", name, r)
		}
	}
}

func TestOverlaySaysWhenItCannotBeExact(t *testing.T) {
	pos := gametest.Play(t, bot.Game, turn.Setup{"size": "80x80", "mines": "2800", "first": "safe"}, "a1").Position().Clone()
	for at := range pos.Seen().Points() {
		if at.X%2+at.Y%2 == 0 && pos.Seen().At(at) == rules.Covered && pos.Board().At(at) != rules.Mine {
			pos.Play(rules.Move{At: at})
		}
	}
	wantAll(t, new(painter).draw(pos, view.Context{Overlay: true}).Status, "too long")
}

func TestGoldenSave(t *testing.T) {
	m := turntest.Golden(t, bot.Game, "testdata/golden.json")
	if got := m.Position().Board().ID(false); m.Outcome() != turn.Won(0) || m.Ply() != 25 || got != "9x9:4,4,u204308000000088032000" {
		t.Errorf("%v after %d moves on %s", m.Outcome(), m.Ply(), got)
	}
	m = turntest.Golden(t, bot.Game, "testdata/noguess.json")
	if pos := m.Position(); m.Outcome() != turn.Won(0) || pos.First() != rules.NoGuess {
		t.Errorf("%v as %s", m.Outcome(), pos.First())
	}
}

func FuzzReadIDs(f *testing.F) {
	f.Add("Boards\r\n" + corner + "\n\n'" + fiftyFifty + "'; # even")
	f.Add("https://example.org/mines.html#3%3A0%2C0%2Cu008 # a link")
	f.Fuzz(func(t *testing.T, text string) {
		ids, _ := readIDs(text)
		for _, id := range ids {
			if _, err := bot.Game.NewMatch(turn.Setup{"board": id}, 0); err != nil {
				t.Fatalf("%q starts no game: %v", id, err)
			}
		}
	})
}

func TestABoardThatCannotExistIsRefusedBeforeItBegins(t *testing.T) {
	if tryFirstClick(gametest.Play(t, bot.Game, turn.Setup{"size": "8x2", "mines": "5"}, "").Position()) == nil {
		t.Error("an odd number of mines in two rows was accepted")
	}
	if err := tryFirstClick(gametest.Play(t, bot.Game, nil, "").Position()); err != nil {
		t.Error(err)
	}
}

func TestChancesLeaveFlagsInPlace(t *testing.T) {
	if got := tileWithChance(rules.Flagged, 0.4); got.Token != flagged || got.Tint == "" {
		t.Errorf("got %+v", got)
	}
}

func TestAChordThatLacksFlagsIsPassedOnToBeRefused(t *testing.T) {
	pos := gametest.Play(t, bot.Game, turn.Setup{"level": "expert"}, "e5").Position()
	for at := range pos.Seen().Points() {
		cell := pos.Seen().At(at)
		if _, ok := click(pos, play.Click{At: at}); cell < rules.Covered && ok != (cell > 0) {
			t.Errorf("a click on the %d at %v: %v", cell, at, ok)
		}
	}
}
