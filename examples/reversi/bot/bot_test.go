package bot

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/examples/internal/gametest"
	"github.com/gridgame/gridgame/examples/reversi/rules"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
)

func TestEachLevelBeatsTheOneBelow(t *testing.T) {
	gametest.Ladder(t, rules.Game, Greedy, Easy, Medium, Hard)
}

func TestSeedAndDepthAreTheCallers(t *testing.T) {
	gametest.ObeyOptions(t, gametest.Play(t, rules.Game, nil, "").Position(), Easy, Medium, Hard)
}

// Each line of the suite is a position and the final margin after each move, best first.
func TestHardSolvesEndgames(t *testing.T) {
	suite, err := os.ReadFile(gametest.Data(t, "reversi/fforum-1-19.obf"))
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(strings.TrimSpace(string(suite))) {
		var report ai.Report
		hard := Hard(ai.Time(time.Hour), ai.Memory(4<<20), ai.Watch(func(r ai.Report) { report = r }))
		m, err := hard.Choose(t.Context(), gametest.Play(t, rules.Game, turn.Setup{"position": line}, "").Position())
		_, margin, _ := strings.Cut(strings.Split(line, ";")[1], ":")
		optimal := strings.Contains(line, fmt.Sprintf("%s:%s;", strings.ToUpper(m.String()), margin))
		if err != nil || !optimal || fmt.Sprintf("%+d", report.Score) != margin || report.Verdict == ai.Unknown {
			t.Errorf("%s: chose %v, with %v and error %v", line, m, report, err)
		}
	}
}

// finalLead is that of the player to move, after perfect play.
func finalLead(pos rules.Position) int {
	me := pos.ToMove()
	if pos.Outcome().Over() {
		return pos.Score(me) - pos.Score(me.Other())
	}
	best := -64
	for _, m := range pos.AppendMoves(nil) {
		after := pos
		after.Play(m)
		best = max(best, -finalLead(after))
	}
	return best
}

// randomPosition is the one after so many random moves, or the end of that game.
func randomPosition(t *testing.T, seed uint64, plies int) *rules.Position {
	pos := gametest.Play(t, rules.Game, nil, "").Position()
	source := rand.NewPCG(seed, 1)
	for range plies {
		pos.PlayRandom(source.Uint64())
	}
	return pos
}

func TestHardPlaysTheEndForTheWidestMargin(t *testing.T) {
	for seed := range uint64(40) {
		pos := randomPosition(t, seed, 52)
		hard := Hard(ai.Sims(1e6), ai.Memory(1<<16), ai.Seed(seed))
		for want := finalLead(*pos); !pos.Outcome().Over(); want = -want {
			m, err := hard.Choose(t.Context(), pos)
			pos.Play(m)
			if err != nil || -finalLead(*pos) != want {
				t.Fatalf("seed %d: %v leads by %d, with error %v; want %d", seed, m, -finalLead(*pos), err, want)
			}
		}
	}
}

func TestEvaluateIsAlikeForMirroredBoardsAndEitherColour(t *testing.T) {
	mirrors := []func(grid.Point) grid.Point{
		func(p grid.Point) grid.Point { return grid.Pt(7-p.X, p.Y) },
		func(p grid.Point) grid.Point { return grid.Pt(p.Y, p.X) },
	}
	for seed := range uint64(300) {
		pos := randomPosition(t, seed, int(seed%59))
		if pos.Outcome().Over() {
			continue
		}
		diagram := []byte(strings.Repeat("-", 64) + "O")
		for p := range rules.Size.Points() {
			for i, player := range []turn.Player{pos.ToMove(), pos.ToMove().Other()} {
				if pos.Discs(player).Has(grid.Square(p)) {
					diagram[grid.Square(mirrors[seed%2](p))] = "OX"[i]
				}
			}
		}
		mirrored := gametest.Play(t, rules.Game, turn.Setup{"position": string(diagram)}, "").Position()
		if got, want := learned().Evaluate(mirrored), learned().Evaluate(pos); got != want {
			t.Fatalf("%s is worth %d, and its mirror image %d", diagram, got, want)
		}
	}
}

func BenchmarkSearch(b *testing.B) {
	gametest.Search(b, rules.Game, Hard, "f5 d6 c3 d3 c4 f4 f6 f3 e6 e7 d7 g6 d8 c5 c6 c7")
}
