package ai_test

import (
	"cmp"
	"fmt"
	"math/bits"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/turn"
)

// four is Connect Four. Each column has seven bits, the bottom first; the last is a gap.
type four struct {
	mover, all uint64 // the discs of the player to move, and of both
	plies      int
	outcome    turn.Outcome
}

const (
	bottomRow = 0x40810204081
	wholeGrid = bottomRow * 0x3f
)

func column(m move) uint64 { return 0x3f << (7 * m) }

func (g *four) ToMove() turn.Player   { return turn.Player(g.plies & 1) }
func (g *four) Outcome() turn.Outcome { return g.outcome }
func (g *four) Clone() *four          { return new(*g) }
func (g *four) CopyFrom(src *four)    { *g = *src }
func (g *four) Hash() uint64          { return g.mover + g.all }
func (g *four) playable() uint64      { return (g.all + bottomRow) & wholeGrid }

func (g *four) AppendMoves(dst []move) []move {
	for open := g.playable(); open != 0 && g.outcome == turn.Playing; open &= open - 1 {
		dst = append(dst, move(bits.TrailingZeros64(open)/7))
	}
	return dst
}

func (g *four) Play(m move) {
	disc := g.playable() & column(m)
	mine := g.mover | disc
	g.all |= disc
	g.mover = g.all ^ mine
	inLine := func(step int) uint64 {
		pairs := mine & (mine >> step)
		return pairs & (pairs >> (2 * step))
	}
	if inLine(1)|inLine(6)|inLine(7)|inLine(8) != 0 {
		g.outcome = turn.Won(g.ToMove())
	} else if g.plies == 41 {
		g.outcome = turn.Drawn
	}
	g.plies++
}

// threats returns the empty cells that would complete four of some discs.
func threats(discs, all uint64) uint64 {
	along := func(step int) uint64 {
		up, down := discs<<step, discs>>step
		return up&(up<<step)&(up<<(2*step)|down) | down&(down>>step)&(down>>(2*step)|up)
	}
	return (discs<<1&(discs<<2)&(discs<<3) | along(6) | along(7) | along(8)) & wholeGrid &^ all
}

// orderFour takes a win, drops the moves that lose at once, and puts first those that
// make the most threats, and then the most central.
func orderFour(g *four, dst []move) []move {
	open, theirs := g.playable(), threats(g.all^g.mover, g.all)
	if wins := open & threats(g.mover, g.all); wins != 0 {
		return append(dst, move(bits.TrailingZeros64(wins)/7))
	}
	if open&theirs != 0 {
		open &= theirs
	}
	safe := open &^ (theirs >> 1)
	if safe&(safe-1) == 0 || open&theirs != 0 {
		return append(dst, move(bits.TrailingZeros64(cmp.Or(safe, open))/7))
	}
	var made [7]int
	first := len(dst)
	for _, m := range [...]move{3, 2, 4, 1, 5, 0, 6} {
		if disc := safe & column(m); disc != 0 {
			made[m] = bits.OnesCount64(threats(g.mover|disc, g.all))
			dst = append(dst, m)
			for i := len(dst) - 1; i > first && made[dst[i-1]] < made[m]; i-- {
				dst[i], dst[i-1] = dst[i-1], m
			}
		}
	}
	return dst
}

func orderedSolver(opts ...ai.Option) ai.Strategy[*four, move] {
	s := ai.AlphaBeta[*four](nil, opts...)
	s.Endgame.Moves = orderFour
	return s.Solver()
}

// A fourCase is a position of Pascal Pons' test set, and its value: 0 for a draw, or else 22
// less the number of discs that the winner has played at the end, negative for a loss.
type fourCase struct {
	pos   *four
	value int
}

func fourCases(tb testing.TB) (cases []fourCase) {
	dir := os.Getenv("GRIDGAME_TESTDATA")
	if dir == "" {
		tb.Skip("GRIDGAME_TESTDATA is not set")
	}
	text, err := os.ReadFile(filepath.Join(dir, "four", "Test_L2_R2"))
	if err != nil {
		tb.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		c, columns := fourCase{pos: &four{}}, ""
		fmt.Sscan(line, &columns, &c.value)
		for _, digit := range columns {
			c.pos.Play(move(digit - '1'))
		}
		cases = append(cases, c)
	}
	return cases
}

func solveFour(tb testing.TB, solver ai.Maker[*four, move], cases []fourCase) (nodes int) {
	var report ai.Report
	s := solver(last(&report))
	for i, c := range cases {
		choose(tb, s, c.pos)
		value := (22 - (c.pos.plies+report.Plies+1)/2) * map[ai.Verdict]int{ai.Win: 1, ai.Loss: -1}[report.Verdict]
		if value != c.value || report.Verdict == ai.Unknown {
			tb.Fatalf("position %d: %v, which is %d; want %d", i+1, report, value, c.value)
		}
		nodes += report.Nodes
	}
	return nodes
}

func TestConnectFourIsSolved(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	cases := fourCases(t)
	solveFour(t, orderedSolver, cases[:100])
	solveFour(t, ai.Solve[*four], cases[:10])
}

// BenchmarkFour solves the positions from 201 on. The first 200 served for tuning.
func BenchmarkFour(b *testing.B) {
	cases := fourCases(b)[200:]
	for name, solver := range map[string]ai.Maker[*four, move]{"rules": ai.Solve[*four], "ordered": orderedSolver} {
		b.Run(name, func(b *testing.B) {
			nodes := 0
			for b.Loop() {
				nodes = solveFour(b, solver, cases)
			}
			b.ReportMetric(float64(b.N*len(cases))/b.Elapsed().Seconds(), "positions/s")
			b.ReportMetric(float64(nodes/len(cases)), "nodes/position")
		})
	}
}

// BenchmarkPlainAlphaBeta searches the first position with an evaluator that knows nothing.
func BenchmarkPlainAlphaBeta(b *testing.B) {
	var report ai.Report
	nodes := 0
	for b.Loop() {
		choose(b, ai.AlphaBeta(nothing[*four], ai.Depth(16), ai.Memory(4<<20), last(&report)), &four{})
		nodes += report.Nodes
	}
	b.ReportMetric(float64(nodes)/b.Elapsed().Seconds(), "nodes/s")
}
