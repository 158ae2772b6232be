package main

import (
	"strings"
	"testing"

	"github.com/gridgame/gridgame/examples/2048/rules"
	"github.com/gridgame/gridgame/examples/internal/gametest"
	"github.com/gridgame/gridgame/grid"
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

func TestLineModeShowsTheTilesAndTheScore(t *testing.T) {
	out, errOut, _ := gametest.Run(t, newApp(), "goto 147\n", "-load", golden)
	const want = "Score 1432 4 2 8 2 16 32 64 32 2 128 8 4 8 2 16 2 Game over"
	if got := strings.Join(strings.Fields(out), " "); !strings.HasSuffix(got, want) {
		t.Errorf("got\n%s%s", out, errOut)
	}
}

func TestSlidesCarryEveryTileToItsPlace(t *testing.T) {
	match := turntest.Golden(t, rules.Game, golden)
	for ply := range match.Len() {
		pos := match.PositionAt(ply)
		m := match.At(ply).Move
		sums := map[grid.Point]int{}
		for _, slide := range slides(pos, m) {
			sums[slide.To] += pos.Board().Tile(slide.From)
		}
		after, _ := pos.Board().Slide(m)
		for p := range rules.Size.Points() {
			if sums[p] != after.Tile(p) {
				t.Fatalf("ply %d: %d slides to %v, which has %d", ply, sums[p], p, after.Tile(p))
			}
		}
	}
}
