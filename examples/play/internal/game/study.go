package game

import (
	"context"
	"errors"
	"time"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/ai/review"
	"github.com/gridgame/gridgame/turn"
)

// ReviewTime returns how long a review of so many moves thinks about each: ten seconds
// for a game of sixty, and half a minute for one that is far longer.
func ReviewTime(moves int) time.Duration {
	const usual, least, whole = 180 * time.Millisecond, 10 * time.Millisecond, 30 * time.Second
	return max(least, min(usual, whole/time.Duration(max(moves, 1))))
}

// Scale returns the option that puts all figures of a match on one scale. It deals anew,
// so that the scale tells nothing of the true deal.
func (s *Spec[P, M]) Scale(match *turn.Match[P, M]) ai.Option {
	if !turn.Hides[P]() {
		return ai.ScaleFrom(match.PositionAt(0))
	}
	start, err := s.Game.Start(match.Setup(), 0)
	if err != nil {
		return func(*ai.Config) error { return err }
	}
	return ai.ScaleFrom(start)
}

// Analyse ranks the moves in pos.
func (s *Spec[P, M]) Analyse(ctx context.Context, pos P, opts ...ai.Option) ([]ai.MoveReport, error) {
	return consult(s, opts, func(analyst ai.Maker[P, M]) ([]ai.MoveReport, error) { return review.Analyse(ctx, analyst, pos) })
}

// Judge judges a move made in pos.
func (s *Spec[P, M]) Judge(ctx context.Context, pos P, m M, opts ...ai.Option) (review.Judgement, error) {
	return consult(s, opts, func(analyst ai.Maker[P, M]) (review.Judgement, error) { return review.Judge(ctx, analyst, pos, m) })
}

// consult asks hard, or plain MCTS if there is no hard that gives figures.
func consult[P turn.Position[P, M], M turn.Move, T any](s *Spec[P, M], opts []ai.Option, ask func(ai.Maker[P, M]) (T, error)) (T, error) {
	if hard := s.Strategies["hard"]; hard != nil {
		answer, err := ask(hard.With(opts...))
		if !errors.Is(err, review.ErrNoFigures) {
			return answer, err
		}
	}
	return ask(ai.Maker[P, M](ai.MCTS[P]).With(opts...))
}
