package record_test

import (
	"strings"
	"testing"

	"github.com/gridgame/gridgame/persist/record"
	"github.com/gridgame/gridgame/turn"
)

var listForms = []string{
	"f5d6c3d3",
	"F5 D6  C3\tD3\r\n",
	"1. f5 2. d6 3. c3 4. d3",
	"1.f5 d6\n\n2.c3 d3 2-2\n",
	"1.F5 2.D6 3.C3 4.D3",
	"f5\nd6\nc3\nd3",
	"f5,d6;c3, d3,,\n,,,\n",
	"\"f5\",\"d6\"\n\"c3\",\"d3\"",
	"Club final, 2027\n# a comment\nf5d6\nc3d3",
	"move,square\n1,f5\n2,d6\n3,c3\n4,d3",
}

func listSummary[P turn.Position[P, M], M turn.Move](r record.Reader[P, M], layout record.Layout) func(*testing.T, string) string {
	return func(t *testing.T, list string) string { return summary(r.List(t.Context(), list, layout)) }
}

var (
	reversiList = listSummary(reversiReader, record.AnyLayout)
	gomokuList  = listSummary(gomokuReader, record.AnyLayout)
	millsList   = listSummary(millsReader, record.AnyLayout)
	nimList     = listSummary(nimReader, record.AnyLayout)
)

type listCase struct {
	read       func(*testing.T, string) string
	list, want string
}

func TestFormsOfAListReadAlike(t *testing.T) {
	for _, list := range listForms {
		expect(t, list, reversiList(t, list), "f5 d6 c3 d3")
	}
}

func TestListsInOtherNotations(t *testing.T) {
	for _, c := range []listCase{
		{reversiList, mustPass + " c5", mustPass + " pass c5"},
		{reversiList, strings.ReplaceAll(mustPass, " ", "") + "PAc5", mustPass + " pass c5"},
		{reversiList, mustPass + " pass", mustPass + " pass"},
		{millsList, "1. a1 b2 2. d1 d2 3. G1 x B2", "a1 b2 d1 d2 g1xb2"},
		{millsList, "a1 b2 d1 d2 g1 xb2", "a1 b2 d1 d2 g1xb2"},
		{nimList, "3212", "3 2 1 2"},
		{nimList, "1. 3 2 2. 1", "3 2 1"},
	} {
		expect(t, c.list, c.read(t, c.list), c.want)
	}
}

func TestLinesAreOneGameOrSeveral(t *testing.T) {
	const openings = "h8 h9 j10\ng7 f8 e5"
	ambiguous := record.ErrAmbiguous.Error()
	for _, c := range []listCase{
		{gomokuList, openings, ambiguous},
		{gomokuList, "1. h8 h9 2. j10\n1. g7 f8 2. e5", ambiguous},
		{gomokuList, "1. h8 h9 j10\n2. g7 f8 e5", ambiguous},
		{listSummary(gomokuReader, record.OneGame), openings, "h8 h9 j10 g7 f8 e5"},
		{listSummary(gomokuReader, record.EachLine), openings, "h8 h9 j10 | g7 f8 e5"},
		{gomokuList, "h8 h9\nj10 g7\nf8", "h8 h9 j10 g7 f8"},
		{gomokuList, "1. h8 h9 2. j10\ng7 3. f8 e5", "h8 h9 j10 g7 f8 e5"},
		{gomokuList, "1. h8 2. h9 3. j10\n4. g7 5. f8 6. e5", "h8 h9 j10 g7 f8 e5"},
		{gomokuList, "a1 a2 b1 b2 c1\nc2 d1 d2 e1", "a1 a2 b1 b2 c1 c2 d1 d2 e1"},
		{gomokuList, "h8 h9 j10\ng7 h8 e5", "h8 h9 j10 | g7 h8 e5"},
		{reversiList, "f5d6c3\nd3c4f4", "f5 d6 c3 d3 c4 f4"},
		{reversiList, "f5d6c3\n\nf5f6\nc4\n", "f5 d6 c3 | f5 f6 | c4"},
		{reversiList, "f5d6c3\nf5a1\nf5f6e6", "f5 d6 c3 | game 2: line 2, move 2: a1 flips nothing | f5 f6 e6"},
		{reversiList, "f5a1\nf5f6e6", "game 1: line 1, move 2: a1 flips nothing | f5 f6 e6"},
	} {
		expect(t, c.list, c.read(t, c.list), c.want)
	}
}

func TestMistakesInAListAreNamed(t *testing.T) {
	for _, c := range []listCase{
		{reversiList, "f5 d6\nc3 a1", "line 2, move 4: a1 flips nothing"},
		{reversiList, "f55\nf5", "line 1, move 1: f55 is off the board"},
		{reversiList, "f5d6c3\nf5f6zz", "line 2"},
		{reversiList, "f5\nf5", "f5 is taken"},
		{gomokuList, "h8 h9\ni8 h9\nj8 j9", "line 2, move 4: h9 is taken"},
		{millsList, "1. a1 b2\n2. a1 d2", "a1 is taken"},
		{millsList, "a1 b2 d1 d2 g1 g7", "closes a mill"},
		{reversiList, strings.Repeat("some prose\n", 50) + "f5", "no moves at the start"},
		{reversiList, strings.Repeat("1 ", 500), "words in a row"},
		{nimList, "1 2 7 1", `"7" is not`},
	} {
		if got := c.read(t, c.list); !strings.Contains(got, c.want) {
			t.Errorf("%.80q: got %q, want %q", c.list, got, c.want)
		}
	}
}

func FuzzList(f *testing.F) {
	for _, list := range append(listForms, "a1 b2 d1 d2 g1 x b2", "h8 h9 j10\ng7 h8 e5") {
		f.Add(list)
	}
	f.Fuzz(func(t *testing.T, list string) {
		checkGames(t, reversiReader.Game, reversiReader.List(t.Context(), list, record.AnyLayout))
		checkGames(t, millsReader.Game, millsReader.List(t.Context(), list, record.AnyLayout))
		checkGames(t, nimReader.Game, nimReader.List(t.Context(), list, record.EachLine))
	})
}
