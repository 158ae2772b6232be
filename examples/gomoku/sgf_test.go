package main

import (
	"strings"
	"testing"

	"github.com/gridgame/gridgame/examples/internal/gametest"
)

func TestSGFWinsOnBothLines(t *testing.T) {
	out, errs, _ := gametest.Run(t, newApp(), "log\nstate\ngoto 7\nbranch 2\nredo\nlog\nstate", "-load", "testdata/gomoku.sgf")
	if strings.Count(out, `"ply":9,"status":"won","turn":"","winner":"black"`) != 2 || !strings.Contains(out, "h8 h9 i8 i9 j8 j9 k8 k9 l8") || !strings.Contains(out, "k8 g8 l8") {
		t.Errorf("got %s%s", out, errs)
	}
}

// sgfOverline ends with Black joining six stones.
const sgfOverline = ";B[aa];W[ac];B[ba];W[bc];B[ca];W[cc];B[ea];W[ec];B[fa];W[fd];B[da])"

func TestSGFGivesTheSizeAndTheRule(t *testing.T) {
	for file, want := range map[string]string{
		"(;GM[4]" + sgfOverline:             `"winner":"black"`,
		"(;GM[4]RU[Standard]" + sgfOverline: `"status":"playing"`,
		"(;GM[4]RU[Renju]" + sgfOverline:    `"winner":"white"`,
		"(;GM[4]RU[Caro]" + sgfOverline:     "RU[Caro]",
		"(;GM[4]SZ[5]" + sgfOverline:        "f5 is off the board",
		"(;GM[4]SZ[19:19];B[ps])":           `"ply":1`,
		"(;GM[4]SZ[15:9])":                  "must be square",
		"(;GM[4]AB[hh];W[aa])":              "set up by AB",
		"(;GM[4]RE[W+R];B[hh])":             `"winner":"white"`,
		"(;GM[1]SZ[19];B[pd])":              "of Go, not of gomoku",
	} {
		gametest.Replays(t, newApp(), file, want)
	}
	out, errs, _ := gametest.Run(t, newApp(), "(;GM[4]RU[Standard]"+sgfOverline, "replay", "-json", "-rule", "freestyle", "-")
	if !strings.Contains(out, `"winner":"black"`) {
		t.Errorf("under -rule freestyle: %s%s", out, errs)
	}
}

func TestAListThatReadsBothWaysNeedsAFlag(t *testing.T) {
	const path = "testdata/gomoku-openings.txt"
	for _, c := range []struct {
		input, args    string
		status, states int
		want           string
	}{
		{"", "replay -json " + path, 1, 0, "-each-line or -one-game"},
		{"", "replay -json -each-line " + path, 0, 3, `"ply":3`},
		{"", "replay -json -one-game " + path, 0, 1, `"ply":9`},
		{"", "replay -one-game -each-line " + path, 2, 0, "exclude each other"},
		{"state", "-load " + path, 1, 0, "-each-line or -one-game"},
		{"state", "-one-game -load " + path, 0, 1, `"ply":9`},
		{"load -one-game " + path + "\nstate", "", 0, 1, `"ply":9`},
	} {
		out, errs, status := gametest.Run(t, newApp(), c.input, strings.Fields(c.args)...)
		if status != c.status || len(gametest.States(out)) != c.states || !strings.Contains(out+errs, c.want) {
			t.Errorf("%s%s: status %d, with %s%s", c.input, c.args, status, out, errs)
		}
	}
}

func FuzzSGF(f *testing.F) {
	f.Add("(;GM[4]SZ[9:9]RU[exact]" + sgfOverline)
	f.Fuzz(func(t *testing.T, file string) { gametest.ReplaysOrRefuses(t, newApp(), file) })
}
