package screen

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/gridgame/gridgame/examples/play/internal/game"
	"github.com/gridgame/gridgame/examples/play/internal/room"
	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/turn"
)

// A formKind says where a new game is to be played.
type formKind int

const (
	playForm  formKind = iota // at this machine
	hostForm                  // here, with guests
	lobbyForm                 // in a new room of a server
)

// Port is where a host listens unless told otherwise.
const Port = "7342"

// A form collects fields, with what has been typed in place of their usual values.
type form struct {
	fields []ui.Field
	typed  map[string]string
}

func (f *form) add(name, value, help string, choices ...string) string {
	if typed, ok := f.typed[name]; ok {
		value = typed
	}
	if choices != nil && !slices.Contains(choices, value) {
		choices = append(slices.Clone(choices), value)
	}
	f.fields = append(f.fields, ui.Field{Name: name, Value: value, Help: help, Choices: choices})
	return value
}

func (f *form) last() *ui.Field { return &f.fields[len(f.fields)-1] }

// lastChoices returns those of the game in progress, or else of the flags.
func (s *Screen[P, M]) lastChoices() (choices Choices) {
	if s.Home != nil {
		choices = s.Home.Choices
	}
	if c := s.client; c.HasGame() {
		choices.Setup, choices.Clock = c.Terms()
		choices.Players = nil
		for _, place := range c.Places() {
			choices.Players = append(choices.Players, place.Player)
		}
	}
	choices.Setup = s.spec.Lasting(choices.Setup)
	return choices
}

// formSettings leaves out those that a visitor to a server may not set.
func (s *Screen[P, M]) formSettings(kind formKind) []turn.Setting {
	return slices.DeleteFunc(s.spec.Settings(), func(setting turn.Setting) bool {
		return kind == lobbyForm && slices.Contains(s.spec.Once, setting.Name)
	})
}

// gameForm asks for the number of seats, who has them, and the other settings.
func (s *Screen[P, M]) gameForm(kind formKind, typed map[string]string) {
	last := s.lastChoices()
	f := form{typed: typed}
	seats, _ := s.spec.Game.Seated(last.Setup)
	if kind != playForm && len(seats) < 2 && s.spec.SeatsVary() {
		last.Setup[turn.SeatsSetting] = "2"
	}
	addSetting := func(setting turn.Setting) string { return s.addSetting(&f, setting, last.Setup) }
	seats = s.spec.Game.Seats
	for _, setting := range s.formSettings(kind) {
		if setting.Name == turn.SeatsSetting {
			count, _ := strconv.Atoi(addSetting(setting))
			seats = seats[:max(1, min(count, len(seats)))]
		}
	}

	players := last.Players
	choices := append([]string{game.Human}, s.spec.Opponents()...)
	if kind != playForm {
		players = game.Against(game.Remote, len(seats))
		choices = slices.Insert(choices, 1, game.Remote)
	} else if len(players) != len(seats) {
		players = game.Against(s.spec.Opponent(), len(seats))
	}
	for i, seat := range seats {
		player := f.add(Capital(seat), players[i], "", choices...)
		f.last().Help = s.aboutPlayer(player)
	}

	for _, setting := range s.formSettings(kind) {
		if setting.Name != turn.SeatsSetting {
			addSetting(setting)
		}
	}
	if !s.spec.RealTime() && len(seats) > 1 {
		f.add("clock", last.Clock.String(), "time each, plus what a move adds", "off", "1m", "3m+2s", "5m", "10m+5s", "30m")
	}
	title := "New game"
	switch kind {
	case hostForm:
		title = "Host a game"
		f.add("address", ":"+Port, "where to listen")
	case lobbyForm:
		f.add("listed", "no", "show it on the front page, for anyone to join", "no", "yes")
	}
	start := func() error { return s.submitGame(kind, seats, s.dialog.values) }
	s.open(ui.Dialog{Title: title, Fields: f.fields}, button("Start", "", start).as(ui.Primary), closeButton("Cancel"))
	s.dialog.refresh = func(typed map[string]string) { s.gameForm(kind, s.withPresets(f.fields, typed)) }
}

func (s *Screen[P, M]) submitGame(kind formKind, seats []string, values map[string]string) error {
	setup := turn.Setup{}
	for _, setting := range s.formSettings(kind) {
		setup[setting.Name] = strings.TrimSuffix(values[setting.Name], customised)
	}
	clock, err := turn.ParseClock(values["clock"])
	if err != nil {
		return err
	}
	if chosen, err := s.spec.Game.Seated(setup); err == nil {
		seats = chosen
	}
	var players []string
	for _, seat := range seats {
		players = append(players, cmp.Or(values[Capital(seat)], game.Human))
	}
	s.notice = ""
	if kind == lobbyForm {
		s.once.Go, err = s.Lobby.Create(setup, players, clock, values["listed"] == "yes")
		return err
	}

	g := room.Game[P, M]{Seats: room.SeatsFor(players, room.Owner)}
	seed, chosen := s.Home.NextSeed()
	if chosen {
		g.Help = room.ChosenSeed
	} else if kind == hostForm {
		seed = game.NewSeed(true)
	}
	g.Match, err = s.spec.NewMatch(setup, seed, clock, kind == hostForm)
	if err == nil && s.spec.Try != nil {
		err = s.spec.Try(g.Match.Position().Clone())
	}
	switch {
	case err != nil:
		return err
	case kind == hostForm:
		return s.Home.Network.Host(g, values["address"])
	case slices.Contains(players, game.Remote):
		return errors.New("a remote player needs Host a game")
	}
	return s.Home.Begin(g)
}
