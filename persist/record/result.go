package record

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gridgame/gridgame/turn"
)

// drawn is each player's part of a draw in PGN.
const drawn = "1/2"

var (
	resultDash = regexp.MustCompile(`\s*[-–:]\s*`)
	halfPoint  = strings.NewReplacer(drawn, "0.5", "½", "0.5")
	sgfWin     = regexp.MustCompile(`^([bw])\s*\+\s*(r?)`)
	ggfMargin  = regexp.MustCompile(`^([-+]?\d+(?:\.\d*)?)(?::([rts]))?$`)
)

// end gives a match its recorded ending, unless there is none or the moves decide.
// A game that was given up before its first move has only its tag to say so.
func end[P turn.Position[P, M], M turn.Move](match *turn.Match[P, M], ending turn.Ending) error {
	if !ending.Outcome.Over() || match.Outcome().Over() || match.Ply() == 0 {
		return nil
	}
	return match.End(ending)
}

// pgnPoints reads a result that has a number for each seat, or returns nil.
func pgnPoints(result string, seats int) []float64 {
	parts := resultDash.Split(result, seats+1)
	if len(parts) != seats {
		return nil
	}
	points := make([]float64, seats)
	for seat, part := range parts {
		n, err := strconv.ParseFloat(halfPoint.Replace(part), 64)
		if err != nil || n < 0 || math.IsNaN(n) {
			return nil
		}
		points[seat] = n
	}
	return points
}

// pgnOutcome gives the game to the seats with the most points. Equal points are a
// draw, except that 0 for all is a loss and 1 for all a win.
func pgnOutcome(result string, seats int) turn.Outcome {
	points := pgnPoints(result, seats)
	if points == nil {
		return turn.Playing
	}
	most := slices.Max(points)
	var winners []turn.Player
	for seat, n := range points {
		if n == most {
			winners = append(winners, turn.Player(seat))
		}
	}
	switch {
	case most == 0:
		return turn.Lost
	case len(winners) == seats && most != 1:
		return turn.Drawn
	}
	return turn.Won(winners...)
}

// pgnResult is the inverse of pgnOutcome.
func pgnResult(outcome turn.Outcome, seats int) string {
	if !outcome.Over() {
		return "*"
	}
	points := make([]string, seats)
	for seat := range points {
		points[seat] = [...]string{"0", drawn, "1"}[1+outcome.For(turn.Player(seat))] // For gives -1, 0 or 1
	}
	return strings.Join(points, "-")
}

// pgnEnding reads the Result and Termination tags.
func pgnEnding(result, termination string, seats int) turn.Ending {
	ending := turn.Ending{Outcome: pgnOutcome(result, seats), Reason: turn.Recorded}
	if reason := turn.Reason(strings.ToLower(termination)); reason == turn.Resignation || reason == turn.Agreement {
		ending.Reason = reason
	}
	return ending
}

// sgfEnding reads a result such as B+12, W+Resign or Draw.
func sgfEnding(result string, black turn.Player) turn.Ending {
	result = strings.ToLower(result)
	if result == "0" || result == "draw" {
		return turn.Ending{Outcome: turn.Drawn, Reason: turn.Recorded}
	}
	parts := sgfWin.FindStringSubmatch(result)
	if parts == nil {
		return turn.Ending{}
	}
	ending := turn.Ending{Outcome: turn.Won(black), Reason: turn.Recorded}
	if parts[1] == "w" {
		ending.Outcome = turn.Won(black.Other())
	}
	if parts[2] == "r" {
		ending.Reason = turn.Resignation
	}
	return ending
}

// ggfEnding reads a result of GGF: Black's margin, followed by :r after a resignation,
// :t after a loss on time, or :s if the score was agreed.
func ggfEnding(result string, black turn.Player) turn.Ending {
	parts := ggfMargin.FindStringSubmatch(strings.ToLower(result))
	if parts == nil {
		return turn.Ending{}
	}
	ending := turn.Ending{Outcome: turn.Drawn, Reason: turn.Recorded}
	margin, _ := strconv.ParseFloat(parts[1], 64)
	switch {
	case margin > 0:
		ending.Outcome = turn.Won(black)
	case margin < 0:
		ending.Outcome = turn.Won(black.Other())
	}
	switch {
	case parts[2] == "r" && margin != 0:
		ending.Reason = turn.Resignation
	case parts[2] == "s":
		ending.Reason = turn.Agreement
	}
	return ending
}
