package play

import (
	"bufio"
	"cmp"
	"context"
	"flag"
	"fmt"
	"strings"

	"github.com/gridgame/gridgame/examples/play/internal/files"
	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/turn"
)

func (a *App[P, M]) replayCommand() Command[P, M] {
	var asJSON bool
	var wanted int
	return Command[P, M]{
		Name: "replay", Usage: "[-json] [-game N] [-each-line | -one-game] FILE", Args: [2]int{1, 1}, Example: "-json game.json",
		Help: "Steps through a save, a record or a list of moves; - is standard input.",
		Flags: func(flags *flag.FlagSet) {
			flags.BoolVar(&asJSON, "json", false, "print only the final state of each game")
			flags.IntVar(&wanted, "game", 0, "take only game `N` of the file")
		},
		Run: func(ctx context.Context, c *Call[P, M]) error {
			file, err := c.ReadFile(c.Args[0])
			if err != nil {
				return err
			}
			if !asJSON && c.fullScreen() {
				return c.replayOnScreen(ctx, file, cmp.Or(wanted, 1))
			}
			out := bufio.NewWriter(c.Out)
			show := c.printReplay
			if asJSON {
				show = printFinalState
			}
			if wanted == 0 {
				err = c.replayAll(ctx, file, out, show)
				return cmp.Or(out.Flush(), err)
			}
			game, _, err := c.reader().Nth(ctx, file, wanted)
			if err != nil {
				return err
			}
			show(out, game)
			return out.Flush()
		},
	}
}

// replayAll shows every game that can be read, and reports each of the others.
// It returns the last of those errors unprinted.
func (c *Call[P, M]) replayAll(ctx context.Context, file File, out *bufio.Writer, show func(*bufio.Writer, files.Game[P, M])) error {
	var last error
	for game, err := range c.reader().Games(ctx, file) {
		if err == nil {
			show(out, game)
			continue
		}
		if last != nil {
			fmt.Fprintf(c.Err, "%s: %s\n", c.app.game.Name, ui.Printable(last.Error()))
		}
		last = err
	}
	return last
}

func (c *Call[P, M]) replayOnScreen(ctx context.Context, file File, wanted int) error {
	game, games, err := c.reader().Nth(ctx, file, wanted)
	if err != nil {
		return err
	}
	return c.showTerminal(ctx, func(s *screen[P, M]) error {
		game.Meta.Players = nil
		game.Match.Seek(0)
		title := strings.TrimSuffix(fmt.Sprintf("Game %d of %d: %s", wanted, games, game.Caption()), ": ")
		s.notice = title + ". Step with , and . or press a to watch."
		return s.begin(seated(game))
	})
}

func printFinalState[P turn.Position[P, M], M turn.Move](out *bufio.Writer, game files.Game[P, M]) {
	game.Match.Seek(game.Match.Len())
	fmt.Fprintln(out, stateJSON(game.Match, game.Meta))
}

// printReplay prints every position of a game of turns, or the last of one in real time.
func (c *Call[P, M]) printReplay(out *bufio.Writer, game files.Game[P, M]) {
	if caption := game.Caption(); caption != "" {
		fmt.Fprintln(out, ui.Printable(caption))
	}
	t := &table[P, M]{Call: c, match: game.Match, players: c.app.defaultPlayers(len(game.Match.Seats()), false)}
	if t.match.Seek(0); realTime(t.match) != nil {
		t.match.Seek(t.match.Len())
	}
	for more := true; more; more = t.match.Redo() {
		if ply := t.match.Ply(); ply > 0 {
			fmt.Fprintf(out, "%d. %s\n", ply, c.app.Label(t.match.At(ply-1).Move))
		}
		t.version++
		fmt.Fprintln(out, t.picture())
	}
}
