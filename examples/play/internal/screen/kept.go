package screen

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/gridgame/gridgame/examples/play/internal/room"
	"github.com/gridgame/gridgame/examples/play/internal/store"
	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/turn"
)

// keeper returns the keeper once all its games are on file, or why there is none.
func (s *Screen[P, M]) keeper() (*store.Keeper[P, M], error) {
	if s.Home.Keeper == nil {
		return nil, s.Home.Unkept
	}
	_ = s.Home.Keeper.Flush() // the screen shows any failure
	return s.Home.Keeper, nil
}

// resume opens the kept game that has an ID or, for "", the latest unfinished one.
func (s *Screen[P, M]) resume(id string) error {
	keeper, err := s.keeper()
	if err != nil {
		return err
	}
	current := keeper.Current()
	find := func(ctx context.Context) (store.File, error) {
		if id != "" {
			return keeper.Find(id)
		}
		file, ok := keeper.Search(ctx, func(kept store.Summary) bool {
			return kept.ID != current && (kept.Status == turn.Playing.String() || kept.Damaged)
		})
		if !ok {
			return file, errors.New("there is no unfinished game")
		}
		return file, nil
	}
	s.wait("Opening", func(ctx context.Context) func() error {
		file, err := find(ctx)
		if err != nil {
			return func() error { return err }
		}
		match, meta, err := keeper.Load(ctx, file)
		return func() error {
			if err != nil {
				return err
			}
			return s.Home.Resume(room.Saved(match, meta), file)
		}
	})
	return nil
}

// Resume begins a game that is on file or, with the zero File, is only to be looked
// through. One in real time comes back paused.
func (h *Home[P, M]) Resume(g room.Game[P, M], file store.File) error {
	if err := h.Begin(Halted(g)); err != nil {
		return err
	}
	if h.Keeper != nil {
		h.Keeper.Resumed(file)
	}
	return nil
}

// Halted returns a game paused if it is in real time and under way.
func Halted[P turn.Position[P, M], M turn.Move](g room.Game[P, M]) room.Game[P, M] {
	g.Paused = g.Paused || g.Match.Position().ToMove() == turn.Anyone && g.Match.Ply() > 0
	return g
}

const gamesOnAPage = 10

// listGames calls show with a page of the kept games, and the number of them all.
func (s *Screen[P, M]) listGames(page int, show func(games []store.Summary, all int)) error {
	keeper, err := s.keeper()
	if err != nil {
		return err
	}
	s.wait("Kept games", func(ctx context.Context) func() error {
		files, err := keeper.List()
		var games []store.Summary
		keeper.Summarise(ctx, files[min(page*gamesOnAPage, len(files)):], func(_ store.File, kept store.Summary) bool {
			games = append(games, kept)
			return len(games) < gamesOnAPage
		})
		return func() error {
			if err == nil {
				show(games, len(files))
			}
			return err
		}
	})
	return nil
}

func (s *Screen[P, M]) keptGames(page int) {
	s.report(s.listGames(page, func(games []store.Summary, all int) {
		list := actions{ // first, so that a shorter page does not move them
			button("Newer", "left", simply(func() { s.keptGames(page - 1) })).when(page > 0),
			button("Older", "right", simply(func() { s.keptGames(page + 1) })).when((page+1)*gamesOnAPage < all),
			closeButton("Close"),
		}
		for i, kept := range games {
			label := fmt.Sprintf("%d. %s", page*gamesOnAPage+i+1, Summary(s.spec, kept))
			list = append(list, button(label, "", simply(func() { s.keptGame(kept, page) })).as(ui.Item))
		}
		s.open(ui.Dialog{Title: fmt.Sprintf("Kept games (%d)", all), Menu: true}, list...)
	}))
}

func (s *Screen[P, M]) keptGame(kept store.Summary, page int) {
	back := simply(func() { s.keptGames(page) })
	remove := func() error {
		err := s.deleteGame(kept.ID)
		if err == nil {
			s.keptGames(page)
		}
		return err
	}
	s.open(ui.Dialog{Title: "Kept game", Text: Summary(s.spec, kept)},
		button("Open", "o", func() error { return s.resume(kept.ID) }).as(ui.Primary),
		button("Delete", "", simply(func() { s.ask("Delete", "Delete this game for good?", remove, back) })),
		button("Back", "esc", back))
}

func (s *Screen[P, M]) deleteGame(id string) error {
	keeper, err := s.keeper()
	if err != nil {
		return err
	}
	if strings.EqualFold(id, keeper.Current()) {
		return errors.New("that game is open; begin another first")
	}
	file, err := keeper.Find(id)
	if err != nil {
		return err
	}
	return keeper.Delete(file)
}
