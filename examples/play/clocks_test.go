package play

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/turntest/toy"
)

var timedReversi = []string{"-players", "human,human", "-clock", "1m"}

func TestAPausedGameComesBackPausedWithItsClocks(t *testing.T) {
	simulate(t, func(t *testing.T) {
		p := sit(t, reversiApp(), timedReversi...)
		p.plays("f5")
		p.wait(20 * time.Second)
		p.keys("p")
		p.stop()
		p = sit(t, reversiApp())
		p.keys("c")
		p.wait(time.Hour)
		p.sees("Paused", "0:40")
	})
}

func TestATypedMoveEndsAPause(t *testing.T) {
	simulate(t, func(t *testing.T) {
		p := sit(t, reversiApp(), timedReversi...)
		p.keys("p")
		p.plays("f5")
		p.wait(20 * time.Second)
		p.sees("White to move", "0:40")
	})
}

func TestSteeringKeysWorkNoButtonInAPause(t *testing.T) {
	simulate(t, func(t *testing.T) {
		p := sit(t, New(toy.Race, func(*toy.Track, view.Context) view.Scene {
			return view.Scene{Keys: []view.Key{{Names: []string{"a", "s"}, Label: "step", Down: "l0"}}}
		}), "-players", "human,human")
		p.wait(3 * time.Second)
		p.keys("p")
		paused := p.text()
		p.keys("a", "s")
		p.wait(time.Second)
		if p.text() != paused {
			t.Errorf("the screen has changed:\n%s", p.text())
		}
	})
}

// rankedDuel enters every game in a table, and has something to hide.
func rankedDuel() *App[*toy.Table, toy.Card] {
	app := New(toy.Duel, noScene)
	app.Rank = func(*turn.Match[*toy.Table, toy.Card], turn.Player) (Ranking, bool) {
		return Ranking{Table: "duels"}, true
	}
	return app
}

func (p *player) finishDuel() {
	for range 3 {
		p.keys("1")
		p.wait(time.Second)
	}
}

func TestASaveThatWouldRevealAsksFirst(t *testing.T) {
	t.Chdir(t.TempDir())
	simulate(t, func(t *testing.T) {
		p := sit(t, rankedDuel(), "-players", "human,random")
		p.keys("1", "s")
		p.sees("A save shows what is still hidden")
		p.keys("enter", "a")
		p.wait(time.Minute)
		p.finishDuel()
		p.sees("is number 1")
		p.keys("n", "s", "y", "enter")
		p.sees("will not enter the score tables")
		p.finishDuel()
		p.sees("not entered in the score tables: it was saved")
	})
}

func TestACrashJustAfterTheEndRanksAGameOnce(t *testing.T) {
	simulate(t, func(t *testing.T) {
		p := sit(t, rankedDuel(), "-players", "human,random")
		p.keys("1")
		p.wait(time.Second)
		file := autosaves("*.json")[0]
		unfinished, _ := os.ReadFile(file)
		p.finishDuel()
		p.stop()
		os.WriteFile(file, unfinished, 0o600)
		p = sit(t, rankedDuel())
		p.keys("c")
		p.finishDuel()
		p.sees("Play again")
		if out, _ := script(t, rankedDuel(), "", "scores"); !strings.Contains(out, " 1. ") || strings.Contains(out, " 2. ") {
			t.Errorf("the table holds:\n%s", out)
		}
	})
}
