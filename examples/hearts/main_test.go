package main

import (
	"fmt"
	"reflect"
	"slices"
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
			pos := match.PositionAt(ply)
			c := view.Context{Viewer: viewer}
			if got, want := draw(turn.Seen(pos, viewer), c), draw(pos, c); !reflect.DeepEqual(got, want) {
				t.Fatalf("ply %d: viewer %d is shown %v, not %v", ply, viewer, got, want)
			}
		}
	}
}

func TestTheSceneShowsTheHandAndBothTricks(t *testing.T) {
	pos := turntest.Golden(t, rules.Game, golden).PositionAt(18)
	scene := draw(pos, view.Context{Viewer: rules.East})
	var got []string
	for _, hand := range scene.Table.Hands {
		text := hand.Label + ":"
		for _, card := range slices.Concat(hand.Held, hand.Played) {
			text += card.Text + card.Sign
		}
		got = append(got, text)
	}
	if !strings.HasSuffix(got[0], "3♥5♥Q♥K♥") || !slices.Equal(got[1:], []string{"South:", "West:9♣", "North:A♥"}) {
		t.Errorf("the table has %q", got)
	}
	if panels := fmt.Sprint(scene.Panels); !strings.Contains(panels, "{West took it A♣}") {
		t.Errorf("the panels are %s", panels)
	}
}

func TestCardsAreReadAsPeopleTypeThem(t *testing.T) {
	out, errOut, _ := gametest.Run(t, newApp(), "6C\nTc\nA♦\nstate\n", "-seed", "1")
	if errOut != "" || !strings.Contains(out, `"ply":3`) {
		t.Errorf("got %s, with errors %q", out, errOut)
	}
}
