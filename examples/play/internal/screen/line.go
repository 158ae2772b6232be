package screen

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/persist/record"
	"github.com/gridgame/gridgame/turn"
)

// lineWidth is where line mode breaks a paragraph.
const lineWidth = 78

// lineState is what line mode has printed last.
type lineState struct {
	drawn    place
	analysed place
	warning  string
}

// wantsLine reports whether the next line is to be read now. The computer moves first,
// and so for a script do the other players, and any analysis ends.
func (s *Screen[P, M]) wantsLine() bool {
	c := s.client
	if !c.HasGame() {
		return s.Front == ui.Console && !c.Pending()
	}
	busy := c.Thinking() && (c.InControl() || c.Over()) || c.Ticking()
	if s.Front == ui.Console {
		return !busy
	}
	_, analysing := c.Analysis()
	return !busy && !analysing && !s.waitsForOthers()
}

func (s *Screen[P, M]) waitsForOthers() bool {
	c := s.client
	switch {
	case c.Asking():
		return true
	case c.Over():
		return false
	case s.Automatic:
		return true
	case c.InControl():
		return false
	}
	return c.Thinking() || s.spec.RealTime() || !c.MayMove() && !c.LookingBack()
}

// drawIfDue prints the position if it has changed and the player is to read it, and
// its analysis once that is complete.
func (s *Screen[P, M]) drawIfDue() {
	c := s.client
	if warning := s.warning(); warning != s.lines.warning {
		s.lines.warning = warning
		if warning != "" {
			s.report(errors.New(warning))
		}
	}
	if !c.Sees() || s.dialog != nil || s.vacancy() {
		return
	}
	if s.lines.drawn != s.here() && (s.wantsLine() || s.Front == ui.Console && !c.Ticking()) {
		s.draw()
	}
	if moves, deepening := c.Analysis(); len(moves) > 0 && !deepening && s.lines.analysed != s.here() {
		s.lines.analysed = s.here()
		s.Say(s.analysisText(moves))
	}
}

func (s *Screen[P, M]) draw() {
	s.lines.drawn = s.here()
	s.Say("\n" + s.Picture())
}

func (s *Screen[P, M]) toggleAnalysis() error {
	if err := s.client.ToggleAnalysis(); err != nil {
		return err
	}
	s.lines.analysed = place{}
	if s.client.Analysing() {
		s.Say("analysis is on")
	} else {
		s.Say("analysis is off")
	}
	return nil
}

func splitCommand(line string) (word, rest string) {
	word, rest, _ = strings.Cut(strings.TrimSpace(strings.ReplaceAll(line, "\t", " ")), " ")
	return strings.ToLower(word), strings.TrimSpace(rest)
}

// obey carries out one line.
func (s *Screen[P, M]) obey(line string) {
	c := s.client
	word, rest := splitCommand(line)
	if s.dialog != nil && s.answer(word) {
		return
	}
	commands := s.commands()
	i := slices.IndexFunc(commands, func(cmd command) bool { return cmd.name == word })
	switch {
	case word == "" || word[0] == '#':
	case i >= 0 && commands[i].anytime && (word == "quit" || !s.isMove(line)):
		s.report(commands[i].run(rest))
	case !c.HasGame():
		s.report(errors.New("there is no game yet"))
	case !c.Sees():
		s.report(errors.New(cmp.Or(s.holdUp(), "pass the device first")))
	case i >= 0 && !s.isMove(line):
		s.report(commands[i].run(rest))
	default:
		s.report(s.playTyped(line))
	}
}

// answers are the buttons that words press.
var answers = map[string]string{"y": "Yes", "yes": "Yes", "n": "No", "no": "No", "": "Show"}

// answer reports whether a word was for the open dialog. Any other line drops a
// question of the screen's own, and leaves one of the room's open.
func (s *Screen[P, M]) answer(word string) bool {
	d := s.dialog
	i := slices.IndexFunc(d.actions, func(a action) bool { return a.Label == answers[word] })
	if i >= 0 {
		s.attempt(d.actions[i].run)
	} else if !d.prompted {
		s.dialog = nil
	}
	return i >= 0
}

// isMove lets a game have a move that is spelt like a command.
func (s *Screen[P, M]) isMove(line string) bool {
	c := s.client
	if s.visit() != nil || !c.Sees() || c.HasSecrets() && !c.MayMove() {
		return false
	}
	_, err := turn.Parse(c.Position(), strings.TrimSpace(line))
	return err == nil
}

func (s *Screen[P, M]) playTyped(text string) error {
	if s.client.Paused() && !s.client.LookingBack() {
		_ = s.client.PlayOn() // or a whole game could be played with the clock stopped
	}
	return s.client.PlayText(func(seen P) ([]M, error) { return record.ParseTyped(seen, strings.TrimSpace(text)) })
}
