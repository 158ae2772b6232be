package play

import (
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gridgame/gridgame/examples/play/internal/ui"
)

// event sends one as a page would, and returns the screen that follows.
func (p *player) event(e ui.Event) *ui.Screen {
	p.conn.Send(e)
	synctest.Wait()
	return <-p.conn.Screens
}

// fixedLabels returns those of the buttons that have a place of their own.
func fixedLabels(screen *ui.Screen) (labels []string) {
	for _, b := range screen.Buttons {
		if b.Role != ui.Offer && b.Role != ui.Move {
			labels = append(labels, b.Label)
		}
	}
	return labels
}

func TestATerminalKeepsPauseAndWatchInPlace(t *testing.T) {
	simulate(t, func(t *testing.T) {
		p := sit(t, reversiApp(), "-players", "human,human", "-clock", "1m", "-moves", "f5 d6 c3")
		row := func() string {
			text := p.text()
			return text[strings.Index(text, "u Undo"):strings.Index(text, "End")]
		}
		want := row()
		for _, label := range []string{"p Pause", "p Play on", "a Watch", "a Stop"} {
			clicked := p.click(label)
			if !clicked || row() != want {
				t.Errorf("after %s the buttons are\n%s\nand not\n%s", label, row(), want)
			}
		}
	})
}

func TestADoubleClickOnPauseOrWatchDoesNotUndoItself(t *testing.T) {
	simulate(t, func(t *testing.T) {
		p := sitAt(t, ui.Browser, reversiApp(), "-players", "human,human", "-clock", "1m", "-moves", "f5 d6 c3")
		p.wait(time.Second)
		labels := fixedLabels(p.event(ui.Event{Kind: ui.Blur}))
		for _, step := range []struct{ label, status string }{
			{"Pause", "Paused"},
			{"Play on", "White to move"},
			{"Watch", "Replay at 1×"},
			{"Stop", "Black to move"},
		} {
			if !slices.Contains(labels, step.label) {
				t.Fatalf("%s is not among %q", step.label, labels)
			}
			for click := range 2 {
				screen := p.event(ui.Event{Kind: ui.Press, Name: step.label})
				if got := fixedLabels(screen); screen.Status != step.status || !slices.Equal(got, labels) {
					t.Errorf("click %d on %s gives %q, and the buttons %q in place of %q", click+1, step.label, screen.Status, got, labels)
				}
			}
		}
	})
}
