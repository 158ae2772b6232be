package rules

import (
	"errors"
	"strings"
	"testing"

	"github.com/gridgame/gridgame/examples/internal/gametest"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/turntest"
)

func TestPerft(t *testing.T) {
	turntest.Perft(t, gametest.Play(t, Placements, turn.Setup{"queue": "TIOLJ"}, "").Position(), 34, 600, 5578, 201082, 7451934)
}

func TestPlacementsKeepTheContract(t *testing.T) {
	turntest.CheckWith(t, Placements, turntest.Options{MaxMoves: 12, Setups: []turn.Setup{
		{}, {"size": "4x4"}, {"size": "16x24", "reach": "heavy", "preview": "5"},
		{"size": "5x9", "reach": "straight", "pieces": "uniform", "preview": "0", "limit": "6"},
	}}, func(before *Well, _ Placement, after *Well) error {
		if cells(&after.stack)+after.stack.Width()*(after.lines-before.lines) != cells(&before.stack)+4 {
			return errors.New("cells are not conserved")
		}
		return nil
	})
}

func cells(stack *grid.Stack) (n int) {
	for x := range stack.Width() {
		n += stack.Column(x).Len()
	}
	return n
}

func TestPiecesAppearInTheMiddle(t *testing.T) {
	for letter, want := range map[string]string{"I": "d20", "J": "d20", "L": "d20", "O": "e20", "S": "d20", "T": "d20", "Z": "d20"} {
		if kind, pose := gametest.Play(t, Placements, turn.Setup{"queue": letter}, "").Position().Piece(); kind.String() != letter || pose.At.String() != want {
			t.Errorf("%v appears at %v, want %s at %s", kind, pose.At, letter, want)
		}
	}
}

func TestThePreviewShowsWhatComesAndChangesNothing(t *testing.T) {
	noPreview := gametest.Play(t, Placements, turn.Setup{"preview": "0"}, "").Position()
	withPreview := gametest.Play(t, Placements, nil, "").Position()
	var dealt grid.Bits
	for i := range 70 {
		dealt |= grid.Bit(int(noPreview.kind))
		if dealt.Len() != i%7+1 {
			t.Fatalf("piece %d comes twice in a bag", i)
		}
		if dealt.Len() == 7 {
			dealt = 0
		}
		shown := withPreview.Next()[0]
		noPreview.advance()
		withPreview.advance()
		if withPreview.kind != shown || noPreview.kind != shown {
			t.Fatalf("%v was shown, but %v and %v came", shown, withPreview.kind, noPreview.kind)
		}
	}
}

func TestRowsClearBeforeTheFieldOverflows(t *testing.T) {
	setup := turn.Setup{"size": "4x4", "queue": "OOO"}
	if match := gametest.Play(t, Placements, setup, "a1u a3u a5u"); match.Outcome() != turn.Lost {
		t.Errorf("a block above the field leaves the game %v", match.Outcome())
	}
	setup["queue"] = "OOI"
	if match := gametest.Play(t, Placements, setup, "a1u a3u a5u"); match.Outcome().Over() || match.Position().Lines() != 1 {
		t.Errorf("a row cleared above the field leaves the game %v", match.Outcome())
	}
}

func TestBadSettings(t *testing.T) {
	for want, setup := range map[string]turn.Setup{
		"from 4x4 to 16x24": {"size": "10x99999"},
		"not a size":        {"size": "ten"},
		"preview must be":   {"preview": "6"},
		`not "X"`:           {"queue": "t, i x o"},
		"limit must be":     {"limit": "0"},
	} {
		if _, err := Placements.Start(setup, 1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want an error with %q", setup, err, want)
		}
	}
}

func FuzzSettings(f *testing.F) {
	f.Add("10x20", "TIOLJ")
	f.Add(" 4 × 4", "i, ı")
	f.Fuzz(func(t *testing.T, size, queue string) {
		w, err := Placements.Start(turn.Setup{"size": size, "queue": queue}, 1)
		for err == nil && w.pieces < 50 && !w.Outcome().Over() {
			w.Play(w.AppendMoves(nil)[0])
		}
	})
}

// BenchmarkPerft times counting the placements of four pieces.
func BenchmarkPerft(b *testing.B) { gametest.BenchmarkPerft(b, Placements, 4) }

// BenchmarkPlayout times random placements until the field overflows.
func BenchmarkPlayout(b *testing.B) { gametest.BenchmarkPlayout(b, Placements) }

// BenchmarkMCTS times searches of the game of placements.
func BenchmarkMCTS(b *testing.B) { gametest.BenchmarkMCTS(b, Placements, 1) }
