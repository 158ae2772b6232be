package play

import (
	"context"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/gridgame/gridgame/examples/play/internal/cli"
	"github.com/gridgame/gridgame/examples/play/internal/terminal"
	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/persist"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/turntest/toy"
)

const countdown = 1500 * time.Millisecond

// A player sits at the real terminal model, in simulated time.
type player struct {
	*testing.T
	model tea.Model
	conn  ui.Conn
	stop  func()
}

func simulate(t *testing.T, test func(t *testing.T)) {
	t.Setenv("GRIDGAME_HOME", t.TempDir())
	// Package signal makes its channels when it is first used, which must not be in a bubble.
	_, stop := signal.NotifyContext(t.Context(), os.Interrupt)
	stop()
	synctest.Test(t, test)
}

func sit[P turn.Position[P, M], M turn.Move](t *testing.T, app *App[P, M], args ...string) *player {
	return sitAt(t, ui.Terminal, app, args...)
}

// sitAt is like sit, but the host takes the terminal for another front end.
func sitAt[P turn.Position[P, M], M turn.Move](t *testing.T, front ui.Front, app *App[P, M], args ...string) *player {
	ctx, cancel := context.WithCancel(t.Context())
	conns := make(chan ui.Conn)
	ended := make(chan struct{})
	program := app.program()
	program.FrontEnd = &cli.FrontEnd{Kind: front, Run: func(conn ui.Conn) error {
		conns <- conn
		<-ctx.Done()
		return nil
	}}
	go func() {
		program.Run(ctx, args, nil, t.Output(), t.Output())
		close(ended)
	}()
	p := &player{T: t, conn: <-conns, stop: func() { cancel(); <-ended }}
	t.Cleanup(p.stop)
	p.model = terminal.NewModel(p.conn)
	p.send(tea.WindowSizeMsg{Width: 80, Height: 24})
	return p
}

func (p *player) send(msg tea.Msg) {
	p.model.Update(msg)
	p.wait(0)
}

func (p *player) wait(d time.Duration) {
	time.Sleep(d)
	for synctest.Wait(); len(p.conn.Screens) > 0; synctest.Wait() {
		p.model.Update(<-p.conn.Screens)
	}
}

func (p *player) keys(names ...string) {
	special := map[string]rune{"enter": tea.KeyEnter, "esc": tea.KeyEscape, "up": tea.KeyUp, "down": tea.KeyDown, "left": tea.KeyLeft, "right": tea.KeyRight, "home": tea.KeyHome}
	for _, name := range names {
		if code, ok := special[name]; ok {
			p.send(tea.KeyPressMsg{Code: code})
		} else {
			p.send(tea.KeyPressMsg{Code: rune(name[0]), Text: name})
		}
	}
}

func (p *player) text() string { return ansi.Strip(p.model.View().Content) }

// find returns the first place that shows text.
func (p *player) find(text string) (grid.Point, bool) {
	for y, line := range strings.Split(p.text(), "\n") {
		if before, _, ok := strings.Cut(line, text); ok {
			return grid.Pt(lipgloss.Width(before), y), true
		}
	}
	return grid.Point{}, false
}

// drag presses the mouse button at one place, and lets it go at another.
func (p *player) drag(from, to grid.Point) {
	p.send(tea.MouseClickMsg{X: from.X, Y: from.Y, Button: tea.MouseLeft})
	p.send(tea.MouseReleaseMsg{X: to.X, Y: to.Y, Button: tea.MouseLeft})
}

// click clicks the first place that shows text, and reports whether there is one.
// It is never the second half of a double click.
func (p *player) click(text string) bool {
	p.wait(time.Second / 2)
	at, ok := p.find(text)
	if ok {
		p.drag(at, at)
	}
	return ok
}

func (p *player) sees(wants ...string) {
	p.Helper()
	contains(p.T, p.text(), wants...)
	if lipgloss.Width(p.text()) > 80 || lipgloss.Height(p.text()) > 24 {
		p.Errorf("the screen is larger than 80×24:\n%s", p.text())
	}
}

func TestAWholeGameByMouseFromTheMenu(t *testing.T) {
	simulate(t, func(t *testing.T) {
		p := sit(t, reversiApp())
		p.click("New game")
		p.keys("down", "left")
		p.sees("‹ easy ›")
		p.click("Start")
		for moves := 0; !strings.ContainsAny(p.text(), "★✕"); moves++ {
			p.click("+")
			if moves == 0 {
				p.sees("White is thinking", "(●)", "'●'")
			}
			p.wait(2 * time.Second)
			if moves > 60 {
				t.Fatalf("the game does not end:\n%s", p.text())
			}
		}
		p.sees("Play again", " ▸")
		p.keys("n")
		p.sees("Black to move")
	})
}

func TestKeyboardUndoBranchesAndReplay(t *testing.T) {
	simulate(t, func(t *testing.T) {
		p := sit(t, reversiApp(), "-players", "human,random", "-seed", "1")
		p.keys("right", "down", "enter")
		p.sees("f6 flips nothing")
		p.keys("up", "enter", "u") // while the computer thinks
		p.wait(time.Minute)
		p.sees("Black to move", " 1. f5")
		p.keys(":", "d3", "enter")
		p.wait(time.Second)
		p.sees("1. d3 /f5", "▸2")
		p.keys("home", "a")
		p.wait(time.Second)
		p.sees("Replay at 1×", "▸1. d3")
		p.click("/f5")
		p.wait(time.Second)
		p.sees("1. f5 /d3", "▸2")
		p.send(tea.WindowSizeMsg{Width: 20, Height: 5})
		p.sees("This window is 20x5")
	})
}

func TestPickingAManAPointAndACapture(t *testing.T) {
	simulate(t, func(t *testing.T) {
		p := sit(t, millsApp(), "-players", "human,human", "-moves", "a1 b2 d1 d2 g4 f4 a7 d7 e4 c3 b4 a4 e3 c4 c5 e5 b6 d6")
		p.keys("right", "right", "right", "right", "up", "up", "down", "enter") // g4
		p.keys("up")
		p.sees("{○}", "Pick one")
		p.keys("enter") // g1 closes a mill
		p.sees("‹●›")
		p.click("‹●›")
		p.sees("g4-g1xb2", "Black to move")
	})
}

func TestTheClockRunsOutButNotInAPause(t *testing.T) {
	simulate(t, func(t *testing.T) {
		p := sit(t, reversiApp(), "-players", "human,human", "-clock", "1m")
		p.wait(20 * time.Second)
		p.keys("p")
		p.wait(time.Hour)
		p.sees("Paused", "0:40")
		p.keys("p")
		p.wait(41 * time.Second)
		p.sees("White wins on time")
	})
}

func TestMovesWithoutPointsGetButtons(t *testing.T) {
	simulate(t, func(t *testing.T) {
		p := sit(t, pigApp(), "-players", "human,human,human", "-seed", "2")
		for !p.click("Bank") {
			p.keys("1")
		}
		p.sees(" roll", " bank", "Blue", "1. R roll")
	})
}

func autosaves(pattern string) []string {
	files, _ := filepath.Glob(filepath.Join(os.Getenv("GRIDGAME_HOME"), "*", "games", pattern))
	return files
}

func TestCopiesKeepTheirOwnAutosaves(t *testing.T) {
	simulate(t, func(t *testing.T) {
		first, second := sit(t, reversiApp(), "-players", "human,human"), sit(t, reversiApp(), "-players", "human,human")
		first.keys(":", "f5", "enter")
		second.keys(":", "d3", "enter")
		first.wait(time.Second)
		if len(autosaves("*.json")) != 2 {
			t.Errorf("while both run there are %v", autosaves("*"))
		}
		first.stop()
		second.stop()
		next := sit(t, reversiApp())
		next.keys("c")
		next.sees("White to move")
		next.keys("esc", "k", "down", "enter", "enter")
		if len(autosaves("*.json")) != 2 {
			t.Errorf("after going on with both there are %v", autosaves("*"))
		}
	})
}

func TestADamagedAutosaveIsSetAside(t *testing.T) {
	simulate(t, func(t *testing.T) {
		sit(t, reversiApp(), "-moves", "f5", "-players", "human,human").stop()
		os.Truncate(autosaves("*.json")[0], 60)
		p := sit(t, reversiApp())
		p.keys("c")
		p.sees("a damaged file was set")
		if len(autosaves("*.damaged")) != 1 || len(autosaves("*")) != 1 {
			t.Errorf("there are %v", autosaves("*"))
		}
	})
}

func TestRealTimePausesAndRanks(t *testing.T) {
	simulate(t, func(t *testing.T) {
		app := raceApp()
		p := sit(t, app, "-players", "human,human", "-name", "ada")
		p.wait(countdown + time.Second)
		p.send(tea.BlurMsg{})
		p.keys("x")
		p.wait(time.Hour)
		p.sees("Paused")
		p.keys("p")
		p.wait(countdown)
		for range 30 {
			p.keys("x")
			p.wait(100 * time.Millisecond)
		}
		p.sees("Left wins, 30–0", "ada is number 1")
		if top, _ := (persist.Table{Dir: filepath.Join(os.Getenv("GRIDGAME_HOME"), "race", "scores", "sprint")}).Top(5); len(top) != 1 || top[0].Score != 60+29*6+1 {
			t.Errorf("the table holds %v", top)
		}
		p.keys("a")
		p.wait(2 * time.Second)
		p.sees("Replay at 1×")
		p.wait(3 * time.Second)
		if top, _ := (persist.Table{Dir: filepath.Join(os.Getenv("GRIDGAME_HOME"), "race", "scores", "sprint")}).Top(5); len(top) != 1 || len(autosaves("*")) != 1 {
			t.Errorf("after a replay the table holds %v, and the autosaves are %v", top, autosaves("*"))
		}
	})
}

func TestEveryWindowSizeDrawsOrExplains(t *testing.T) {
	simulate(t, func(t *testing.T) {
		panel := view.Panel{Title: "Pot", Facts: []view.Fact{{Label: "Points", Value: "12"}}, Meter: view.Meter{Value: 1, Max: 3}}
		boards := []*view.Board{nil}
		for _, style := range []view.Style{view.Squares, view.Crossings, view.Hexagons, view.Tiles, view.Well} {
			boards = append(boards, &view.Board{
				Size: grid.Size{W: 13, H: 3}, Style: style, Rows: []string{}, Edges: [2]view.Token{view.Black, view.White},
				At: func(grid.Point) view.Cell { return view.Cell{Token: view.Black} },
			})
		}
		for _, board := range boards {
			p := sit(t, New(toy.Pig, func(*toy.Sty, view.Context) view.Scene {
				return view.Scene{Board: board, Panels: []view.Panel{panel, panel, panel, panel}}
			}), "-players", "human,human,human")
			for i := range 90 {
				size := tea.WindowSizeMsg{Width: i * 37 % 130, Height: i % 45}
				p.send(size)
				if i == 45 {
					p.keys("1", "?")
				}
				if text := p.text(); size.Width >= 40 && size.Height >= 12 && (lipgloss.Width(text) > size.Width || lipgloss.Height(text) > size.Height) || text == "" {
					t.Fatalf("at %v:\n%s", size, text)
				}
			}
		}
	})
}

func TestKeysTypedAtOnceReachTheirDialog(t *testing.T) {
	simulate(t, func(t *testing.T) {
		p := sit(t, reversiApp(), "-players", "human,human")
		for _, key := range []tea.KeyPressMsg{{Text: ":"}, {Text: "f"}, {Text: "5"}, {Code: tea.KeyEnter}} {
			p.model.Update(key)
		}
		p.wait(0)
		p.sees("1. f5")
	})
}

func TestAHeldKeyActsOnceWhereReleasesAreReported(t *testing.T) {
	simulate(t, func(t *testing.T) {
		p := sit(t, raceApp(), "-players", "human,human")
		p.send(tea.KeyboardEnhancementsMsg{Flags: ansi.KittyReportEventTypes})
		p.wait(countdown)
		for presses := 0; !strings.Contains(p.text(), "wins"); presses++ {
			for range 3 {
				p.keys("x")
				p.wait(50 * time.Millisecond)
			}
			p.send(tea.KeyReleaseMsg{Code: 'x'})
			if strings.Contains(p.text(), "wins") != (presses == 29) {
				t.Fatalf("after %d presses:\n%s", presses+1, p.text())
			}
		}
	})
}
