package cli

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"strings"

	"github.com/gridgame/gridgame/examples/play/hook"
	"github.com/gridgame/gridgame/examples/play/internal/files"
	"github.com/gridgame/gridgame/examples/play/internal/game"
	"github.com/gridgame/gridgame/examples/play/internal/room"
	"github.com/gridgame/gridgame/examples/play/internal/screen"
	"github.com/gridgame/gridgame/examples/play/internal/store"
	"github.com/gridgame/gridgame/examples/play/internal/terminal"
	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/turn"
)

func (p *Program[P, M]) replayCommand() Command[P, M] {
	var asJSON bool
	var wanted int
	return Command[P, M]{
		Name: "replay", Usage: "[-json] [-game N] [-each-line | -one-game] FILE", Args: [2]int{1, 1}, Example: "-json game.json",
		Heeds: "settings seed layout plain",
		Help:  "Steps through a save, a record or a list of moves; - is standard input.",
		Flags: func(flags *flag.FlagSet) {
			flags.BoolVar(&asJSON, "json", false, "print only the final state of each game")
			flags.IntVar(&wanted, "game", 0, "take only game `N` of the file")
		},
		Run: func(ctx context.Context, c *Call[P, M]) error {
			file, err := c.ReadFile(c.Args[0])
			if err != nil {
				return err
			}
			if !asJSON && c.front() == ui.Terminal {
				return c.replayOnScreen(ctx, file, cmp.Or(wanted, 1))
			}
			out := bufio.NewWriter(c.Out)
			show := func(g files.Game[P, M]) error {
				if err := cmp.Or(c.agree(g.Match), c.agreeOnSeed(g.Match)); err != nil {
					return err
				}
				if asJSON {
					return json.NewEncoder(out).Encode(game.FinalState(g.Match, g.Meta))
				}
				return c.printReplay(out, g)
			}
			err = c.eachGame(ctx, file, wanted, show)
			return cmp.Or(out.Flush(), err)
		},
	}
}

// eachGame shows game number wanted of a file. If that is 0 it shows every game that can be
// read, reports each of the others, and returns the last of those errors unprinted.
func (c *Call[P, M]) eachGame(ctx context.Context, file hook.File, wanted int, show func(files.Game[P, M]) error) error {
	if wanted != 0 {
		g, _, err := c.reader().Nth(ctx, file, wanted)
		if err != nil {
			return err
		}
		return show(g)
	}
	var last error
	for g, err := range c.reader().Games(ctx, file) {
		if err == nil {
			if err := show(g); err != nil {
				return err
			}
			continue
		}
		if last != nil {
			fmt.Fprintf(c.Err, "%s: %s\n", c.Spec.Game.Name, ui.Printable(last.Error()))
		}
		last = err
	}
	return last
}

// toStudy returns a file's game at its end, with a person in every seat.
func toStudy[P turn.Position[P, M], M turn.Move](g files.Game[P, M]) room.Game[P, M] {
	g.Meta.Players = nil
	g.Meta.Paused = false
	g.Match.Seek(g.Match.Len())
	return screen.Loaded(g)
}

func (c *Call[P, M]) replayOnScreen(ctx context.Context, file hook.File, wanted int) error {
	g, games, err := c.reader().Nth(ctx, file, wanted)
	if err == nil {
		err = cmp.Or(c.agree(g.Match), c.agreeOnSeed(g.Match))
	}
	if err != nil {
		return err
	}
	return c.show(ctx, func(h *home[P, M], own *screen.Screen[P, M]) error {
		if err := h.Resume(toStudy(g), store.File{}); err != nil {
			return err
		}
		title := strings.TrimSuffix(fmt.Sprintf("Game %d of %d: %s", wanted, games, g.Caption()), ": ")
		own.Say(title + ". Step with , and . or press a to watch.")
		return own.Client().Look(0)
	})
}

// printReplay prints every position of a game of turns, or the last of one in real time.
func (c *Call[P, M]) printReplay(out io.Writer, g files.Game[P, M]) error {
	if caption := g.Caption(); caption != "" {
		fmt.Fprintln(out, ui.Printable(caption))
	}
	r := room.New(c.Spec, room.Options{})
	if err := r.Begin(toStudy(g)); err != nil {
		return err
	}
	client := r.Enter(room.Owner, room.Guest{})
	client.Uncover()
	picture := screen.New(c.Spec, client, screen.Config[P, M]{Front: ui.Script, Plain: terminal.Plain}).Picture
	first := 0
	if c.Spec.RealTime() {
		first = client.Len()
	}
	for ply := first; ply <= client.Len(); ply++ {
		_ = client.Look(ply)
		if ply > 0 {
			fmt.Fprintf(out, "%d. %s\n", ply, client.Step(ply-1).Label)
		}
		if _, err := fmt.Fprintln(out, ui.Printable(picture())); err != nil {
			return err
		}
	}
	return nil
}
