package bot

import (
	"os"
	"strings"
	"testing"

	"github.com/gridgame/gridgame/examples/internal/gametest"
	"github.com/gridgame/gridgame/examples/minesweeper/rules"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/piece"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/turntest"
)

func TestContract(t *testing.T) {
	turntest.CheckWith(t, Game, turntest.Options{Setups: []turn.Setup{{}, {"size": "5x4", "mines": "6"}}})
}

// followsByBruteForce plays a small board, opening only what is safe in every layout.
func followsByBruteForce(pos *rules.Position) bool {
	for !pos.Outcome().Over() {
		safe, _ := cellsOf(pos)
		for _, mines := range allLayouts(pos) {
			safe &^= mines
		}
		if safe == 0 {
			return false
		}
		pos.Play(rules.Move{At: safe.Nth(0).Point()})
	}
	return true
}

func TestSolveAndGenerateMatchBruteForce(t *testing.T) {
	verdicts := map[bool]int{}
	for seed := range 240 {
		for _, first := range []string{"zero", "noguess"} {
			setup := turn.Setup{"size": small.String(), "mines": []string{"4", "6", "9"}[seed%3], "first": first}
			pos := click(t, setup, uint64(seed), small.Point(seed%small.Area()))
			got, err := Solve(t.Context(), pos.Board())
			if want := followsByBruteForce(pos); err != nil || got != want || first == "noguess" && !want {
				t.Fatalf("%s from %s: got %v, %v, and by brute force %v", pos.Board().ID(false), first, got, err, want)
			}
			verdicts[got]++
		}
	}
	if verdicts[false] == 0 {
		t.Error("no board needed a guess")
	}
}

func TestGeneratedBoardsNeedOnlyPairs(t *testing.T) {
	for _, board := range [][2]string{{"30x16", "99"}, {"30x16", "170"}, {"30x16", "400"}, {"9x9", "72"}, {"40x1", "9"}, {"2x30", "14"}, {"60x60", "800"}} {
		size, _ := grid.ParseSize(board[0])
		for seed := range 30 {
			pos := click(t, turn.Setup{"size": board[0], "mines": board[1]}, uint64(seed), size.Point(seed*31%size.Area()))
			var tr tracker
			for tr.update(pos); !pos.Outcome().Over(); tr.update(pos) {
				s, ok := tr.deduce()
				if !ok {
					t.Fatalf("%s needs more", pos.Board().ID(false))
				}
				pos.Play(rules.Move{At: tr.point(s)})
			}
			if pos.Outcome() != turn.Won(0) || pos.First() != rules.NoGuess {
				t.Fatalf("%s: %v as %s", pos.Board().ID(false), pos.Outcome(), pos.First())
			}
		}
	}
}

func TestGenerationStopsAtItsLimitOfWork(t *testing.T) {
	size := grid.Size{W: 100, H: 100}
	if board, err := generate(size, 3000, grid.Point{}, piece.NewDice(1), size.Area()); board != nil || !strings.Contains(err.Error(), "fewer mines") {
		t.Errorf("got %v", err)
	}
}

// The ID is what version 0.1.0 lays for this seed.
func TestASeedKeepsItsBoard(t *testing.T) {
	const want = "12x10:4,4,ue18e80fa6227227020442d408d0ec4"
	if got := click(t, turn.Setup{"size": "12x10", "mines": "45"}, 7, grid.Pt(4, 4)).Board().ID(false); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestATypedLayoutMustNeedNoGuess(t *testing.T) {
	m := gametest.Play(t, Game, turn.Setup{"size": "5x2", "mines": "1"}, "")
	turntest.Refuses(t, m, "a1=080", "needs a guess")
	if err := m.PlayText("c1=000"); err == nil {
		t.Error("a layout without mines was accepted")
	}
	m = gametest.Play(t, Game, turn.Setup{"size": "4x4", "mines": "2"}, "a1=0003")
	if got := m.At(0).Move.String(); got != "a1=0003" {
		t.Errorf("the move became %s", got)
	}
}

func TestSolvesBoardsFromMines(t *testing.T) {
	for _, name := range []string{"no-guess-30x16-99.txt", "no-guess-30x16-170.txt"} {
		text, err := os.ReadFile(gametest.Data(t, "minesweeper/"+name))
		if err != nil {
			t.Fatal(err)
		}
		for id := range strings.FieldsSeq(string(text)) {
			board, err := rules.ParseID(id)
			if err != nil {
				t.Fatal(err)
			}
			if solved, err := Solve(t.Context(), board); !solved {
				t.Errorf("%s is not solved: %v", id, err)
			}
		}
	}
}
