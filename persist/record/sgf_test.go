package record_test

import (
	"strings"
	"testing"
)

// treeCases are records of Reversi, under the SGF number 99.
var treeCases = map[string]string{
	"(;GM[99];B[f5];W[d6])": "f5 d6",
	"From: a (b)\n( ;\nGaMe [99] b[F5] ; C[ (;GM[1\\]) ] ;W\n[d6];)": "f5 d6",
	"(;GM[99](;B[f5](;W[d6];B[c3])(;W[f6]))(;B[d3]))":                "f5 d6 c3 (1: f6) (0: d3)",
	"(;GM[99]RE[W+Resign];B[f5])":                                    "f5 = won[1] by resignation",
	"(;GM[99];B[f5](;W[d6]RE[B+T])(;W[f6]RE[W+R]))":                  "f5 d6 (1: f6) = won[0] by record",
	"(;GM[99]RE[0];B[f5])(;GM[99]RE[Void];B[d3])":                    "f5 = drawn[] by record | d3",

	"2 (;GM[Reversi]RE[-64.00:r]B[F5/1.5/0.1]W[d6//2];)(;GM[reversi]RE[+0.00:s]B[d3];)": "f5 d6 = won[1] by resignation | d3 = drawn[] by agreement",
	"(;GM[reversi]B[f5]W[f6]B[d3]W[g5]B[h5]W[h4]B[f7]W[h6]B[PA]W[c5];)":                 mustPass + " pass c5",
	"(;GM[99];B[f5];W[f6];B[d3];W[g5];B[h5];W[h4];B[f7];W[h6];B[];W[c5])":               mustPass + " pass c5",
	"(;GM[99];B[f5];W[f6];B[d3];W[g5];B[h5];W[h4];B[f7];W[h6];W[c5])":                   mustPass + " pass c5",

	"(;GM[99];B[f5]\n;W[a1])(;GM[99];B[d3])": "game 1: line 2, move 2: a1 flips nothing | d3",
	"(;GM[99];B[f5](;GM[99];B[d3])":          "game 1: line 1: the game is cut short | d3",
	"(;GM[99];B[f5\n(;GM[99];B[d3])":         "game 1: line 1: a [ is not closed | d3",
	"(;GM[99];B[f5] 7)(;GM[99];B[d3])":       `game 1: line 1: unexpected "7)" | d3`,
	"(;GM[99];B[f5];B[d6])":                  "game 1: line 1, move 2: B moves out of turn: white is to move",
	"(;GM[99]AB[a1];B[f5])":                  "game 1: the game starts from a position set up by AB, which reversi cannot read",
	"(;GM[99];B[f5];AW[a1])":                 "game 1: line 1: AW cannot come after the first move",
	"(;GM[99]AB[a1];AE[a1])":                 "game 1: line 1: the first position must be set up in one node",
	"(;GM[1];B[f5])":                         "game 1: the record is of another game, SGF's GM[1]",
	"(;B[f5])":                               "game 1: the record has no GM to name its game, which in SGF makes it one of Go",
	"(;GM[Amazons]B[f5];)":                   `game 1: the record is of "Amazons", not of reversi`,
	"(nothing)":                              "there are no games in it",
}

func TestSGFAndGGF(t *testing.T) {
	for text, want := range treeCases {
		expect(t, text, summary(reversiReader.Trees(t.Context(), text)), want)
	}
	deep := "(;GM[99]" + strings.Repeat("(;", 20_000)
	expect(t, deep, summary(reversiReader.Trees(t.Context(), deep)), "game 1: variations are nested more than 10000 deep")
}

func TestBIsBlackEvenIfWhiteBegins(t *testing.T) {
	const text = "(;GM[99]PB[b]PW[a\\\n\\]\nc]RE[B+R];W[a1];B[d1])"
	expect(t, text, summary(millsReader.Trees(t.Context(), text)), "a1 d1 = won[1] by resignation")
	for game := range millsReader.Trees(t.Context(), text) {
		expect(t, text, strings.Join(game.Names, ","), "a] c,b")
	}
}

func FuzzTrees(f *testing.F) {
	for text := range treeCases {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		checkGames(t, reversiReader.Game, reversiReader.Trees(t.Context(), text))
	})
}
