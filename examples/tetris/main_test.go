package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/gridgame/gridgame/examples/internal/gametest"
	"github.com/gridgame/gridgame/examples/tetris/rules"
	"github.com/gridgame/gridgame/persist"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/turntest"
)

func load(t *testing.T, path string) *turn.Match[*rules.Position, rules.Move] {
	t.Helper()
	match, _, err := persist.Read(path, rules.Game)
	if err != nil {
		t.Fatal(err)
	}
	return match
}

func TestCommands(t *testing.T) {
	t.Setenv("GRIDGAME_HOME", t.TempDir())
	for _, c := range []struct {
		args, input, want string
		status            int
	}{
		{args: "perft -queue TIOLJ 3", want: "5578\n"},
		{args: "-queue=tiolj perft 2", want: "600\n"},
		{args: "perft -queue TX 1", want: `not "X"`, status: 1},
		{args: "arena -games 2 -json -size 10x6 -pieces uniform -preview 0 greedy", want: `"meanLines":`},
		{args: "-seed 1 arena -games 2 -limit 50 hard", want: "2 won"},
		{args: "arena -games 2 -json hard random", want: `"wins":2`},
		{args: "-moves h best hard", want: "\n"},
		{args: "-name arena -seed 1", input: "left\ncw\ndrop\nwait 30\nstate\n", want: `"ply":4,"status":"playing"`},
		{args: "-seed 1", input: "l\nd\nr\nr\nd\nl\nundo\nstate\n", want: `"ply":2,`},
		{args: "-size 4x4 -players human,human", input: strings.Repeat("d\nd2\n", 5) + "state\n", want: `"status":"drawn"`},
		{args: "-size 4x4 -seats 2", input: strings.Repeat("d\n", 5) + "w1\nstate\n", want: `"winner":"player2"`},
		{args: "-players human,hard -seed 1", input: strings.Repeat("w60\n", 200) + "state\n", want: `"winner":"player2"`},
		{args: "-size 3x3", want: "size must be", status: 1},
		{args: "-delay 0", want: "delay must be", status: 1},
		{args: "-apart on", want: "not defined", status: 2},
	} {
		out, errOut, status := gametest.Run(t, newApp(), c.input, strings.Fields(c.args)...)
		if status != c.status || !strings.Contains(out+errOut, c.want) {
			t.Errorf("%s: status %d, want %d and %q in:\n%s", c.args, status, c.status, c.want, out[max(0, len(out)-300):]+errOut)
		}
	}
}

func TestGoldenSave(t *testing.T) {
	pos := turntest.Golden(t, rules.Game, "testdata/golden.json").Position()
	_, digest := pos.Side(0)
	if pos.Outcome() != turn.Won(1) || pos.Now() != 945 || pos.Score(0) != 0 || pos.Score(1) != 4200 || digest != 0xe99e8475ff756baf {
		t.Errorf("the game is %v at tick %d, %d to %d, with digest %#x", pos.Outcome(), pos.Now(), pos.Score(0), pos.Score(1), digest)
	}
}

func TestOnlyASoloGameInEarnestIsRanked(t *testing.T) {
	for i, setup := range []turn.Setup{{}, {"practice": "on"}, {turn.SeatsSetting: "2"}} {
		setup["size"] = "4x20"
		setup["pieces"] = "uniform"
		match := gametest.Play(t, rules.Game, setup, "")
		for match.Position().Score(0) == 0 && match.PlayText("d") == nil {
		}
		if _, got := rank(match, 0); got != (i == 0) {
			t.Errorf("%v is ranked: %v", setup, got)
		}
	}
}

func TestTwoPeopleShareNoKey(t *testing.T) {
	for _, humans := range [][]bool{{true}, {false, true}, {true, true}} {
		taken := []string{"p", "esc", "u"}
		for _, key := range keys(humans) {
			for _, name := range key.Names {
				if slices.Contains(taken, name) || !humans[key.Seat] {
					t.Errorf("%v: %s is taken, or for the wrong seat", humans, name)
				}
				taken = append(taken, name)
			}
		}
	}
}
