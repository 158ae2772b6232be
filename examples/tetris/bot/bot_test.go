package bot

import (
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/ai/arena"
	"github.com/gridgame/gridgame/examples/tetris/rules"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/persist"
	"github.com/gridgame/gridgame/piece"
	"github.com/gridgame/gridgame/turn"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// randomWells yields the wells of some random games.
func randomWells(yield func(*rules.Well) bool) {
	source := rand.New(rand.NewPCG(1, 2))
	for seed := range uint64(8) {
		for w := must(rules.Placements.Start(nil, seed)); !w.Outcome().Over() && yield(w); {
			moves := w.AppendMoves(nil)
			w.Play(moves[source.IntN(len(moves))])
		}
	}
}

// solo returns the match in which a player has played alone for some ticks.
func solo(tb testing.TB, name string, ticks int) *turn.Match[*rules.Position, rules.Move] {
	match := must(rules.Game.NewMatch(nil, 1))
	bot := ai.NewBot(Players()[name], 0, 1)
	for !match.Outcome().Over() && match.Position().Now() < ticks {
		m, ok, err := bot.Move(tb.Context(), match.Position())
		if ok {
			err = match.Play(m)
		}
		if err != nil || !match.Outcome().Over() && match.Tick() != nil {
			tb.Fatalf("%s at tick %d: %v", name, match.Position().Now(), err)
		}
	}
	return match
}

func TestFeatures(t *testing.T) {
	stack := grid.NewStack(4)
	for _, row := range []grid.Bits{0b0011, 0b1010, 0b1001, 0b1101} { // from the top, with column a last
		stack.Push(row)
	}
	for name, c := range map[string]struct {
		weights
		want int
	}{
		"row transitions":    {weights{rowTransitions: 1}, 2},
		"column transitions": {weights{columnTransitions: 1}, 8},
		"holes":              {weights{holes: 1}, 3},
		"wells":              {weights{wells: 1}, 3},
		"hole depth":         {weights{holeDepth: 1}, 3},
		"rows with holes":    {weights{rowsWithHoles: 1}, 3},
		"diversity":          {weights{diversity: 1}, 2},
	} {
		if got := newEvaluator(c.weights).field(&stack) + c.wholeField(&stack); got != c.want {
			t.Errorf("%s = %d, want %d", name, got, c.want)
		}
	}
}

func TestTablesAgreeWithCounting(t *testing.T) {
	for w := range randomWells {
		if got, want := dt10.field(w.Stack()), dt10.computeField(w.Stack()); got != want {
			t.Fatalf("the tables give %d for a stack %d high, and counting %d", got, w.Stack().Height(), want)
		}
	}
}

func TestKeysLeadToEveryPlacement(t *testing.T) {
	var r router
	for w := range randomWells {
		for _, reach := range []piece.Reach{piece.Free, piece.Heavy} {
			w := w.Clone()
			w.SetReach(reach)
			for _, m := range w.AppendMoves(nil) {
				if _, ok := r.firstKey(w, m); !ok {
					t.Fatalf("no keys lead to %v with reach %d", m, reach)
				}
			}
		}
	}
}

func TestEachLevelBeatsTheOneBelow(t *testing.T) {
	players := Players()
	ladder := []string{"random", "easy", "medium", "hard"}
	for i, name := range ladder[1:] {
		config := arena.Config{Games: 20, Seed: 1, Setup: turn.Setup{turn.SeatsSetting: "2"}, Workers: 1}
		if result := must(arena.Run(t.Context(), rules.Game, config, players[name], players[ladder[i]])); result.Wins < 15 {
			t.Errorf("%s against %s: %v", name, ladder[i], result)
		}
	}
}

func TestLinesOnASmallField(t *testing.T) {
	config := arena.Config{Games: 20, Seed: 1, Setup: turn.Setup{"size": "10x6", "pieces": "uniform", "preview": "0"}, Workers: 1}
	for name, least := range map[string]float64{"medium": 40, "greedy": 70, "hard": 70} {
		if lines := must(arena.Run(t.Context(), rules.Placements, config, Choosers()[name], nil)).Mean("lines"); lines < least {
			t.Errorf("%s clears %.0f rows, want at least %.0f", name, lines, least)
		}
	}
}

func TestEasyKeepsAHumanPace(t *testing.T) {
	match := solo(t, "easy", 60*turn.TickRate)
	if pieces := match.Position().Of(0).Well().Pieces(); pieces < 25 || pieces > 60 {
		t.Errorf("easy lands %d pieces a minute", pieces)
	}
}

func TestNoneSeesBeyondThePreview(t *testing.T) {
	for name, maker := range Choosers() {
		w := must(rules.Placements.Start(turn.Setup{"preview": "0"}, 1))
		for range 6 {
			other := w.Clone()
			other.Redeal(0, 99)
			m := must(maker().Choose(t.Context(), w))
			if blind := must(maker().Choose(t.Context(), other)); blind != m {
				t.Fatalf("%s plays %v or %v, depending on the pieces to come", name, m, blind)
			}
			w.Play(m)
		}
	}
}

func TestEveryPlayerPlaysAndStops(t *testing.T) {
	over := solo(t, "random", 60*turn.TickRate).Position()
	for name, maker := range Players() {
		if solo(t, name, 5*turn.TickRate).Position().Of(0).Well().Pieces() < 2 {
			t.Errorf("%s lands no pieces", name)
		}
		if _, err := maker().Choose(t.Context(), over); !errors.Is(err, turn.ErrOver) {
			t.Errorf("%s, after the end: %v", name, err)
		}
	}
}

const hour = 3600 * turn.TickRate

func TestAnHourSavesSmallAndReplays(t *testing.T) {
	match := solo(t, "hard", hour)
	data := must(persist.Marshal(match, persist.Meta{}))
	if now := match.Position().Now(); now != hour || len(data) > 1e6 {
		t.Fatalf("%d ticks take %d bytes", now, len(data))
	}
	loaded, _, err := persist.Unmarshal(rules.Game, data)
	if err != nil {
		t.Fatal(err)
	}
	if *loaded.Position().Of(0) != *match.Position().Of(0) {
		t.Error("the replay ends differently")
	}
}
