package turntest

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"reflect"
	"strings"

	"pgregory.net/rapid"

	"github.com/gridgame/gridgame/persist"
	"github.com/gridgame/gridgame/turn"
)

// Perft fails the test unless want holds the numbers of lines from pos that are 1,
// 2, 3 … moves long. Published counts make a strict test of a game's rules.
func Perft[P turn.Position[P, M], M turn.Move](t rapid.TB, pos P, want ...uint64) {
	t.Helper()
	for i, count := range want {
		if got := turn.Perft(pos, i+1); got != count {
			t.Errorf("perft %d = %d, want %d", i+1, got, count)
		}
	}
}

// Refuses fails the test unless match refuses move with a reason that contains want.
func Refuses[P turn.Position[P, M], M turn.Move](t rapid.TB, match *turn.Match[P, M], move, want string) {
	t.Helper()
	err := match.PlayText(move)
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%s: got %v, want an error with %q", move, err, want)
	}
}

// Golden loads a save that every version of the game must go on reading, and
// returns its match for you to check. It fails the test unless the save is written
// back as it was or, if it had to be migrated, in a form that loads the same.
func Golden[P turn.Position[P, M], M turn.Move](t rapid.TB, game turn.Game[P, M], path string) *turn.Match[P, M] {
	t.Helper()
	match, meta, err := persist.Read(path, game)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%w; to make it, play a game in line mode and type: save %s", err, path)
	}
	if err != nil {
		t.Fatal(err)
		return nil
	}
	want, _ := os.ReadFile(path)
	got, err := persist.Marshal(match, meta)
	same := string(got) == strings.ReplaceAll(string(want), "\r\n", "\n")

	unmigrated := game
	unmigrated.Migrate = nil
	if _, _, outdated := persist.Unmarshal(unmigrated, want); outdated != nil {
		again, _, err := persist.Unmarshal(unmigrated, got)
		same = err == nil && reflect.DeepEqual(again.Tree(), match.Tree())
	}
	if !same {
		t.Errorf("%s is written back with error %v as\n%s", path, err, got)
	}
	return match
}
