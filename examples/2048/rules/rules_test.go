package rules

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gridgame/gridgame/examples/internal/gametest"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/turntest"
)

func TestContract(t *testing.T) { turntest.Check(t, Game, slidesThenAddsOneTile) }

func slidesThenAddsOneTile(before *Position, m Move, after *Position) error {
	slid, points := walk(before.board, m)
	var added []int
	for p := range Size.Points() {
		if slid.Tile(p) == 0 && after.board.Tile(p) != 0 {
			added = append(added, after.board.Tile(p))
		} else if slid.Tile(p) != after.board.Tile(p) {
			return fmt.Errorf("%v holds %d, want %d", p, after.board.Tile(p), slid.Tile(p))
		}
	}
	if len(added) != 1 || added[0] > 4 || after.score != before.score+points {
		return fmt.Errorf("new tiles %v and %d points, want one tile and %d", added, after.score-before.score, points)
	}
	return nil
}

// walk slides a cell at a time, with no tables.
func walk(b Board, m Move) (after Board, points int) {
	for line := range 4 {
		var cells []grid.Point // from the wall outwards
		var tiles []int
		for i := range 4 {
			p := [...]grid.Point{Left: {X: i, Y: line}, Right: {X: 3 - i, Y: line}, Up: {X: line, Y: i}, Down: {X: line, Y: 3 - i}}[m]
			cells = append(cells, p)
			if b.Tile(p) != 0 {
				tiles = append(tiles, b.Tile(p))
			}
		}
		for i := 0; i < len(tiles); i++ {
			if i+1 < len(tiles) && tiles[i] == tiles[i+1] && tiles[i] < 32768 {
				tiles = slices.Replace(tiles, i, i+2, 2*tiles[i])
				points += tiles[i]
			}
			after |= single(cells[i], tiles[i])
		}
	}
	return after, points
}

func single(p grid.Point, tile int) Board {
	return Board(grid.Bits(tile>>1).End()) << (4 * Size.Index(p))
}

// position reads rows that are separated by slashes, with a dot for a vacant cell.
func position(rows string) *Position {
	var b Board
	for y, row := range strings.Split(rows, "/") {
		for x, text := range strings.Fields(row) {
			tile, _ := strconv.Atoi(text)
			b |= single(grid.Pt(x, y), tile)
		}
	}
	return &Position{board: b, legal: b.moves()}
}

func TestEveryRowSlidesAsByWalking(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for row := range Board(1 << 16) {
		b := Board(r.Uint64()&r.Uint64())<<16 | row
		for m := range Down + 1 {
			want, wantPoints := walk(b, m)
			if got, points := b.Slide(m); got != want || points != wantPoints {
				t.Fatalf("%016x %v: %016x for %d points, want %016x for %d", b, m, got, points, want, wantPoints)
			}
			if b.moves().Has(int(m)) != (want != b) {
				t.Fatalf("%016x: %v is legal: %v", b, m, want == b)
			}
		}
	}
}

func TestMerging(t *testing.T) {
	for _, c := range []struct {
		name, before string
		move         Move
		after        string
		points       int
	}{
		{"four alike make two pairs", "2 2 2 2", Left, "4 4", 8},
		{"a new tile does not merge with the one before", "4 2 2", Left, "4 4", 4},
		{"a new tile does not merge with the one after", "2 2 4", Left, "4 4", 4},
		{"the pair at the left wall goes first", "2 2 2", Left, "4 2", 4},
		{"the pair at the right wall goes first", "2 2 2", Right, ". . 2 4", 4},
		{"the pair at the bottom goes first", "2/2/2", Down, "././2/4", 4},
		{"a gap is no bar", "8/././8", Up, "16", 16},
		{"another tile is", "2 4 2", Right, ". 2 4 2", 0},
		{"the most that a row can score", "16384 16384 16384 16384", Left, "32768 32768", 65536},
		{"the largest tiles slide but do not merge", "32768 . 32768", Right, ". . 32768 32768", 0},
	} {
		want := position(c.after).board
		if got, points := position(c.before).board.Slide(c.move); got != want || points != c.points {
			t.Errorf("%s: %016x for %d points, want %016x for %d", c.name, got, points, want, c.points)
		}
	}
}

func TestTheGameEndsOnlyWithNoMoveLeft(t *testing.T) {
	const rest = "/2 4 2 4/4 2 4 2/2 4 2 4"
	for top, want := range map[string]turn.Outcome{
		"4 2 4 2":         turn.Lost,
		"2048 8 16 8":     turn.Lost,
		"32768 32768 4 2": turn.Lost,
		"4 8 8 2":         turn.Playing,
		"4 2 8 4":         turn.Playing,
		"2048 2 4 .":      turn.Playing,
	} {
		if got := position(top + rest).Outcome(); got != want {
			t.Errorf("%s: %v, want %v", top, got, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct{ rows, move, want string }{
		{"2 4", "left", "no tile can slide or merge left"},
		{"2 4", "UP", "no tile can slide or merge up"},
		{"32768 32768", "left", "32768 is the largest"},
		{"2 4", "north", "write left, right, up or down"},
	} {
		if _, err := turn.Parse(position(c.rows), c.move); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s, %s: got %v, want an error with %q", c.rows, c.move, err, c.want)
		}
	}
	if position("2 4").CheckMove(200) == nil {
		t.Error("a move that is no direction is accepted")
	}
}

func TestUndoAndTheSameMoveBringTheSameTile(t *testing.T) {
	match := gametest.Play(t, Game, nil, "")
	for !match.Outcome().Over() {
		moves := match.Position().AppendMoves(nil)
		first := match.Position().Clone()
		first.Play(moves[0])
		for _, m := range slices.Backward(moves) {
			if err := match.Play(m); err != nil {
				t.Fatal(err)
			}
			match.Undo()
		}
		if err := match.Play(moves[0]); err != nil || *match.Position() != *first {
			t.Fatalf("ply %d turns out differently after undo, with error %v", match.Ply(), err)
		}
	}
}

func TestGamesStartWithTwoTiles(t *testing.T) {
	for seed := range uint64(1000) {
		pos, err := Game.Start(nil, seed)
		if err != nil || pos.board.Vacancies() != 14 || pos.board.Largest() > 4 || pos.Score(0) != 0 {
			t.Fatalf("seed %d: %+v, with error %v", seed, pos, err)
		}
	}
}

func TestTilesComeAsOftenAsTheChancesSay(t *testing.T) {
	const rolls = 60_000
	start := position("2 2 4 8/2 4 8 16/. 4 8 2/2 . 4 8")
	counts := map[Board]int{}
	for seed := range uint64(rolls) {
		pos := start.Clone()
		pos.Redeal(0, seed)
		pos.Play(Left)
		counts[pos.board]++
	}
	weights := start.AppendChances(nil, Left)
	if !slices.Equal(weights, []int{9, 1, 9, 1, 9, 1}) || len(counts) != len(weights) {
		t.Fatalf("weights %v for %d outcomes", weights, len(counts))
	}
	for i, weight := range weights {
		pos := start.Clone()
		pos.PlayChance(Left, i)
		want := float64(rolls * weight / 30)
		if got := float64(counts[pos.board]); math.Abs(got-want) > 4*math.Sqrt(want) {
			t.Errorf("%016x came %v times, want about %v", pos.board, got, want)
		}
	}
}

func TestRandomPlayScoresAbout1100(t *testing.T) {
	const games = 2000
	r := rand.New(rand.NewPCG(1, 2))
	total := 0
	for seed := range uint64(games) {
		pos, _ := Game.Start(nil, seed)
		for !pos.Outcome().Over() {
			pos.PlayRandom(r.Uint64())
		}
		total += pos.Score(0)
	}
	if mean := total / games; mean < 1050 || mean > 1150 {
		t.Errorf("the mean is %d, want about 1,100", mean)
	}
}

func ExampleBoard_Slide() {
	row := Board(0x1102) // from the left: 4, a gap, 2 and 2
	after, points := row.Slide(Left)
	fmt.Println(after.Tile(grid.Pt(0, 0)), after.Tile(grid.Pt(1, 0)), after.Vacancies(), points)
	// Output: 4 4 14 4
}
