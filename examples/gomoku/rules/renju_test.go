package rules

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gridgame/gridgame/examples/internal/gametest"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
)

// A diagram is a board for a plain reading of the rule, which counts fours as sets
// of stones and shares no code with the referee. Points off the board hold zero.
type diagram map[grid.Point]byte

// rows returns every five points in a line that include p and are on the board,
// with no white stone among them and no black one next to either end.
func (d diagram) rows(p, step grid.Point) (rows [][5]grid.Point) {
	for start := -4; start <= 0; start++ {
		at := func(i int) grid.Point { return p.Add(step.Mul(start + i)) }
		row := [5]grid.Point{at(0), at(1), at(2), at(3), at(4)}
		barred := slices.ContainsFunc(row[:], func(q grid.Point) bool { return d[q] != 'x' && d[q] != '.' })
		if !barred && d[at(-1)] != 'x' && d[at(5)] != 'x' {
			rows = append(rows, row)
		}
	}
	return rows
}

// groups maps each group of n stones through p to the number of fives that could hold it.
func (d diagram) groups(p, step grid.Point, n int) map[[5]grid.Point]int {
	groups := map[[5]grid.Point]int{}
	for _, row := range d.rows(p, step) {
		stones := slices.DeleteFunc(row[:], func(q grid.Point) bool { return d[q] != 'x' })
		if len(stones) == n {
			groups[row]++
		}
	}
	return groups
}

func (d diagram) judge(p grid.Point) (foul Foul, five bool) {
	d[p] = 'x'
	defer func() { d[p] = '.' }()
	overline := false
	fours := 0
	for axis := range grid.Axes {
		five = five || len(d.groups(p, axis.Step(), 5)) > 0
		fours += len(d.groups(p, axis.Step(), 4))
		var line []byte
		for i := -5; i <= 5; i++ {
			line = append(line, d[p.Add(axis.Step().Mul(i))])
		}
		overline = overline || strings.Contains(string(line), "xxxxxx")
	}
	switch {
	case five:
		return NoFoul, true
	case overline:
		return Overline, false
	case fours > 1:
		return DoubleFour, false
	case d.threes(p) > 1:
		return DoubleThree, false
	}
	return NoFoul, false
}

func (d diagram) threes(p grid.Point) (n int) {
	for axis := range grid.Axes {
		for i := -3; i <= 3; i++ {
			q := p.Add(axis.Step().Mul(i))
			if d[q] != '.' || !d.makesStraightFour(p, q, axis.Step()) {
				continue
			}
			if foul, five := d.judge(q); foul == NoFoul && !five {
				n++
				break
			}
		}
	}
	return n
}

func (d diagram) makesStraightFour(p, q, step grid.Point) bool {
	d[q] = 'x'
	defer func() { d[q] = '.' }()
	for stones, fives := range d.groups(p, step, 4) {
		if fives == 2 && slices.Contains(stones[:4], q) {
			return true
		}
	}
	return false
}

func (d diagram) position(side int) *Position {
	pos := newPosition(side, Renju)
	for p, stone := range d {
		if owner := strings.IndexByte("xo", stone); owner >= 0 {
			pos.stones.Place(turn.Player(owner), p)
		}
	}
	return pos
}

func TestFoulsAgreeWithAPlainReading(t *testing.T) {
	source := rand.New(rand.NewPCG(1, 2))
	found := map[Foul]int{}
	for i := range 220 {
		side := MinSize + i%(MaxSize-MinSize+1)
		size := grid.Size{W: side, H: side}
		d := diagram{}
		stones := strings.Repeat("x", 3+source.IntN(8)) + strings.Repeat("o", source.IntN(4)) + strings.Repeat(".", 14)
		for p := range size.Points() {
			d[p] = stones[source.IntN(len(stones))]
		}
		pos := d.position(side)
		for _, m := range pos.AppendMoves(nil) {
			want, _ := d.judge(m.Point())
			found[want]++
			if got := pos.Foul(m); got != want {
				t.Fatalf("board %d, %v: %v, want %v", i, m, got, want)
			}
		}
	}
	if min(found[Overline], found[DoubleFour], found[DoubleThree]) < 200 {
		t.Errorf("too few fouls were compared: %v", found)
	}
}

func TestFouls(t *testing.T) {
	for _, c := range []struct {
		name, rows string // from the top left of a board of 15; the move is on *
		want       Foul
	}{
		{"six", "xxx*xx", Overline},
		{"five beside six", "xxx*xx ...x ...x ...x ...x", NoFoul},
		{"a straight four is one four", "..xx*x", NoFoul},
		{"two fours", "xxx* ...x ...x ...x", DoubleFour},
		{"two fours in a line", "x.x*x.x", DoubleFour},
		{"two long fours in a line", "xxx.*.xxx", DoubleFour},
		{"a four that could only be six", "xxx*.x ...x ...x ...x", NoFoul},
		{"a four and a three", ". . xxx* ...x ...x", NoFoul},
		{"two threes", ". . ..xx* ....x ....x", DoubleThree},
		{"two split threes", ". . .x.x* . ....x ....x", DoubleThree},
		{"a three against the edge", "..xx* ....x ....x", NoFoul},
		{"a three with no room", ". . o.xx*.o ....x ....x", NoFoul},
		{"a three that could only be six", ". . x..xx*..x .....x .....x", NoFoul},
		{"a three whose four is an overline", "...x ...x .xx.* ...xx ...xx ...x", NoFoul},
		{"a three whose four is five", "...x ...x .xx.* ...xx ...xx", NoFoul},
	} {
		d := diagram{}
		move := Move{}
		for y, row := range strings.Fields(c.rows) {
			for x := range row {
				d[grid.Pt(x, y)] = row[x]
				if row[x] == '*' {
					move = At(grid.Pt(x, y))
				}
			}
		}
		if got := d.position(15).Foul(move); got != c.want {
			t.Errorf("%s: %v, want %v", c.name, got, c.want)
		}
	}
}

func TestAFoulDependsOnTheOrderOfMoves(t *testing.T) {
	renju := turn.Setup{"rule": "renju"}
	lost := gametest.Play(t, Game, renju, "g8 a1 i8 a3 h7 a5 h9 a7 h8").Position()
	if m, foul := lost.LostByFoul(); m.String() != "h8" || foul != DoubleThree || lost.Outcome() != turn.Won(White) {
		t.Errorf("%v by %v at %v", lost.Outcome(), foul, m)
	}
	open := gametest.Play(t, Game, renju, "h8 a1 g8 a3 i8 a5 h7 a7 h9").Position()
	if open.Outcome().Over() || open.Hash() == lost.Hash() {
		t.Errorf("the same stones with h8 first: %v, or the same hash", open.Outcome())
	}
}

func TestWhiteMayMakeTwoThrees(t *testing.T) {
	if got := gametest.Play(t, Game, turn.Setup{"rule": "renju"}, "o15 g8 a1 i8 a3 h7 a5 h9 a7 h8").Outcome(); got.Over() {
		t.Errorf("got %v", got)
	}
}

// In these games of Gomocup 2024 White won with a four that Black could not block.
func TestTournamentGamesEndOnAForbiddenBlock(t *testing.T) {
	for _, moves := range []string{
		"j8 i9 l8 i8 i10 j10 k11 h9 j9 j7 g10 i7 h7 i6 i5 k6 l5 k8 l9 j6 l6 l7 k7 g6 h6 g4 h5 h8 k5 j5 h4 h3 i4 j3 j4",
		"j8 i9 l8 i8 i10 j10 h8 j9 i7 k9 h9 h7 k10 g9 j11 g8 g6 f9 e10 l9 m9 f8 j6 k7 g11 f10 f7 i11 j12 e9 d9 e8 h12 h10 e7 c8 d8 f11 f12 g10 h11 c6 d7",
	} {
		pos := gametest.Play(t, Game, turn.Setup{"rule": "renju"}, moves).Position()
		if _, foul := pos.LostByFoul(); foul != DoubleThree {
			t.Errorf("%s: %v, want two threes", moves, foul)
		}
	}
}
