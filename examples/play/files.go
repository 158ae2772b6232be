package play

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/gridgame/gridgame/persist"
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
	match, meta := t.save().parts()
	if err := persist.Write(path, match, meta); err != nil {
		return err
	}
	t.assist() // the file holds the seed
	t.tell("saved to " + path)
	return nil
}

func (t *table[P, M]) loadFile(text string) error {
	path, err := fileName(text)
	if err != nil {
		return err
	}
	file, err := t.ReadFile(path)
	if err != nil {
		return err
	}
	return t.load(file)
}

func (t *table[P, M]) load(file File) error {
	save, err := t.oneGame(file)
	if err != nil {
		return err
	}
	if err := t.begin(save); err != nil {
		return err
	}
	t.tell("loaded " + file.Name)
	return nil
}
