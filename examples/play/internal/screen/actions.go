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

func (a action) when(enabled bool) action {
	a.Disabled = !enabled
	return a
}

func (a action) as(role ui.Role) action {
	a.Role = role
	return a
}

func (a action) toggle(on bool) action {
	a.Toggle = true
	a.On = on
	return a
}

// simply adapts what cannot fail.
func simply(f func()) func() error {
	return func() error {
		f()
		return nil
	}
}

type actions []action

func (list *actions) add(shown bool, more ...action) {
	if shown {
		*list = append(*list, more...)
	}
}

func buttons(actions []action) []ui.Button {
	list := make([]ui.Button, 0, len(actions))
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
	actions := append(s.actions(nil), s.shortcuts()...)
	i := slices.IndexFunc(actions, func(a action) bool { return !a.Disabled && wanted(a) })
	if i >= 0 && actions[i].run != nil {
		s.report(actions[i].run())
	}
}

// actions appends what the player can do now by a button, outside any dialog. One that
// cannot be used just now is disabled, so that the others keep their places.
func (s *Screen[P, M]) actions(list actions) actions {
	c := s.client
	live := s.live()
	switch {
	case live:
		s.addLiveActions(&list)
	case c.Sees():
		s.addMoveActions(&list)
		s.addRoomActions(&list)
		s.addGameActions(&list)
	case c.HasGame():
		s.addRoomActions(&list)
	}
	if s.online() && s.holdUp() != "" {
		list = append(list, button("Go offline", "x", s.goOffline).as(ui.Offer))
	}
	list = append(list, button("Help", "?", simply(s.help)).when(!live), button("Menu", "esc", simply(s.menu)))
	s.yieldKeys(list)
	return list
}

// shortcuts returns what the player can do now by a key that has no button.
func (s *Screen[P, M]) shortcuts() (list actions) {
	c := s.client
	if s.live() {
		return nil
	}
	if c.Sees() {
		list.add(true, button("Go to", "g", simply(s.gotoForm)), button("Save", "s", s.save))
		list.add(!s.spec.RealTime() && c.MayMove(), button("Type a move", ":", simply(s.moveForm)))
		list.add(s.Program, button("Go offline", "x", s.goOffline))
		if s.Home != nil {
			list.add(true, s.loadButton())
		}
	}
	list.add(s.mayQuit(), button("Quit", "q", simply(s.askToQuit)))
	s.yieldKeys(list)
	return list
}

// yieldKeys takes from actions the keys that the game steers by.
func (s *Screen[P, M]) yieldKeys(list actions) {
	if len(s.shown.Keys) == 0 {
		return
	}
	for i := range list {
		if s.steers(list[i].Key) {
			list[i].Key = ""
		}
	}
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
		if int(choice.points) != len(s.board.picks) {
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
	own := c.InControl()
	switch {
	case own:
		undo := func() error { return s.travel(func() error { return c.Undo(1) }) }
		redo := func() error { return s.travel(func() error { return c.Redo(1) }) }
		list.add(true, button("Undo", "u", undo).when(c.Ply() > 0), button("Redo", "r", redo).when(c.Ply() < c.Len()))
	case c.Seated():
		s.addConsentActions(list)
	}
	switch {
	case own:
		s.addHelpActions(list, "")
	case c.Over() && !c.Outcome().Over():
		s.addHelpActions(list, ui.Offer)
	}
	s.addStudyActions(list)
	s.addPauseActions(list)
	if own || c.Seated() {
		finished := c.Over() || own && c.Outcome().Over()
		list.add(true, button("Play again", "n", s.playAgain).as(ui.Primary).when(finished && !c.Asking()))
	}
	s.addTravelActions(list)
	if s.Home != nil {
		newGame := button("New game", "n", s.leaving(func() { s.gameForm(playForm, nil) }))
		newGame.hidden = c.Seats() > 1
		list.add(true, newGame)
	}
}

// addConsentActions adds those of a player in a game with others.
func (s *Screen[P, M]) addConsentActions(list *actions) {
	c := s.client
	undo := func() error { return s.asking(func() error { return c.Undo(1) })() }
	offerDraw := func() error { return s.asking(c.OfferDraw)() }
	list.add(!s.spec.RealTime(), button("Undo", "u", undo).when(c.MayAsk(room.Undo) == nil))
	list.add(true, button("Offer a draw", "d", offerDraw).when(!c.Over() && c.MayAsk(room.Draw) == nil))
	list.add(true, button("Resign", "", simply(s.askToResign)).when(!c.Over() && c.MayResign()))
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

// addPauseActions adds Pause and Play on, of which at most one is enabled. Where there
// is no pausing, Play on is offered only when the game waits for it.
func (s *Screen[P, M]) addPauseActions(list *actions) {
	c := s.client
	pausable := c.InControl() && (s.spec.RealTime() || c.Places()[0].Timed || c.Seats() == 1 || !c.PlaysAny())
	waiting := c.Waiting() && s.replay == nil || c.MayReopen()
	switch {
	case pausable:
		pause := button("Pause", "p", c.Pause).when(!waiting && !c.Over() && s.replay == nil)
		playOn := button("Play on", "p", s.playOn).when(waiting)
		if waiting { // a terminal leaves out a primary button that is disabled
			playOn.Role = ui.Primary
		}
		list.add(true, pause, playOn)
	case waiting:
		list.add(true, button("Play on", "p", s.playOn).as(ui.Offer))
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
	back := ply > 0
	forward := ply < c.Len()
	row := [...]action{
		button("Start", "home", func() error { return s.look(0) }).when(back),
		button("Back", ",", func() error { return s.look(ply - 1) }).when(back),
		button("Watch", "a", s.startPlayback).when(s.replay == nil && (back || forward)),
		button("Stop", "a", s.stopPlayback).when(s.replay != nil),
		button("Next", ".", func() error { return s.look(ply + 1) }).when(forward),
		button("End", "end", func() error { return s.look(c.Len()) }).when(forward),
	}
	for i := range row {
		row[i].Role = ui.Travel
	}
	list.add(true, row[:]...)
	if p := s.replay; p != nil {
		list.add(true,
			button("Slower", "-", simply(func() { p.speed-- })).as(ui.Offer).when(p.speed > slowest),
			button("Faster", "+", simply(func() { p.speed++ })).as(ui.Offer).when(p.speed < fastest))
	}
	if back && !s.spec.RealTime() {
		s.addBranchAction(list)
	}
}

// addBranchAction adds one that swaps the last move for the next one tried in its place.
func (s *Screen[P, M]) addBranchAction(list *actions) {
	ply := s.client.Ply() - 1
	branches := s.client.Branches(ply)
	if len(branches) < 2 {
		return
	}
	current := slices.IndexFunc(branches, func(b room.Branch) bool { return b.Current })
	next := branches[(current+1)%len(branches)]
	list.add(true, button("Branch", "b", func() error { return s.followBranch(ply, next.Index) }).as(ui.Offer))
}
