package play

import (
	"fmt"
	"io"
	"os"

	"github.com/gridgame/gridgame/examples/play/internal/files"
	"github.com/gridgame/gridgame/persist"
	"github.com/gridgame/gridgame/turn"
)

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
	return files.New(path, data), nil
}

// reader returns the reader of files under the common flags.
func (c *Call[P, M]) reader() files.Reader[P, M] {
	return files.Reader[P, M]{Game: c.app.game, Start: c.startRecord, Dialect: c.app.Dialect, Read: c.app.Read, Layout: c.flags.layout}
}

// startRecord fills in from the flags what a record leaves out. A flag also overrides
// its choice of rules, but not its board, to which its moves belong.
func (c *Call[P, M]) startRecord(recorded turn.Setup) (*turn.Match[P, M], error) {
	setup := merged(c.Setup, recorded)
	for _, setting := range c.app.game.Settings {
		if chosen := c.Setup[setting.Name]; chosen != "" && setting.Choices != nil {
			setup[setting.Name] = chosen
		}
	}
	return c.app.newMatch(setup, c.Seed, turn.Clock{}, false)
}

// seated returns a game from a file as one to play on.
func seated[P turn.Position[P, M], M turn.Move](game files.Game[P, M]) sitting[P, M] {
	meta := game.Meta
	return sitting[P, M]{Match: game.Match, Players: meta.Players, Names: meta.Names, Tags: meta.Tags, Assisted: true, foreign: meta.Players != nil}
}

func (c *Call[P, M]) loadOne(path string) (sitting[P, M], error) {
	file, err := c.ReadFile(path)
	if err != nil {
		return sitting[P, M]{}, err
	}
	game, err := c.reader().Only(background, file)
	return seated(game), err
}
