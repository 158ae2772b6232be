package screen

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/gridgame/gridgame/examples/play/internal/ui"
)

func (s *Screen[P, M]) menu() {
	c := s.client
	var list actions
	switch {
	case s.Lobby != nil:
		list = s.lobbyActions()
	case s.Home != nil:
		list = s.homeActions()
	default:
		list.add(true, button("Continue", "c", simply(func() {})))
		list.add(c.HasGame(), button("Save", "s", s.save))
		list.add(s.SeatLink != "" && c.Seated(), button("Play on another device", "", simply(s.moveDevice)))
		list.add(s.FrontPage != "", button("Front page", "", simply(func() { s.once.Go = s.FrontPage })))
		list.add(s.Program, button("Go offline", "x", s.goOffline))
	}
	list.add(c.HasGame() && s.link() != "", button("Invite", "i", simply(s.invite)))
	list.add(c.HasGame() && c.MayResign(), button("Resign", "", simply(s.askToResign)))
	list.add(true, button("Help", "?", simply(s.help)))
	list.add(s.mayQuit(), button("Quit", "q", simply(s.askToQuit)))
	list.add(true, closeButton("Close").when(c.HasGame() || s.online())) // without a game, nothing lies behind it
	s.open(ui.Dialog{Title: s.spec.Title, Menu: true}, list...)
}

func (s *Screen[P, M]) homeActions() (list actions) {
	c := s.client
	home := s.Home
	kept := false
	if home.Keeper != nil {
		files, _ := home.Keeper.List()
		kept = len(files) > 0
	}
	if c.HasGame() || s.online() {
		list.add(true, button("Continue", "c", simply(func() {})))
	} else {
		list.add(true, button("Continue", "c", func() error { return s.resume("") }).when(kept))
	}
	list.add(true, button("New game", "n", s.leaving(func() { s.gameForm(playForm, nil) })))
	list.add(c.HasGame(), button("Save", "s", s.save))
	list.add(true, s.loadButton())
	list.add(kept, button("Kept games", "k", s.leaving(func() { s.keptGames(0) })))
	if home.Network != nil {
		list.add(true, button("Host a game", "o", s.leaving(func() { s.gameForm(hostForm, nil) })))
		list.add(true, button("Join a game", "j", s.leaving(s.joinForm)))
		list.add(s.online(), button("Go offline", "x", s.goOffline))
	}
	list.add(s.spec.Rank != nil && home.Keeper != nil, button("Best scores", "b", simply(func() {
		s.open(ui.Dialog{Title: "Best scores", Text: ScoreText(home.Tables()), Table: true}, closeButton("Close"))
	})))
	return list
}

// leaving asks before it leads anywhere that could end a game with others.
func (s *Screen[P, M]) leaving(next func()) func() error {
	return simply(func() {
		if !s.online() || s.client.HasGame() && s.client.Over() {
			next()
			return
		}
		s.confirm("Leave", "Another game would end the one online. Go on?", simply(next))
	})
}

func (s *Screen[P, M]) mayQuit() bool { return s.Program || s.Home != nil && s.Home.Quit != nil }

// askToQuit quits at once only where nothing can be lost by it.
func (s *Screen[P, M]) askToQuit() {
	var cost string
	switch c := s.client; {
	case s.Home == nil || s.Front == ui.Script:
	case s.Home.Keeper != nil && s.Home.Keeper.Flush() != nil, s.Home.Keeper == nil && c.HasGame() && c.Len() > 0:
		cost = "The game will be lost unless you save it: " + s.warning() + "."
	case s.Front == ui.Browser:
		cost = "That stops the program, and this page with it."
	case s.online() && !s.Front.Lines() && !(c.HasGame() && c.Over()):
		cost = "That leaves the game online."
	}
	if cost == "" {
		s.quit()
		return
	}
	s.confirm("Quit", cost+" Quit?", simply(s.quit))
}

func (s *Screen[P, M]) askToResign() { s.confirm("Resign", "Give up this game?", s.client.Resign) }

func (s *Screen[P, M]) moveForm() { s.askFor("Type a move", ui.Field{Name: "move"}, s.playTyped) }

func (s *Screen[P, M]) gotoForm() {
	s.askFor("Go to", ui.Field{Name: "move", Help: fmt.Sprintf("from 0 to %d", s.client.Len())}, func(text string) error {
		ply, err := strconv.Atoi(strings.TrimSpace(text))
		if err != nil {
			return errors.New("type the number of a move")
		}
		return s.travel(func() error { return s.client.Look(ply) })
	})
}
