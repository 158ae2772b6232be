package persist

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"strconv"
	"strings"
	"time"

	"github.com/gridgame/gridgame/history"
	"github.com/gridgame/gridgame/turn"
)

// format is the version of the files' layout.
const format = 1

type header struct {
	Format int    `json:"format"`
	Game   string `json:"game"`
	Rules  int    `json:"rules"`
}

type document struct {
	header
	Setup    turn.Setup `json:"setup,omitempty"`
	Seed     uint64     `json:"seed"`
	Players  []string   `json:"players,omitempty"`
	Clock    string     `json:"clock,omitempty"`
	Assisted bool       `json:"assisted,omitempty"`
	Lines    []line     `json:"lines"`
	At       *place     `json:"at"`
}

// A line keeps its moves and their times as words of one string each, which is
// both shorter and easier to read than arrays.
type line struct {
	Parent int    `json:"parent,omitempty"`
	After  int    `json:"after,omitempty"`
	Moves  string `json:"moves"`
	Millis string `json:"millis,omitempty"`
}

type place struct {
	Line   int    `json:"line"`
	Ply    int    `json:"ply"`
	Millis uint32 `json:"millis,omitempty"`
}

// checkHeader comes first so that a newer file is called newer, whatever else it holds.
func checkHeader(info turn.Info, data []byte) error {
	var h header
	if err := decode(data, &h, false); err != nil {
		return damage{err}
	}
	switch {
	case h.Format < 1 || h.Game == "":
		return damage{errors.New(`not a save: it has no "format" and "game"`)}
	case h.Format > format:
		return fmt.Errorf("the save has format %d, from a newer version; this one reads format %d", h.Format, format)
	case !strings.EqualFold(strings.TrimSpace(h.Game), info.Name):
		return fmt.Errorf("the save is of %.40q, not of %s", h.Game, info.Name)
	case h.Rules > info.Version:
		return fmt.Errorf("the save has rules version %d, from a newer version; this one plays version %d", h.Rules, info.Version)
	case h.Rules != info.Version:
		return fmt.Errorf("the save has rules version %d, but this game plays version %d", h.Rules, info.Version)
	}
	return nil
}

func describe[P turn.Position[P, M], M turn.Move](match *turn.Match[P, M], meta Meta) document {
	tree := match.Tree()
	doc := document{
		header: header{format, match.Game().Name, match.Game().Version},
		Setup:  match.Setup(), Seed: match.Seed(), Players: meta.Players, Assisted: meta.Assisted,
		At: &place{tree.Current, tree.Depth, toMillis(match.Thinking())},
	}
	maps.DeleteFunc(doc.Setup, func(_, value string) bool { return value == "" })
	if match.Clock.Base != 0 {
		doc.Clock = match.Clock.String()
	}
	for _, l := range tree.Lines {
		var moves, millis []byte
		timed := 0
		for _, step := range l.Commands {
			moves = append(append(moves, step.Move...), ' ')
			millis = append(strconv.AppendUint(millis, uint64(toMillis(step.Took)), 10), ' ')
			if step.Took != 0 {
				timed = len(millis)
			}
		}
		doc.Lines = append(doc.Lines, line{l.Parent, l.Depth, strings.TrimSpace(string(moves)), strings.TrimSpace(string(millis[:timed]))})
	}
	return doc
}

func toMillis(d time.Duration) uint32 { return uint32(min(d.Milliseconds(), 1<<32-1)) }

func restore[P turn.Position[P, M], M turn.Move](game turn.Game[P, M], doc document) (*turn.Match[P, M], error) {
	if len(doc.Lines) == 0 || doc.At == nil {
		return nil, errors.New(`the save must have "lines" and "at"`)
	}
	tree := history.Tree[turn.Step[string]]{Current: doc.At.Line, Depth: doc.At.Ply}
	for i, l := range doc.Lines {
		steps, err := l.steps()
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", i, err)
		}
		tree.Lines = append(tree.Lines, history.Line[turn.Step[string]]{Parent: l.Parent, Depth: l.After, Commands: steps})
	}
	ctx, cancel := context.WithTimeout(context.Background(), maxReplay)
	defer cancel()
	match, err := game.Resume(ctx, doc.Setup, doc.Seed, tree)
	if err != nil {
		return nil, err
	}
	if seats := len(match.Seats()); len(doc.Players) != 0 && len(doc.Players) != seats {
		return nil, fmt.Errorf("the save names %d players for %d seats", len(doc.Players), seats)
	}
	if match.Clock, err = turn.ParseClock(doc.Clock); err != nil {
		return nil, err
	}
	match.Spend(time.Duration(doc.At.Millis) * time.Millisecond)
	return match, nil
}

func (l line) steps() ([]turn.Step[string], error) {
	moves, millis := strings.Fields(l.Moves), strings.Fields(l.Millis)
	steps := make([]turn.Step[string], len(moves))
	for i, move := range moves {
		steps[i].Move = move
		if i < len(millis) {
			ms, err := strconv.ParseUint(millis[i], 10, 32)
			if err != nil {
				return nil, fmt.Errorf("%.20q is not a number of milliseconds", millis[i])
			}
			steps[i].Took = time.Duration(ms) * time.Millisecond
		}
	}
	return steps, nil
}
