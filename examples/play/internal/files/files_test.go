package files_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gridgame/gridgame/examples/internal/gametest"
	"github.com/gridgame/gridgame/examples/play/internal/files"
	"github.com/gridgame/gridgame/examples/reversi/rules"
	"github.com/gridgame/gridgame/persist"
	"github.com/gridgame/gridgame/persist/record"
)

var reader = files.Reader[*rules.Position, rules.Move]{Game: rules.Game, Dialect: record.Dialect{SGF: 2}}

func file(text string) files.File { return files.New("f", []byte(text)) }

func utf16(text string) string {
	return "\xff\xfe" + strings.Join(strings.Split(text, ""), "\x00") + "\x00"
}

var kinds = []string{
	"f5\nd6\n",
	"[Event \"{\\\"(;GM[1]\"]\n\n1. f5 ; a remark\nd6 *\n",
	"{a remark}\n1. f5 d6",
	"1. f5 {a remark} d6",
	"(;GM[2]C[{\"a\":\n[Event \"b\"\\]];B[f5];W[d6])\n",
	"(;GM[Reversi]B[f5]W[d6];)\n",
	`{"format":1,"game":"reversi","rules":1,"seed":1,"lines":[{"moves":"f5 d6"}],"at":{"line":0,"ply":2}}`,
}

func TestEveryKindIsReadAsItIsSaved(t *testing.T) {
	for _, text := range kinds {
		windows := strings.ReplaceAll(text, "\n", "\r\n")
		for _, saved := range []string{text, "\ufeff" + windows, utf16(windows), strings.ReplaceAll(text, "\n", "\r"), "\n \n" + text} {
			if game, err := reader.Only(t.Context(), file(saved)); err != nil || game.Match.Ply() != 2 {
				t.Errorf("%q: %v", saved, err)
			}
		}
	}
}

func TestOtherKindsAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"PK\x03\x04{":                         "a zip archive",
		"BZh91AY":                             "a bzip2 archive",
		"\xffRenLib\xff":                      "RenLib",
		"\x14\x14\x04\x1e\x00":                "WTHOR",
		"f\x005\x00":                          "UTF-16 without a byte-order mark",
		"<!DOCTYPE html>":                     "a web page",
		"<?xml version=\"1.0\"?><database>":   "XML",
		"Piskvorky 15x15, 11:11, 0\n8,8,0":    "Gomoku (.psq)",
		strings.Repeat("-XO-", 16) + " X; A1": "Reversi positions (.obf)",
		"9:4,4,u2084420000100080080":          "Minesweeper game IDs",
		`{"type": "FeatureCollection"}`:       "GeoJSON",
		`{"format":1,"game":"mills"}`:         `the save is of "mills"`,
		"(;FF[4]GM[1];B[pd])":                 "of Go, not of reversi",
		"[Event \"?\"]\n1. e4 e5 2. Nf3 *":    "of chess, not of reversi",
	} {
		if _, err := reader.Only(t.Context(), file(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestAGameIsChosenWhateverIsWrongWithTheOthers(t *testing.T) {
	games := file("[A \"\"] f5 a1 * f5 d6 *")
	for n, want := range []string{"f has no game 0: it holds 2", "f: game 1: line 1, move 2: a1 flips nothing", "<nil>", "f has no game 3: it holds 2"} {
		if _, count, err := reader.Nth(t.Context(), games, n); fmt.Sprint(err) != want || count != 2 {
			t.Errorf("game %d of %d: %v", n, count, err)
		}
	}
	if _, err := reader.Only(t.Context(), file("[A \"\"] f5 * f5 *")); err == nil || !strings.Contains(err.Error(), "holds 2 games") {
		t.Errorf("got %v", err)
	}
}

func TestPGNKeepsMetaAndReplacesOnlyItsOwn(t *testing.T) {
	meta := persist.Meta{Players: []string{"human", "mcts:sims=9,threads=1"}, Names: []string{"a", ""}, Tags: map[string]string{"Date": "2027"}}
	data, err := files.MarshalPGN(gametest.Play(t, rules.Game, nil, "f5"), meta)
	if err != nil {
		t.Fatal(err)
	}
	own := string(data)
	game, err := reader.Only(t.Context(), file(own))
	if diff := cmp.Diff(meta, game.Meta); err != nil || diff != "" || game.Caption() != "a (black) v ? (white), 2027" {
		t.Errorf("%v, with caption %q\n%s", err, game.Caption(), diff)
	}
	for old, replaced := range map[string]bool{"": true, own: true, own + own: false, kinds[1]: false, strings.Replace(own, "reversi", "mills", 1): false} {
		if err := reader.CheckReplace(t.Context(), file(old)); (err == nil) != replaced {
			t.Errorf("%q: %v", old, err)
		}
	}
}
