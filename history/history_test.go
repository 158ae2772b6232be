package history_test

import (
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/gridgame/gridgame/history"
)

// A digest is a state that depends on every command and their order.
type digest struct{ sum uint64 }

type costs struct{ applied, cloned int }

func (d *digest) add(c int) { d.sum = d.sum*31 + uint64(c) }

func newHistory(c *costs) *history.History[*digest, int] {
	return history.New(&digest{},
		func(d *digest, command int) { c.applied++; d.add(command) },
		func(d *digest) *digest { c.cloned++; return new(*d) })
}

func rebuilt(tree history.Tree[int], c *costs) (*history.History[*digest, int], error) {
	h := newHistory(c)
	return h, history.Rebuild(h, tree, func(_ *digest, command int, _ []int) (int, error) { return command, nil })
}

// wander does random things to a history.
func wander(h *history.History[*digest, int], r *rand.Rand) {
	switch n := r.IntN(20); {
	case n < 12:
		h.Do(r.IntN(1000))
	case n < 14:
		h.Undo()
	case n < 16:
		h.Redo()
	case n < 17:
		h.Seek(r.IntN(h.Len()+3) - 1)
	case n < 19:
		h.Follow(r.IntN(3))
	case h.CanUndo() && !h.CanRedo():
		// Adding 0 multiplies the digest by 31, which one command can do too.
		before := (h.State().sum - uint64(h.At(h.Depth()-1))) / 31
		if both := h.State().sum*31 - before*31; h.Depth() < 5 {
			h.Merge(0, int(both))
		}
	}
}

func TestStateIsAlwaysThatOfTheLine(t *testing.T) {
	for seed := range uint64(30) {
		h := newHistory(&costs{})
		r := rand.New(rand.NewPCG(seed, 0))
		for step := range 1500 {
			wander(h, r)
			var want digest
			for i := range h.Depth() {
				want.add(h.At(i))
			}
			if *h.State() != want || h.CanRedo() != (h.Depth() < h.Len()) {
				t.Fatalf("seed %d, step %d: wrong state at depth %d of %d", seed, step, h.Depth(), h.Len())
			}
		}
	}
}

func TestRebuiltHistoryBehavesLikeTheLiveOne(t *testing.T) {
	for seed := range uint64(100) {
		live := newHistory(&costs{})
		r := rand.New(rand.NewPCG(seed, 0))
		for range 4 * seed {
			wander(live, r)
		}
		loaded, err := rebuilt(live.Tree(), &costs{})
		if err != nil || !reflect.DeepEqual(loaded.Tree(), live.Tree()) {
			t.Fatalf("seed %d: the tree changed, with error %v", seed, err)
		}
		a, b := rand.New(rand.NewPCG(seed, 1)), rand.New(rand.NewPCG(seed, 1))
		for step := range 300 {
			wander(live, a)
			wander(loaded, b)
			if *live.State() != *loaded.State() || !slices.Equal(live.Branches(live.Depth()), loaded.Branches(loaded.Depth())) {
				t.Fatalf("seed %d: they differ after %d steps", seed, step)
			}
		}
	}
}

func TestRebuildRefusesBrokenTrees(t *testing.T) {
	type lines = []history.Line[int]
	trunk := history.Line[int]{Commands: []int{1, 2, 3}}
	for name, tree := range map[string]history.Tree[int]{
		"no lines":            {},
		"a late start":        {Lines: lines{{Depth: 1}}},
		"its own parent":      {Lines: lines{trunk, {Parent: 1, Commands: []int{4}}}},
		"past its parent":     {Lines: lines{trunk, {Depth: 4, Commands: []int{4}}}},
		"before the start":    {Lines: lines{trunk, {Depth: -1, Commands: []int{4}}}},
		"before its parent":   {Lines: lines{trunk, {Depth: 2, Commands: []int{4}}, {Parent: 1, Commands: []int{5}}}},
		"an empty branch":     {Lines: lines{trunk, {Depth: 1}}},
		"no such line":        {Lines: lines{trunk}, Current: 1},
		"no such place on it": {Lines: lines{trunk}, Depth: 4},
	} {
		if _, err := rebuilt(tree, &costs{}); err == nil {
			t.Errorf("%s: accepted", name)
		}
	}
}

func TestRebuildTakesAnyLineFromTheBeginning(t *testing.T) {
	h, err := rebuilt(history.Tree[int]{Lines: []history.Line[int]{{Commands: []int{1}}, {Commands: []int{2}}, {Parent: 1, Commands: []int{3}}}}, &costs{})
	if err != nil || !slices.Equal(h.Branches(0), []int{1, 2, 3}) {
		t.Errorf("branches %v, error %v", h.Branches(0), err)
	}
}

func TestRebuildSurvivesRandomTrees(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	accepted := 0
	for range 50_000 {
		tree := history.Tree[int]{Current: r.IntN(5) - 1, Depth: r.IntN(5) - 1}
		for i := range 1 + r.IntN(4) {
			tree.Lines = append(tree.Lines, history.Line[int]{Parent: r.IntN(i+2) - 1, Depth: r.IntN(4) - 1, Commands: []int{i, i}[:r.IntN(3)]})
		}
		if h, err := rebuilt(tree, &costs{}); err == nil {
			accepted++
			if h.Depth() != tree.Depth {
				t.Fatalf("%+v: at depth %d", tree, h.Depth())
			}
		}
	}
	if accepted < 100 {
		t.Errorf("only %d trees were sound", accepted)
	}
}

func heap() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

func TestAMillionCommandsAreCheap(t *testing.T) {
	const n = 1_000_000
	for name, undoEvery := range map[string]int{"one line": n + 1, "many branches": 2} {
		var c costs
		before := heap()
		h := newHistory(&c)
		for i := 1; i <= n/max(1, 100/undoEvery); i++ {
			h.Do(i)
			if i%undoEvery == 0 {
				h.Undo()
			}
		}
		if bytes := (heap() - before) / n; bytes >= 64 {
			t.Errorf("%s: %d bytes a command", name, bytes)
		}
		for r, i := rand.New(rand.NewPCG(1, 2)), 0; i < 200; i++ {
			c.applied = 0
			h.Seek(r.IntN(h.Len()))
			if c.applied > 4100 {
				t.Fatalf("%s: a jump applied %d commands", name, c.applied)
			}
		}
	}
}

// BenchmarkJump reports the slowest jump among a million commands.
func BenchmarkJump(b *testing.B) {
	const n = 1_000_000
	before := heap()
	h := newHistory(&costs{})
	r := rand.New(rand.NewPCG(1, 2))
	for i := range n {
		h.Do(i)
	}
	bytes := float64(heap()-before) / n
	h.Seek(0)
	h.Do(0)
	var worst time.Duration
	for b.Loop() {
		h.Seek(0)
		h.Follow(1) // so that the long line must be found again
		h.Seek(0)
		start := time.Now()
		h.Follow(0)
		h.Seek(r.IntN(n))
		worst = max(worst, time.Since(start))
	}
	b.ReportMetric(worst.Seconds()*1000, "worst-ms")
	b.ReportMetric(bytes, "B/command")
}
