package play

import (
	"bufio"
	"cmp"
	"context"
	"flag"
	"fmt"
)

func (a *App[P, M]) replayCommand() Command[P, M] {
	var asJSON bool
	var wanted int
	return Command[P, M]{
		Name: "replay", Usage: "[-json] [-game N] FILE", Args: [2]int{1, 1}, Example: "-json game.json",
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
			onScreen := !asJSON && c.fullScreen()
			if onScreen {
				wanted = max(wanted, 1)
			}
			out := bufio.NewWriter(c.Out)
			var chosen sitting[P, M]
			games := 0
			err = c.eachGame(file, func(save sitting[P, M]) {
				switch games++; {
				case wanted != 0 && games != wanted:
				case onScreen:
					chosen = save
				case asJSON:
					save.Match.Seek(save.Match.Len())
					fmt.Fprintln(out, stateJSON(save.Match))
				default:
					c.printReplay(out, save)
				}
			})
			if flushErr := out.Flush(); err != nil || flushErr != nil {
				return cmp.Or(err, flushErr)
			}
			if wanted < 0 || wanted > games {
				return fmt.Errorf("%s has no game %d: it holds %d", file.Name, wanted, games)
			}
			if !onScreen {
				return nil
			}
			return c.showTerminal(ctx, func(s *screen[P, M]) error {
				chosen.Players = nil
				chosen.Match.Seek(0)
				s.notice = fmt.Sprintf("Game %d of %d. Step with , and . or press a to watch.", wanted, games)
				return s.begin(chosen)
			})
		},
	}
}

// printReplay prints every position of a game of turns, or the last of one in real time.
func (c *Call[P, M]) printReplay(out *bufio.Writer, save sitting[P, M]) {
	t := &table[P, M]{Call: c, match: save.Match, players: c.app.defaultPlayers(len(save.Match.Seats()), false)}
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
