package persist_test

import (
	"errors"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gridgame/gridgame/persist"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/turntest/toy"
)

func TestOldRulesAreMigratedAVersionAtATime(t *testing.T) {
	// Version 1 drew each stick that was taken, and version 2 called its setting pile.
	const old = `{"format": 1, "game": "nim", "rules": 1, "setup": {"pile": "9"}, "seed": 0,
		"lines": [{"moves": "||| |"}, {"after": 1, "moves": "||"}], "at": {"line": 1, "ply": 2}}`
	game := toy.Nim
	game.Version = 3
	if _, _, err := persist.Unmarshal(game, []byte(old)); err == nil || errors.Is(err, persist.ErrDamaged) {
		t.Errorf("without a migration: %v", err)
	}
	game.Migrate = func(version int, saved *turn.Transcript) error {
		if version == 1 {
			saved.Respell(func(move string) string { return toy.Take(len(move)).String() })
		} else {
			saved.Setup = turn.Setup{"sticks": saved.Setup["pile"]}
		}
		return nil
	}
	path := filepath.Join(t.TempDir(), "old.json")
	persist.WriteFile(path, []byte(old))
	match, meta, err := persist.Read(path, game)
	if err != nil || match.Position().Sticks != 4 || !slices.Equal(match.Branches(1), []toy.Take{1, 2}) {
		t.Fatalf("migrated to %v, error %v", match, err)
	}
	if err := persist.Write(path, match, meta); err != nil {
		t.Errorf("the old save cannot be replaced: %v", err)
	}
	game.Migrate = func(int, *turn.Transcript) error { return errors.New("too old") }
	if _, _, err := persist.Unmarshal(game, []byte(old)); err == nil || !strings.Contains(err.Error(), "too old") || errors.Is(err, persist.ErrDamaged) {
		t.Errorf("with a migration that fails: %v", err)
	}
}

func TestNothingIsWrittenThatCannotBeRead(t *testing.T) {
	match, _ := toy.Nim.NewMatch(nil, 0)
	for _, meta := range []persist.Meta{{Players: []string{"human"}}, {Names: []string{"a", "b", "c"}}} {
		if _, err := persist.Marshal(match, meta); err == nil {
			t.Errorf("%+v was written", meta)
		}
	}
	for _, clock := range []turn.Clock{{Base: 72 * time.Hour, Increment: 24 * time.Hour}, {Base: -1}, {Increment: time.Second}} {
		match.Clock = clock
		if _, err := persist.Marshal(match, persist.Meta{}); err == nil {
			t.Errorf("the clock %v was written", clock)
		}
	}
}

func TestEndingsAndNamesAreKeptInFormat2(t *testing.T) {
	match, _ := toy.Nim.NewMatch(nil, 0)
	match.Play(1)
	match.End(turn.Ending{Outcome: turn.Drawn, Reason: turn.Agreement})
	match.Undo()
	match.Play(2)
	match.End(turn.Ending{Outcome: turn.Won(1), Reason: turn.Resignation})
	meta := persist.Meta{Names: []string{"a", ""}, Tags: map[string]string{"Date": "2019"}, Assisted: true, Help: "a hint", Paused: true}
	data, _ := persist.Marshal(match, meta)
	loaded, loadedMeta, err := persist.Unmarshal(toy.Nim, data)
	if err != nil || !reflect.DeepEqual(loaded.Tree(), match.Tree()) || !reflect.DeepEqual(loadedMeta, meta) || !strings.Contains(string(data), `"format": 2`) {
		t.Errorf("error %v, with %+v from\n%s", err, loadedMeta, data)
	}
}
