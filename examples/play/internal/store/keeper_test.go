package store

import (
	"bytes"
	"errors"
	"testing"

	"github.com/gridgame/gridgame/examples/play/internal/game"
	"github.com/gridgame/gridgame/examples/play/internal/room"
	"github.com/gridgame/gridgame/persist"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/turntest/toy"
)

type nimKeeper = *Keeper[*toy.Pile, toy.Take]

func keep(files persist.Files, dir string) nimKeeper {
	spec := &game.Spec[*toy.Pile, toy.Take]{Game: toy.Nim}
	spec.Label = toy.Take.String
	return Open(spec, files, dir).Keep(room.New(spec, room.Options{}))
}

func begin(k nimKeeper, sticks string) {
	match, _ := toy.Nim.NewMatch(turn.Setup{"sticks": sticks}, 0)
	_ = k.room.Begin(room.Saved(match, persist.Meta{}))
}

func play(k nimKeeper, take toy.Take) { _ = k.room.Enter(room.Owner, room.Guest{}).Play(take) }

// A fussyDisk refuses to write whatever holds some text.
type fussyDisk struct {
	persist.Files
	refused string
}

func (d *fussyDisk) Write(path string, data []byte) error {
	if bytes.Contains(data, []byte(d.refused)) {
		return errors.New("refused")
	}
	return d.Files.Write(path, data)
}

func TestAFailureStandsUntilEveryGameIsWritten(t *testing.T) {
	for _, stubborn := range []string{`"11"`, `"22"`} {
		disk := &fussyDisk{Files: persist.Disk}
		k := keep(disk, t.TempDir())
		begin(k, "11")
		play(k, 1)
		_ = k.Flush()
		begin(k, "22")
		play(k, 1)
		k.observe()
		k.startWrite() // so that the later game is the first in line
		k.finishWrite()
		disk.refused = stubborn
		if k.Flush() == nil {
			t.Errorf("no failure, though the game of %s is not on file", stubborn)
		}
		disk.refused = "nothing"
		err := k.Flush()
		if list, _ := k.List(); err != nil || len(list) != 2 {
			t.Errorf("in the end %d games are kept: %v", len(list), err)
		}
	}
}

func TestTwoProgramsThatGoOnWithOneGameKeepBoth(t *testing.T) {
	dir := t.TempDir()
	first, second := keep(persist.Disk, dir), keep(persist.Disk, dir)
	begin(first, "21")
	play(first, 1)
	_ = first.Flush()
	file, _ := second.Find(first.Current())
	match, meta, err := second.Load(t.Context(), file)
	if err != nil {
		t.Fatal(err)
	}
	_ = second.room.Begin(room.Saved(match, meta))
	second.Resumed(file)
	play(first, 2)
	play(first, 2)
	play(second, 3)
	err = errors.Join(first.Flush(), second.Flush())
	if list, _ := first.List(); err != nil || len(list) != 2 {
		t.Errorf("%d games are kept: %v", len(list), err)
	}
}
