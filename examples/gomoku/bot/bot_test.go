package bot

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/ai/arena"
	"github.com/gridgame/gridgame/ai/review"
	"github.com/gridgame/gridgame/examples/gomoku/rules"
	"github.com/gridgame/gridgame/examples/internal/gametest"
	"github.com/gridgame/gridgame/turn"
)

type maker = ai.Maker[*rules.Position, rules.Move]

// quick limits a level by positions, so that its play repeats.
func quick(level maker) maker {
	return level.With(ai.Sims(2000), ai.Memory(1<<16))
}

var levels = map[string]maker{"easy": quick(Easy), "medium": quick(Medium), "hard": quick(Hard), "greedy": Greedy}

func choose(t *testing.T, s ai.Strategy[*rules.Position, rules.Move], setup turn.Setup, moves string) string {
	t.Helper()
	m, err := s.Choose(t.Context(), gametest.Play(t, rules.Game, setup, moves).Position())
	if err != nil {
		t.Fatal(err)
	}
	return m.String()
}

const (
	openThreeToStop = "f6 a1 g7 o1 h8"
	overline        = "a1 a9 b1 b9 c1 c9 e1 d9 f1 o15" // d1 makes six; White threatens e9
	twoThrees       = "g8 a1 i8 o1 h7 a15 h9"          // h8 is forbidden
	trap            = "g8 d4 i8 e5 h7 f6 h9 o1 c3"     // White's g7 makes a four that only h8 would stop
)

func TestTactics(t *testing.T) {
	for _, c := range []struct{ name, levels, rule, moves, want string }{
		{"opens in the centre", "easy medium hard greedy", "", "", "h8"},
		{"makes five before it blocks", "easy medium hard greedy", "", "a1 a9 b1 b9 c1 c9 d1 d9", "e1"},
		{"blocks a four", "easy medium hard greedy", "", "k5 h8 l4 h9 n2 h10 o1", "m3"},
		{"wins with six", "easy medium hard greedy", "freestyle", overline, "d1"},
		{"knows that six is no win", "easy medium hard greedy", "exact", overline, "e9"},
		{"knows that six is forbidden", "easy medium hard greedy", "renju", overline, "e9"},
		{"wins with six as White", "easy medium hard greedy", "renju", "o13 " + overline, "d1"},
		{"makes a four that Black may not block", "easy medium hard", "renju", trap, "g7"},
		{"opens a four", "easy medium hard greedy", "", openThreeToStop + " a15", "e5 i9"},
		{"blocks an open three", "medium hard greedy", "", openThreeToStop, "e5 i9"},
		{"defends when lost", "easy medium hard greedy", "", openThreeToStop + " a15 i9", "e5 j10"},
		{"finds a four with a three", "medium hard", "", "e8 d8 f8 a1 g8 o1 h9 a15 h10 o15", "h8"},
	} {
		for level := range strings.FieldsSeq(c.levels) {
			for seed := range uint64(5) {
				got := choose(t, levels[level](ai.Seed(seed)), turn.Setup{"rule": c.rule}, c.moves)
				if !slices.Contains(strings.Fields(c.want), got) {
					t.Errorf("%s %s: got %s with seed %d, want %s", level, c.name, got, seed, c.want)
				}
			}
		}
	}
}

func TestBlackKeepsOffForbiddenPoints(t *testing.T) {
	// The second game is lost, since the only block is forbidden.
	for _, moves := range []string{twoThrees + " o15", trap + " g7"} {
		for name, level := range levels {
			for seed := range uint64(5) {
				if choose(t, level(ai.Seed(seed)), turn.Setup{"rule": "renju"}, moves) == "h8" {
					t.Errorf("%s with seed %d plays h8 after %s", name, seed, moves)
				}
			}
		}
	}
}

func TestWhiteMayBlockOnAForbiddenPoint(t *testing.T) {
	b := newBoard(gametest.Play(t, rules.Game, turn.Setup{"rule": "renju"}, "g2 a15 g4 o15 g5 o1 g8").Position(), learned())
	if got := turn.Notation(candidates(b, nil)); !slices.Contains(got, "g6") {
		t.Errorf("the defences are %v, without g6", got)
	}
}

func TestRandomKeepsOffForbiddenPoints(t *testing.T) {
	random, chosen := Random(), map[string]bool{}
	for range 500 {
		chosen[choose(t, random, turn.Setup{"rule": "renju", "size": "7"}, "c4 a1 e4 g1 d3 a7 d5 g7")] = true
	}
	if chosen["d4"] || len(chosen) != 7*7-8-1 {
		t.Errorf("chose %v, want every vacant point but d4", chosen)
	}
}

func TestEasySometimesMissesAnOpenThree(t *testing.T) {
	missed := 0
	for seed := range uint64(100) {
		if m := choose(t, levels["easy"](ai.Seed(seed)), nil, openThreeToStop); m != "e5" && m != "i9" {
			missed++
		}
	}
	if missed < 15 || missed > 55 {
		t.Errorf("missed %d times in 100, want about a third", missed)
	}
}

func TestPlayVariesWithTheSeedAlone(t *testing.T) {
	for name, level := range levels {
		replies := map[string]bool{}
		for seed := range uint64(12) {
			m := choose(t, level(ai.Seed(seed)), nil, "h8")
			if again := choose(t, level(ai.Seed(seed)), nil, "h8"); again != m {
				t.Errorf("%s with seed %d: %s, then %s", name, seed, m, again)
			}
			replies[m] = true
		}
		if len(replies) < 3 {
			t.Errorf("%s has only the replies %v", name, replies)
		}
	}
}

func TestOptionsOverrideALevel(t *testing.T) {
	for _, level := range []maker{Easy, Medium, Hard, AlphaBeta} {
		var last ai.Report
		choose(t, level(ai.Depth(3), ai.Watch(func(r ai.Report) { last = r })), nil, "h8 h9")
		if last.Depth != 3 {
			t.Errorf("searched to depth %d, want 3", last.Depth)
		}
		if _, err := level(ai.Depth(-1)).Choose(t.Context(), gametest.Play(t, rules.Game, nil, "").Position()); err == nil {
			t.Error("a bad option was accepted")
		}
	}
}

func TestFinishedAndCancelled(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	won := gametest.Play(t, rules.Game, nil, overline+" d1").Position()
	threatened := gametest.Play(t, rules.Game, turn.Setup{"rule": "exact"}, overline).Position()
	for name, level := range levels {
		if _, err := level().Choose(t.Context(), won); !errors.Is(err, turn.ErrOver) {
			t.Errorf("%s in a finished game: %v", name, err)
		}
		if m, err := level().Choose(cancelled, threatened); err != nil || m.String() != "e9" {
			t.Errorf("%s, cancelled: %v, %v, want e9", name, m, err)
		}
	}
}

// The arena refuses an illegal move, and small boards fill up.
func TestEverySizeAndRule(t *testing.T) {
	draws := 0
	for side := rules.MinSize; side <= rules.MaxSize; side++ {
		for _, rule := range []string{"freestyle", "exact", "renju"} {
			c := arena.Config{Games: 1, Setup: turn.Setup{"size": strconv.Itoa(side), "rule": rule}, Opening: side % 3}
			for _, pair := range [][2]string{{"hard", "easy"}, {"medium", "greedy"}} {
				r, err := arena.Run(t.Context(), rules.Game, c, levels[pair[0]], levels[pair[1]])
				if err != nil {
					t.Fatalf("%v, %v: %v", c.Setup, pair, err)
				}
				draws += r.Draws
			}
		}
	}
	if draws == 0 {
		t.Error("no board was filled")
	}
}

func TestEachLevelBeatsTheOneBelow(t *testing.T) {
	ladder := []maker{ai.Random[*rules.Position], levels["easy"], levels["medium"], levels["hard"]}
	for i := range ladder[1:] {
		r, err := arena.Run(t.Context(), rules.Game, arena.Config{Games: 30, Opening: 2, Workers: 1}, ladder[i+1], ladder[i])
		if err != nil || r.Share() < 0.75 {
			t.Errorf("level %d: %v, %v", i+1, r, err)
		}
	}
}

func TestJudgingAllocatesNothing(t *testing.T) {
	b := newBoard(gametest.Play(t, rules.Game, nil, "e8 d8 f8 a1 g8 o1 h9 a15 h10 o15").Position(), learned())
	moves, score := make([]rules.Move, 0, breadth), 0
	if n := testing.AllocsPerRun(10, func() { moves, score = candidates(b, moves[:0]), b.evaluate() }); n != 0 || score != sure {
		t.Errorf("%v allocations and a score of %d, want none and a sure win", n, score)
	}
}

func BenchmarkSearch(b *testing.B) { gametest.Search(b, rules.Game, Hard, "h8 h9 j10 g7") }

func TestAnalysisGivesEveryPointItsWorth(t *testing.T) {
	pos := gametest.Play(t, rules.Game, nil, openThreeToStop).Position()
	moves, err := review.Analyse(t.Context(), quick(Hard), pos)
	if err != nil || len(moves) != len(pos.AppendMoves(nil)) {
		t.Fatalf("%d moves, with error %v", len(moves), err)
	}
	if last := moves[len(moves)-1]; last.Expected != 0 || moves[0].Expected == 0 {
		t.Errorf("a block is worth %v, and %s, which ignores the three, %v", moves[0].Expected, last.Line[0], last.Expected)
	}
}
