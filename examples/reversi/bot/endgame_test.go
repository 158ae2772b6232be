package bot

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/examples/internal/gametest"
	"github.com/gridgame/gridgame/examples/reversi/rules"
	"github.com/gridgame/gridgame/turn"
)

// solveSuite fails unless Solve finds the published margin of each position, and returns its nodes.
func solveSuite(tb testing.TB, lines []string, threads int) (nodes int) {
	for _, line := range lines {
		var report ai.Report
		pos := gametest.Play(tb, rules.Game, turn.Setup{"position": line}, "").Position()
		m, err := Solve(ai.Threads(threads), ai.Watch(func(r ai.Report) { report = r })).Choose(tb.Context(), pos)
		_, margin, _ := strings.Cut(strings.Split(line, ";")[1], ":")
		optimal := strings.Contains(line, fmt.Sprintf("%s:%s;", strings.ToUpper(m.String()), margin))
		if err != nil || !optimal || fmt.Sprintf("%+d", report.Score) != margin || report.Verdict == ai.Unknown {
			tb.Errorf("%s: chose %v, with %v and error %v", line, m, report, err)
		}
		nodes += report.Nodes
	}
	return nodes
}

func suite(tb testing.TB, name string) []string {
	text, err := os.ReadFile(gametest.Data(tb, "reversi/"+name))
	if err != nil {
		tb.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(text)), "\n")
}

func TestSolveFindsThePublishedMargins(t *testing.T) {
	for threads := 1; threads <= 2; threads++ {
		solveSuite(t, suite(t, "fforum-1-19.obf"), threads)
	}
}

// No line of random play may end outside the bounds of any position on it.
func TestBoundsHold(t *testing.T) {
	source := rand.NewPCG(1, 1)
	tight := 0
	for range 2000 {
		pos, _ := rules.Game.Start(nil, 0)
		var line []rules.Position
		for ok := true; ok; _, ok = pos.PlayRandom(source.Uint64()) {
			line = append(line, *pos)
		}
		for _, earlier := range line[:len(line)-1] {
			me := earlier.ToMove()
			low, high := bounds(&earlier, 64)
			if margin := pos.Score(me) - pos.Score(me.Other()); margin < low || margin > high {
				t.Fatalf("%d is not from %d to %d", margin, low, high)
			}
			if high < 20 {
				tight++
			}
		}
	}
	if tight < 2000 {
		t.Errorf("only %d bounds were of any use", tight)
	}
}

// BenchmarkSolve solves positions 40 to 44 of the FFO suite.
func BenchmarkSolve(b *testing.B) {
	lines := suite(b, "fforum-40-59.obf")[:5]
	for threads := 1; threads <= 2; threads++ {
		b.Run(fmt.Sprint("threads=", threads), func(b *testing.B) {
			nodes := 0
			for b.Loop() {
				nodes = solveSuite(b, lines, threads)
			}
			b.ReportMetric(float64(b.N*len(lines))/b.Elapsed().Seconds(), "endgames/s")
			b.ReportMetric(float64(nodes/len(lines)), "nodes/endgame")
		})
	}
}
