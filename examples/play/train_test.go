package play

import (
	_ "embed"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/examples/internal/gametest"
	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/turntest/toy"
)

func fourApp() *App[*toy.Rack, toy.Drop] {
	discs := []view.Token{view.Black, view.White}
	return New(toy.Four, func(pos *toy.Rack, _ view.Context) view.Scene {
		return view.Scene{Board: &view.Board{Size: toy.RackSize, BottomUp: true, At: func(p grid.Point) (cell view.Cell) {
			if owner, taken := pos.At(p); taken {
				cell.Token = discs[owner]
			}
			return cell
		}}}
	})
}

// shownNim has no board, only a figure.
func shownNim() *App[*toy.Pile, toy.Take] {
	return New(toy.Nim, func(pos *toy.Pile, _ view.Context) view.Scene {
		return view.Scene{Panels: []view.Panel{{Facts: []view.Fact{{Label: "Sticks", Value: strconv.Itoa(pos.Sticks)}}}}}
	})
}

// trainedFile has capitals and a space in its name, which strategies otherwise ignore.
func trainedFile(t *testing.T, app gametest.Program, args ...string) (path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "My Game.weights")
	out, errs, status := gametest.Run(t, app, "", append([]string{"train", "-threads", "1", "-o", path}, args...)...)
	if status != 0 {
		t.Fatal(errs)
	}
	contains(t, out, "against mcts", "Wrote")
	return path
}

func TestAViewIsEnoughToTrain(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	wins := func(games string) int {
		path := trainedFile(t, fourApp(), "-games", games)
		out, _, _ := gametest.Run(t, fourApp(), "", "arena", "learned:weights="+path+",depth=2", "mcts:sims=30")
		_, result, _ := strings.Cut(out, "games: +")
		n, _ := strconv.Atoi(strings.Fields(result + " 0")[0])
		return n
	}
	if before, after := wins("1"), wins("8000"); after < before+15 {
		t.Errorf("%d wins in 100 before training, and %d after", before, after)
	}
}

func TestWeightsPlayWhereverAStrategyIsNamed(t *testing.T) {
	path := trainedFile(t, shownNim(), "-games", "4000")
	out, _ := script(t, shownNim(), "2\nstate\n", "-players", "Human, Learned:Weights="+path+", depth=1")
	contains(t, out, "Second plays 3")
	out, _, _ = gametest.Run(t, shownNim(), "", "best", "-moves", "3", "learned:depth=1,weights="+path)
	if !strings.HasPrefix(out, "2\n") {
		t.Errorf("best: %s", out)
	}
	// Only the command line may name a file.
	_, errs := script(t, shownNim(), "players human,learned:weights="+path+"\n")
	contains(t, errs, "only on the command line")
	// A save that names one still opens.
	save := filepath.Join(t.TempDir(), "save.json")
	script(t, shownNim(), "2\nsave "+save+"\n", "-players", "human,learned:weights="+path)
	out, _ = script(t, shownNim(), "1\n", "-load", save)
	contains(t, out, "medium plays in place of learned weights", "Second plays")
}

func TestEmbeddedWeightsMakeTheLevelsWhereTheySuit(t *testing.T) {
	file, _ := os.ReadFile(trainedFile(t, shownNim(), "-games", "4000"))
	app := shownNim()
	app.SetWeights(file)
	for sticks, wantLearned := range map[int]bool{21: true, 50: false} {
		var report ai.Report
		setup := ai.Setup(turn.Setup{"sticks": strconv.Itoa(sticks)})
		hard := app.Strategies["hard"](setup, ai.Sims(20), ai.Watch(func(r ai.Report) { report = r }))
		_, err := hard.Choose(t.Context(), &toy.Pile{Sticks: sticks})
		// Only alpha-beta gives bounds.
		if err != nil || report.Moves[1].AtMost != wantLearned {
			t.Errorf("%d sticks: %v, with error %v", sticks, report.Moves, err)
		}
	}
	app.SetWeights(file[:len(file)/2])
	_, errs, _ := gametest.Run(t, app, "", "best", "hard")
	contains(t, errs, "damaged")
}

func TestTrainLosesNothing(t *testing.T) {
	path := trainedFile(t, shownNim(), "-games", "100")
	first, _ := os.ReadFile(path)
	gametest.Run(t, shownNim(), "", "train", "-games", "50", "-o", path)
	gametest.Run(t, shownNim(), "", "train", "-games", "50", "-o", path)
	if kept, _ := os.ReadFile(path + ".old"); string(kept) != string(first) {
		t.Error("the first weights were not kept")
	}
	out, _, _ := gametest.Run(t, shownNim(), "", "train", "-games", "20", "-from", path, "-o", path)
	contains(t, out, "from 70 games")
}

func TestBadTrainingSaysWhy(t *testing.T) {
	path := trainedFile(t, shownNim(), "-games", "10")
	dir := t.TempDir()
	notes, fresh := filepath.Join(dir, "notes"), filepath.Join(dir, "fresh")
	os.WriteFile(notes, []byte("mine"), 0o666)
	for _, c := range []struct {
		app    gametest.Program
		args   []string
		status int
		want   string
	}{
		{shownNim(), []string{"train"}, 2, "-o FILE"},
		{shownNim(), []string{"train", "-time", "0s", "-o", fresh}, 2, "above zero"},
		{shownNim(), []string{"train", "-lambda", "2", "-o", fresh}, 2, "from 0 to 1"},
		{shownNim(), []string{"train", "-o", notes}, 1, "will not replace"},
		{shownNim(), []string{"train", "-from", notes, "-o", fresh}, 1, "not a file of weights"},
		{shownNim(), []string{"train", "-sticks", "5", "-from", path, "-o", fresh}, 1, `for sticks "21", not "5"`},
		{shownNim(), []string{"best", "-sticks", "5", "learned:weights=" + path}, 1, `for sticks "21", not "5"`},
		{shownNim(), []string{"-sticks", "5", "-players", "human,learned:weights=" + path}, 1, `for sticks "21", not "5"`},
		{shownNim(), []string{"train", "-o", filepath.Join(fresh, "deeper")}, 1, "fresh"},
		{shownNim(), []string{"best", "learned"}, 2, "learned:weights=FILE"},
		{shownNim(), []string{"best", "hard:weights=" + path}, 2, "learned:weights=FILE"},
		{fourApp(), []string{"best", "learned:weights=" + path}, 1, `for "nim", not four`},
		{nimApp(), []string{"train", "-o", fresh}, 1, "give the game a Model"},
	} {
		if _, errs, status := gametest.Run(t, c.app, "", c.args...); status != c.status || !strings.Contains(errs, c.want) {
			t.Errorf("%v: status %d and %q, want %d and %q", c.args, status, errs, c.status, c.want)
		}
	}
}

// The file is of format 1, which every later version must read. It is from train -games 4000.
func TestWeightsOfTheFirstFormatStillPlay(t *testing.T) {
	app := shownNim()
	app.SetWeights(weights)
	if out, errs, _ := gametest.Run(t, app, "", "best", "-moves", "2", "hard:depth=1"); !strings.HasPrefix(out, "3\n") {
		t.Errorf("%s%s", out, errs)
	}
}

//go:embed testdata/game.weights
var weights []byte
