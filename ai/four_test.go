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
	"github.com/gridgame/gridgame/turn/turntest/toy"
)

// threats returns the empty cells that would complete four of some discs.
func threats(discs, all uint64) uint64 {
	along := func(step int) uint64 {
		up, down := discs<<step, discs>>step
		return up&(up<<step)&(up<<(2*step)|down) | down&(down>>step)&(down>>(2*step)|up)
	}
	return (discs<<1&(discs<<2)&(discs<<3) | along(6) | along(7) | along(8)) & toy.RackCells &^ all
}

// orderFour takes a win, drops the moves that lose at once, and puts first those that
// make the most threats, and then the most central.
func orderFour(g *toy.Rack, dst []toy.Drop) []toy.Drop {
	open := g.Playable()
	theirs := threats(g.All^g.Mover, g.All)
	if wins := open & threats(g.Mover, g.All); wins != 0 {
		return append(dst, toy.Drop(bits.TrailingZeros64(wins)/7))
	}
	if open&theirs != 0 {
		open &= theirs
	}
	safe := open &^ (theirs >> 1)
	if safe&(safe-1) == 0 || open&theirs != 0 {
		return append(dst, toy.Drop(bits.TrailingZeros64(cmp.Or(safe, open))/7))
	}
	var made [7]int
	first := len(dst)
	for _, m := range [...]toy.Drop{3, 2, 4, 1, 5, 0, 6} {
		if disc := safe & m.Cells(); disc != 0 {
			made[m] = bits.OnesCount64(threats(g.Mover|disc, g.All))
			dst = append(dst, m)
			for i := len(dst) - 1; i > first && made[dst[i-1]] < made[m]; i-- {
				dst[i] = dst[i-1]
				dst[i-1] = m
			}
		}
	}
	return dst
}

func orderedSolver(opts ...ai.Option) ai.Strategy[*toy.Rack, toy.Drop] {
	s := ai.AlphaBeta[*toy.Rack](nil, opts...)
	s.Endgame.Moves = orderFour
	return s.Solver()
}

// A fourCase is a position of Pascal Pons' test set, and its value: 0 for a draw, or else 22
// less the number of discs that the winner has played at the end, negative for a loss.
type fourCase struct {
	pos   *toy.Rack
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
		c := fourCase{pos: &toy.Rack{}}
		columns := ""
		fmt.Sscan(line, &columns, &c.value)
		for _, digit := range columns {
			c.pos.Play(toy.Drop(digit - '1'))
		}
		cases = append(cases, c)
	}
	return cases
}

func solveFour(tb testing.TB, solver ai.Maker[*toy.Rack, toy.Drop], cases []fourCase) (nodes int) {
	var report ai.Report
	s := solver(last(&report))
	for i, c := range cases {
		choose(tb, s, c.pos)
		value := (22 - (c.pos.Plies+report.Plies+1)/2) * map[ai.Verdict]int{ai.Win: 1, ai.Loss: -1}[report.Verdict]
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
	solveFour(t, ai.Solve[*toy.Rack], cases[:10])
}

// BenchmarkFour solves the positions from 201 on. The first 200 served for tuning.
func BenchmarkFour(b *testing.B) {
	cases := fourCases(b)[200:]
	for name, solver := range map[string]ai.Maker[*toy.Rack, toy.Drop]{"rules": ai.Solve[*toy.Rack], "ordered": orderedSolver} {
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
		choose(b, ai.AlphaBeta(nothing[*toy.Rack], ai.Depth(16), ai.Memory(4<<20), last(&report)), &toy.Rack{})
		nodes += report.Nodes
	}
	b.ReportMetric(float64(nodes)/b.Elapsed().Seconds(), "nodes/s")
}
