package bot

import (
	"strings"
	"testing"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/examples/internal/gametest"
	"github.com/gridgame/gridgame/examples/mills/rules"
	"github.com/gridgame/gridgame/turn"
)

var levels = map[string]ai.Maker[*rules.Position, rules.Move]{
	"easy": gametest.Quick(Easy), "medium": gametest.Quick(Medium), "hard": gametest.Quick(Hard),
	"alphabeta": gametest.Quick(AlphaBeta), "greedy": Greedy,
}

func TestEachLevelBeatsTheOneBelow(t *testing.T) {
	gametest.Ladder(t, rules.Game, Greedy, Easy, Medium, Hard)
}

func TestSeedAndDepthAreTheCallers(t *testing.T) {
	gametest.ObeyOptions(t, gametest.Play(t, rules.Game, nil, "").Position(), Easy, Medium, Hard)
}

func TestTactics(t *testing.T) {
	for _, c := range []struct{ name, levels, moves, want string }{
		{"closes a mill", "easy greedy", "a1 d6 d1 f4", "g1x"},
		{"blocks a mill", "medium hard alphabeta", "d2 f4 d1", "d3"},
		{"takes with its last man", "easy medium hard alphabeta greedy", "a1 d1 g1 b2 d2 f2 c3 d3 e3 a4 b4 c4 e4 f4 g4 g7 c5", "f6x"},
	} {
		for level := range strings.FieldsSeq(c.levels) {
			m, err := levels[level]().Choose(t.Context(), gametest.Play(t, rules.Game, nil, c.moves).Position())
			if err != nil || !strings.HasPrefix(m.String(), c.want) {
				t.Errorf("%s %s: got %v, %v; want %s", level, c.name, m, err, c.want)
			}
		}
	}
}

// repeats scores a move for a player who wants nothing but a draw by repetition.
func repeats(pos *rules.Position, m rules.Move) int {
	after := pos.Clone()
	after.Play(m)
	switch {
	case after.Outcome() == turn.Drawn:
		return 2
	case after.Repeated():
		return 1
	}
	return 0
}

func TestALeaderDoesNotShuffleIntoARepetition(t *testing.T) {
	const whiteLeads = "a1 d6 d1 f4 g1xd6 d6 a4 e5 a7xe5 c3 b2 d3 e3 g7 d5 f2 b6 c4"
	for _, name := range []string{"easy", "medium", "hard", "alphabeta"} {
		for seed := range uint64(10) {
			match := gametest.Play(t, rules.Game, nil, whiteLeads)
			players := []ai.Strategy[*rules.Position, rules.Move]{levels[name](ai.Seed(seed)), ai.Greedy(repeats, ai.Seed(seed))}
			for !match.Outcome().Over() {
				m, _ := players[match.Position().ToMove()].Choose(t.Context(), match.Position())
				if err := match.Play(m); err != nil {
					t.Fatal(err)
				}
			}
			if match.Outcome() != turn.Won(rules.White) {
				t.Errorf("%s, seed %d: %v after %v", name, seed, match.Outcome(), match.Moves())
			}
		}
	}
}

func TestARepetitionIsWorthNothingToEitherSide(t *testing.T) {
	const (
		blackLeads = "a1 d1 g1 b2 d2 f2 c3 d3 e3 a4 b4 c4 e4 f4 g4 g7 c5 f6xa1"
		shuffle    = " c5-d5 g7-d7 d5-c5 d7-g7"
	)
	if gametest.Play(t, rules.Game, nil, blackLeads).Position().Repeated() || !gametest.Play(t, rules.Game, nil, blackLeads+shuffle).Position().Repeated() {
		t.Fatal("the position is not repeated exactly after the shuffle")
	}
	// Black can now end the game by going back to g7.
	pos := gametest.Play(t, rules.Game, nil, blackLeads+shuffle+strings.TrimSuffix(shuffle, "d7-g7")).Position()
	for _, name := range []string{"easy", "medium", "hard", "alphabeta"} {
		if m, err := levels[name]().Choose(t.Context(), pos); err != nil || m.String() == "d7-g7" {
			t.Errorf("%s: got %v, %v", name, m, err)
		}
	}
}
