package bot

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/examples/mills/rules"
	"github.com/gridgame/gridgame/turn"
)

// wins is plain minimax: it reports whether a player can force a win within so many plies.
func wins(pos *rules.Position, player turn.Player, plies int) bool {
	if pos.Outcome().Over() || plies == 0 {
		return pos.Outcome() == turn.Won(player)
	}
	mine := pos.ToMove() == player
	return mine == slices.ContainsFunc(pos.AppendMoves(nil), func(m rules.Move) bool {
		next := pos.Clone()
		next.Play(m)
		return wins(next, player, plies-1) == mine
	})
}

// The players go back and forth, so that each search meets the same layouts with other pasts.
func TestRepetitionsGiveNoFalseProof(t *testing.T) {
	var report ai.Report
	options := []ai.Option{ai.Sims(1000), ai.Memory(1 << 20), ai.Watch(func(r ai.Report) { report = r })}
	searches := []ai.Strategy[*rules.Position, rules.Move]{ai.Solve[*rules.Position](options...), levels["hard"](options...)}
	random := rand.New(rand.NewPCG(1, 1))
	proofs := 0
	repeated := 0
	for range 40 {
		pos, _ := rules.Game.Start(nil, 0)
		for !pos.Outcome().Over() {
			for _, search := range searches {
				if _, err := search.Choose(t.Context(), pos); err != nil {
					t.Fatal(err)
				}
				if report.Plies == 0 || report.Plies > 4 {
					continue
				}
				winner := pos.ToMove()
				if report.Verdict == ai.Loss {
					winner = winner.Other()
				}
				if !wins(pos, winner, report.Plies) {
					t.Fatalf("%v is false in %+v", report, pos)
				}
				proofs++
				if pos.Repeated() {
					repeated++
				}
			}
			moves := pos.AppendMoves(nil)
			m := moves[random.IntN(len(moves))]
			if back := slices.IndexFunc(moves, func(m rules.Move) bool { return repeats(pos, m) == 1 }); back >= 0 {
				m = moves[back]
			}
			pos.Play(m)
		}
	}
	if proofs < 100 || repeated < 5 {
		t.Errorf("only %d proofs were checked, %d in a repeated position", proofs, repeated)
	}
}
