package bot

import (
	"cmp"
	"context"
	"slices"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/examples/tetris/rules"
)

// Only so many placements are likely, and none that is so far behind the best.
const (
	shortlist = 3
	margin    = 800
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
	r.moves, r.scored = w.AppendMoves(r.moves[:0]), r.scored[:0]
	for _, m := range r.moves {
		r.scored = append(r.scored, scored{m, dt10.score(w, m)})
	}
	slices.SortStableFunc(r.scored, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
	for _, s := range r.scored[:min(shortlist, len(r.scored))] {
		if s.score >= r.scored[0].score-margin {
			dst = append(dst, s.move)
		}
	}
	return dst
}

// foresight is [ai.Greedy] with a score that looks one piece further.
type foresight struct {
	ranker
	greedy chooser
	likely []rules.Placement
	after  rules.Well
}

func (f *foresight) Choose(ctx context.Context, w *rules.Well) (rules.Placement, error) {
	f.likely = f.appendLikely(w, f.likely[:0])
	return f.greedy.Choose(ctx, w)
}

// score adds to half a placement's own the best that the next piece can then do,
// or without a preview the mean of the best that each kind can.
func (f *foresight) score(w *rules.Well, m rules.Placement) int {
	if !slices.Contains(f.likely, m) {
		return -ai.MaxScore
	}
	own := dt10.score(w, m) / 2
	f.after = *w
	switch f.after.Play(m); {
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
