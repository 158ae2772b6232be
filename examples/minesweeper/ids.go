package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"regexp"
	"strings"

	"github.com/gridgame/gridgame/examples/minesweeper/bot"
	"github.com/gridgame/gridgame/examples/minesweeper/rules"
	"github.com/gridgame/gridgame/examples/play"
	"github.com/gridgame/gridgame/piece"
	"github.com/gridgame/gridgame/turn"
)

func maskedFlag(flags *flag.FlagSet, masked *bool) {
	flags.BoolVar(masked, "masked", false, "mask the mines, as Simon Tatham's Mines does")
}

func generateCommand() command {
	var count uint
	var masked bool
	return command{
		Name: "generate", Usage: "[-n N] [-masked]", Example: "-level expert -n 5",
		Help: "Prints new boards as game IDs, each with a first click of its own.",
		Flags: func(flags *flag.FlagSet) {
			flags.UintVar(&count, "n", 1, "how many boards")
			maskedFlag(flags, &masked)
		},
		Run: func(_ context.Context, c *call) error {
			dice := piece.NewDice(c.Seed)
			for range count {
				pos, err := deal(c.Setup, &dice)
				if err == nil {
					_, err = fmt.Fprintln(c.Out, pos.Board().ID(masked))
				}
				if err != nil {
					return err
				}
			}
			return nil
		},
	}
}

// deal starts a game and makes its first click at random.
func deal(setup turn.Setup, dice *piece.Dice) (*rules.Position, error) {
	const rollBits = 30 // so that a roll fits an int on any machine
	high := uint64(dice.Roll(1 << rollBits))
	low := uint64(dice.Roll(1 << rollBits))
	pos, err := bot.Game.Start(setup, high<<rollBits|low)
	if err != nil || pos.Board() != nil {
		return pos, err
	}
	size := pos.Seen().Size
	m, err := bot.Game.Admit(pos, rules.Move{At: size.Point(dice.Roll(size.Area()))})
	if err == nil {
		pos.Play(m)
	}
	return pos, err
}

func idCommand() command {
	var masked bool
	return command{
		Name: "id", Usage: "[-masked]", Example: "-seed 7 -moves e5",
		Help:  "Prints the game ID of the board that -load, -moves or -board gives.",
		Flags: func(flags *flag.FlagSet) { maskedFlag(flags, &masked) },
		Run: func(_ context.Context, c *call) error {
			m, err := c.Match()
			if err != nil {
				return err
			}
			if m.Position().Board() == nil {
				return errors.New("there are no mines before the first click: give a game with -load or -moves")
			}
			_, err = fmt.Fprintln(c.Out, m.Position().Board().ID(masked))
			return err
		},
	}
}

func solveCommand() command {
	return command{
		Name: "solve", Usage: "FILE", Args: [2]int{1, 1}, Example: "boards.txt",
		Help: "Prints solved for each game ID in a file whose board follows by logic, and guess for the others.",
		Run: func(ctx context.Context, c *call) error {
			file, err := c.ReadFile(c.Args[0])
			if err != nil {
				return err
			}
			ids, err := readIDs(file.Text)
			if err != nil {
				return fmt.Errorf("%s: %w", file.Name, err)
			}
			if ids == nil {
				return fmt.Errorf("%s: there is no game ID in it, such as 30x16:X,Y,uHEX", file.Name)
			}
			for i, id := range ids {
				verdict, err := solve(ctx, id)
				if err != nil {
					return fmt.Errorf("%s: board %d: %w", file.Name, i+1, err)
				}
				if _, err := fmt.Fprintln(c.Out, verdict); err != nil {
					return fmt.Errorf("%s: %w", file.Name, err)
				}
			}
			return nil
		},
	}
}

func solve(ctx context.Context, id string) (string, error) {
	board, err := rules.ParseID(id)
	if err != nil {
		return "", err
	}
	if solved, err := bot.Solve(ctx, board); !solved {
		return "guess", err
	}
	return "solved", nil
}

// idStart tells a line that is meant as a game ID from a title, a move or a save.
var idStart = regexp.MustCompile(`(?i)^(` +
	`\d+\s*[x×]\s*\d+\w*\s*[:#]|` + // it starts with a width and a height,
	`\d\w*(#\d+$|:(r?\d+,|[um][\da-f]+$))|` + // or with the side of a square,
	`[^"]*:\s*\d+\s*,\s*\d+\s*,\s*[um][\da-f\s]+$)`) // or ends with a click and a layout

// comment matches a line up to a # that is no part of a random seed.
var comment = regexp.MustCompile(`^(|[^#]*[:\s][^#]*)#`)

// readIDs returns the game IDs in a text with one a line, or none if it is no such
// text. It skips a title, blank lines and comments after #.
func readIDs(text string) (ids []string, err error) {
	number := 0
	for line := range strings.Lines(text) {
		number++
		line = rules.BareID(line)
		id := line
		if before := comment.FindStringSubmatch(line); before != nil {
			id = rules.BareID(before[1])
		}
		isTitle := ids == nil && !idStart.MatchString(line) && !idStart.MatchString(id)
		if id == "" || isTitle {
			continue
		}
		if _, err := rules.ParseID(id); err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
		ids = append(ids, id)
	}
	return ids, nil
}

// readRecords lets a file of game IDs be loaded as games.
func readRecords(file play.File) (records []play.Record, err error) {
	ids, err := readIDs(file.Text)
	for _, id := range ids {
		records = append(records, play.Record{Setup: turn.Setup{"board": id}})
	}
	return records, err
}
