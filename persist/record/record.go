// Package record reads games as other programs and people write them: lists of
// moves, PGN, SGF and GGF. It also writes any game as PGN.
//
// The package knows the grammars, and a [Dialect] gives it what is particular to
// one game, such as its coordinates. Lists and PGN need no dialect.
//
// A [Reader] yields the games of a text one at a time, and checks every move. A
// game that cannot be read is yielded as a [*GameError], and the rest follow. Any
// other error, such as that of a context that has ended, is the last thing yielded.
package record

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"strings"
	"unicode"

	"github.com/gridgame/gridgame/turn"
)

const (
	maxNesting = 10_000 // variations within variations
	maxFailed  = 1000   // games in a row that cannot be read
)

var errNesting = fmt.Errorf("variations are nested more than %d deep", maxNesting)

// A Game is a match with what its record says about it.
//
// Variations are branches of the match, whose current line is the main one. If the
// moves leave the game open, a recorded result is the match's [turn.Ending].
type Game[P turn.Position[P, M], M turn.Move] struct {
	Match *turn.Match[P, M]
	// Names are those of the players, by seat. It is nil if none is known.
	Names []string
	// Tags hold the rest as it was recorded, under the names that PGN uses, such as
	// Event, Date and Result.
	Tags map[string]string
}

// A Reader reads records of one game. Only Game is required.
type Reader[P turn.Position[P, M], M turn.Move] struct {
	Game    turn.Game[P, M]
	Dialect Dialect
	// Start starts a match from the settings that a record gives, which may be none.
	// By default the others have their defaults, and the seed is 0.
	Start func(setup turn.Setup) (*turn.Match[P, M], error)
}

// A Dialect is what records say in terms of one game. All its fields are optional.
// A record that starts from a position is refused if there is no function to read it.
type Dialect struct {
	// Variants holds the names that records give to the game, in lower case, each
	// with the settings that it implies. They stand in the Variant tag of PGN and in
	// the GM property of GGF. The game's own name needs no entry.
	Variants map[string]turn.Setup
	// FEN reads the FEN tag of PGN.
	FEN func(fen string) (turn.Setup, error)

	// SGF is the game's number in the GM property of SGF.
	SGF int
	// Setup reads the properties of SGF or GGF that come before the moves, such as SZ
	// and RU. It may delete any that it knows to be false.
	Setup func(properties Properties) (turn.Setup, error)
	// Board reads the first position, if those properties have AB, AW, AE or BO.
	Board func(properties Properties) (turn.Setup, error)
	// Move turns a move of SGF, in lower case, into the game's notation.
	Move func(value string, setup turn.Setup) string
}

// A GameError says why one game of a text cannot be read.
type GameError struct {
	// Number counts the games of the text from 1, whether or not they can be read.
	Number int
	Err    error
}

func (e *GameError) Error() string { return fmt.Sprintf("game %d: %v", e.Number, e.Err) }
func (e *GameError) Unwrap() error { return e.Err }

// A Record is a game that was read from some other format.
type Record struct {
	Setup turn.Setup
	// Moves are in the game's notation. Forced passes may be left out.
	Moves []string
	// Tags are as in PGN: one named after a seat holds its player, and Result is a
	// number for each seat, as in 1-0 or 34-30.
	Tags map[string]string
}

// Records plays games that were read from some other format.
func (r Reader[P, M]) Records(ctx context.Context, records []Record) iter.Seq2[Game[P, M], error] {
	return func(yield func(Game[P, M], error) bool) {
		out := collection[P, M]{ctx: ctx, yield: yield}
		for _, record := range records {
			if !out.add(r.play(ctx, record)) {
				return
			}
		}
	}
}

func (r Reader[P, M]) play(ctx context.Context, record Record) (Game[P, M], error) {
	match, err := r.start(record.Setup)
	if err != nil {
		return Game[P, M]{}, err
	}
	for i, move := range record.Moves {
		if err := ctx.Err(); err != nil {
			return Game[P, M]{}, err
		}
		if err := playTyped(match, move); err != nil {
			return Game[P, M]{}, fmt.Errorf("move %d: %w", i+1, err)
		}
	}
	ending := pgnEnding(record.Tags["Result"], record.Tags["Termination"], len(match.Seats()))
	return newGame(match, maps.Clone(record.Tags)), end(match, ending)
}

func (r Reader[P, M]) start(setup turn.Setup) (*turn.Match[P, M], error) {
	if r.Start == nil {
		return r.Game.NewMatch(setup, 0)
	}
	return r.Start(setup)
}

// variant returns the settings that a name of the game implies.
func (r Reader[P, M]) variant(name string) (turn.Setup, error) {
	known, ok := r.Dialect.Variants[strings.ToLower(name)]
	if !ok && !strings.EqualFold(name, r.Game.Name) {
		return nil, fmt.Errorf("the record is of %.40q, not of %s", name, r.Game.Name)
	}
	setup := turn.Setup{}
	maps.Copy(setup, known)
	return setup, nil
}

// newGame takes over the tags, and moves the players from them to Names.
func newGame[P turn.Position[P, M], M turn.Move](match *turn.Match[P, M], tags map[string]string) Game[P, M] {
	game := Game[P, M]{Match: match}
	maps.DeleteFunc(tags, func(_, value string) bool { return isUnknown(value) })
	for seat, word := range match.Seats() {
		name, ok := tags[tagName(word)]
		if !ok {
			continue
		}
		if game.Names == nil {
			game.Names = make([]string, len(match.Seats()))
		}
		game.Names[seat] = name
		delete(tags, tagName(word))
	}
	if len(tags) > 0 {
		game.Tags = tags
	}
	return game
}

// isUnknown reports whether a value is only a placeholder, as "?" and "????.??.??" are.
func isUnknown(value string) bool { return strings.Trim(value, "?.*") == "" }

// tagName makes the name of a tag from words: "first-click" gives FirstClick.
func tagName(words string) string {
	var name strings.Builder
	isGap := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	for word := range strings.FieldsFuncSeq(words, isGap) {
		letters := []rune(word)
		letters[0] = unicode.ToUpper(letters[0])
		name.WriteString(string(letters))
	}
	return name.String()
}

// A collection numbers the games of a text as it yields them, and gives up after too many faults.
type collection[P turn.Position[P, M], M turn.Move] struct {
	ctx    context.Context
	yield  func(Game[P, M], error) bool
	games  int
	failed int // in a row
}

// add yields a game or its fault, and reports whether to go on.
func (c *collection[P, M]) add(game Game[P, M], err error) bool {
	c.games++
	switch {
	case c.ctx.Err() != nil:
		c.stop(c.ctx.Err())
		return false
	case err == nil:
		c.failed = 0
		return c.yield(game, nil)
	case c.failed == maxFailed:
		c.stop(fmt.Errorf("gave up at game %d, as %d in a row cannot be read", c.games, maxFailed))
		return false
	}
	c.failed++
	return c.yield(Game[P, M]{}, &GameError{c.games, err})
}

// stop yields an error that is not the fault of a single game.
func (c *collection[P, M]) stop(err error) { c.yield(Game[P, M]{}, err) }

// finish says so if the text ended early or held nothing.
func (c *collection[P, M]) finish() {
	switch {
	case c.ctx.Err() != nil:
		c.stop(c.ctx.Err())
	case c.games == 0:
		c.stop(errors.New("there are no games in it"))
	}
}

// maxPrefix is enough of a text for any pattern of this package to match.
const maxPrefix = 4 << 10

// prefix returns the start of a text, so that one match against a pattern is quick.
func prefix(text string) string { return text[:min(len(text), maxPrefix)] }
