package play

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/turn"
)

func (s *screen[P, M]) mainMenu() {
	var list []action
	if s.match != nil && !s.match.Outcome().Over() {
		list = append(list, button("Continue", "c", simply(func() {})))
	} else {
		list = append(list, button("Continue", "c", s.resumeLatest).when(len(s.store.others()) > 0))
	}
	list = append(list, button("New game", "n", simply(func() { s.gameForm(false, nil) })))
	if s.match != nil {
		list = append(list, s.saveButton())
	}
	list = append(list, s.loadButton())
	if len(s.store.others()) > 1 || s.match != nil && len(s.store.others()) > 0 {
		list = append(list, button("Unfinished games", "u", simply(s.unfinished)))
	}
	if s.app.playsOnline() {
		list = append(list,
			button("Host a game", "o", simply(func() { s.gameForm(true, nil) })),
			button("Join a game", "j", simply(func() { s.joinForm() })))
	}
	if s.app.Rank != nil {
		list = append(list, button("Best scores", "b", simply(func() {
			s.open(ui.Dialog{Title: "Best scores", Text: s.app.scoreText(), Table: true}, s.closeButton("Close"))
		})))
	}
	list = append(list, button("Help", "?", simply(s.help)), button("Quit", "q", simply(func() { s.quit = true })), s.closeButton("Close").keyOnly())
	s.open(ui.Dialog{Title: s.app.Title, Menu: true}, list...)
}

func (s *screen[P, M]) saveButton() action {
	if s.browser {
		return button("Save", "s", nil).as(ui.Download)
	}
	return button("Save", "s", simply(func() {
		s.askFor("Save", ui.Field{Name: "file", Value: s.app.game.Name + ".json"}, s.saveFile)
	}))
}

func (s *screen[P, M]) loadButton() action {
	if s.browser {
		return button("Load", "l", nil).as(ui.Upload)
	}
	return button("Load", "l", simply(func() {
		s.askFor("Load", ui.Field{Name: "file", Help: "a save, a record or a list of moves"}, s.loadFile)
	}))
}

func (s *screen[P, M]) unfinished() {
	var list []action
	for i, saved := range s.store.others() {
		label := fmt.Sprintf("%2d. %s", i+1, saved.when.Format("2 Jan 2006, 15:04:05"))
		list = append(list, button(label, "", func() error { return s.resume(saved) }))
	}
	s.open(ui.Dialog{Title: "Unfinished games", Menu: true}, append(list, s.closeButton("Cancel"))...)
}

func (s *screen[P, M]) moveForm() {
	s.askFor("Type a move", ui.Field{Name: "move"}, s.playTyped)
}

func (s *screen[P, M]) gotoForm() {
	s.askFor("Go to", ui.Field{Name: "move", Help: fmt.Sprintf("from 0 to %d", s.match.Len())}, func(text string) error {
		ply, err := strconv.Atoi(strings.TrimSpace(text))
		if err != nil {
			return errors.New("type the number of a move")
		}
		return s.seek(ply)
	})
}

// gameForm asks for a new game's settings and players. values are those so far.
func (s *screen[P, M]) gameForm(hosting bool, values map[string]string) {
	setup, players, clock := s.Setup, s.flags.players, s.flags.clock
	if s.match != nil {
		setup, players, clock = s.match.Setup(), s.save().Players, s.match.Clock
	}
	setup = s.app.lasting(setup)
	form := ui.Dialog{Title: "New game"}
	field := func(name, value, help string, choices ...string) string {
		if typed, ok := values[name]; ok {
			value = typed
		}
		if choices != nil && !slices.Contains(choices, value) {
			choices = append(choices, value)
		}
		form.Fields = append(form.Fields, ui.Field{Name: name, Value: value, Help: help, Choices: choices})
		return value
	}
	// The number of seats comes first, then who has them, then the other settings.
	settings := func(seats bool) (value string) {
		for _, setting := range s.app.settings() {
			if (setting.Name == turn.SeatsSetting) == seats {
				value = field(setting.Name, cmp.Or(setup[setting.Name], setting.Default), setting.Help, slices.Clone(setting.Choices)...)
			}
		}
		return value
	}
	if seated, _ := s.app.game.Seated(setup); hosting && len(seated) < 2 {
		setup = merged(setup, turn.Setup{turn.SeatsSetting: "2"})
	}
	chosen := turn.Setup{}
	if n := settings(true); n != "" {
		chosen[turn.SeatsSetting] = n
	}
	seats, _ := s.app.game.Seated(chosen)
	if len(players) != len(seats) {
		players = s.app.defaultPlayers(len(seats), true)
	}
	choices := append([]string{human}, s.app.strategyNames()...)
	if hosting {
		form.Title, choices = "Host a game", append(choices, away)
		players = s.app.defaultPlayers(len(seats), false)
		players[len(players)-1] = away
	}
	for i, seat := range seats {
		field(capital(seat), players[i], "", slices.Clone(choices)...)
	}
	settings(false)
	if !s.app.inRealTime() && len(seats) == 2 {
		field("clock", clock.String(), "time each, plus what a move adds", "off", "1m", "3m+2s", "5m", "10m+5s", "30m")
	}
	if hosting {
		field("address", ":"+port, "where to listen")
	}
	s.open(form, button("Start", "", func() error { return s.submitGame(hosting, s.dialog.values) }).as(ui.Primary), s.closeButton("Cancel"))
	s.dialog.refresh = func(values map[string]string) { s.gameForm(hosting, values) }
}

func (s *screen[P, M]) submitGame(hosting bool, values map[string]string) error {
	setup := turn.Setup{}
	for _, setting := range s.app.settings() {
		setup[setting.Name] = values[setting.Name]
	}
	clock, err := turn.ParseClock(values["clock"])
	if err != nil {
		return err
	}
	match, err := s.app.newMatch(setup, s.nextSeed(), clock, hosting)
	if err != nil {
		return err
	}
	save := sitting[P, M]{Match: match, Assisted: s.flags.seeded}
	for _, seat := range match.Seats() {
		save.Players = append(save.Players, cmp.Or(values[capital(seat)], human))
	}
	if s.notice = ""; hosting {
		return s.host(save, values["address"], false)
	}
	return s.begin(save)
}

func (s *screen[P, M]) joinForm() {
	s.open(ui.Dialog{Title: "Join a game", Fields: []ui.Field{
		{Name: "address", Value: s.lastHost, Help: "the IP address that the host shows"},
		{Name: "player", Value: human, Help: "who plays your seat", Choices: append([]string{human}, s.app.strategyNames()...)},
	}}, button("Join", "", func() error {
		player := s.dialog.values["player"]
		if _, err := s.app.Strategy(player); err != nil && player != human {
			return err
		}
		s.lastHost = s.dialog.values["address"]
		return s.join(s.lastHost, player)
	}).as(ui.Primary), s.closeButton("Cancel"))
}

func (s *screen[P, M]) help() {
	text := s.app.Rules + "\n\n"
	if s.app.inRealTime() {
		for _, key := range s.shown.Keys {
			text += fmt.Sprintf("%s: %s\n", strings.Join(key.Names, " or "), key.Label)
		}
		text += "\np pauses and esc opens the menu. In a pause, and after the game:\n"
	} else {
		text += "Click a cell, or move the cursor with the arrows (ten cells with shift) and press enter or space. A move that has a button has a number key too.\n"
		if s.app.AltLabel != "" {
			text += s.app.AltLabel + ": the right button, a long press, or f.\n"
		}
		text += "h gives a hint, : lets you type a move, and b swaps the last move for another branch.\n"
	}
	text += "u undoes and r redoes. Comma and full stop step through the game, home, end and g jump, and a lets you watch it, " +
		"at a speed that + and - change. You can play on from any position.\nn starts a new game, s saves, l loads and q quits."
	s.open(ui.Dialog{Title: "How to play " + s.app.Title, Text: strings.TrimSpace(text)}, s.closeButton("Close"))
}

// The kind of game shows in the type of its positions, with no need to start one.

func (a *App[P, M]) inRealTime() bool {
	_, ok := any(*new(P)).(turn.RealTime[M])
	return ok
}

func (a *App[P, M]) playsOnline() bool {
	_, split := any(*new(P)).(turn.Split[M])
	return len(a.game.Seats) > 1 && (split || !a.inRealTime())
}
