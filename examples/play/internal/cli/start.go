package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/gridgame/gridgame/examples/play/internal/files"
	"github.com/gridgame/gridgame/examples/play/internal/game"
	"github.com/gridgame/gridgame/examples/play/internal/room"
	"github.com/gridgame/gridgame/examples/play/internal/screen"
	"github.com/gridgame/gridgame/persist/record"
	"github.com/gridgame/gridgame/turn"
)

// Match returns the match that the common flags describe.
func (c *Call[P, M]) Match(ctx context.Context) (*turn.Match[P, M], error) {
	g, err := c.game(ctx, false)
	return g.Match, err
}

// game returns that with its players, if a file names any.
func (c *Call[P, M]) game(ctx context.Context, online bool) (g room.Game[P, M], err error) {
	if online && !c.Seeded {
		c.Seed = game.NewSeed(true)
	}
	if c.load != "" {
		g, err = c.loadGame(ctx)
	} else {
		g.Match, err = c.Spec.NewMatch(c.Setup, c.Seed, c.Clock, online)
	}
	if err != nil {
		return g, err
	}
	if err := c.playMoves(ctx, g.Match); err != nil {
		return g, err
	}
	switch {
	case g.Help != room.NoHelp:
	case c.Seeded:
		g.Help = room.ChosenSeed
	case c.moves != "":
		g.Help = room.GivenMoves
	}
	return g, nil
}

func (c *Call[P, M]) playMoves(ctx context.Context, match *turn.Match[P, M]) error {
	if err := record.PlayList(ctx, match, c.moves); err != nil {
		return fmt.Errorf("-moves: %w", err)
	}
	return nil
}

func (c *Call[P, M]) reader() files.Reader[P, M] {
	reader := c.Spec.Reader(c.Setup, c.Seed)
	reader.Layout = c.Layout
	return reader
}

func (c *Call[P, M]) loadGame(ctx context.Context) (g room.Game[P, M], err error) {
	file, err := c.ReadFile(c.load)
	if err != nil {
		return g, err
	}
	loaded, err := c.reader().Only(ctx, file)
	if err == nil {
		err = c.agree(loaded.Match)
	}
	if err != nil {
		return g, err
	}
	if match := loaded.Match; c.gave("clock") && match.Clock != c.Clock {
		if match.Clock.Base != 0 || match.Elapsed() > 0 || c.Spec.RealTime() {
			return g, game.Usagef("-clock %v would be ignored: the file's game has the clock %v", c.Clock, match.Clock)
		}
		match.Clock = c.Clock
	}
	g = screen.Loaded(loaded)
	if len(loaded.Meta.Players) == 0 {
		g.Foreign = false
	}
	return g, nil
}

// agree refuses settings that a file's game has overruled.
func (c *Call[P, M]) agree(match *turn.Match[P, M]) error {
	has := match.Setup()
	wanted, err := c.Spec.Game.Complete(game.Merged(has, c.Setup))
	if err != nil {
		return err
	}
	for _, name := range c.given {
		if c.kinds[name] == "settings" && wanted[name] != has[name] {
			return game.Usagef("-%s %.30s would be ignored: the file's game has %.30q", name, c.Setup[name], has[name])
		}
	}
	return nil
}

// agreeOnSeed does the same for the seed, in a command that has no other use for it.
func (c *Call[P, M]) agreeOnSeed(match *turn.Match[P, M]) error {
	if c.Seeded && match.Seed() != c.Seed {
		return game.Usagef("-seed would be ignored: the file's game has its own")
	}
	return nil
}

// gameToPlay is game with every seat filled: by the flags, by the file, or else by a
// person in the first and by others in the rest.
func (c *Call[P, M]) gameToPlay(ctx context.Context, others string, online bool) (room.Game[P, M], error) {
	g, err := c.game(ctx, online)
	if err != nil {
		return g, err
	}
	if err := cmp.Or(c.agreeOnSeed(g.Match), c.checkWeights(g.Match.Setup())); err != nil {
		return g, err
	}
	seats := len(g.Match.Seats())
	players := c.Players
	switch {
	case c.as != "":
		seat, err := g.Match.Seat(c.as)
		if err != nil {
			return g, game.Usagef("-as: %w", err)
		}
		if others == game.Human {
			others = c.Spec.Opponent()
		}
		players = slices.Repeat([]string{others}, seats)
		players[seat] = game.Human
	case players == nil && g.Foreign && !online:
		return g, nil
	case players == nil:
		players = game.Against(others, seats)
	case online && len(players) < seats:
		players = withGuests(players, seats)
	}
	named := g.Seats
	g.Seats = room.SeatsFor(players, room.Owner)
	g.Foreign = false
	for i := 0; i < len(named) && i < len(players) && !online; i++ {
		g.Seats[i].Name = named[i].Name
	}
	return g, nil
}

// withGuests fills up a host's short list of players. Unless it has a guest, the second
// seat is one's, and the host's own player has the rest.
func withGuests(players []string, seats int) []string {
	players = slices.Clone(players)
	if !slices.Contains(players, game.Remote) {
		players = slices.Insert(players, 1, game.Remote)
	}
	own := game.Human
	if i := slices.IndexFunc(players, func(p string) bool { return p != game.Remote }); i >= 0 {
		own = players[i]
	}
	for len(players) < seats {
		players = append(players, own)
	}
	return players
}
