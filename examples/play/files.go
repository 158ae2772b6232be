package play

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gridgame/gridgame/examples/play/internal/files"
	"github.com/gridgame/gridgame/persist"
	"github.com/gridgame/gridgame/persist/record"
	"github.com/gridgame/gridgame/turn"
)

// fileName reads a name as people type or paste it.
func fileName(text string) (string, error) {
	name := strings.Trim(strings.TrimSpace(text), `"'`)
	if name == "" || name == "-" {
		return "", errors.New("name a file")
	}
	if rest, ok := strings.CutPrefix(name, "~/"); ok {
		home, err := os.UserHomeDir()
		return filepath.Join(home, rest), err
	}
	return name, nil
}

func (t *table[P, M]) saveFile(text string) error {
	path, err := fileName(text)
	if err != nil {
		return err
	}
	write := persist.Write[P, M]
	if files.IsPGN(path) {
		write = t.writePGN
	}
	match, meta := t.save().parts()
	if err := write(path, match, meta); err != nil {
		return err
	}
	t.assist() // the file holds the seed
	t.tell("saved to " + path)
	return nil
}

func (t *table[P, M]) writePGN(path string, match *turn.Match[P, M], meta persist.Meta) error {
	data, err := files.MarshalPGN(match, meta)
	if err != nil {
		return err
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a file", path)
	}
	old, err := t.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := t.reader().CheckReplace(background, old); err != nil {
		return err
	}
	return persist.WriteFile(path, data)
}

// loadFile loads the file that a player named, after any -one-game.
func (t *table[P, M]) loadFile(text string) error {
	reader := t.reader()
	if name, ok := strings.CutPrefix(text, "-one-game "); ok {
		text = name
		reader.Layout = record.OneGame
	} else if name, ok := strings.CutPrefix(text, "-each-line "); ok {
		text = name
		reader.Layout = record.EachLine
	}
	path, err := fileName(text)
	if err != nil {
		return err
	}
	file, err := t.ReadFile(path)
	if err != nil {
		return err
	}
	return t.load(reader, file)
}

func (t *table[P, M]) load(reader files.Reader[P, M], file File) error {
	game, err := reader.Only(background, file)
	if err != nil {
		return err
	}
	if err := t.begin(seated(game)); err != nil {
		return err
	}
	t.tell(strings.TrimSuffix("loaded "+file.Name+": "+game.Caption(), ": "))
	return nil
}
