package persist

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"strings"
	"time"

	"github.com/gridgame/gridgame/turn"
)

// A save is written in the oldest format that can hold it, so that as many
// programs as possible read it. Format 2 adds [extras] and endings.
const (
	oldestFormat = 1
	newestFormat = 2
)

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
	extras
	Lines []line `json:"lines"`
	At    *place `json:"at"`
}

type extras struct {
	Help   string            `json:"help,omitempty"`
	Paused bool              `json:"paused,omitempty"`
	Names  []string          `json:"names,omitempty"`
	Tags   map[string]string `json:"tags,omitempty"`
}

func (e extras) empty() bool { return e.Help == "" && !e.Paused && len(e.Names)+len(e.Tags) == 0 }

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
	case h.Format < oldestFormat || h.Game == "":
		return damage{errors.New(`not a save: it has no "format" and "game"`)}
	case h.Format > newestFormat:
		return fmt.Errorf("the save has format %d, from a newer version; this one reads format %d", h.Format, newestFormat)
	case !strings.EqualFold(strings.TrimSpace(h.Game), info.Name):
		return fmt.Errorf("the save is of %.40q, not of %s", h.Game, info.Name)
	case h.Rules > info.Version:
		return fmt.Errorf("the save has rules version %d, from a newer version; this one plays version %d", h.Rules, info.Version)
	}
	return nil
}

func describe[P turn.Position[P, M], M turn.Move](match *turn.Match[P, M], meta Meta) document {
	tree := match.Tree()
	doc := document{
		header: header{oldestFormat, match.Game().Name, match.Game().Version},
		Setup:  match.Setup(), Seed: match.Seed(), Players: meta.Players, Assisted: meta.Assisted,
		extras: extras{meta.Help, meta.Paused, meta.Names, meta.Tags},
		At:     &place{tree.Current, tree.Depth, toMillis(match.Thinking())},
	}
	maps.DeleteFunc(doc.Setup, func(_, value string) bool { return value == "" })
	if match.Clock != (turn.Clock{}) {
		doc.Clock = match.Clock.String()
	}
	for _, l := range tree.Lines {
		written := writeLine(l)
		doc.Lines = append(doc.Lines, written)
		if written.Endings != nil || !doc.extras.empty() {
			doc.Format = newestFormat
		}
	}
	return doc
}

func (doc document) meta() Meta {
	return Meta{Players: doc.Players, Assisted: doc.Assisted, Help: doc.Help, Paused: doc.Paused, Names: doc.Names, Tags: doc.Tags}
}

// check holds all but the moves to the rules of the format, and returns the clock.
// Writing and reading share it, so that nothing is written that cannot be read.
func (doc document) check(seats int) (turn.Clock, error) {
	for _, list := range [][]string{doc.Players, doc.Names} {
		if len(list) != 0 && len(list) != seats {
			return turn.Clock{}, fmt.Errorf("the save names %d players for %d seats", len(list), seats)
		}
	}
	return turn.ParseClock(doc.Clock)
}

func (doc document) transcript() (*turn.Transcript, error) {
	if len(doc.Lines) == 0 || doc.At == nil {
		return nil, errors.New(`the save must have "lines" and "at"`)
	}
	saved := &turn.Transcript{Setup: turn.Setup{}, Seed: doc.Seed}
	maps.Copy(saved.Setup, doc.Setup)
	saved.Moves.Current = doc.At.Line
	saved.Moves.Depth = doc.At.Ply
	for i, l := range doc.Lines {
		read, err := l.read()
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", i, err)
		}
		saved.Moves.Lines = append(saved.Moves.Lines, read)
	}
	return saved, nil
}

// migrate brings a transcript from an older version of the rules to the game's.
func migrate[P turn.Position[P, M], M turn.Move](game turn.Game[P, M], saved *turn.Transcript, from int) error {
	if from < game.Version && (game.Migrate == nil || from < 0) {
		return fmt.Errorf("the save has rules version %d, but this game plays version %d and has no migration", from, game.Version)
	}
	for version := from; version < game.Version; version++ {
		if err := game.Migrate(version, saved); err != nil {
			return fmt.Errorf("the save cannot be brought from rules version %d to %d: %w", version, version+1, err)
		}
	}
	return nil
}

func restore[P turn.Position[P, M], M turn.Move](ctx context.Context, game turn.Game[P, M], doc document) (*turn.Match[P, M], error) {
	saved, err := doc.transcript()
	if err != nil {
		return nil, damage{err}
	}
	if err := migrate(game, saved, doc.Rules); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, maxReplay, fmt.Errorf("the save takes more than %v to replay", maxReplay))
	defer cancel()
	match, err := game.Resume(ctx, saved.Setup, saved.Seed, saved.Moves)
	if err == nil {
		match.Clock, err = doc.check(len(match.Seats()))
	}
	if err == nil {
		match.Spend(time.Duration(doc.At.Millis) * time.Millisecond)
		return match, nil
	}
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	// A save is not damaged if it needs other settings, or a better migration.
	_, unfit := game.Start(saved.Setup, saved.Seed)
	if unfit != nil || doc.Rules < game.Version {
		return nil, err
	}
	return nil, damage{err}
}
