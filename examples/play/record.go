package play

import (
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/gridgame/gridgame/persist"
	"github.com/gridgame/gridgame/turn"
)

func newFile(name string, data []byte) File {
	text, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	return File{name, data, strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text))}
}

// ReadFile reads a file of up to [persist.MaxSize], or standard input for "-".
func (c *Call[P, M]) ReadFile(path string) (File, error) {
	in := c.In
	if path != "-" {
		f, err := os.Open(path)
		if err != nil {
			return File{}, err
		}
		defer f.Close()
		in = f
	}
	data, err := io.ReadAll(io.LimitReader(in, persist.MaxSize+1))
	if err == nil && len(data) > persist.MaxSize {
		err = fmt.Errorf("%s is larger than the limit of %d MB", path, persist.MaxSize>>20)
	}
	if err != nil {
		return File{}, err
	}
	return newFile(path, data), nil
}

// eachGame calls visit with every game in a save, an outside record or a list of
// moves. The last two start from the common flags' setup and seed.
func (c *Call[P, M]) eachGame(file File, visit func(sitting[P, M])) (err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("%s: %w", file.Name, err)
		}
	}()
	start := func(setup turn.Setup) (*turn.Match[P, M], error) {
		return c.app.newMatch(merged(c.Setup, setup), c.Seed, turn.Clock{}, false)
	}
	found := func(match *turn.Match[P, M]) { visit(sitting[P, M]{Match: match, Assisted: true}) }

	var records []Record
	if c.app.Read != nil {
		if records, err = c.app.Read(file); err != nil {
			return err
		}
	}
	for i, record := range records {
		match, err := start(record.Setup)
		for j := 0; err == nil && j < len(record.Moves); j++ {
			if err = playTyped(match, record.Moves[j]); err != nil {
				err = fmt.Errorf("move %d: %w", j+1, err)
			}
		}
		if err != nil {
			return fmt.Errorf("game %d: %w", i+1, err)
		}
		found(match)
	}
	switch {
	case records != nil:
		return nil
	case !strings.Contains(file.Text[:min(len(file.Text), 1024)], "{"):
		return readLists(file.Text, func() (*turn.Match[P, M], error) { return start(nil) }, found)
	}
	match, meta, err := persist.Unmarshal(c.app.game, []byte(file.Text))
	if err == nil {
		visit(sitting[P, M]{Match: match, Players: meta.Players, Assisted: true, foreign: true})
	}
	return err
}

// oneGame returns the only game in a file.
func (c *Call[P, M]) oneGame(file File) (save sitting[P, M], err error) {
	games := 0
	err = c.eachGame(file, func(s sitting[P, M]) { save, games = s, games+1 })
	if err == nil && games != 1 {
		err = fmt.Errorf("%s holds %d games; choose one with replay -game N", file.Name, games)
	}
	return save, err
}

func (c *Call[P, M]) loadOne(path string) (sitting[P, M], error) {
	file, err := c.ReadFile(path)
	if err != nil {
		return sitting[P, M]{}, err
	}
	return c.oneGame(file)
}
