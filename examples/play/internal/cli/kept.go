package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"flag"
	"fmt"

	"github.com/gridgame/gridgame/examples/play/internal/game"
	"github.com/gridgame/gridgame/examples/play/internal/room"
	"github.com/gridgame/gridgame/examples/play/internal/screen"
	"github.com/gridgame/gridgame/examples/play/internal/store"
	"github.com/gridgame/gridgame/examples/play/internal/ui"
)

func (p *Program[P, M]) gamesCommand() Command[P, M] {
	var asJSON, remove bool
	return Command[P, M]{
		Name: "games", Usage: "[-json] [[-delete] ID]", Args: [2]int{0, 1}, Example: "-json", Heeds: "plain name",
		Help: "Lists the kept games, newest first, or opens one of them.",
		Flags: func(flags *flag.FlagSet) {
			flags.BoolVar(&asJSON, "json", false, "print a line of JSON for each")
			flags.BoolVar(&remove, "delete", false, "delete the game for good")
		},
		Run: func(ctx context.Context, c *Call[P, M]) error {
			kept, err := c.store()
			switch {
			case err != nil:
				return err
			case len(c.Args) == 0 && (remove || c.gave("plain name")), len(c.Args) == 1 && asJSON:
				return game.Usagef("-json is for the list, and the other flags for one game's ID")
			case len(c.Args) == 0:
				return c.listGames(ctx, kept, asJSON)
			}
			file, err := kept.Find(c.Args[0])
			if err != nil {
				return err
			}
			if remove {
				return kept.Delete(file)
			}
			match, meta, err := kept.Load(ctx, file)
			if err != nil {
				return err
			}
			return c.show(ctx, func(h *home[P, M], _ *screen.Screen[P, M]) error { return h.Resume(room.Saved(match, meta), file) })
		},
	}
}

func (c *Call[P, M]) listGames(ctx context.Context, kept *store.Store[P, M], asJSON bool) error {
	list, err := kept.List()
	if err != nil {
		return err
	}
	out := bufio.NewWriter(c.Out)
	if len(list) == 0 && !asJSON {
		fmt.Fprintln(out, "No games yet.")
	}
	encoder := json.NewEncoder(out)
	kept.Summarise(ctx, list, func(_ store.File, summary store.Summary) bool {
		if asJSON {
			summary.Size = 0
			summary.Digest = ""
			return encoder.Encode(summary) == nil
		}
		_, err := fmt.Fprintln(out, ui.Printable(summary.ID+"  "+screen.Summary(c.Spec, summary)))
		return err == nil
	})
	return out.Flush()
}

func (p *Program[P, M]) scoresCommand() Command[P, M] {
	return Command[P, M]{Name: "scores", Help: "Prints the best scores.", Run: func(_ context.Context, c *Call[P, M]) error {
		kept, err := c.store()
		if err == nil {
			fmt.Fprintln(c.Out, ui.Printable(screen.ScoreText(kept.Tables())))
		}
		return err
	}}
}
