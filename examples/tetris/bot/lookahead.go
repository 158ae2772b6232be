package bot

import (
	"cmp"
	"context"
	"slices"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/examples/tetris/rules"
)

// Forward pruning: only the best few placements of a piece get a second look.
const (
	beamWidth  = 3
	beamMargin = 800 // how far behind the best one may be, in the units of dt10
)

// A ranker compares all the placements of a piece.
type ranker struct {
	moves  []rules.Placement
	scored []scored
}

type scored struct {
	move  rules.Placement
	score int
}

// best returns the highest score of a placement.
func (r *ranker) best(w *rules.Well) int {
	best := overflow
	r.moves = w.AppendMoves(r.moves[:0])
	for _, m := range r.moves {
		best = max(best, dt10.score(w, m))
	}
	return best
}

// appendLikely appends the placements that are worth a second look, best first.
func (r *ranker) appendLikely(w *rules.Well, dst []rules.Placement) []rules.Placement {
	r.moves = w.AppendMoves(r.moves[:0])
	r.scored = r.scored[:0]
	for _, m := range r.moves {
		r.scored = append(r.scored, scored{m, dt10.score(w, m)})
	}
	slices.SortStableFunc(r.scored, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
	for _, s := range r.scored[:min(beamWidth, len(r.scored))] {
		if s.score >= r.scored[0].score-beamMargin {
			dst = append(dst, s.move)
		}
	}
	return dst
}

// lookahead is [ai.Greedy] with a score that looks one piece further: a beam search, or
// expectimax where there is no preview.
type lookahead struct {
	ranker
	greedy chooser
	likely []rules.Placement
	after  rules.Well
}

func (f *lookahead) Choose(ctx context.Context, w *rules.Well) (rules.Placement, error) {
	f.likely = f.appendLikely(w, f.likely[:0])
	return f.greedy.Choose(ctx, w)
}

// score returns half a placement's own score, plus the best that the next piece can then
// get. Without a preview, that is the mean over all seven kinds.
func (f *lookahead) score(w *rules.Well, m rules.Placement) int {
	if !slices.Contains(f.likely, m) {
		return -ai.MaxScore
	}
	own := dt10.score(w, m) / 2
	f.after = *w
	f.after.Play(m)
	switch {
	case len(f.likely) == 1 || f.after.Outcome().Over():
		return own
	case len(w.Next()) > 0:
		return own + f.best(&f.after)
	}
	sum := 0
	for kind := range rules.Kinds {
		f.after.Suppose(kind)
		sum += f.best(&f.after)
	}
	return own + sum/int(rules.Kinds)
}
