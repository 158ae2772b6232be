package rules

import (
	"reflect"
	"strings"
	"testing"

	"github.com/gridgame/gridgame/grid"
)

// masked are IDs that Simon Tatham's Mines wrote, with their numbers of mines.
var masked = map[string]int{
	"5x5:4,1,m7123bc8":               3,
	"7x5:5,1,m933add64a":             4,
	"9x9:7,8,mc0d6254bc6da9d1f40490": 10,
	"30x16:22,5,mf301d483101913d0f8ccd2c03720078d01484cb2d07d1f23d64f78616f139ca15b6ecfe583a778953a0ea03cbf9acea6c402f69581eb3477bdabb961": 99,
}

func TestMaskedIDs(t *testing.T) {
	for id, mines := range masked {
		board, err := ParseID(id)
		if err != nil || board.mines != mines || board.At(board.start) != 0 || board.ID(true) != id {
			t.Errorf("%s: got %+v, %v", id, board, err)
		}
	}
}

// pasted are all the same board.
var pasted = []string{
	"3x3:0,0,u208", " 3X3 : 0, 0, U208\r\n", "3×3n2:0,0,u2 08", "3x3n2a:0,0,u208", "3x3:0,0,208",
	"3:0,0,u208", "3n2:0,0,u208", "3a:0,0,u208", "3x3n02.0:0,0,u208", "3x3n2q!:0,0,u208",
	"3x3n2aX1Y1:0,0,u208", "3x3Y1aX1:0,0,u208", "3X1Y1:0,0,u208", "3X0:0,0,u208",
	"https://example.org/js/mines.html#3x3:0,0,u208",
	"https://example.org/js/mines.html#3x3%3A0%2c0%2Cu208",
	"https%3A%2F%2Fexample.org%2Fmines.html%233%253A0%252C0%252Cu208",
	"<https://example.org/#3:0,0,u208>", "Try [this](mines.html#3:0,0,u208).",
	"3x3%3A0%2C0%2Cu208", "sgtpuzzles:mines:3x3:0,0,u208", "Game ID: 3x3:0,0,u208",
	"3:0;0;u208", "3:0\t0\tu208", `"3:0","0","u208"`,
}

func TestACapitalXMaySeparateWidthAndHeight(t *testing.T) {
	for id, want := range map[string]grid.Size{"4X3:0,0,u202": {W: 4, H: 3}, "4X3:0,0,u2020": {W: 4, H: 4}} {
		if board, err := ParseID(id); err != nil || board.cells.Size != want {
			t.Errorf("%s: got %+v, %v, want the size %v", id, board, err, want)
		}
	}
}

func TestIDsAsPeopleWriteThem(t *testing.T) {
	for _, id := range pasted {
		board, err := ParseID(id)
		if err != nil || board.At(grid.Pt(2, 0)) != Mine || board.At(grid.Pt(2, 2)) != Mine || board.ID(false) != "3x3:0,0,u208" {
			t.Errorf("%q: got %+v, %v", id, board, err)
		}
	}
}

func TestRefusedIDs(t *testing.T) {
	for id, want := range map[string]string{
		"9x9n10#1234":                    "a random seed",
		"mines.html#9x9n10%231234":       "a random seed",
		"9x9:r10,u,5a17":                 "no mines yet",
		"https://example.org/mines.html": "not a game ID",
		"3x3:u208":                       "with a first click",
		"99999x99999:0,0,u0":             "1000x1000",
		"3x3:3,0,u208":                   "0,0 to 2,2",
		"3x3:0,0,u20":                    "3 digits, not 2",
		"3x3:0,0,u2g8":                   `"g"`,
		"3x3:0,0,u209":                   "past the last cell",
		"3x3:0,0,u000":                   "at least 1 mine",
		"3x3:2,0,u208":                   "c1, is on a mine",
		"3x3n5:0,0,u208":                 "2 mines, not 5",
	} {
		if _, err := ParseID(id); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %q", id, err, want)
		}
	}
}

func FuzzParseID(f *testing.F) {
	f.Add("2x1n1:0,0,u4")
	for _, id := range pasted {
		f.Add(id)
	}
	for id := range masked {
		f.Add(id)
	}
	f.Fuzz(func(t *testing.T, id string) {
		board, err := ParseID(id)
		if err != nil {
			return
		}
		for _, mask := range []bool{false, true} {
			if again, err := ParseID(board.ID(mask)); err != nil || !reflect.DeepEqual(again, board) {
				t.Fatalf("%s does not read back: %v", board.ID(mask), err)
			}
		}
	})
}

func FuzzParseMove(f *testing.F) {
	for _, move := range []string{"c4", "flag:a1", "chord:b2", "a1=0022"} {
		f.Add(move)
	}
	f.Fuzz(func(t *testing.T, text string) {
		pos := newPosition(grid.Size{W: 4, H: 4}, 2, NoGuess)
		m, err := pos.ParseMove(text)
		if err != nil || pos.CheckMove(m) != nil {
			return
		}
		if again, err := pos.ParseMove(m.String()); err != nil || again != m {
			t.Fatalf("%v does not read back: %v", m, err)
		}
		pos.Play(m)
		if err := consistent(nil, m, pos); err != nil || pos.lost {
			t.Fatalf("after %v: %v, %v", m, pos.Outcome(), err)
		}
	})
}
