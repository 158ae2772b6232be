package screen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/examples/play/view"
)

// help gives the rules, and this game's controls and marks on this kind of device.
func (s *Screen[P, M]) help() {
	join := func(controls ...string) string {
		paragraphs := slices.Concat([]string{s.spec.Rules}, controls, []string{s.marksHelp()})
		return strings.Join(slices.DeleteFunc(paragraphs, func(text string) bool { return text == "" }), "\n\n")
	}
	d := ui.Dialog{Title: "How to play " + s.spec.Title, Text: join(s.movesHelp(), s.keysHelp())}
	if s.Front == ui.Browser {
		d.TouchText = join(s.touchHelp())
	}
	s.open(d, closeButton("Close"))
}

// described returns the game's scene, or with no game the one behind the menu.
func (s *Screen[P, M]) described() *view.Scene {
	if !s.client.HasGame() && s.sample != nil {
		return s.sample
	}
	return &s.shown
}

// hasCells reports whether the game is played by picking cells.
func (s *Screen[P, M]) hasCells() bool {
	board := s.described().Board
	return board != nil && board.Style != view.Tray && !s.spec.RealTime()
}

func (s *Screen[P, M]) movesHelp() string {
	var lines []string
	scene := s.described()
	for _, key := range scene.Keys {
		lines = append(lines, fmt.Sprintf("%s: %s", strings.Join(key.Names, " or "), key.Label))
	}
	switch {
	case scene.Table != nil:
		lines = append(lines, "Click what you want to play, or choose it with the arrows and press enter or space.")
	case s.hasCells():
		lines = append(lines, "Click a cell, or move the cursor with the arrows (ten cells with shift) and press enter or space.")
	case scene.Keys == nil:
		lines = append(lines, "Each move has a button, and a number key.")
	}
	if s.spec.RealTime() && scene.Keys != nil && s.Front == ui.Browser {
		lines = append(lines, "On another layout than QWERTY, use the keys in the same places.")
	}
	if s.spec.AltLabel != "" {
		lines = append(lines, s.spec.AltLabel+": the right button, or f.")
	}
	if s.hasCells() && scene.Board.Style == view.Tiles && s.Front == ui.Browser {
		lines = append(lines, "Drag a large board or turn the wheel to see more of it. The wheel with Ctrl zooms.")
	}
	return strings.Join(lines, "\n")
}

func (s *Screen[P, M]) keysHelp() string {
	text := "h gives a hint, e shows what each move is worth, and v reviews the game.\n" +
		": lets you type a move, and b swaps the last move for another branch.\n"
	if s.spec.RealTime() {
		text = "p pauses and esc opens the menu. In a pause, unless the game uses the key, and after the game:\n"
	}
	return text + "u undoes and r redoes. Comma and full stop step through the game, home, end and g jump, and a lets you watch it, " +
		"at a speed that + and - change. You can play on from any position.\nn starts a new game, s saves, l loads and q quits."
}

func (s *Screen[P, M]) touchHelp() string {
	var text string
	switch scene := s.described(); {
	case s.spec.RealTime():
		text = "Steer with the outlined buttons."
	case slices.ContainsFunc(scene.Keys, func(key view.Key) bool { return slices.Contains(key.Names, "left") }):
		text = "Swipe, or tap the outlined buttons."
	case scene.Table != nil:
		text = "Tap what you want to play."
	case s.hasCells() && scene.Board.Style == view.Tiles:
		text = "Tap a cell. Pinch to zoom, and drag to see more of a large board."
	case s.hasCells():
		text = "Tap a cell."
	default:
		text = "Each move has a button."
	}
	if label := s.spec.AltLabel; label != "" {
		text += fmt.Sprintf(" %s: press and hold, or switch %[1]s on and tap.", label)
	}
	return text + "\nThe slider and its buttons step through the game. You can play on from any position."
}

func (s *Screen[P, M]) marksHelp() string {
	browser := s.Front == ui.Browser
	switch scene := s.described(); {
	case scene.Table != nil && browser:
		return "What you may play is raised. A gold edge marks what won, a blue one what is new, and a dashed one the hint."
	case scene.Table != nil:
		return "Marks: + may be played, [^] is the cursor, >^< the hint, *** what won, and ' ' what is new."
	case !s.hasCells():
		return ""
	case browser && scene.Board.Style == view.Tiles:
		return "A dashed ring is the hint, and orange squares are its reasons. Arrows at an edge mean that the board goes on."
	case browser:
		return "A dot or a dotted ring may be picked, and a solid ring has been. Red marks the last move, a small diamond what it changed, " +
			"and a star what won. A dashed ring is the hint."
	}
	return "Marks: [ ] is the cursor, + or ‹ › may be picked and { } has been, ( ) is the last move and ' ' what it changed, " +
		"* * is what won, > < the hint and ! ! its reason. Arrows at an edge mean that the board goes on."
}
