package play

import (
	"slices"
	"strings"
	"testing"

	"github.com/gridgame/gridgame/examples/internal/gametest"
)

var listForms = []string{
	"f5d6c3d3",
	"F5 D6  C3\tD3\r\n",
	"\ufeff1. f5 2. d6 3. c3 4. d3",
	"1.f5 d6\n\n2.c3 d3 2-2\n",
	"1.F5 2.D6 3.C3 4.D3",
	"f5\rd6\rc3\rd3",
	"f5,d6;c3, d3,,\n,,,\n",
	"\"f5\",\"d6\"\n\"c3\",\"d3\"",
	"Club final, 2027\n# a comment\nf5d6\nc3d3",
	"move,square\n1,f5\n2,d6\n3,c3\n4,d3",
	"\xff\xfef\x005\x00d\x006\x00c\x003\x00d\x003\x00",
}

func TestFormsOfAListReadAlike(t *testing.T) {
	for _, list := range listForms {
		if out, errs, _ := gametest.Run(t, reversiApp(), list, "replay", "-json", "-"); !slices.Equal(plies(out), []int{4}) {
			t.Errorf("%q: %s%s", list, out, errs)
		}
	}
}

func TestListsOfSeveralGamesAndOtherNotations(t *testing.T) {
	for _, c := range []struct {
		app  gametest.Program
		list string
		want []int
	}{
		{reversiApp(), "f5d6c3\n\nf5f6\nc4\n", []int{3, 2, 1}},
		{reversiApp(), mustPass + " c5\n" + strings.ReplaceAll(mustPass, " ", "") + "PAc5\n" + mustPass + " pass", []int{10, 10, 9}},
		{millsApp(), "1. a1 b2 2. d1 d2 3. G1 x B2", []int{5}},
		{millsApp(), "a1 b2 d1 d2 g1 xb2", []int{5}},
		{nimApp(), "3212", []int{4}},
		{nimApp(), "1. 3 2 2. 1", []int{3}},
	} {
		if out, errs, _ := gametest.Run(t, c.app, c.list, "replay", "-json", "-"); !slices.Equal(plies(out), c.want) {
			t.Errorf("%q: %s%s", c.list, out, errs)
		}
	}
}

func TestMistakesInAListAreNamed(t *testing.T) {
	for _, c := range []struct {
		app        gametest.Program
		list, want string
	}{
		{reversiApp(), "f5 d6\nc3 a1", "line 2, move 4: a1 flips nothing"},
		{reversiApp(), "f55\nf5", "line 1, move 1: f55 is off the board"},
		{reversiApp(), "f5d6c3\nf5f6zz", "line 2"},
		{reversiApp(), "f5\nf5", "f5 is taken"},
		{millsApp(), "1. a1 b2\n2. a1 d2", "a1 is taken"},
		{millsApp(), "a1 b2 d1 d2 g1 g7", "closes a mill"},
		{reversiApp(), strings.Repeat("some prose\n", 50) + "f5", "no moves at the start"},
		{reversiApp(), strings.Repeat("1 ", 500), "words in a row"},
		{nimApp(), "1 2 7 1", `"7" is not`},
	} {
		if _, errs, status := gametest.Run(t, c.app, c.list, "replay", "-json", "-"); status != 1 || !strings.Contains(errs, c.want) {
			t.Errorf("%q: status %d with %q, want %q", c.list, status, errs, c.want)
		}
	}
}

func FuzzLists(f *testing.F) {
	for _, list := range listForms {
		f.Add(list)
	}
	f.Add("a1 b2 d1 d2 g1 x b2")
	f.Fuzz(func(t *testing.T, list string) {
		gametest.ReplaysOrRefuses(t, reversiApp(), list)
		gametest.ReplaysOrRefuses(t, millsApp(), list)
	})
}
