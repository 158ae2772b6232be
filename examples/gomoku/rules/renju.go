package rules

import (
	"math/bits"

	"github.com/gridgame/gridgame/grid"
)

// A Foul is what makes a point forbidden to Black in Renju.
type Foul uint8

// The fouls. A move that is several counts as the first of them.
const (
	NoFoul Foul = iota
	Overline
	DoubleFour
	DoubleThree
)

// String names the foul in plain words.
func (f Foul) String() string {
	return [...]string{"no foul", "overline", "two fours", "two threes"}[f]
}

// Foul returns the foul that Black's stone on m would be, whoever is to move. The
// point must not be White's. Only Renju has fouls.
func (p *Position) Foul(m Move) Foul {
	if p.rule != Renju || !crowded(p.stones.Of(Black), m.Point()) {
		return NoFoul
	}
	r := referee{size: p.size, black: *p.stones.Of(Black), white: p.stones.Of(White)}
	if r.black.Has(m.Point()) {
		r.black.Toggle(m.Point())
	}
	return r.foul(m.Point())
}

// LostByFoul returns the move and the foul that ended the game, or else NoFoul.
func (p *Position) LostByFoul() (Move, Foul) { return p.fouled, p.foul }

// crowded is a quick test that most points fail. A foul needs two lines with two
// more stones each, or one line with four.
func crowded(black *grid.WideSet, p grid.Point) bool {
	const reach = winLength - 1
	pairs := 0
	for axis := range grid.Axes {
		pairs += bits.OnesCount32(black.Window(p, axis, reach)&^(1<<reach)) / 2
	}
	return pairs >= 2
}

// A referee finds fouls, by trying out Black's stones on a board of its own. The rule is
// recursive: a three counts only if the move that makes it a straight four is no foul.
type referee struct {
	size  grid.Size
	black grid.WideSet
	white *grid.WideSet
}

// foul judges a stone on the vacant point p.
func (r *referee) foul(p grid.Point) Foul {
	if makesFive(&r.black, p) {
		return NoFoul
	}
	r.black.Toggle(p)
	defer r.black.Toggle(p)
	switch {
	case r.black.InRun(p, winLength+1):
		return Overline
	case r.doubleFour(p):
		return DoubleFour
	case r.doubleThree(p):
		return DoubleThree
	}
	return NoFoul
}

func (r *referee) doubleFour(p grid.Point) bool {
	fours := 0
	for axis := range grid.Axes {
		if r.straightFour(p, axis) {
			fours++
		} else {
			fours += r.completions(p, axis) // two in a line such as x.xxx.x
		}
	}
	return fours >= 2
}

func (r *referee) doubleThree(p grid.Point) bool {
	// Most points are cleared by their shapes alone, without the recursion.
	threes := make([]three, 0, grid.Axes)
	for axis := range grid.Axes {
		if t := r.three(p, axis); t.len > 0 {
			threes = append(threes, t)
		}
	}
	live := 0
	for i := 0; live < 2 && live+len(threes[i:]) >= 2; i++ {
		if r.live(threes[i]) {
			live++
		}
	}
	return live == 2
}

// A three holds the points that would make a straight four of a line.
type three struct {
	points [2]grid.Point
	len    int
}

func (r *referee) three(p grid.Point, axis grid.Axis) (t three) {
	for _, end := range r.ends(p, axis) {
		if !r.vacant(end) {
			continue
		}
		r.black.Toggle(end)
		if r.straightFour(p, axis) {
			t.points[t.len] = end
			t.len++
		}
		r.black.Toggle(end)
	}
	return t
}

// live reports whether Black could make the straight four and play on.
func (r *referee) live(t three) bool {
	for _, p := range t.points[:t.len] {
		if !makesFive(&r.black, p) && r.foul(p) == NoFoul {
			return true
		}
	}
	return false
}

// straightFour reports whether p is in a run of four that makes five at either end.
func (r *referee) straightFour(p grid.Point, axis grid.Axis) bool {
	_, length := r.black.Run(p, axis)
	return length == 4 && r.completions(p, axis) == 2
}

// completions counts the points that would make the run through p exactly five.
func (r *referee) completions(p grid.Point, axis grid.Axis) int {
	n := 0
	for _, end := range r.ends(p, axis) {
		if !r.vacant(end) {
			continue
		}
		if _, length := r.black.Run(end, axis); length == winLength {
			n++
		}
	}
	return n
}

// ends returns the points just before and after the run through p.
func (r *referee) ends(p grid.Point, axis grid.Axis) [2]grid.Point {
	first, length := r.black.Run(p, axis)
	return [2]grid.Point{first.Sub(axis.Step()), first.Add(axis.Step().Mul(length))}
}

// vacant reports whether Black could play on the end of a run.
func (r *referee) vacant(end grid.Point) bool { return r.size.Contains(end) && !r.white.Has(end) }
