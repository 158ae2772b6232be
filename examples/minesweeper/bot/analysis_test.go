package bot

import (
	"math"
	"slices"
	"testing"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/ai/review"
	"github.com/gridgame/gridgame/examples/internal/gametest"
	"github.com/gridgame/gridgame/examples/minesweeper/rules"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
)

// ranking returns what hard expects of each move, after checking the form of its report.
func ranking(t *testing.T, pos *rules.Position) (expected map[string]float64, best float64) {
	t.Helper()
	var report ai.Report
	chosen, err := Hard(ai.MultiPV(), ai.Watch(func(r ai.Report) { report = r })).Choose(t.Context(), pos)
	if err != nil {
		t.Fatal(err)
	}
	legal := pos.AppendMoves(nil)
	if len(report.Moves) != len(legal) || report.Moves[0].Line[0] != chosen.String() {
		t.Fatalf("%d of %d moves are ranked, or %v is not the first", len(report.Moves), len(legal), chosen)
	}
	expected = map[string]float64{}
	above := 1.0
	for _, m := range report.Moves {
		if m.Visits < 1 || !(0 <= m.Expected && m.Expected <= above) {
			t.Fatalf("%+v follows a move that expects %v", m, above)
		}
		above = m.Expected
		expected[m.Line[0]] = m.Expected
	}
	for _, m := range legal {
		if _, ok := expected[m.String()]; !ok {
			t.Fatalf("%v is not ranked", m)
		}
	}
	return expected, report.Moves[0].Expected
}

// survival returns the share of the layouts of a small board in which a move opens no mine.
func survival(pos *rules.Position, layouts []grid.Set, m rules.Move) float64 {
	var opened grid.Set
	for at := range small.Points() {
		reached := m.Action == rules.Open && at == m.At || m.Action == rules.Chord && distance(at, m.At) == 1
		if reached && pos.Seen().At(at) == rules.Covered {
			opened |= grid.SetOf(at)
		}
	}
	survived := slices.DeleteFunc(slices.Clone(layouts), func(mines grid.Set) bool { return mines&opened != 0 })
	return float64(len(survived)) / float64(len(layouts))
}

func TestRankingHoldsAgainstBruteForce(t *testing.T) {
	const rounding = 1e-9
	var safeChords, riskyChords int
	for _, pos := range smallGames(t, 8) {
		expected, best := ranking(t, pos)
		layouts := allLayouts(pos)
		for _, m := range pos.AppendMoves(nil) {
			chance := survival(pos, layouts, m)
			got := expected[m.String()]
			want := min(chance, best)
			ok := math.Abs(got-want) < rounding
			switch {
			case m.Action == rules.Chord && chance < 1:
				riskyChords++
				ok = want-rounding < got && got < 1
			case m.Action == rules.Chord:
				safeChords++
				ok = got == 1
			case m.Action == rules.Open && chance == 1:
				ok = got == 1
			}
			if !ok {
				t.Fatalf("%s, seeing %v: %v expects %v, and is survived with chance %v", pos.Board().ID(false), rows(pos), m, got, chance)
			}
		}
	}
	if min(safeChords, riskyChords) == 0 {
		t.Errorf("met %d safe chords and %d risky ones", safeChords, riskyChords)
	}
}

func TestWhatAMoveLoses(t *testing.T) {
	const (
		corner     = "4x3:0,0,u401" // a1 shows 1, and the other mine is in one of eight cells
		deducible  = "4x3:0,0,u202" // c1 and c3 are certain mines
		fiftyFifty = "5x2:0,0,u080"
	)
	for _, c := range []struct {
		board, before, move string
		loss, expected      float64
	}{
		{"", "", "a1", 0, 1},
		{"", "flag:c3", "i9", 0, 1},
		{deducible, "", "d3", 0, 1},
		{deducible, "", "flag:c2", 0, 1},
		{deducible, "", "c1", 1, 0},
		{deducible, "flag:c1", "chord:b1", 0, 1},
		{deducible, "flag:c2", "chord:b1", 1, 0},
		{fiftyFifty, "", "e1", 0, 0.5},
		{fiftyFifty, "", "flag:e2", 0, 0.5},
		{corner, "b2", "a2", 0.5, 0.5},
		{corner, "b2 flag:b1", "chord:a1", 0.5, 0.5},
	} {
		pos := gametest.Play(t, Game, turn.Setup{"board": c.board}, c.before).Position()
		m, err := turn.Parse(pos, c.move)
		if err != nil {
			t.Fatal(err)
		}
		if j, err := review.Judge(t.Context(), Hard, pos, m); err != nil || j.Loss != c.loss || j.Expected != c.expected {
			t.Errorf("%+v: got %+v, %v", c, j, err)
		}
	}
}

func TestLargeAndTangledBoardsAreRanked(t *testing.T) {
	for name, pos := range map[string]*rules.Position{
		"large":   click(t, turn.Setup{"size": "200x200", "first": "zero"}, 1, grid.Pt(100, 100)),
		"tangled": scattered(t, "100x100", "4000", 3),
	} {
		expected, _ := ranking(t, pos)
		var tr tracker
		tr.update(pos)
		tr.deduceAll()
		deduced := 0
		for at := range pos.Seen().Points() {
			want, known := map[state]float64{safe: 1, mine: 0}[tr.at(tr.index(at)).state]
			if !known {
				continue
			}
			deduced++
			if got := expected[at.String()]; got != want {
				t.Fatalf("%s: %v expects %v, want %v", name, at, got, want)
			}
		}
		if deduced == 0 {
			t.Errorf("%s: no cell follows", name)
		}
	}
}
