// Package gametest holds what the tests and benchmarks of the examples share.
package gametest

import (
	"context"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/turn"
)

// Data returns the path of an outside data file, or skips the test if the
// folder of such files is not given.
func Data(tb testing.TB, name string) string {
	tb.Helper()
	dir := os.Getenv("GRIDGAME_TESTDATA")
	if dir == "" {
		tb.Skip("GRIDGAME_TESTDATA is not set")
	}
	return filepath.Join(dir, name)
}

// Play returns the match after moves, which are separated by spaces.
func Play[P turn.Position[P, M], M turn.Move](tb testing.TB, game turn.Game[P, M], setup turn.Setup, moves string) *turn.Match[P, M] {
	tb.Helper()
	match, err := game.NewMatch(setup, 1)
	if err != nil {
		tb.Fatal(err)
	}
	for move := range strings.FieldsSeq(moves) {
		if err := match.PlayText(move); err != nil {
			tb.Fatalf("ply %d, %s: %v", match.Ply()+1, move, err)
		}
	}
	return match
}

// PlayoutsAllocateNothing fails the test if random games allocate.
func PlayoutsAllocateNothing[P turn.Position[P, M], M turn.Move](t *testing.T, game turn.Game[P, M]) {
	t.Helper()
	playout := playouts(t, game)
	if n := testing.AllocsPerRun(200, func() { playout() }); n != 0 {
		t.Errorf("%v allocations a playout, want 0", n)
	}
}

func playouts[P turn.Position[P, M], M turn.Move](tb testing.TB, game turn.Game[P, M]) func() (moves int) {
	start := Play(tb, game, nil, "").Position()
	source := rand.NewPCG(1, 2)
	var scratch turn.Scratch[P, M]
	return func() int {
		scratch.Load(start)
		return scratch.Playout(source, math.MaxInt)
	}
}

// BenchmarkPlayout times uniformly random games from start to end.
func BenchmarkPlayout[P turn.Position[P, M], M turn.Move](b *testing.B, game turn.Game[P, M]) {
	playout := playouts(b, game)
	moves := 0
	b.ReportAllocs()
	for b.Loop() {
		moves += playout()
	}
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "playouts/s")
	b.ReportMetric(float64(moves)/b.Elapsed().Seconds(), "moves/s")
}

// BenchmarkMCTS times searches of 10,000 simulations a thread from the start,
// each with a fresh tree.
func BenchmarkMCTS[P turn.Position[P, M], M turn.Move](b *testing.B, game turn.Game[P, M], threads int) {
	start := Play(b, game, nil, "").Position()
	sims := 10_000 * threads
	seed := uint64(0)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for b.Loop() {
		seed++
		if _, err := ai.MCTS[P](ai.Sims(sims), ai.Threads(threads), ai.Seed(seed)).Choose(context.Background(), start); err != nil {
			b.Fatal(err)
		}
	}
	runtime.ReadMemStats(&after)
	b.ReportMetric(float64(b.N*sims)/b.Elapsed().Seconds(), "sims/s")
	b.ReportMetric(float64(after.TotalAlloc-before.TotalAlloc)/float64(b.N*sims), "B/sim")
}

// BenchmarkPerft times counting the lines of a given depth from the start.
func BenchmarkPerft[P turn.Position[P, M], M turn.Move](b *testing.B, game turn.Game[P, M], depth int) {
	start := Play(b, game, nil, "").Position()
	leaves := uint64(0)
	for b.Loop() {
		leaves += turn.Perft(start, depth)
	}
	b.ReportMetric(float64(leaves)/b.Elapsed().Seconds(), "leaves/s")
}

// A Program is a game's play.App.
type Program interface {
	Run(ctx context.Context, args []string, in io.Reader, out, errOut io.Writer) int
}

// Run runs a program with piped input, and returns what it printed and its exit status.
func Run(tb testing.TB, program Program, input string, args ...string) (out, errOut string, status int) {
	var stdout, stderr strings.Builder
	status = program.Run(tb.Context(), args, strings.NewReader(input), &stdout, &stderr)
	return stdout.String(), stderr.String(), status
}

// States returns the lines of JSON in a program's output.
func States(out string) (states []string) {
	for line := range strings.Lines(out) {
		if line[0] == '{' {
			states = append(states, strings.TrimSpace(line))
		}
	}
	return states
}

// ReplaysOrRefuses fails the test unless a program reads a file or says why not.
func ReplaysOrRefuses(t *testing.T, program Program, file string) {
	t.Helper()
	if out, errOut, status := Run(t, program, file, "replay", "-json", "-"); (status == 0) != (out != "" && errOut == "") || status > 1 {
		t.Errorf("status %d, with output %q and errors %q", status, out, errOut)
	}
}
