package arena

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/gridgame/gridgame/turn"
)

// z is the number of standard deviations in a 95% interval.
const z = 1.96

// A Result counts games from the first strategy's side.
type Result struct {
	// Wins includes shared ones. A game that all players win is a draw between the
	// strategies, and so is one that all lose, unless they are all on one side.
	Wins, Draws, Losses int
	// Rivals is how many other sides there were: seats, or teams. With none, the
	// game was solo or cooperative.
	Rivals int
	// Shared is what sharing has taken from the wins: 2/3 for one shared by three sides.
	Shared float64
	// Totals sums figures over the games: "score" for a [turn.Scorer], "payoff" for
	// a [turn.Payer], and those of a [Tallier]. Squares sums their squares.
	Totals  map[string]int64
	Squares map[string]float64
}

// A Tallier is a position with figures of its own to average, such as rows cleared.
type Tallier interface {
	Tally(p turn.Player) map[string]int
}

// resultOf returns the result of one game for p. sides has one seat of each side.
func resultOf[P turn.Position[P, M], M turn.Move](pos P, p turn.Player, sides []turn.Player) Result {
	r := Result{Rivals: len(sides) - 1, Totals: map[string]int64{}, Squares: map[string]float64{}}
	outcome := pos.Outcome()
	winners := 0
	for _, side := range sides {
		winners += max(outcome.For(side), 0)
	}
	even := r.Rivals > 0 && (winners == 0 || winners == len(sides))
	switch {
	case even || outcome.For(p) == 0:
		r.Draws++
	case outcome.For(p) > 0:
		r.Wins++
		r.Shared = 1 - 1/float64(max(winners, 1))
	default:
		r.Losses++
	}

	figures := map[string]int{}
	if s, ok := any(pos).(turn.Scorer); ok {
		figures["score"] = s.Score(p)
	}
	if payer, ok := any(pos).(turn.Payer); ok && outcome.Over() {
		figures["payoff"] = payer.Payoff(p)
	}
	if t, ok := any(pos).(Tallier); ok {
		maps.Copy(figures, t.Tally(p))
	}
	for name, n := range figures {
		r.Totals[name] = int64(n)
		r.Squares[name] = float64(n) * float64(n)
	}
	return r
}

// Add returns the result of both runs together.
func (r Result) Add(other Result) Result {
	return Result{
		Wins: r.Wins + other.Wins, Draws: r.Draws + other.Draws, Losses: r.Losses + other.Losses,
		Rivals: max(r.Rivals, other.Rivals), Shared: r.Shared + other.Shared,
		Totals: sum(r.Totals, other.Totals), Squares: sum(r.Squares, other.Squares),
	}
}

func sum[N int64 | float64](a, b map[string]N) map[string]N {
	both := map[string]N{}
	maps.Copy(both, a)
	for name, n := range b {
		both[name] += n
	}
	return both
}

// Games returns how many games were played.
func (r Result) Games() int { return r.Wins + r.Draws + r.Losses }

func (r Result) count() float64 { return float64(max(r.Games(), 1)) }

// Mean returns the average of one of the Totals.
func (r Result) Mean(name string) float64 { return float64(r.Totals[name]) / r.count() }

// Interval returns the 95% interval of a [Result.Mean], by Student's t. With fewer
// than two games it is infinite.
func (r Result) Interval(name string) (low, high float64) {
	n := r.count()
	mean := r.Mean(name)
	if n < 2 {
		return math.Inf(-1), math.Inf(1)
	}
	variance := max(r.Squares[name]-n*mean*mean, 0) / (n - 1)
	margin := studentT(r.Games()-1) * math.Sqrt(variance/n)
	return mean - margin, mean + margin
}

// studentT returns the counterpart of z for so many degrees of freedom: from a table,
// and beyond it by the Cornish-Fisher expansion.
func studentT(degrees int) float64 {
	if table := []float64{12.706, 4.303, 3.182, 2.776, 2.571}; degrees <= len(table) {
		return table[degrees-1]
	}
	n := float64(degrees)
	return z + 2.372/n + 2.823/(n*n) + 2.556/(n*n*n)
}

// sides is at least two, so that a draw in a solo game is half a win.
func (r Result) sides() float64 { return float64(max(r.Rivals, 1) + 1) }

// Share returns the part of the points that was won. Each game has one point, which
// its winners share, or in a draw all sides.
func (r Result) Share() float64 {
	return (float64(r.Wins) - r.Shared + float64(r.Draws)/r.sides()) / r.count()
}

// Elo returns the lead in Elo points, with its 95% interval. Against two rivals, a
// third of the points is even. After a clean sweep one end of the interval is
// infinite, and the lead is that of half a game less.
func (r Result) Elo() (elo, low, high float64) {
	n := r.count()
	share := r.Share()
	// Wilson's interval, with the variance that draws take away.
	drawn := 1 / r.sides()
	variance := share*(1-share) - float64(r.Draws)/n*drawn*(1-drawn)
	centre := (share + z*z/(2*n)) / (1 + z*z/n)
	margin := z * math.Sqrt(max(variance, 0)/n+z*z/(4*n*n)) / (1 + z*z/n)
	points := func(share float64) float64 { return 400 * math.Log10((r.sides()-1)*share/(1-share)) }
	halfGame := 0.5 / n
	switch share {
	case 0:
		return points(halfGame), math.Inf(-1), points(centre + margin)
	case 1:
		return points(1 - halfGame), points(centre - margin), math.Inf(1)
	}
	return points(share), points(centre - margin), points(centre + margin)
}

// String returns the figures on one line: the counts, the Elo if there were rivals,
// and the means.
func (r Result) String() string {
	text := fmt.Sprintf("%d won (%.1f%%)", r.Wins, 100*float64(r.Wins)/r.count())
	if r.Rivals > 0 {
		elo, low, high := r.Elo()
		text = fmt.Sprintf("+%d =%d -%d  %.1f%%  Elo %+.0f (%+.0f to %+.0f)", r.Wins, r.Draws, r.Losses, 100*r.Share(), elo, low, high)
	}
	for _, name := range slices.Sorted(maps.Keys(r.Totals)) {
		text += fmt.Sprintf("  mean %s %.1f", name, r.Mean(name))
		if low, high := r.Interval(name); r.Games() > 1 {
			text += fmt.Sprintf(" (%.1f to %.1f)", low, high)
		}
	}
	return text
}
