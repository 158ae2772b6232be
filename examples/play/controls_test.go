package play

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
)

func TestContinueNeverSwapsTheGameBehindTheMenu(t *testing.T) {
	simulate(t, func(t *testing.T) {
		sit(t, nimApp(), "-players", "human,human", "-moves", "1").stop()
		p := sit(t, nimApp(), "-players", "human,human")
		for !strings.Contains(p.text(), "wins") {
			p.keys("1")
		}
		p.sees("Analysis", "Review", "Play again")
		p.keys("esc")
		p.sees("Close")
		p.keys("c")
		p.sees("wins")
	})
}

func TestKeysWorkUnderCtrlAndInAnotherAlphabet(t *testing.T) {
	simulate(t, func(t *testing.T) {
		p := sit(t, raceApp(), "-players", "human,human")
		p.send(tea.KeyboardEnhancementsMsg{Flags: ansi.KittyReportEventTypes})
		p.wait(countdown)
		p.send(tea.KeyPressMsg{Code: 'з', Text: "з", BaseCode: 'p'})
		p.sees("Paused")
		p.keys("p")
		p.wait(countdown)
		for range 30 {
			p.send(tea.KeyPressMsg{Code: 'ч', Text: "ч", BaseCode: 'x'})
			p.wait(100 * time.Millisecond)
			p.send(tea.KeyReleaseMsg{Code: 'ч', BaseCode: 'x', Mod: tea.ModCtrl})
		}
		p.sees("wins")
	})
}

func TestAGameIsSearchedForInACollectionAndOpensAtItsStart(t *testing.T) {
	simulate(t, func(t *testing.T) {
		file := filepath.Join(t.TempDir(), "club.pgn")
		games := strings.Repeat("[Black \"Ann\"]\n[White \"Bo\"]\n\n1. f5 d6 *\n\n", 20) + "[Black \"Cy\"]\n[White \"Bo\"]\n\n1. d3 c5 *\n"
		if err := os.WriteFile(file, []byte(games), 0o600); err != nil {
			t.Fatal(err)
		}
		p := sit(t, reversiApp(), "-load", file)
		p.sees("21 games found", "8. Ann (black) v Bo (white)")
		p.keys("bo cy", "enter")
		p.sees("1 game found")
		p.click("21. Cy")
		p.sees("Black to move", "Cy", " 1. d3", " 2. c5")

		out, errs := script(t, reversiApp(), "load "+file+";load -game 21 "+file+";state")
		contains(t, errs+out, "holds 21 games; choose one with load -game N", "Cy (black)", `"ply":0`)
	})
}

func TestARealTimeGameStartsAndResumesWithACountdown(t *testing.T) {
	simulate(t, func(t *testing.T) {
		p := sit(t, raceApp(), "-players", "human,human")
		for range 2 {
			for _, count := range []string{"3", "2", "1"} {
				p.sees("Get ready: " + count)
				p.wait(500 * time.Millisecond)
			}
			p.sees("Playing")
			p.keys("p")
			p.sees("Paused")
			p.keys("p")
		}
	})
}
