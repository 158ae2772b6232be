package play

import (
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
		p.wait(2 * time.Second)
		p.send(tea.KeyPressMsg{Code: 'з', Text: "з", BaseCode: 'p'})
		p.sees("Paused")
		p.keys("p")
		p.wait(2 * time.Second)
		for range 30 {
			p.send(tea.KeyPressMsg{Code: 'ч', Text: "ч", BaseCode: 'x'})
			p.wait(100 * time.Millisecond)
			p.send(tea.KeyReleaseMsg{Code: 'ч', BaseCode: 'x', Mod: tea.ModCtrl})
		}
		p.sees("wins")
	})
}
