package screen

import (
	"slices"
	"strconv"
	"sync"

	"github.com/gridgame/gridgame/examples/play/internal/room"
	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/turn"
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

func (a action) toggle(on bool) action {
	a.Toggle, a.On = true, on
	return a
}

// simply adapts what cannot fail.
func simply(f func()) func() error { return func() error { f(); return nil } }

type actions []action

func (list *actions) add(shown bool, more ...action) {
	if shown {
		*list = append(*list, more...)
	}
}

func buttons(actions []action) (list []ui.Button) {
	for _, a := range actions {
		if !a.hidden {
			list = append(list, a.Button)
		}
	}
	return list
}

// spareActions are lists that no screen is using. Every frame needs one for a moment.
var spareActions = sync.Pool{New: func() any { return new(actions) }}

// buttons returns those of the actions, as the very slice of the last frame if they are the same.
func (s *Screen[P, M]) buttons() []ui.Button {
	spare := spareActions.Get().(*actions)
	defer spareActions.Put(spare)
	*spare = s.actions((*spare)[:0])
	shown := slices.DeleteFunc(*spare, func(a action) bool { return a.hidden })
	if !slices.EqualFunc(shown, s.lastButtons, func(a action, b ui.Button) bool { return a.Button == b }) {
		s.lastButtons = buttons(shown)
	}
	return s.lastButtons
}

// act runs the first action that is wanted and enabled.
func (s *Screen[P, M]) act(wanted func(action) bool) {
	actions := s.actions(nil)
	i := slices.IndexFunc(actions, func(a action) bool { return !a.Disabled && wanted(a) })
	if i >= 0 && actions[i].run != nil {
		s.report(actions[i].run())
	}
}

// actions appends what the player can do now, outside any dialog. A button that
// cannot be used just now is disabled, so that the others keep their places.
func (s *Screen[P, M]) actions(list actions) actions {
	c := s.client
	switch {
	case s.live():
		s.addLiveActions(&list)
	case c.Sees():
		s.addMoveActions(&list)
		s.addRoomActions(&list)
		s.addGameActions(&list)
	case c.HasGame():
		s.addRoomActions(&list)
	}
	list.add(s.online() && s.holdUp() != "", button("Go offline", "x", s.goOffline).as(ui.Offer))
	list.add(true, button("Help", "?", simply(s.help)).when(!s.live()))
	list.add(true, button("Menu", "esc", simply(s.menu)))
	list.add(!s.live() && s.mayQuit(), button("Quit", "q", simply(s.askToQuit)).keyOnly())
	for i, a := range list {
		if s.steers(a.Key) {
			list[i].Key = ""
		}
	}
	return list
}

// addLiveActions adds the buttons of a pause, of which few work while the game runs.
func (s *Screen[P, M]) addLiveActions(list *actions) {
	c := s.client
	setup, _ := c.Terms()
	s.addGameActions(list)
	*list = slices.DeleteFunc(*list, func(a action) bool { return a.hidden || a.Role == ui.Travel || a.Role == ui.Offer })
	for i, a := range *list {
		(*list)[i] = a.when(a.Label == "Pause")
		if a.Label == "Undo" && s.spec.Practice != nil && s.spec.Practice(setup) {
			(*list)[i] = button(a.Label, a.Key, func() error {
				_ = a.run() // at the start there is nothing to undo
				return s.playOn()
			})
		}
	}
}

// addMoveActions adds the moves that no click can make, or that the picks so far complete.
func (s *Screen[P, M]) addMoveActions(list *actions) {
	if s.client.Paused() {
		return
	}
	for _, choice := range s.choices(s.board.picks) {
		if len(*choice.points) != len(s.board.picks) {
			continue
		}
		key := choice.move.String()
		if s.hasControl(key) {
			continue
		}
		if len(key) != 1 || key < "0" || key > "9" { // a move that is a digit keeps it
			key = ""
			if len(*list) < 9 {
				key = strconv.Itoa(len(*list) + 1)
			}
		}
		play := func() error { return s.client.Play(choice.move) }
		list.add(true, button(Capital(s.spec.Label(choice.move)), key, play).as(ui.Move))
	}
}

// addRoomActions adds those that concern who is in the room.
func (s *Screen[P, M]) addRoomActions(list *actions) {
	c := s.client
	if s.vacancy() {
		list.add(!c.Seated() && s.Home == nil, button("Take a seat", "t", simply(s.seatForm)).as(ui.Offer))
		list.add(s.link() != "", button("Invite", "i", simply(s.invite)).as(ui.Offer))
	}
	for i, place := range c.Places() {
		if seat := turn.Player(i); c.MayHandOver(seat) {
			list.add(true, button("Computer plays "+Capital(place.Title), "c", func() error { return c.HandOver(seat) }).as(ui.Offer))
		}
	}
}

func (s *Screen[P, M]) vacancy() bool {
	return s.client.HasGame() && slices.ContainsFunc(s.client.Places(), func(p room.Place) bool { return p.Vacant })
}

func (s *Screen[P, M]) addGameActions(list *actions) {
	c := s.client
	own, over, realTime, places := c.InControl(), c.Over(), s.spec.RealTime(), c.Places()
	travel := func(step func(int) error) func() error {
		return func() error { return s.travel(func() error { return step(1) }) }
	}
	list.add(own, button("Undo", "u", travel(c.Undo)).when(c.Ply() > 0), button("Redo", "r", travel(c.Redo)).when(c.Ply() < c.Len()))
	if !own && c.Seated() {
		list.add(!realTime, button("Undo", "u", s.asking(func() error { return c.Undo(1) })).when(c.MayAsk(room.Undo) == nil))
		list.add(true, button("Offer a draw", "d", s.asking(c.OfferDraw)).when(!over && c.MayAsk(room.Draw) == nil))
		list.add(true, button("Resign", "", simply(s.askToResign)).when(!over && c.MayResign()))
	}
	if !c.Outcome().Over() && over && !own {
		s.addHelpActions(list, ui.Offer)
	} else if own {
		s.addHelpActions(list, "")
	}
	s.addStudyActions(list)
	s.addPauseAction(list)
	list.add(own || c.Seated(), button("Play again", "n", s.playAgain).as(ui.Primary).when((over || own && c.Outcome().Over()) && !c.Asking()))
	s.addTravelActions(list)
	if s.Home != nil {
		newGame := button("New game", "n", s.leaving(func() { s.gameForm(playForm, nil) }))
		newGame.hidden = len(places) > 1
		list.add(true, newGame)
		list.add(true, s.loadButton().keyOnly())
	}
	list.add(!realTime && c.MayMove(), button("Type a move", ":", simply(s.moveForm)).keyOnly())
	list.add(s.Program, button("Go offline", "x", s.goOffline).keyOnly())
	list.add(true, button("Save", "s", s.save).keyOnly())
}

func (s *Screen[P, M]) addHelpActions(list *actions, role ui.Role) {
	c := s.client
	playing := !c.Outcome().Over()
	if !s.spec.RealTime() && (s.spec.Hint != nil || s.spec.Strategies["hard"] != nil) {
		list.add(true, button("Hint", "h", c.AskHint).as(role).when(playing && c.MayHint() == nil && !c.Paused()))
	}
	if label := s.spec.OverlayLabel; label != "" {
		list.add(true, button(label, "o", c.ToggleOverlay).as(role).toggle(c.Overlay()).when(playing))
	}
}

// addPauseAction adds Pause, or Play on in its place. Where there is no pausing,
// Play on is offered only when the game waits for it.
func (s *Screen[P, M]) addPauseAction(list *actions) {
	c := s.client
	own, places := c.InControl(), c.Places()
	pausable := own && (s.spec.RealTime() || places[0].Timed || len(places) == 1 || !c.PlaysAny())
	switch waiting := c.Waiting() && s.replay == nil || c.MayReopen(); {
	case waiting && pausable:
		list.add(true, button("Play on", "p", s.playOn).as(ui.Primary))
	case waiting:
		list.add(true, button("Play on", "p", s.playOn).as(ui.Offer))
	case pausable:
		list.add(true, button("Pause", "p", c.Pause).when(!c.Over() && s.replay == nil))
	}
}

// asking makes a proposal, and says so if it waits for an answer.
func (s *Screen[P, M]) asking(propose func() error) func() error {
	return func() error {
		s.notice = ""
		err := propose()
		if err == nil && s.client.Asking() {
			s.Say("asked the others")
		}
		return err
	}
}

func (s *Screen[P, M]) playAgain() error { return s.asking(s.client.PlayAgain)() }

func (s *Screen[P, M]) addTravelActions(list *actions) {
	c := s.client
	ply := c.Ply()
	back, forward := ply > 0, ply < c.Len()
	look := func(ply int) func() error {
		return func() error { return s.travel(func() error { return c.Look(ply) }) }
	}
	row := [...]action{
		button("Start", "home", look(0)).when(back),
		button("Back", ",", look(ply-1)).when(back),
		button("Watch", "a", s.togglePlayback).when(back || forward),
		button("Next", ".", look(ply+1)).when(forward),
		button("End", "end", look(c.Len())).when(forward),
	}
	if p := s.replay; p != nil {
		row[2].Label = "Stop"
		list.add(true,
			button("Slower", "-", simply(func() { p.speed-- })).as(ui.Offer).when(p.speed > slowest),
			button("Faster", "+", simply(func() { p.speed++ })).as(ui.Offer).when(p.speed < fastest))
	}
	for _, a := range row {
		list.add(true, a.as(ui.Travel))
	}
	// The branch key swaps the last move for the next one tried in its place.
	if back && !s.spec.RealTime() {
		if branches := c.Branches(ply - 1); len(branches) > 1 {
			current := slices.IndexFunc(branches, func(b room.Branch) bool { return b.Current })
			next := branches[(current+1)%len(branches)]
			follow := func() error { return c.Follow(ply-1, next.Index) }
			list.add(true, button("Branch", "b", func() error { return s.travel(follow) }).as(ui.Offer))
		}
	}
	list.add(true, button("Go to", "g", simply(s.gotoForm)).keyOnly())
}
