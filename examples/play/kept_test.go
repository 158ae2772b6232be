package play

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gridgame/gridgame/examples/internal/gametest"
	minesweeper "github.com/gridgame/gridgame/examples/minesweeper/rules"
	"github.com/gridgame/gridgame/examples/play/internal/cli"
	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/turn"
)

// plays types moves, each in its own dialog.
func (p *player) plays(moves string) {
	for move := range strings.FieldsSeq(moves) {
		p.keys(":", move, "enter")
	}
}

// keptGames checks how many games the games command lists, and returns their lines.
func keptGames(t *testing.T, app gametest.Program, want int) string {
	t.Helper()
	out, _ := script(t, app, "", "games", "-json")
	if got := strings.Count(out, "\n"); got != want {
		t.Fatalf("%d games are kept, want %d:\n%s", got, want, out)
	}
	return out
}

var shortNim = []string{"-sticks", "7", "-players", "human,human"}

func TestAFinishedGameIsKeptAndItsEndCanBeUndone(t *testing.T) {
	simulate(t, func(t *testing.T) {
		p := sit(t, nimApp(), shortNim...)
		p.keys("3", "3", "1", "n")
		p.stop()
		contains(t, keptGames(t, nimApp(), 1), `"ply":3,"status":"won"`, `"players":["human","human"]`, `"sticks":"7"`, `"when":"`)

		p = sit(t, nimApp())
		p.keys("k")
		p.sees("human v human  3 moves  First wins  sticks 7")
		p.keys("enter", "o", "u", "u", "1", "b", "end") // another line, and back to the end of the first
		p.sees("First wins")
		p.stop()
		keptGames(t, nimApp(), 1)
		out, _ := script(t, nimApp(), "goto 1;branches", "-load", autosaves("*.json")[0])
		contains(t, out, "1: 3 (redo)\n2: 1\n")
	})
}

func TestTheListCountsLikePlayers(t *testing.T) {
	simulate(t, func(t *testing.T) {
		sit(t, pigApp(), "-players", "human,human,human", "-moves", "roll").stop()
		out, _ := script(t, pigApp(), "", "games")
		contains(t, out, "  3×human  1 move  unfinished")
	})
}

func TestOnlyThePlayerDeletesAGame(t *testing.T) {
	simulate(t, func(t *testing.T) {
		p := sit(t, nimApp(), shortNim...)
		for range 25 {
			p.keys("1", "n", "enter")
		}
		p.keys("esc", "k", "right", "right", "enter")
		p.click("Delete")
		p.keys("enter")
		p.sees("Kept games (25)", "25. ")
		p.keys("enter")
		p.click("Delete")
		p.keys("y")
		p.sees("Kept games (24)")
		p.stop()
		script(t, nimApp(), "", "games", "-delete", strings.TrimSuffix(filepath.Base(autosaves("*.json")[0]), ".json"))
		keptGames(t, nimApp(), 23)
	})
}

func TestOpeningAGameAgainMakesNoSecondEntry(t *testing.T) {
	t.Chdir(t.TempDir())
	script(t, nimApp(), "1;2;save game.json")
	for name, again := range map[string][]string{"the file": {"l", "game.json", "enter"}, "the kept game": {"esc", "k", "enter", "o"}} {
		t.Run(name, func(t *testing.T) {
			simulate(t, func(t *testing.T) {
				sit(t, nimApp(), "-load", "game.json").stop()
				p := sit(t, nimApp(), "-load", "game.json")
				p.wait(time.Second)
				p.keys(again[:len(again)-1]...)
				time.Sleep(time.Second)
				p.keys(again[len(again)-1], "3")
				p.stop()
				contains(t, keptGames(t, nimApp(), 1), `"ply":3`)
			})
		})
	}
}

func TestSaveAsksBeforeItReplacesAnotherGame(t *testing.T) {
	t.Chdir(t.TempDir())
	script(t, nimApp(), "2;save mine.json;2;save mine.json")
	saved := func() string {
		out, _ := script(t, nimApp(), "log", "-load", "mine.json")
		return out
	}
	if _, errs, status := gametest.Run(t, nimApp(), "3\nsave mine.json"); status != 1 || !strings.Contains(errs, "-replace") {
		t.Errorf("a script that saves over another game ends with %d: %s", status, errs)
	}
	simulate(t, func(t *testing.T) {
		p := sit(t, nimApp(), "-players", "human,human")
		p.keys("1", "s", "mine.json", "enter")
		p.sees("mine.json holds another game")
		p.keys("enter")
		contains(t, saved(), "\n2 2\n")
		p.keys("s", "mine.json", "enter", "y")
		contains(t, saved(), "\n1\n")
	})
	script(t, nimApp(), "3;save -replace mine.json")
	contains(t, saved(), "\n3\n")
}

func TestAFailingAutosaveStaysOnTheScreenAndHoldsUpQuit(t *testing.T) {
	simulate(t, func(t *testing.T) {
		obstacle := filepath.Join(os.Getenv("GRIDGAME_HOME"), "nim")
		os.WriteFile(obstacle, nil, 0o600)
		p := sit(t, nimApp(), shortNim...)
		p.keys("1", "n", "enter", "2")
		p.wait(time.Minute)
		p.sees("cannot autosave")
		p.keys("q")
		p.sees("The game will be lost")
		p.keys("enter")
		os.Remove(obstacle)
		p.wait(time.Minute)
		if strings.Contains(p.text(), "cannot autosave") {
			t.Errorf("the warning outlasts the failure:\n%s", p.text())
		}
		keptGames(t, nimApp(), 2)
	})
}

func TestQuitAsksInABrowser(t *testing.T) {
	simulate(t, func(t *testing.T) {
		p := sitAt(t, ui.Browser, nimApp(), shortNim...)
		p.keys("q")
		p.sees("That stops the program")
	})
}

func TestAFileThatComesWhileAnotherLoadsTakesItsPlace(t *testing.T) {
	simulate(t, func(t *testing.T) {
		app := nimApp()
		release := make(chan struct{})
		defer close(release)
		app.Read = func(file File) ([]Record, error) {
			if file.Name == "slow" {
				<-release
			}
			return nil, errors.New("unreadable")
		}
		p := sitAt(t, ui.Browser, app, shortNim...)
		upload := func(name string) {
			p.conn.Send(ui.Event{Kind: ui.Import, Name: name})
			p.wait(0)
		}
		upload("slow")
		p.sees("Loading")
		p.keys("esc", "1")
		p.sees("Second to move")
		upload("slow")
		upload("bad")
		p.sees("bad: unreadable")
		if strings.Contains(p.text(), "Loading") {
			t.Errorf("it still waits:\n%s", p.text())
		}
	})
}

func TestWithNoHomeFolderNothingIsWritten(t *testing.T) {
	t.Chdir(t.TempDir())
	simulate(t, func(t *testing.T) {
		for _, name := range []string{"GRIDGAME_HOME", "HOME", "XDG_CONFIG_HOME", "AppData"} {
			t.Setenv(name, "")
		}
		p := sit(t, nimApp(), shortNim...)
		p.keys("1")
		p.sees("games are not kept: there is no home folder")
		p.stop()
		if files, _ := os.ReadDir("."); len(files) > 0 {
			t.Errorf("wrote %v", files)
		}
		if _, errs, status := gametest.Run(t, nimApp(), "", "games"); status != 1 || !strings.Contains(errs, "no home folder") {
			t.Errorf("games ends with %d: %s", status, errs)
		}
	})
}

// The folder in testdata was written by the programs of 0.1.0.
func TestAFolderOfTheFirstReleaseAppearsWhole(t *testing.T) {
	simulate(t, func(t *testing.T) {
		if err := os.CopyFS(os.Getenv("GRIDGAME_HOME"), os.DirFS("testdata/home-0.1.0")); err != nil {
			t.Fatal(err)
		}
		ranked := New(minesweeper.Game, noScene)
		ranked.Rank = func(*turn.Match[*minesweeper.Position, minesweeper.Move], turn.Player) (Ranking, bool) {
			return Ranking{}, false
		}
		out, _ := script(t, ranked, "", "scores")
		contains(t, out, "Beginner, noguess", " 1. ada ", "3BV")
		contains(t, keptGames(t, reversiApp(), 2), `"players":["human","easy"]`, `"players":["human","human"]`)
		p := sit(t, reversiApp(), "games", "S2D76HYZBA")
		p.sees("2. f6 /d6", "3. e6")
		p.plays("f4")
		p.stop()
		contains(t, keptGames(t, reversiApp(), 2), `"ply":4`)
	})
}

// BenchmarkKeptGames lists 10,000 games of 60 moves, without and with their summaries on file.
func BenchmarkKeptGames(b *testing.B) {
	home := b.TempDir()
	app := reversiApp()
	b.Setenv("GRIDGAME_HOME", home)
	games := filepath.Join(home, "reversi", "games")
	os.MkdirAll(games, 0o700)
	sample := filepath.Join(home, "sample.json")
	gametest.Run(b, app, "save "+sample, "-players", "random,random", "-seed", "1")
	data, err := os.ReadFile(sample)
	if err != nil {
		b.Fatal(err)
	}
	for i := range 10000 {
		os.WriteFile(filepath.Join(games, fmt.Sprintf("%010d.json", i)), data, 0o600)
	}
	for _, args := range []string{"games", "games -json", "menu"} {
		run := func() { app.Run(b.Context(), strings.Fields(args), nil, io.Discard, b.Output()) }
		if args == "menu" {
			run = func() { openKeptGames(b, app) }
		}
		b.Run(args+"/cold", func(b *testing.B) {
			for b.Loop() {
				os.Remove(filepath.Join(home, "reversi", "summaries.json"))
				run()
			}
		})
		gametest.Run(b, app, "", "games")
		b.Run(args+"/warm", func(b *testing.B) {
			for b.Loop() {
				run()
			}
		})
	}
}

// openKeptGames starts the program, and quits once its menu has listed the games.
func openKeptGames[P turn.Position[P, M], M turn.Move](b *testing.B, app *App[P, M]) {
	program := app.program()
	program.FrontEnd = &cli.FrontEnd{Kind: ui.Terminal, Run: func(conn ui.Conn) error {
		<-conn.Screens
		conn.Send(ui.Event{Kind: ui.Press, Name: "Kept games"})
		for screen := range conn.Screens {
			if screen.Dialog.Title == "Kept games (10000)" {
				break
			}
		}
		return nil
	}}
	program.Run(b.Context(), nil, nil, io.Discard, b.Output())
}
