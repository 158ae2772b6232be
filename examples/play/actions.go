package play

import (
	"slices"
	"strconv"

	"github.com/gridgame/gridgame/examples/play/internal/ui"
)

// An action is a button and what it does.
type action struct {
	ui.Button
	run    func() error
	hidden bool // it has only its key
}

func button(label, key string, run func() error) action {
	return action{Button: ui.Button{Label: label, Key: key}, run: run}
}

func (a action) when(enabled bool) action { a.Disabled = !enabled; return a }
func (a action) as(role ui.Role) action   { a.Role = role; return a }
func (a action) keyOnly() action          { a.hidden = true; return a }

// simply adapts what cannot fail.
func simply(f func()) func() error { return func() error { f(); return nil } }

func buttons(actions []action) (list []ui.Button) {
	for _, a := range actions {
		if !a.hidden {
			list = append(list, a.Button)
		}
	}
	return list
}

// act runs the first action that is wanted, if it is enabled.
func (s *screen[P, M]) act(wanted func(action) bool) {
	actions := s.actions()
	if i := slices.IndexFunc(actions, wanted); i >= 0 && !actions[i].Disabled && actions[i].run != nil {
		s.report(actions[i].run())
	}
}

// actions returns what the player can do now, outside any dialog.
func (s *screen[P, M]) actions() (list []action) {
	add := func(shown bool, actions ...action) {
		if shown {
			list = append(list, actions...)
		}
	}
	menu, quit := button("Menu", "esc", simply(s.mainMenu)), button("Quit", "q", simply(func() { s.quit = true })).keyOnly()
	if s.match == nil {
		return []action{menu, quit}
	}
	over, timed, local := s.match.Outcome().Over(), realTime(s.match) != nil, s.net == nil
	travel := func(way int) func() error {
		return simply(func() { s.review(func() error { return s.travel(way, 1) }) })
	}
	pause := button("Pause", "p", simply(func() { s.paused = true }))
	alone := button("Go offline", "x", simply(func() { s.goOffline(); s.notice, s.paused = "", timed }))
	if s.live() {
		add(local && s.app.Practice != nil && s.app.Practice(s.match.Setup()), button("Undo", "u", func() error {
			travel(-1)()
			s.shown = s.scene(s.match.Position(), s.overlay)
			return s.playOn()
		}))
		add(local, pause)
		add(s.deserted(), alone)
		return append(list, menu)
	}

	// Moves that no click can make, or that the picks so far complete.
	for _, m := range s.completions(s.picks.points) {
		if len(s.points(m)) == len(s.picks.points) && !s.paused {
			key := m.String()
			if len(key) != 1 || key < "0" || key > "9" { // a move that is a digit keeps it
				key = ""
				if len(list) < 9 {
					key = strconv.Itoa(len(list) + 1)
				}
			}
			add(true, button(capital(s.app.Label(m)), key, func() error { return s.play(m) }).as(ui.Move))
		}
	}
	waiting := s.paused || s.film == nil && (s.stalled || s.reviewing() && (timed || !s.humansTurn()))
	add(s.deserted(), alone)
	add(over, button("Play again", "n", func() error { s.notice = ""; return s.again() }).as(ui.Primary))
	add(!over && waiting, button("Play on", "p", s.playOn).as(ui.Primary))
	add(!over && !waiting && local && s.film == nil && (s.match.Clock.Base != 0 || len(s.players) == 1 || !slices.Contains(s.players, human)), pause)
	add(local || !timed, button("Undo", "u", travel(-1)).when(s.match.CanUndo()))
	add(local, button("Redo", "r", travel(1)).when(s.match.CanRedo()))
	add(!timed && !over && (s.app.Hint != nil || s.app.Strategies["hard"] != nil), button("Hint", "h", s.askHint).when(s.humansTurn() && !s.halted()))
	add(s.app.OverlayLabel != "" && !over, button(s.app.OverlayLabel, "o", simply(s.toggleOverlay)))
	add(local, s.travelActions()...)
	newGame := button("New game", "n", simply(func() { s.gameForm(false, nil) }))
	newGame.hidden = len(s.players) > 1
	add(!over, newGame)
	add(!timed && s.humansTurn(), button("Type a move", ":", simply(s.moveForm)).keyOnly())
	return append(list, s.saveButton().keyOnly(), s.loadButton().keyOnly(), button("Help", "?", simply(s.help)), menu, quit)
}

func (s *screen[P, M]) travelActions() []action {
	ply, back, forward := s.match.Ply(), s.match.CanUndo(), s.match.CanRedo()
	seek := func(ply int) func() error { return simply(func() { s.review(func() error { return s.seek(ply) }) }) }
	list := []action{
		button("Start", "home", seek(0)).when(back),
		button("Back", ",", seek(ply-1)).when(back),
		button("Watch", "a", s.toggleFilm).when(back || forward),
		button("Next", ".", seek(ply+1)).when(forward),
		button("End", "end", seek(s.match.Len())).when(forward),
	}
	if s.film != nil {
		list[1] = button("Slower", "-", simply(func() { s.film.speed-- })).when(s.film.speed > slowest)
		list[2].Label = "Stop"
		list[3] = button("Faster", "+", simply(func() { s.film.speed++ })).when(s.film.speed < fastest)
	}
	for i := range list {
		list[i].Role = ui.Travel
	}
	// The branch key swaps the last move for the next one tried in its place.
	if back && realTime(s.match) == nil {
		if others := s.match.Branches(ply - 1); len(others) > 1 {
			next := (slices.Index(others, s.match.At(ply-1).Move) + 1) % len(others)
			list = append(list, button("Branch", "b", simply(func() { s.review(func() error { return s.follow(ply-1, next) }) })))
		}
	}
	return append(list, button("Go to", "g", simply(s.gotoForm)).keyOnly())
}
