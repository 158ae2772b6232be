package play

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gridgame/gridgame/examples/internal/gametest"
	"github.com/gridgame/gridgame/turn/turntest/toy"
)

// plies returns the ply of each state printed.
func plies(out string) (plies []int) {
	for _, line := range gametest.States(out) {
		var state struct{ Ply int }
		json.Unmarshal([]byte(line), &state)
		plies = append(plies, state.Ply)
	}
	return plies
}

func expectPlies(t *testing.T, out string, want ...int) {
	t.Helper()
	if got := plies(out); !slices.Equal(got, want) {
		t.Errorf("the states are at plies %v, want %v", got, want)
	}
}

func TestUndoRedoAndBranches(t *testing.T) {
	out, errs := script(t, reversiApp(), "\ufeffF5\r; 2. d6 ;;c3;state;undo 2;state;f6;log;undo;branches;branch 1;redo;log;goto 0;state;undo;redo 9;goto 9;branch 4;state")
	expectPlies(t, out, 3, 1, 0, 0)
	contains(t, out, "\nf5 f6\n", "1: d6\n2: f6 (redo)", "\nf5 d6 c3\n", `{"game":"reversi","ply":3,"status":"playing","turn":"white","winner":"","score":[5,2],"winners":[]}`)
	contains(t, errs, "nothing to undo", "you can redo only 3", "no move 9", "no branch 4")
}

func TestAgainstTheComputerUndoReturnsToThePerson(t *testing.T) {
	out, _ := script(t, reversiApp(), "f5;state;undo;state;redo;state;goto 1;state;go;state;hint", "-players", "human,mcts:sims=50,depth=9")
	expectPlies(t, out, 2, 0, 2, 1, 2)
	contains(t, out, "White plays", "hint: ")
	out, errs := script(t, reversiApp(), "state;undo;state;players easy,random;state", "-players", "random,human")
	contains(t, errs, "nothing to undo")
	if !strings.Contains(gametest.States(out)[2], `"turn":""`) {
		t.Errorf("two computers did not finish: %v", gametest.States(out))
	}
}

func TestPasses(t *testing.T) {
	out, _ := script(t, reversiApp(), "state;pass;state;undo;c5;state", "-moves", mustPass)
	expectPlies(t, out, 8, 9, 10)
	contains(t, out, "Black must pass")
	out, _ = script(t, reversiApp(), "state", "-moves", mustPass, "-players", "human,random", "-seed", "1")
	contains(t, out, "Black passes", "White plays")
	if plies(out)[0] < 10 {
		t.Errorf("the computer did not move again: %v", plies(out))
	}
}

func TestABadLoadChangesNothing(t *testing.T) {
	dir := t.TempDir()
	good := filepath.Join(dir, "my game.json")
	bad := filepath.Join(dir, "bad.json")
	notes := filepath.Join(dir, "notes")
	script(t, reversiApp(), "f5;d6;undo;f6;undo;save "+good)
	data, _ := os.ReadFile(good)
	os.WriteFile(bad, []byte(strings.Replace(string(data), "d6", "a1", 1)), 0o600)
	os.WriteFile(notes, []byte("milk"), 0o600)
	lines := "c4;load " + bad + ";save " + notes + ";load nowhere;log;load \"" + good + "\";redo;log"
	out, errs, status := gametest.Run(t, reversiApp(), strings.ReplaceAll(lines, ";", "\n"))
	if status != 1 {
		t.Errorf("a script that could not save has the status %d", status)
	}
	contains(t, errs, "step 2: a1 flips nothing", "will not replace", "nowhere")
	contains(t, out, "\nc4\n", "\nf5 f6\n")
	_, errs = script(t, millsApp(), "load "+good)
	contains(t, errs, `of "reversi", not of mills`)
}

func TestScriptsLeaveNoAutosave(t *testing.T) {
	home := t.TempDir()
	t.Setenv("GRIDGAME_HOME", home)
	script(t, reversiApp(), "f5")
	if files, _ := os.ReadDir(home); len(files) > 0 {
		t.Errorf("left %v", files)
	}
}

func TestTextStaysText(t *testing.T) {
	out, errs := script(t, reversiApp(), "\x1b[2Jhello;load \x1b]0;x\a;help \x1b[1m")
	if strings.ContainsAny(out+errs, "\x1b\a") {
		t.Errorf("an escape code got through: %q", errs)
	}
}

func TestGamesOfOtherKinds(t *testing.T) {
	out, _ := script(t, pigApp(), "state", "-players", "easy,random,easy", "-seed", "3")
	contains(t, out, `"status":"won"`)
	out, _ = script(t, raceApp(), "l0;w60;w60;state;undo;state", "-players", "human,random", "-seed", "3")
	contains(t, gametest.States(out)[1], `"ply":0`)
}

func TestAnEvaluatorMakesTheLevels(t *testing.T) {
	app := nimApp()
	app.SetEvaluator(func(p *toy.Pile) int { return 100 * min(p.Sticks%4, 1) })
	for _, name := range []string{"easy", "medium", "hard:depth=3", "alphabeta:depth=3"} {
		if out, _ := script(t, app, "", "best", "-sticks", "102", "-seed", "1", name); !strings.HasPrefix(out, "2\nscore") {
			t.Errorf("%s does not leave a multiple of four: %q", name, out)
		}
	}
}

func TestCommands(t *testing.T) {
	for args, want := range map[string]string{
		"perft 5":                                     "1396\n",
		"-moves f5d6 perft 0":                         "1\n",
		"best -moves " + "f5d6 mcts:sims=100":         "nodes 100",
		"arena -games 6 -json -shard 2/3 easy random": `"games":2`,
		"-h":       "reversi replay [-json]",
		"arena -h": "-shard",
	} {
		out, _ := script(t, reversiApp(), "", strings.Fields(args)...)
		contains(t, out, want)
	}
}

func TestExitStatus(t *testing.T) {
	for _, c := range []struct {
		args, want string
		status     int
	}{
		{"dance", `no command "dance"`, 2},
		{"-colour red", "not defined", 2},
		{"perft", "usage:", 2},
		{"perft -1", "not defined", 2},
		{"perft deep", "must be a number", 2},
		{"best clever", "easy, medium, hard, mcts, random", 2},
		{"best mcts:speed=3", "time=100ms", 2},
		{"best mcts:sims=0", "sims must be from 1", 2},
		{"-players human", "2 seats", 2},
		{"arena easy", "two strategies", 2},
		{"arena -shard 3/2 easy easy", "I/N", 2},
		{"-moves f5f5", "move 2: f5 is taken", 1},
		{"-position XO", "64 squares", 1},
		{"replay nowhere", "nowhere", 1},
		{"replay -", "no moves", 1},
	} {
		if _, errs, status := gametest.Run(t, reversiApp(), "", strings.Fields(c.args)...); status != c.status || !strings.Contains(errs, c.want) {
			t.Errorf("%s: status %d with %q, want %d with %q", c.args, status, errs, c.status, c.want)
		}
	}
}

func TestAnalysisIsASwitchInLineMode(t *testing.T) {
	out, errs := script(t, nimApp(), "analysis;1;analysis;1", "-sticks", "6")
	contains(t, out, "analysis is on", "analysis: 2 win", "analysis: 1 win", "expected line: 2 ", "analysis is off")
	if n := strings.Count(out, "analysis: "); n != 2 || errs != "" {
		t.Errorf("%d analyses in:\n%s%s", n, out, errs)
	}
	_, errs = script(t, raceApp(), "analysis")
	contains(t, errs, "only a game of turns")
}
