// Package persist keeps games and scores on disk.
//
// A save is a match with its whole tree of moves, written as JSON that a person
// can read. Loading replays and checks every move, so a save can hold nothing
// that play could not have produced. A [Table] keeps the best scores.
//
// Every write is atomic and synced: a crash leaves the old file or the new one.
package persist

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"time"

	"github.com/gridgame/gridgame/turn"
)

// MaxSize is the size of the largest save, in bytes.
const MaxSize = 32 << 20

// maxReplay stops a save whose moves, though legal, cost far more than play does.
const maxReplay = 20 * time.Second

// ErrDamaged is in the chain of the error for a file that no version of any game
// wrote as it stands, as opposed to one for another game, version or setup.
var ErrDamaged = errors.New("damaged save")

type damage struct{ error }

func (d damage) Is(target error) bool { return target == ErrDamaged }
func (d damage) Unwrap() error        { return d.error }

var errTooLarge = fmt.Errorf("a save may be at most %d MB", MaxSize>>20)

// Meta is what a save holds besides the match. The zero value will do.
type Meta struct {
	// Players says who has each seat, in words of the program's choosing, such as
	// "human" or "hard". It may be empty.
	Players []string
	// Names gives the name of the person in each seat, or "". It may be empty.
	Names []string
	// Tags are other facts, named as in PGN: Event, Date, Result and so on.
	Tags map[string]string
	// Assisted marks a game that is not to enter a score table, and Help may say why.
	Assisted bool
	Help     string
	// Paused marks a game whose clocks were stopped.
	Paused bool
}

// Marshal returns a save of a match. It refuses to make one that [Unmarshal] would
// refuse, such as one with more players than seats.
func Marshal[P turn.Position[P, M], M turn.Move](match *turn.Match[P, M], meta Meta) ([]byte, error) {
	doc := describe(match, meta)
	if _, err := doc.check(len(match.Seats())); err != nil {
		return nil, err
	}
	data, err := json.MarshalIndent(doc, "", "  ")
	if len(data) >= MaxSize {
		return nil, errTooLarge
	}
	return append(data, '\n'), err
}

// Unmarshal reads a save of game. An error names the cause and the place.
func Unmarshal[P turn.Position[P, M], M turn.Move](game turn.Game[P, M], data []byte) (*turn.Match[P, M], Meta, error) {
	return UnmarshalContext(context.Background(), game, data)
}

// UnmarshalContext is like [Unmarshal], but gives up if ctx ends.
func UnmarshalContext[P turn.Position[P, M], M turn.Move](ctx context.Context, game turn.Game[P, M], data []byte) (*turn.Match[P, M], Meta, error) {
	if len(data) > MaxSize {
		return nil, Meta{}, errTooLarge
	}
	if err := checkHeader(game.Info, data); err != nil {
		return nil, Meta{}, err
	}
	var doc document
	if err := decode(data, &doc, true); err != nil {
		return nil, Meta{}, damage{err}
	}
	match, err := restore(ctx, game, doc)
	if err != nil {
		return nil, Meta{}, err
	}
	return match, doc.meta(), nil
}

// Write saves a match in a file. It refuses to replace a file that is anything but
// empty or a save of the same game.
func Write[P turn.Position[P, M], M turn.Move](path string, match *turn.Match[P, M], meta Meta) error {
	data, err := Marshal(match, meta)
	if err != nil {
		return err
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a file", path)
	}
	old, err := readFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if len(old) > 0 {
		if err := CheckReplace(match.Game().Info, old); err != nil {
			return fmt.Errorf("will not replace %s: %w", path, err)
		}
	}
	return WriteFile(path, data)
}

// CheckReplace says why a save of a game must not replace a file, or returns nil if
// that is a save of the same game which is not from a newer version.
func CheckReplace(game turn.Info, old []byte) error { return checkHeader(game, old) }

// Read loads a save of game from a file.
func Read[P turn.Position[P, M], M turn.Move](path string, game turn.Game[P, M]) (*turn.Match[P, M], Meta, error) {
	data, err := readFile(path)
	if err != nil {
		return nil, Meta{}, err
	}
	match, meta, err := Unmarshal(game, data)
	if err != nil {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return match, meta, err
}

// readFile reads enough of a file to tell that it is too large.
func readFile(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(io.LimitReader(f, MaxSize+1))
}

// decode reads one JSON value and says where it is faulty.
func decode[T any](data []byte, into *T, strict bool) error {
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	decoder := json.NewDecoder(bytes.NewReader(data))
	if strict {
		decoder.DisallowUnknownFields()
	}
	err := decoder.Decode(into)
	lineAt := func(offset int64) int { return 1 + bytes.Count(data[:min(int(offset), len(data))], []byte("\n")) }
	if e, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("not a save, or a damaged one: line %d of the file: %w", lineAt(e.Offset), err)
	}
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("not a save, or a damaged one: line %d of the file: %q cannot be %s", lineAt(e.Offset), e.Field, e.Value)
	}
	switch {
	case errors.Is(err, io.EOF):
		return errors.New("the file is empty")
	case errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("the file is cut short at line %d", lineAt(int64(len(data))))
	case err == nil && len(bytes.TrimSpace(data[decoder.InputOffset():])) > 0:
		return fmt.Errorf("the file goes on after its end, at line %d", lineAt(decoder.InputOffset()))
	}
	return err
}
