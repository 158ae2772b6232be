package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gridgame/gridgame/examples/internal/gametest"
	"github.com/gridgame/gridgame/examples/nowitwent/city"
	"github.com/gridgame/gridgame/examples/nowitwent/rules"
	"github.com/gridgame/gridgame/examples/play"
	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/turntest"
)

var game = rules.NewGame(sync.OnceValues(func() (*city.City, error) { return city.Load("") }))

func TestGoldenSave(t *testing.T) {
	match := turntest.Golden(t, game, "testdata/golden.json")
	if got, want := result(match.Position()), "Väinö wins, 280–8"; got != want || !match.Outcome().Over() {
		t.Errorf("got %q, want %q", got, want)
	}
	if r, ok := rank(match, 1); !ok || r.Name != "Väinö" || r.Table != "built-in Tampere, normal, 1 min" || int(r.Score) != match.Position().Score(1) {
		t.Errorf("ranked as %v, %v", r, ok)
	}
}

func TestCityCommand(t *testing.T) {
	out, errOut, _ := gametest.Run(t, newApp(), "", "city", "-json", "-date", "2024-05-01", "-at", "12:00")
	if want := `{"stops":47,"routes":11,"vehicles":26,"date":"2024-05-01","at":"12:00:00"}` + "\n"; out != want {
		t.Errorf("got %q and %q, want %q", out, errOut, want)
	}
}

func TestFaultyTripsAreToldOf(t *testing.T) {
	feed := t.TempDir()
	if err := os.CopyFS(feed, os.DirFS("city/tampere")); err != nil {
		t.Fatal(err)
	}
	stops := filepath.Join(feed, "stops.txt")
	text, err := os.ReadFile(stops)
	if err != nil {
		t.Fatal(err)
	}
	allButLast := text[:bytes.LastIndexByte(bytes.TrimSpace(text), '\n')]
	if err := os.WriteFile(stops, allButLast, 0o600); err != nil {
		t.Fatal(err)
	}
	const told = "4 faulty trips were left out"
	out, errOut, _ := gametest.Run(t, newApp(), "", "city", "-json", "-gtfs", feed)
	if !strings.Contains(out, `"left_out":4}`) || !strings.Contains(errOut, told+". The first fault: stop_times.txt: line") {
		t.Errorf("city gives %q and %q", out, errOut)
	}
	if out, _, _ := gametest.Run(t, newApp(), "", "-plain", "-gtfs", feed); !strings.Contains(out, told) {
		t.Errorf("no %q in\n%s", told, out)
	}
}

func TestASaveKeepsTheStreetsOfBeforeNestedTags(t *testing.T) {
	loaded, err := city.Load("", "city/testdata/nested-tags.geojson")
	if err != nil {
		t.Fatal(err)
	}
	game := rules.NewGame(func() (*city.City, error) { return loaded, nil })
	match := turntest.Golden(t, game, "testdata/nested-tags.json")
	if c := match.Position().City(); c.Digest == loaded.Digest || c.Features[1].Kind != city.Street {
		t.Errorf("the save is played in %s, with the features %v", rules.CityID(c), c.Features)
	}
}

func TestBadFlagsAreNamed(t *testing.T) {
	for args, want := range map[string]string{
		"city -date 1999-01-01":          "the feed runs from 2021-12-02 to 2099-12-31",
		"city -at 8":                     `"8" is not a time`,
		"city -gtfs nowhere.zip":         "nowhere.zip",
		"city -gtfs testdata":            "testdata: stops.txt is missing",
		"-map city/tampere/stops.txt":    "map city/tampere/stops.txt: line 1",
		"-at 02:00 -moves wait:1 -plain": "nothing runs from 02:00:00",
	} {
		if _, errOut, status := gametest.Run(t, newApp(), "", strings.Fields(args)...); status != 1 || !strings.Contains(errOut, want) {
			t.Errorf("%s: status %d and %q, want %q", args, status, errOut, want)
		}
	}
}

func TestASaveNeedsItsOwnFeed(t *testing.T) {
	feed := filepath.Join(t.TempDir(), "oulu")
	save := filepath.Join(t.TempDir(), "save.json")
	if err := os.CopyFS(feed, os.DirFS("city/tampere")); err != nil {
		t.Fatal(err)
	}
	played, _, _ := gametest.Run(t, newApp(), "to keskustori\nwait 60\nstun\nstate\nsave "+save+"\n", "-gtfs", feed)
	if _, errOut, status := gametest.Run(t, newApp(), "", "-load", save); status != 1 || !strings.Contains(errOut, `needs the city "oulu #`) {
		t.Errorf("in another city: status %d and %q", status, errOut)
	}
	renamed := feed + "-2"
	if err := os.Rename(feed, renamed); err != nil {
		t.Fatal(err)
	}
	loaded, errOut, _ := gametest.Run(t, newApp(), "state\n", "-gtfs", renamed, "-load", save)
	if states := gametest.States(loaded); len(states) != 1 || !strings.Contains(states[0], `"ply":3`) || !slices.Equal(states, gametest.States(played)) {
		t.Errorf("in the same city under another name: %q and %q", states, errOut)
	}
}

func TestLineModeDrawsTheTown(t *testing.T) {
	out, _, _ := gametest.Run(t, newApp(), "", "-seed", "1", "-names", "Aino", "-moves", "to:keskustori"+strings.Repeat(" wait:60", 20))
	for _, want := range []string{"@ Aino", "Koskipuisto", "4:40", "Wed 08:06"} {
		if !strings.Contains(out, want) {
			t.Errorf("no %q in\n%s", want, out)
		}
	}
}

func TestScenesOfAWholeGame(t *testing.T) {
	match := turntest.Golden(t, game, "testdata/golden.json")
	paint := &painter{}
	names := map[string]view.Color{}
	for match.Seek(0); match.Redo(); {
		for scene := new(paint.draw(match.Position(), view.Context{Humans: []bool{true, true}})); scene != nil; scene = scene.Beside {
			ids := map[int]bool{}
			for _, s := range scene.Map.Sprites {
				names[s.Name] = s.Color
				if ids[s.ID] || s.Glyph == "" {
					t.Fatalf("ply %d: the sprite %v has no glyph, or another's ID", match.Ply(), s)
				}
				ids[s.ID] = true
			}
			if scene.Map.Backdrop != paint.backdrop {
				t.Fatal("the backdrop would be sent again")
			}
		}
	}
	if names["stunned bus"] != pink || names["passenger"] == "" || names["drop-off"] == "" {
		t.Errorf("saw only %v", names)
	}
}

func TestEveryKeyAndClickIsAMoveOfItsSeat(t *testing.T) {
	pos := gametest.Play(t, game, turn.Setup{turn.SeatsSetting: "2"}, "").Position()
	for _, humans := range [][]bool{{true, true}, {true, false}, {false, true}} {
		var names []string
		for _, key := range new(painter).draw(pos, view.Context{Humans: humans}).Keys {
			names = append(names, key.Names...)
			for text := range strings.FieldsSeq(fmt.Sprintln(key.Down, key.Up, key.Tap)) {
				if m, err := pos.ParseMove(text); err != nil || m.Seat != key.Seat || !humans[m.Seat] {
					t.Errorf("%v: %s plays %v, error %v", humans, key.Label, m, err)
				}
			}
		}
		slices.Sort(names)
		if len(slices.Compact(names)) != 2*len(controls) {
			t.Errorf("%v: the keys are %v", humans, names)
		}
	}
	if m, ok := click(pos, play.Click{At: pos.City().Streets.Point(9), Seat: 1}); !ok || m.String() != "2:to:9" {
		t.Errorf("a click plays %v", m)
	}
}
