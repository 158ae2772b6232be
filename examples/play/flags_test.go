package play

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/gridgame/gridgame/examples/internal/gametest"
)

func TestAFlagThatWouldBeIgnoredIsRefused(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("GRIDGAME_HOME", t.TempDir())
	script(t, nimApp(), "1;save game.json", "-sticks", "9", "-clock", "1m", "-seed", "1")
	for args, want := range map[string]string{
		"arena -clock 1m easy easy":           "-clock means nothing to arena",
		"-players easy,easy arena easy easy":  "-players means nothing to arena",
		"perft -name ada 1":                   "-name means nothing to perft",
		"games -sticks 9":                     "-sticks means nothing to games",
		"games -delete":                       "one game's ID",
		"-one-game":                           "need a file",
		"-as first -players human,easy":       "exclude each other",
		"-load game.json -sticks 8":           "-sticks 8 would be ignored",
		"best -load game.json -sticks 8 easy": "-sticks 8 would be ignored",
		"replay -sticks 8 game.json":          "-sticks 8 would be ignored",
		"-load game.json -clock 5m":           "-clock 5m would be ignored",
		"-load game.json -seed 2":             "-seed would be ignored",
		"replay -seed 2 game.json":            "-seed would be ignored",
		"perft -load game.json -seed 2 1":     "-seed would be ignored",
		"best mcts:memory=0":                  "from 1 to 2047 MB, not 0",
	} {
		if _, errs, status := gametest.Run(t, nimApp(), "", strings.Fields(args)...); status != 2 || !strings.Contains(errs, want) {
			t.Errorf("%s: status %d with %q, want 2 with %q", args, status, errs, want)
		}
	}
	script(t, nimApp(), "", "-load", "game.json", "-sticks", "9", "-clock", "1m", "-seed", "1")
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestAFailedWriteIsAFailure(t *testing.T) {
	t.Setenv("GRIDGAME_HOME", t.TempDir())
	for _, args := range []string{"", "-h", "games", "perft 1", "best random", "replay -", "replay -json -", "arena -games 2 random random", "arena -json -games 2 random random"} {
		var errs strings.Builder
		status := reversiApp().Run(t.Context(), strings.Fields(args), strings.NewReader("f5"), fullDisk{}, &errs)
		if status != 1 || !strings.Contains(errs.String(), "no space left") {
			t.Errorf("%q: status %d with %q", args, status, &errs)
		}
	}
	if status := reversiApp().Run(t.Context(), nil, strings.NewReader("save no/such/folder.json\nf5"), io.Discard, io.Discard); status != 1 {
		t.Errorf("a save that fails: status %d", status)
	}
}
