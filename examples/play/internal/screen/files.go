package screen

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"

	"github.com/gridgame/gridgame/examples/play/hook"
	"github.com/gridgame/gridgame/examples/play/internal/files"
	"github.com/gridgame/gridgame/examples/play/internal/game"
	"github.com/gridgame/gridgame/examples/play/internal/room"
	"github.com/gridgame/gridgame/examples/play/internal/store"
	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/persist"
	"github.com/gridgame/gridgame/persist/record"
	"github.com/gridgame/gridgame/turn"
)

func (s *Screen[P, M]) mayExport() error {
	if !s.client.HasGame() && !s.online() {
		return errors.New("there is no game to save")
	}
	if !s.client.MayExport() {
		return room.ErrHidden
	}
	return nil
}

// exporting asks before a save costs the game its place in the score tables.
func (s *Screen[P, M]) exporting(next func() error) error {
	if err := s.mayExport(); err != nil {
		return err
	}
	if !s.client.ExportHelps() {
		return next()
	}
	s.confirm("Save", "A save shows what is still hidden, so this game would not enter the score tables. It is kept without one. Save it?", next)
	return nil
}

// save asks for a file's name or, in a browser, downloads one.
func (s *Screen[P, M]) save() error {
	name := s.spec.Game.Name + ".json"
	return s.exporting(func() error {
		if s.Home != nil && s.Front != ui.Browser {
			s.askFor("Save", ui.Field{Name: "file", Value: name, Offered: true, Help: "end it in .pgn for PGN"}, func(name string) error { return s.saveAs(name, false) })
			return nil
		}
		return s.client.Export(func(match *turn.Match[P, M], meta persist.Meta) error {
			data, err := persist.Marshal(match, meta)
			if err == nil {
				s.once.Download = &ui.File{Name: name, Text: string(data)}
			}
			return err
		})
	})
}

// errOtherGame is for a file that may be replaced, but only if the player means it.
var errOtherGame = errors.New("holds another game, or moves that this one lacks")

// saveAs writes the game to a file, and asks first if that would lose another.
func (s *Screen[P, M]) saveAs(name string, replace bool) error {
	if err := s.mayExport(); err != nil {
		return err
	}
	err := s.client.Export(func(match *turn.Match[P, M], meta persist.Meta) error {
		marshal := persist.Marshal[P, M]
		if files.IsPGN(name) {
			marshal = files.MarshalPGN
		}
		data, err := marshal(match, meta)
		if err != nil {
			return err
		}
		if err := s.checkReplace(name, match); err != nil && !(replace && errors.Is(err, errOtherGame)) {
			return err
		}
		return s.Home.Disk.Write(name, data)
	})
	switch {
	case err == nil:
		s.Say("saved to " + strings.TrimSpace(name))
	case errors.Is(err, errOtherGame) && s.Front == ui.Script:
		return fmt.Errorf("%w; save -replace FILE writes over it", err)
	case errors.Is(err, errOtherGame):
		s.confirm("Save", err.Error()+". Replace it?", func() error { return s.saveAs(name, true) })
		return nil
	}
	return err
}

// checkReplace lets a save replace only an earlier state of the same game unasked,
// and never a file that is not one game that this program wrote.
func (s *Screen[P, M]) checkReplace(name string, match *turn.Match[P, M]) error {
	old, err := s.Home.Disk.Read(name)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(old.Data) == 0 {
		return nil
	}
	if err != nil {
		return err
	}
	reader := s.reader()
	if files.IsPGN(name) {
		err = reader.CheckReplace(context.Background(), old)
	} else if cause := persist.CheckReplace(s.spec.Game.Info, []byte(old.Text)); cause != nil {
		err = fmt.Errorf("will not replace %s: %w", old.Name, cause)
	}
	if err != nil {
		return err
	}
	if saved, err := reader.Only(context.Background(), old); err != nil || !game.Holds(match, saved.Match) {
		return fmt.Errorf("%s %w", old.Name, errOtherGame)
	}
	return nil
}

func (s *Screen[P, M]) reader() files.Reader[P, M] {
	reader := s.spec.Reader(s.Home.Setup, s.Home.Seed)
	reader.Layout = s.Home.Layout
	return reader
}

func (s *Screen[P, M]) loadButton() action {
	if s.Front == ui.Browser {
		return button("Load", "l", nil).as(ui.Upload)
	}
	return button("Load", "l", s.leaving(func() {
		s.askFor("Load", ui.Field{Name: "file", Help: "a save, a record or a list of moves"}, s.loadNamed)
	}))
}

// loadNamed loads the file that a player named, after any -one-game or -each-line,
// and any -game N.
func (s *Screen[P, M]) loadNamed(name string) error {
	reader := s.reader()
	for flag, layout := range map[string]record.Layout{"-one-game ": record.OneGame, "-each-line ": record.EachLine} {
		if rest, ok := strings.CutPrefix(name, flag); ok {
			name = rest
			reader.Layout = layout
		}
	}
	disk := s.Home.Disk
	read := func() (hook.File, error) { return disk.Read(name) }
	rest, numbered := strings.CutPrefix(name, "-game ")
	if !numbered {
		s.load(reader, read)
		return nil
	}
	var number string
	number, name = splitCommand(rest)
	n, err := strconv.Atoi(number)
	if err != nil {
		return errors.New("-game takes the number of a game, and then the file")
	}
	s.openNth(reader, n, read)
	return nil
}

func (s *Screen[P, M]) upload(name string, data []byte) {
	s.report(s.leaving(func() {
		s.load(s.reader(), func() (hook.File, error) { return files.New(name, data), nil })
	})())
}

// load reads a file beside the room, so that a large one can be given up.
func (s *Screen[P, M]) load(reader files.Reader[P, M], read func() (hook.File, error)) {
	keeper, _ := s.keeper()
	s.wait("Loading", func(ctx context.Context) func() error {
		file, err := read()
		if err != nil {
			return func() error { return err }
		}
		loaded, err := reader.Only(ctx, file)
		if errors.Is(err, record.ErrAmbiguous) && !s.Front.Lines() {
			reader.Layout = record.OneGame
			again := simply(func() { s.load(reader, read) })
			return simply(func() {
				s.confirm("Load", "The moves can be read as one game, or as one game a line. Load them as one?", again)
			})
		}
		if many, ok := errors.AsType[files.CollectionError](err); ok && s.Front.Lines() {
			err = fmt.Errorf("%s holds %d games; choose one with load -game N FILE", file.Name, many.Games)
		} else if ok {
			games := &collection[P, M]{reader, file, reader.Captions(ctx, file)}
			return simply(func() { s.browse(games, "", 0) })
		}
		if err != nil {
			return func() error { return err }
		}
		twin, kept := FindTwin(ctx, keeper, loaded.Match)
		return func() error {
			err := s.Home.Open(Loaded(loaded), twin, kept)
			if err == nil {
				s.Say(strings.TrimSuffix("loaded "+file.Name+": "+loaded.Caption(), ": "))
			}
			return err
		}
	})
}

// Loaded returns a game from a file as one to play on.
func Loaded[P turn.Position[P, M], M turn.Move](loaded files.Game[P, M]) room.Game[P, M] {
	g := room.Saved(loaded.Match, loaded.Meta)
	g.Help = room.Loaded
	g.Foreign = true
	return g
}

// FindTwin returns the kept game that has the very same moves, if there is a keeper.
func FindTwin[P turn.Position[P, M], M turn.Move](ctx context.Context, keeper *store.Keeper[P, M], match *turn.Match[P, M]) (store.File, bool) {
	if keeper == nil {
		return store.File{}, false
	}
	digest := game.Digest(match)
	return keeper.Search(ctx, func(kept store.Summary) bool { return kept.Digest == digest })
}

// Open begins a game from a file. If its twin is kept already, it is not kept twice.
func (h *Home[P, M]) Open(g room.Game[P, M], twin store.File, kept bool) error {
	if kept {
		return h.Resume(g, twin)
	}
	return h.Begin(Halted(g))
}
