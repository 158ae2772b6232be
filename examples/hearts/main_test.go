package main

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/gridgame/gridgame/examples/hearts/rules"
	"github.com/gridgame/gridgame/examples/internal/gametest"
	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/turntest"
)

const golden = "testdata/golden.json"

// The game has four hands, and the moon is shot in one of them.
func TestGoldenSave(t *testing.T) {
	match := turntest.Golden(t, rules.Game, golden)
	if match.Ply() != 20 || !match.Seek(244) || match.Outcome() != turn.Won(rules.South) || match.Position().Score(rules.East) != 67 {
		t.Errorf("%v at ply %d", match.Outcome(), match.Ply())
	}
}

func TestNothingMadeUpIsDrawn(t *testing.T) {
	match := turntest.Golden(t, rules.Game, golden)
	for _, viewer := range []turn.Player{rules.South, turn.Watcher} {
		for ply := range match.Len() {
			pos, c := match.PositionAt(ply), view.Context{Viewer: viewer}
			if got, want := draw(turn.Seen(pos, viewer), c), draw(pos, c); !reflect.DeepEqual(got, want) {
				t.Fatalf("ply %d: viewer %d is shown %v, not %v", ply, viewer, got, want)
			}
		}
	}
}

func TestTheSceneShowsTheHandAndBothTricks(t *testing.T) {
	pos := turntest.Golden(t, rules.Game, golden).PositionAt(18)
	scene := fmt.Sprint(draw(pos, view.Context{Viewer: rules.East}).Panels)
	for _, want := range []string{
		"East's hand", "{♥ 3h 5h qh kh}", "Trick [{West 9c} {North ah}]", "{West took it ac}", "{Direction left}", "{Received 7c 10c qc}", "Points this hand",
	} {
		if !strings.Contains(scene, want) {
			t.Errorf("no %q in %s", want, scene)
		}
	}
}

func TestCardsAreReadAsPeopleTypeThem(t *testing.T) {
	out, errOut, _ := gametest.Run(t, newApp(), "6C\nTc\nA♦\nstate\n", "-seed", "1")
	if errOut != "" || !strings.Contains(out, `"ply":3`) {
		t.Errorf("got %s, with errors %q", out, errOut)
	}
}
