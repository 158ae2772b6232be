package play

import (
	"testing"
	"time"

	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/turntest/toy"
)

func TestAResultHasTheWinnersScoreFirst(t *testing.T) {
	simulate(t, func(t *testing.T) {
		app := New(toy.Race, func(*toy.Track, view.Context) view.Scene {
			return view.Scene{Keys: []view.Key{{Seat: 1, Names: []string{"x"}, Label: "step", Down: "r0"}}}
		})
		p := sit(t, app, "-players", "human,human")
		for range 60 {
			p.keys("x")
			p.wait(100 * time.Millisecond)
		}
		p.sees("Right wins, 30–0")
	})
}

func TestHelpExplainsThisGamesControlsAndMarks(t *testing.T) {
	simulate(t, func(t *testing.T) {
		p := sit(t, reversiApp(), "-players", "human,human")
		p.keys("?")
		p.sees("Click a cell", "[ ] is the cursor")
		p = sit(t, nimApp(), "-players", "human,human")
		p.keys("?")
		p.sees("Each move has a button")
	})
}

func TestTheFormExplainsAPlayerAndAPresetClearsWhatOverridesIt(t *testing.T) {
	simulate(t, func(t *testing.T) {
		info := turn.Info{Name: "heap", Version: 1, Seats: toy.Nim.Seats, Settings: []turn.Setting{
			{Name: "level", Default: "small", Choices: []string{"small", "large"}}, {Name: "own"},
		}}
		var started turn.Setup
		app := New(turn.NewGame(info, func(setup turn.Setup, seed uint64) (*toy.Pile, error) {
			started = setup
			return toy.Nim.Start(nil, seed)
		}), noScene)
		app.Presets = map[string][]string{"level": {"own"}}
		p := sit(t, app, "-players", "human,mcts", "-own", "77")
		p.keys("n", "down")
		p.sees("trying out many games", "small, customised", "77")
		p.keys("down", "right", "enter")
		if started["level"] != "small" || started["own"] != "" {
			t.Errorf("the game began with %v", started)
		}
	})
}
