package arena

import (
	"fmt"
	"maps"
	"math"

	"github.com/gridgame/gridgame/turn"
)

// A Result counts games from the first strategy's side.
type Result struct {
	Wins, Draws, Losses int
	// Rivals is how many seats the second strategy had.
	Rivals int
	// Totals sums figures over the games: "score" for a [turn.Scorer], and those
	// of a [Tallier].
	Totals map[string]int64
}

// A Tallier is a position with figures of its own to average, such as rows cleared.
type Tallier interface {
	Tally(p turn.Player) map[string]int
}

func resultOf[P turn.Position[P, M], M turn.Move](pos P, p turn.Player, rivals int) Result {
	r := Result{Rivals: rivals, Totals: map[string]int64{}}
	switch pos.Outcome().For(p) {
	case 1:
		r.Wins++
	case 0:
		r.Draws++
	default:
		r.Losses++
	}
	if s, ok := any(pos).(turn.Scorer); ok {
		r.Totals["score"] = int64(s.Score(p))
	}
	if t, ok := any(pos).(Tallier); ok {
		for name, n := range t.Tally(p) {
			r.Totals[name] = int64(n)
		}
	}
	return r
}

// Add returns the result of both runs together.
func (r Result) Add(other Result) Result {
	totals := map[string]int64{}
	maps.Copy(totals, r.Totals)
	for name, n := range other.Totals {
		totals[name] += n
	}
	return Result{r.Wins + other.Wins, r.Draws + other.Draws, r.Losses + other.Losses, max(r.Rivals, other.Rivals), totals}
}

// Games returns how many games were played.
func (r Result) Games() int { return r.Wins + r.Draws + r.Losses }

// Mean returns the average of one of the Totals.
func (r Result) Mean(name string) float64 { return float64(r.Totals[name]) / r.count() }

// Share returns the part of the points that was won, a draw being half a win.
func (r Result) Share() float64 { return (float64(r.Wins) + float64(r.Draws)/2) / r.count() }

func (r Result) count() float64 { return float64(max(r.Games(), 1)) }

// Elo returns the lead in Elo points, with its 95% interval. A clean sweep counts
// as half a game short of one, which keeps the figures finite. Against two
// rivals, a third of the points is even.
func (r Result) Elo() (elo, low, high float64) {
	const z = 1.96
	n, share := r.count(), r.Share()
	// Wilson's interval, with the variance that draws take away.
	variance := share*(1-share) - float64(r.Draws)/n/4
	centre := (share + z*z/(2*n)) / (1 + z*z/n)
	margin := z * math.Sqrt(max(variance, 0)/n+z*z/(4*n*n)) / (1 + z*z/n)
	points := func(share float64) float64 {
		share = max(0.5/n, min(share, 1-0.5/n))
		return 400 * math.Log10(float64(max(r.Rivals, 1))*share/(1-share))
	}
	return points(share), points(centre - margin), points(centre + margin)
}

// String returns the counts, the share and the Elo on one line.
func (r Result) String() string {
	elo, low, high := r.Elo()
	return fmt.Sprintf("+%d =%d -%d  %.1f%%  Elo %+.0f (%+.0f to %+.0f)", r.Wins, r.Draws, r.Losses, 100*r.Share(), elo, low, high)
}
