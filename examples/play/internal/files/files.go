// Package files reads the games in whatever file a player brings: a save, a record or
// a list of moves. It also writes PGN. It deals in bytes, and opens nothing itself.
package files

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/gridgame/gridgame/examples/play/hook"
	"github.com/gridgame/gridgame/persist"
	"github.com/gridgame/gridgame/persist/record"
	"github.com/gridgame/gridgame/turn"
)

// A File is what a player gave to be read.
type File = hook.File

var lineEndings = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// New returns the file that has a name and data.
func New(name string, data []byte) File {
	text, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	return File{Name: name, Data: data, Text: lineEndings.Replace(string(text))}
}

// A Game is a match with what its file says about it.
type Game[P turn.Position[P, M], M turn.Move] struct {
	Match *turn.Match[P, M]
	Meta  persist.Meta
}

// A Reader reads the files of one game. Only Game is required.
type Reader[P turn.Position[P, M], M turn.Move] struct {
	Game turn.Game[P, M]
	// Start starts a match from the settings that a record gives. A save has them
	// all, and its seed, and so has PGN that [MarshalPGN] wrote.
	Start   func(setup turn.Setup) (*turn.Match[P, M], error)
	Dialect record.Dialect
	// Read reads the game's own formats, and returns no records for any other file.
	Read func(file File) ([]record.Record, error)
	// Layout is that of a list of moves.
	Layout record.Layout
}

// Games yields each game of a file. One that cannot be read is yielded as an error
// with a [*record.GameError] in its chain, and the rest follow. Any other error is
// the last thing yielded. All errors begin with the name of the file.
func (r Reader[P, M]) Games(ctx context.Context, file File) iter.Seq2[Game[P, M], error] {
	return func(yield func(Game[P, M], error) bool) {
		for game, err := range r.read(ctx, file) {
			if err != nil {
				err = fmt.Errorf("%s: %w", file.Name, r.explain(file, err))
			}
			if !yield(game, err) {
				return
			}
		}
	}
}

// Nth returns game n of a file, counting from 1, whatever is wrong with the others.
// It also returns how many games the file holds.
func (r Reader[P, M]) Nth(ctx context.Context, file File, n int) (chosen Game[P, M], games int, err error) {
	for game, gameErr := range r.Games(ctx, file) {
		if _, single := errors.AsType[*record.GameError](gameErr); gameErr != nil && !single {
			if games < n || ctx.Err() != nil {
				return Game[P, M]{}, games, gameErr
			}
			break
		}
		games++
		if games == n {
			chosen = game
			err = gameErr
		}
	}
	if n < 1 || n > games {
		err = fmt.Errorf("%s has no game %d: it holds %d", file.Name, n, games)
	}
	return chosen, games, err
}

// A CollectionError is for a file that holds several games where one is wanted.
type CollectionError struct {
	File  File
	Games int
}

func (e CollectionError) Error() string {
	return fmt.Sprintf("%s holds %d games; replay, review and best choose one with -game N", e.File.Name, e.Games)
}

// Only returns the game in a file that must have just one.
func (r Reader[P, M]) Only(ctx context.Context, file File) (Game[P, M], error) {
	game, games, err := r.Nth(ctx, file, 1)
	if games > 1 && ctx.Err() == nil {
		return Game[P, M]{}, CollectionError{file, games}
	}
	return game, err
}

func (r Reader[P, M]) read(ctx context.Context, file File) iter.Seq2[Game[P, M], error] {
	if len(file.Data) > persist.MaxSize {
		return only(Game[P, M]{}, fmt.Errorf("it is larger than the limit of %d MB", persist.MaxSize>>20))
	}
	reader := record.Reader[P, M]{Game: r.Game, Dialect: r.Dialect, Start: r.Start}
	kind := kindOf(file)
	if r.Read != nil && kind != ownPGN {
		records, err := r.Read(file)
		if err != nil {
			return only(Game[P, M]{}, err)
		}
		if len(records) > 0 {
			return withMeta(reader.Records(ctx, records))
		}
	}
	if name := foreignKind(file, kind); name != "" {
		return only(Game[P, M]{}, fmt.Errorf("it is %s, which %s cannot load", name, r.Game.Name))
	}
	switch kind {
	case save:
		match, meta, err := persist.UnmarshalContext(ctx, r.Game, []byte(file.Text))
		return only(Game[P, M]{match, meta}, err)
	case pgn, ownPGN:
		return withMeta(reader.PGN(ctx, file.Text))
	case tree:
		return withMeta(reader.Trees(ctx, file.Text))
	}
	return withMeta(reader.List(ctx, file.Text, r.Layout))
}

func only[P turn.Position[P, M], M turn.Move](game Game[P, M], err error) iter.Seq2[Game[P, M], error] {
	return func(yield func(Game[P, M], error) bool) { yield(game, err) }
}

func withMeta[P turn.Position[P, M], M turn.Move](games iter.Seq2[record.Game[P, M], error]) iter.Seq2[Game[P, M], error] {
	return func(yield func(Game[P, M], error) bool) {
		for game, err := range games {
			var meta persist.Meta
			if err == nil {
				meta = metaOf(game)
			}
			if !yield(Game[P, M]{game.Match, meta}, err) {
				return
			}
		}
	}
}

// explain adds what package record cannot know: the program's flags, and other games.
func (r Reader[P, M]) explain(file File, err error) error {
	if errors.Is(err, record.ErrAmbiguous) {
		return fmt.Errorf("%w: say which with -each-line or -one-game", err)
	}
	failed, ok := errors.AsType[*record.GameError](err)
	if !ok {
		return err
	}
	other := ""
	if number, ok := errors.AsType[record.SGFNumberError](err); ok {
		other = sgfGames[number]
	}
	if failed.Number == 1 && isChess(file) {
		other = cmp.Or(other, "chess")
	}
	switch {
	case other == "":
		return err
	case strings.EqualFold(other, r.Game.Name):
		failed.Err = fmt.Errorf("it is SGF, which this program for %s does not read", other)
	default:
		failed.Err = fmt.Errorf("the record is of %s, not of %s", other, r.Game.Name)
	}
	return failed
}
