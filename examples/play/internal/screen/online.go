package screen

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/gridgame/gridgame/examples/play/internal/game"
	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/turn"
)

// link returns what leads others to the room, or "".
func (s *Screen[P, M]) link() string {
	if s.online() {
		return s.Home.Network.Link()
	}
	return s.Link
}

func (s *Screen[P, M]) showLink(title, text, link string) {
	d := ui.Dialog{Title: title, Text: text, Link: link}
	if s.Code != nil {
		d.Code = s.Code(link)
	}
	s.open(d, closeButton("Close"))
}

func (s *Screen[P, M]) invite() {
	s.showLink("Invite", "Whoever opens this link can take a free seat, or watch.", s.link())
}

func (s *Screen[P, M]) moveDevice() {
	s.showLink("Play on another device", "Whoever opens this link has your seat. Keep it to yourself.", s.SeatLink)
}

func (s *Screen[P, M]) seatForm() {
	sit := func() error {
		name := ui.Name(s.dialog.values["name"])
		if name == "" {
			return errors.New("type a name")
		}
		s.Name = name
		return s.client.Sit(name)
	}
	name := ui.Field{Name: "name", Value: s.Name, Help: "what the others will see", Offered: true}
	s.open(ui.Dialog{Title: "Join the game", Fields: []ui.Field{name}}, button("Take a seat", "", sit).as(ui.Primary), closeButton("Only watch"))
}

func (s *Screen[P, M]) joinForm() {
	const watch = "nobody: watch"
	players := append(append([]string{game.Human}, s.spec.Opponents()...), watch)
	join := func() error {
		s.address = s.dialog.values["address"]
		player := s.dialog.values["player"]
		if player == watch {
			return s.Home.Network.Join(s.address, game.Human, true)
		}
		return s.Home.Network.Join(s.address, player, false)
	}
	s.open(ui.Dialog{Title: "Join a game", Fields: []ui.Field{
		{Name: "address", Value: s.address, Help: "the link, or the host's IP address"},
		{Name: "player", Value: game.Human, Help: "who plays your seat", Choices: players},
	}}, button("Join", "", join).as(ui.Primary), closeButton("Cancel"))
}

func (s *Screen[P, M]) lobbyActions() actions {
	return actions{
		button("New game", "n", simply(func() { s.gameForm(lobbyForm, nil) })).as(ui.Primary),
		button("Open rooms", "o", simply(s.openRooms)),
	}
}

func (s *Screen[P, M]) openRooms() {
	var list actions
	for i, listing := range s.Lobby.Open() {
		var players []string
		for _, seat := range listing.Seats {
			if seat.Vacant() {
				players = append(players, "?")
			} else {
				players = append(players, cmp.Or(seat.Name, seat.Player))
			}
		}
		clock := ""
		if listing.Clock != (turn.Clock{}) {
			clock = listing.Clock.String()
		}
		label := joinNotices(fmt.Sprintf("%d. %s", i+1, strings.Join(players, " v ")), clock, settingsText(s.spec, listing.Setup))
		list = append(list, button(label, "", simply(func() { s.once.Go = listing.Address })))
	}
	d := ui.Dialog{Title: "Open rooms", Menu: true}
	if list == nil {
		d.Text = "Nobody is waiting just now. Start a new game, and list it."
	}
	s.open(d, append(list, button("Look again", "r", simply(s.openRooms)), closeButton("Close"))...)
}
