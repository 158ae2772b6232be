package ai

import (
	"fmt"
	"strings"
	"time"
)

// A Report is what a search has found so far.
type Report struct {
	// Line is the expected play in the game's notation, best move first.
	Line []string
	// Score is for the player to move. From [AlphaBeta] it is in the evaluator's
	// units or, once the end is in sight, the final margin if there is one. From
	// [MCTS] it is the expected result, from -1000 for a loss to 1000 for a win.
	Score int
	// Verdict is what best play is proven to bring the player to move.
	Verdict Verdict
	// Depth is in plies. Nodes counts positions visited, or simulations.
	Depth, Nodes int
	Elapsed      time.Duration
}

// A Verdict is a proven result.
type Verdict string

// The verdicts.
const (
	Unknown Verdict = ""
	Loss    Verdict = "loss"
	Draw    Verdict = "draw"
	Win     Verdict = "win"
)

// verdictOf converts what [turn.Outcome.For] returns.
func verdictOf(result int) Verdict { return [...]Verdict{Loss, Draw, Win}[result+1] }

// String returns the figures on one line.
func (r Report) String() string {
	score := fmt.Sprint(r.Score)
	if r.Verdict != Unknown {
		score += fmt.Sprintf(" (proven %s)", r.Verdict)
	}
	return fmt.Sprintf("score %s  depth %d  nodes %d  time %v  line %s",
		score, r.Depth, r.Nodes, r.Elapsed.Round(100*time.Microsecond), strings.Join(r.Line, " "))
}
