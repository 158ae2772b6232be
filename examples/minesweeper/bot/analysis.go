package bot

import (
	"cmp"
	"slices"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/examples/minesweeper/rules"
	"github.com/gridgame/gridgame/grid"
)

// A ratedMove is a move and the chance of surviving it.
type ratedMove struct {
	move   rules.Move
	safety float64
}

func (r ratedMove) report() ai.MoveReport {
	return ai.MoveReport{Line: []string{r.move.String()}, Score: int(1000 * r.safety), Expected: r.safety, Visits: 1}
}

// rankMoves reports on every legal move: the chosen one, and then the others from the
// safest down. None counts for more than the chosen one, since a flag only puts a guess
// off, and a safer guess was passed over for its prospects.
func rankMoves(pos *rules.Position, chosen ratedMove) []ai.MoveReport {
	safetyAt := cellSafety(pos)
	var openings, flags []ratedMove
	for _, m := range pos.AppendMoves(nil) {
		switch {
		case m == chosen.move:
		case m.Action == rules.Flag:
			flags = append(flags, ratedMove{m, chosen.safety})
		case m.Action == rules.Chord:
			openings = append(openings, ratedMove{m, chordSafety(pos.Seen(), m.At, safetyAt)})
		default:
			openings = append(openings, ratedMove{m, safetyAt(m.At)})
		}
	}
	slices.SortStableFunc(openings, func(a, b ratedMove) int { return cmp.Compare(b.safety, a.safety) })
	sound := 0
	for sound < len(openings) && openings[sound].safety >= chosen.safety {
		openings[sound].safety = chosen.safety
		sound++
	}
	ranked := slices.Concat([]ratedMove{chosen}, openings[:sound], flags, openings[sound:])
	reports := make([]ai.MoveReport, len(ranked))
	for i, r := range ranked {
		reports[i] = r.report()
	}
	return reports
}

// cellSafety returns a function for the chance that a cell has no mine. Where the exact
// chances would take too long, it is rough for the cells that are not deduced.
func cellSafety(pos *rules.Position) func(grid.Point) float64 {
	if pos.Opened() == 0 {
		return func(grid.Point) float64 { return 1 }
	}
	var chances Chances
	err := chances.Update(pos)
	f := &chances.tracker.field
	return func(at grid.Point) float64 {
		if s := f.index(at); err != nil && f.at(s).state == unknown {
			return f.roughSafety(s)
		}
		return 1 - chances.At(at)
	}
}

// chordSafety returns an upper bound, as a chord needs each cell that it opens to be safe
// and each flag to be right. It is exact unless several of both are in doubt, and spares
// a count of the layouts for every chord.
func chordSafety(seen rules.Cells, number grid.Point, safetyAt func(grid.Point) float64) float64 {
	safety := 1.0
	for at := range seen.Neighbours(number, grid.Around) {
		switch seen.At(at) {
		case rules.Covered:
			safety = min(safety, safetyAt(at))
		case rules.Flagged:
			safety = min(safety, 1-safetyAt(at))
		}
	}
	return safety
}
