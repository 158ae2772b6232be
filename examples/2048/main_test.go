package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/gridgame/gridgame/examples/2048/rules"
	"github.com/gridgame/gridgame/examples/internal/gametest"
	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/turntest"
)

const golden = "testdata/golden.json"

func TestGoldenSave(t *testing.T) {
	match := turntest.Golden(t, rules.Game, golden)
	if match.Ply() != 20 || !match.Seek(147) || match.Outcome() != turn.Lost {
		t.Errorf("%v at ply %d", match.Outcome(), match.Ply())
	}
	if r, ok := rank(match, 0); !ok || r.Score != 1432 || r.Text != "1432 points, largest tile 128" {
		t.Errorf("ranked %v as %+v", ok, r)
	}
}

var asTyped = strings.NewReplacer(figureSpace, " ", figureDash, "-")

func TestLineModeShowsTheTilesAndTheScore(t *testing.T) {
	out, errOut, _ := gametest.Run(t, newApp(), "goto 147\n", "-load", golden)
	const want = "Score 1432 4 2 8 2 16 32 64 32 2 128 8 4 8 2 16 2 Game over"
	if got := strings.Join(strings.Fields(out), " "); !strings.HasSuffix(got, want) {
		t.Errorf("got\n%s%s", out, errOut)
	}
}

func TestLargeTilesAreShownInFull(t *testing.T) {
	want := []string{
		"32768 16384  8192  4096",
		"  256   512  1024  2048",
		"    -     -     -     -",
		"    2     -     -    64",
	}
	got := rows(0x6001_0000_ba98_cdef)
	if !slices.EqualFunc(got, want, func(f view.Fact, row string) bool { return asTyped.Replace(f.Value) == row }) {
		t.Errorf("got %q", got)
	}
}
