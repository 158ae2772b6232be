package play

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/gridgame/gridgame/examples/play/view"
	reversi "github.com/gridgame/gridgame/examples/reversi/rules"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/turntest/toy"
)

// pin notes where some texts are, and returns a check that they are still there.
func (p *player) pin(texts ...string) (check func(after string)) {
	p.Helper()
	p.sees(texts...)
	places := map[string]grid.Point{}
	for _, text := range texts {
		places[text], _ = p.find(text)
	}
	return func(after string) {
		p.Helper()
		for text, want := range places {
			if got, _ := p.find(text); got != want {
				p.Errorf("after %s, %q is no longer at %v:\n%s", after, text, want, p.text())
			}
		}
	}
}

func TestTheFooterStaysPut(t *testing.T) {
	simulate(t, func(t *testing.T) {
		p := sit(t, nimApp(), "-players", "human,human", "-sticks", "5")
		stays := p.pin("Undo", "Redo", "Hint", "Analysis", "Play again", "Back", "Next", "Help", "Menu")
		for _, key := range strings.Fields("1 u 2 , . 3 home a a end u") {
			p.keys(key)
			stays(key)
		}
	})
}

func TestASwitchShowsThatItIsOnAndShiftsNothing(t *testing.T) {
	simulate(t, func(t *testing.T) {
		app := nimApp()
		app.OverlayLabel = "Odds"
		p := sit(t, app, "-players", "human,human")
		stays := p.pin("o Odds", "e Analysis", "Menu")
		p.keys("o")
		p.sees("Odds✓")
		stays("a switch")
	})
}

func TestASecondClickOnPauseWorksNoOtherButton(t *testing.T) {
	simulate(t, func(t *testing.T) {
		p := sit(t, raceApp(), "-players", "human,human")
		p.wait(2 * countdown)
		at, _ := p.find("p Pause")
		p.drag(at, at)
		p.drag(at, at)
		p.sees("Paused")
		if lines := strings.Split(p.text(), "\n"); !strings.HasSuffix(lines[at.Y], "Pause") && !strings.HasSuffix(lines[at.Y], "Play on") {
			t.Errorf("another button has the place of Pause:\n%s", p.text())
		}
	})
}

func TestATerminalIgnoresADoubleClickOnStartAndAPressThatSlidesOff(t *testing.T) {
	simulate(t, func(t *testing.T) {
		app := reversiApp()
		clicks := 0
		app.Click = func(*reversi.Position, Click) (m reversi.Move, ok bool) {
			clicks++
			return m, false
		}
		p := sit(t, app, "-players", "human,human")
		p.keys("n")
		start, _ := p.find("Start  ]")
		p.drag(start, start.Add(grid.Pt(0, -3)))
		p.sees("Cancel")
		p.drag(start, start)
		p.drag(start, start)
		p.wait(time.Second)
		p.drag(start, start.Add(grid.Pt(4, 0)))
		p.drag(start, start)
		if clicks != 1 {
			t.Errorf("%d clicks reached the board, not only the last", clicks)
		}
	})
}

func TestRareSettingsAreUnderMore(t *testing.T) {
	simulate(t, func(t *testing.T) {
		info := turn.Info{Name: "heap", Version: 1, Seats: toy.Nim.Seats, Settings: []turn.Setting{
			{Name: "rarity", Default: "low", Choices: []string{"low", "high"}},
		}}
		var started turn.Setup
		app := New(turn.NewGame(info, func(setup turn.Setup, seed uint64) (*toy.Pile, error) {
			started = setup
			return toy.Nim.Start(nil, seed)
		}), noScene)
		app.Rare = []string{"rarity"}
		p := sit(t, app)
		p.keys("n")
		if strings.Contains(p.text(), "rarity") {
			t.Errorf("a rare setting is not folded away:\n%s", p.text())
		}
		stays := p.pin("clock", "More")
		p.click("More")
		p.keys("down", "right")
		p.sees("rarity      ‹ high ›")
		stays("a choice under More")
		p.keys("up", "enter") // folded again, it still counts
		p.click("Start")
		if started["rarity"] != "high" {
			t.Errorf("the game began with %v", started)
		}
	})
}

func TestTurningAListsPagesKeepsItsButtonsAndTheFocus(t *testing.T) {
	simulate(t, func(t *testing.T) {
		file := filepath.Join(t.TempDir(), "club.pgn")
		if err := os.WriteFile(file, []byte(strings.Repeat("[Black \"Ann\"]\n\n1. f5 d6 *\n\n", 17)), 0o600); err != nil {
			t.Fatal(err)
		}
		p := sit(t, reversiApp(), "-load", file)
		stays := p.pin("Previous", "Next", "Close")
		p.keys("down", "down", "enter", "enter")
		p.sees("17. Ann")
		stays("two pages")
	})
}

func TestALongNoticeIsNotCutBesideATallBoard(t *testing.T) {
	simulate(t, func(t *testing.T) {
		well := &view.Board{Size: grid.Size{W: 10, H: 20}, Style: view.Well, At: func(grid.Point) view.Cell { return view.Cell{} }}
		tall := New(toy.Race, func(*toy.Track, view.Context) view.Scene { return view.Scene{Board: well} })
		tall.Rank = raceApp().Rank
		p := sit(t, tall, "-players", "human,human", "-seed", "1")
		p.sees("Get ready", "its seed was chosen")
		p.wait(2 * countdown)
		p.keys("p")
		p.sees("Paused", "its seed was chosen")
	})
}

func TestAMapsLabelsStandClearOfLinesAndSprites(t *testing.T) {
	simulate(t, func(t *testing.T) {
		backdrop := &view.Backdrop{Ground: "#000000", Labels: []view.Label{{Text: "Harbour Square"}}}
		for y := -50; y < 50; y++ {
			backdrop.Paths = append(backdrop.Paths, view.Path{Points: []grid.Point{{X: -99, Y: y}, {X: 99, Y: y}}})
		}
		world := &view.Map{Backdrop: backdrop, Span: 100}
		for reach := range 30 {
			world.Sprites = append(world.Sprites, view.Sprite{ID: reach, Token: view.Token{Glyph: "@"}, Reach: reach})
		}
		p := sit(t, New(toy.Nim, func(*toy.Pile, view.Context) view.Scene { return view.Scene{Map: world} }), "-players", "human,human")
		p.sees(" Harbour Square ")

		world.Sprites[0].At = grid.Pt(25, 5)
		p.keys("1")
		if strings.Contains(p.text(), "Harb") {
			t.Errorf("a sprite garbles the label:\n%s", p.text())
		}
	})
}

func TestALatinLayoutSteersByPlaceAndCommandsByLetter(t *testing.T) {
	simulate(t, func(t *testing.T) {
		p := sit(t, raceApp(), "-players", "human,human")
		p.wait(countdown)
		for range 30 {
			p.send(tea.KeyPressMsg{Code: 'q', Text: "q", BaseCode: 'x'}) // as on a Dvorak keyboard
			p.wait(100 * time.Millisecond)
		}
		p.sees("Left wins")
		p.keys("n")
		p.send(tea.KeyPressMsg{Code: 'p', Text: "p", BaseCode: 'r'})
		p.sees("Paused")
	})
}
