package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/gridgame/gridgame/examples/play/hook"
	"github.com/gridgame/gridgame/examples/play/internal/files"
	"github.com/gridgame/gridgame/examples/play/internal/store"
	"github.com/gridgame/gridgame/persist"
)

// HomeDir returns the folder in which a game keeps things between runs.
func HomeDir(game string) (string, error) {
	if dir := os.Getenv("GRIDGAME_HOME"); dir != "" {
		return filepath.Join(dir, game), nil
	}
	config, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("there is no home folder (%w); set GRIDGAME_HOME", err)
	}
	return filepath.Join(config, "gridgame", game), nil
}

func (c *Call[P, M]) store() (*store.Store[P, M], error) {
	dir, err := HomeDir(c.Spec.Game.Name)
	if err != nil {
		return nil, err
	}
	return store.Open(c.Spec, persist.Disk, dir), nil
}

// ReadFile reads a file of up to [persist.MaxSize], or standard input for "-".
func (c *Call[P, M]) ReadFile(path string) (hook.File, error) {
	if path == "-" {
		return readAll(path, c.In)
	}
	return readFile(path)
}

func readFile(path string) (hook.File, error) {
	f, err := os.Open(path)
	if err != nil {
		return hook.File{}, err
	}
	defer f.Close()
	return readAll(path, f)
}

func readAll(name string, in io.Reader) (hook.File, error) {
	data, err := io.ReadAll(io.LimitReader(in, persist.MaxSize+1))
	if err != nil {
		return hook.File{}, err
	}
	if len(data) > persist.MaxSize {
		return hook.File{}, fmt.Errorf("%s is larger than the limit of %d MB", name, persist.MaxSize>>20)
	}
	return files.New(name, data), nil
}

// disk implements screen.Disk, for names as people type or paste them.
type disk struct{}

func pathOf(typed string) (string, error) {
	name := strings.Trim(strings.TrimSpace(typed), `"'`)
	if name == "" || name == "-" {
		return "", errors.New("name a file")
	}
	if rest, ok := strings.CutPrefix(name, "~/"); ok {
		home, err := os.UserHomeDir()
		return filepath.Join(home, rest), err
	}
	return name, nil
}

func (disk) Read(name string) (hook.File, error) {
	path, err := pathOf(name)
	if err != nil {
		return hook.File{}, err
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return hook.File{}, fmt.Errorf("%s is not a file", path)
	}
	return readFile(path)
}

func (disk) Write(name string, data []byte) error {
	path, err := pathOf(name)
	if err != nil {
		return err
	}
	return persist.WriteFile(path, data)
}
