package ai

import (
	"math"
	"math/rand/v2"

	"github.com/gridgame/gridgame/turn"
)

// A scale turns a search's values into expected results, from 0 to 1.
type scale struct {
	payoffs interval // if set, values are placed in it
	lead    float64  // otherwise they follow a logistic curve, on which this is worth ¾
}

// ScaleFrom has expected results scaled by random games from start, and not from the
// position searched, so that those of a whole game compare.
func ScaleFrom[P turn.Position[P, M], M turn.Move](start P) Option {
	return func(c *Config) error { c.start = start; return nil }
}

// scaleOf learns from a few random games how large payoffs, scores or evaluations get.
// evaluate may be nil, and lead zero.
func scaleOf[P turn.Position[P, M], M turn.Move](config Config, pos P, g goal, evaluate func(P) int, lead int) (s scale) {
	if lead > 0 {
		return scale{lead: float64(lead)}
	}
	if start, ok := config.start.(P); ok && g.aim != forScore { // a solo score soon outgrows those of random play
		pos = start
	}
	const games = 16
	moves := 200
	if g.aim == forPayoff {
		moves = maxPlayout
	}
	var game turn.Scratch[P, M]
	source := rand.NewPCG(0, 0)
	me := pos.ToMove()
	lastSeat := pos.ToMove()
	var sum, count int64
	for range games {
		game.Load(pos)
		game.Redeal(me, source.Uint64())
		for n := 0; n < moves && !game.Pos.Outcome().Over(); n++ {
			lastSeat = max(lastSeat, game.Pos.ToMove())
			if evaluate != nil && g.aim != forPayoff {
				sum += int64(min(abs(evaluate(game.Pos)), MaxScore))
				count++
			}
			game.Playout(source, 1)
		}
		switch {
		case g.aim == forPayoff && game.Pos.Outcome().Over():
			for seat := range lastSeat + 1 {
				s.payoffs.include(float32(any(game.Pos).(turn.Payer).Payoff(seat)))
			}
		case g.aim == forScore && evaluate == nil:
			sum += int64(abs(any(game.Pos).(turn.Scorer).Score(me)))
			count++
		}
	}
	s.lead = max(float64(sum)/float64(max(count, 1)), 1)
	return s
}

func (s scale) expected(value float64) float64 {
	if s.payoffs.set {
		return max(0, min((value-float64(s.payoffs.low))/float64(s.payoffs.width()), 1))
	}
	return 1 / (1 + math.Pow(3, -value/s.lead))
}

func (v Verdict) expected() float64 { return map[Verdict]float64{Draw: 0.5, Win: 1}[v] }
