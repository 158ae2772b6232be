package ai

import (
	"fmt"
	"strings"
	"time"
)

// A Report is what a search has found so far.
type Report struct {
	// Line is the expected play in the game's notation. It begins with the move that
	// the search would make. In a game with chance or secrets, that is all of it.
	Line []string
	// Score is for the player to move.
	//
	// From [AlphaBeta] it is in the evaluator's units. Once the end is in sight it is
	// the final margin or payoff if there is one, and otherwise ±[MaxScore] or 0.
	//
	// From [MCTS] it is the mean result, from -1000 for a loss to 1000 for a win; or
	// the mean payoff in thousandths; or the mean score in a solo game that always
	// ends the same way.
	Score int
	// Verdict is what best play is proven to bring the player to move, and Plies how
	// many moves a win or a loss takes, or 0 if that is not known.
	Verdict Verdict
	Plies   int
	// Bounds says in words what the solver has proven, for as long as it has not finished.
	Bounds string
	// Moves are the moves that the search chooses from, best first.
	Moves []MoveReport
	// Depth is in plies. Nodes counts positions visited, or simulations.
	Depth, Nodes int
	Elapsed      time.Duration
}

// A MoveReport is what a search has found about one move. Its first fields are as
// in a [Report].
type MoveReport struct {
	Line    []string
	Score   int
	Verdict Verdict
	Plies   int
	// Expected is the result that the move is expected to bring, from 0 for a loss to 1 for
	// a win, on the same scale for every search. A payoff is placed between the worst and
	// the best of some random games. It is set only with [MultiPV].
	Expected float64
	// Visits is the move's part of the nodes.
	Visits int
	// AtMost marks a Score that is only an upper bound. Without [MultiPV], alpha-beta
	// finds out no more about a move than that it is not the best.
	AtMost bool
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

// reportOn returns the report of a search that has ranked the moves.
func reportOn(moves []MoveReport) Report {
	best := moves[0]
	return Report{Line: best.Line, Score: best.Score, Verdict: best.Verdict, Plies: best.Plies, Moves: moves}
}

// String returns the figures on one line.
func (r Report) String() string {
	worth := MoveReport{Score: r.Score, Verdict: r.Verdict, Plies: r.Plies}.worth()
	if r.Bounds != "" {
		worth = "unsolved: " + r.Bounds
	}
	return fmt.Sprintf("%s  depth %d  nodes %d  time %v  line %s",
		worth, r.Depth, r.Nodes, r.Elapsed.Round(100*time.Microsecond), strings.Join(r.Line, " "))
}

// String returns the figures on one line.
func (m MoveReport) String() string {
	return fmt.Sprintf("%s  visits %d  line %s", m.worth(), m.Visits, strings.Join(m.Line, " "))
}

func (m MoveReport) worth() string {
	score := fmt.Sprint("score ", m.Score)
	if m.AtMost {
		score += " at most"
	}
	switch {
	case m.Plies > 0:
		return fmt.Sprintf("%s in %d", m.Verdict, m.Plies)
	case m.Verdict != Unknown:
		return fmt.Sprintf("%s (proven %s)", score, m.Verdict)
	}
	return score
}
