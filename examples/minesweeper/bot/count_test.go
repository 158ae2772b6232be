package bot

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/gridgame/gridgame/examples/minesweeper/rules"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/piece"
	"github.com/gridgame/gridgame/turn"
)

// small has few enough layouts to try them all.
var small = grid.Size{W: 5, H: 4}

// safeGames returns positions from games in which the player opens safe cells at
// random, and sets flags at random too.
func safeGames(t *testing.T, setup turn.Setup, games int) (positions []*rules.Position) {
	for seed := range uint64(games) {
		dice := piece.NewDice(seed)
		for pos := click(t, setup, seed, grid.Point{}); !pos.Outcome().Over(); {
			at := pos.Seen().Point(dice.Roll(pos.Seen().Area()))
			switch cell := pos.Seen().At(at); {
			case cell >= rules.Covered && dice.Roll(4) == 0:
				pos.Play(rules.Move{Action: rules.Flag, At: at})
			case cell == rules.Covered && pos.Board().At(at) != rules.Mine:
				positions = append(positions, pos.Clone())
				pos.Play(rules.Move{At: at})
			}
		}
	}
	return positions
}

func smallGames(t *testing.T, games int) (positions []*rules.Position) {
	for _, mines := range []string{"3", "5", "8", "14"} {
		positions = append(positions, safeGames(t, turn.Setup{"size": small.String(), "mines": mines, "first": "safe"}, games)...)
	}
	return positions
}

func around(at grid.Point) grid.Set { return grid.SetOf(at).Grow() }

// cellsOf returns the covered cells of a small board, and the open ones.
func cellsOf(pos *rules.Position) (covered grid.Set, numbers []grid.Point) {
	for at := range small.Points() {
		if pos.Seen().At(at) >= rules.Covered {
			covered |= grid.SetOf(at)
		} else {
			numbers = append(numbers, at)
		}
	}
	return covered, numbers
}

// bruteForce returns the layouts of a small board that fit some of its numbers
// and, if counting, its number of mines.
func bruteForce(pos *rules.Position, numbers []grid.Point, counting bool) (layouts []grid.Set) {
	covered, _ := cellsOf(pos)
	for mines := covered; mines != 0; mines = (mines - 1) & covered {
		wrong := func(at grid.Point) bool { return (mines & around(at)).Len() != int(pos.Seen().At(at)) }
		if (!counting || mines.Len() == pos.Mines()) && !slices.ContainsFunc(numbers, wrong) {
			layouts = append(layouts, mines)
		}
	}
	return layouts
}

func allLayouts(pos *rules.Position) []grid.Set {
	_, numbers := cellsOf(pos)
	return bruteForce(pos, numbers, true)
}

func risk(layouts []grid.Set, at grid.Point) float64 {
	mined := 0
	for _, mines := range layouts {
		if mines.Has(grid.Square(at)) {
			mined++
		}
	}
	return float64(mined) / float64(len(layouts))
}

func TestChancesMatchBruteForce(t *testing.T) {
	var chances Chances
	for _, pos := range smallGames(t, 25) {
		if err := chances.Update(pos); err != nil {
			t.Fatal(err)
		}
		layouts := allLayouts(pos)
		for at := range small.Points() {
			got, want := chances.At(at), risk(layouts, at)
			if !(math.Abs(got-want) < 1e-9) || got == 0 != (want == 0) || got == 1 != (want == 1) {
				t.Fatalf("%s, seeing %v: %v has chance %v, want %v", pos.Board().ID(false), rows(pos), at, got, want)
			}
		}
	}
}

// scattered opens a share of the safe cells of a game, all over its board.
func scattered(t *testing.T, size, mines string, every int) *rules.Position {
	pos := click(t, turn.Setup{"size": size, "mines": mines, "first": "safe"}, 1, grid.Point{})
	dice := piece.NewDice(2)
	for i := range dice.Choose(pos.Seen().Area()/every, pos.Seen().Area()) {
		if at := pos.Seen().Point(i); pos.Seen().At(at) == rules.Covered && pos.Board().At(at) != rules.Mine {
			pos.Play(rules.Move{At: at})
		}
	}
	return pos
}

func TestChancesAddUpToTheMinesOnALargeBoard(t *testing.T) {
	var chances Chances
	if err := chances.Update(scattered(t, "200x200", "8000", 20)); err != nil {
		t.Fatal(err)
	}
	sum := 0.0
	for at := range (grid.Size{W: 200, H: 200}).Points() {
		sum += chances.At(at)
	}
	if !(math.Abs(sum-8000) < 1e-6) {
		t.Errorf("the chances add up to %v, want 8000", sum)
	}
}

func TestTangledNumbersAreRefusedButPlayedOn(t *testing.T) {
	pos := scattered(t, "100x100", "4000", 3)
	if err := new(Chances).Update(pos); !errors.Is(err, ErrTooHard) {
		t.Errorf("got %v, want %v", err, ErrTooHard)
	}
	var tr tracker
	tr.update(pos)
	for s, ok := tr.deduce(); ok; s, ok = tr.deduce() {
		pos.Play(rules.Move{At: tr.point(s)})
		tr.update(pos)
	}
	if _, err := Advise(t.Context(), pos); !errors.Is(err, ErrTooHard) {
		t.Errorf("the hint gives %v, want %v", err, ErrTooHard)
	}
	if m, err := Hard().Choose(t.Context(), pos); err != nil || pos.CheckMove(m) != nil {
		t.Errorf("hard plays %v, %v", m, err)
	}
}

// rows returns what the player sees, for a failure's message.
func rows(pos *rules.Position) [][]rules.Cell {
	rows := make([][]rules.Cell, pos.Seen().H)
	for at := range pos.Seen().Points() {
		rows[at.Y] = append(rows[at.Y], pos.Seen().At(at))
	}
	return rows
}
