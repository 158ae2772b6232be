package ai

import (
	"math/rand/v2"
	"slices"
	"time"

	"github.com/gridgame/gridgame/turn"
)

// averagedWin is the score of a win in a game with chance. It is only a few times
// that of a good evaluation, or the faintest chance of a win would outweigh them all.
const averagedWin = MaxScore

// expectimax is what a thread needs to average over chance.
type expectimax[P turn.Position[P, M], M turn.Move] struct {
	seed       uint64
	chanceOnly bool
	seats      []turn.Player // those that have been seen to move

	// Scores are fixed-point, so that averages of small evaluations are not rounded away.
	unit    float64 // the score of one point of the evaluator's
	largest int     // of the evaluations so far, ignoring their sign

	weights []int
	view    turn.Scratch[P, M]
}

// A chance is one way in which a move can turn out.
type chance struct {
	weight int
	index  int    // in the game's list, or of the first sample that gave it
	key    uint64 // of a sample: equal for those that no seat can tell apart
}

func (e *expectimax[P, M]) scaled(value int) int {
	const limit = averagedWin - maxPly - 1 // below any win
	e.largest = max(e.largest, abs(value))
	return int(max(-limit, min(float64(value)*e.unit, limit)))
}

func (t *thread[P, M]) startExpectimax(seed uint64) {
	e := &t.chance
	e.seed = seed
	e.seats = append(e.seats[:0], t.me)
	_, e.chanceOnly = any(t.frames[0].Pos).(turn.ChanceOnly)
	e.largest = 0
	t.evaluate(&t.frames[0]) // for a first idea of how large evaluations are
	t.setWinValue()
}

func (t *thread[P, M]) setWinValue() {
	value := t.WinValue
	if value <= 0 {
		value = max(4*t.chance.largest, 1)
	}
	unit := averagedWin / float64(value)
	for i := range t.root {
		t.root[i].score = int(float64(t.root[i].score) * unit / t.chance.unit)
	}
	t.chance.unit = unit
	t.salt = (t.chance.seed + uint64(value)) * golden
}

// rescale raises the value of a win if evaluations have come close to it, and
// reports whether it did, in which case the last depth must be searched again.
func (t *thread[P, M]) rescale() bool {
	outgrown := t.WinValue <= 0 && float64(2*t.chance.largest)*t.chance.unit > averagedWin
	if outgrown {
		t.setWinValue()
	}
	return outgrown
}

// expect returns the score of a move as the average over what chance makes of it.
func (t *thread[P, M]) expect(ply int, m M, depth, tried, alpha, beta int, mine bool) int {
	f := &t.frames[ply]
	t.listChances(ply, m)
	if len(f.chances) < 2 {
		if len(f.chances) == 0 {
			t.play(ply, m)
		} else {
			t.playChance(ply, m, 0)
		}
		return t.searchChild(ply, depth, tried, alpha, beta, mine)
	}
	var sum, weights float64
	for _, c := range f.chances {
		t.playChance(ply, m, c.index)
		score := t.searchChild(ply, depth, 0, -infinity, infinity, mine)
		if t.budget.stopped {
			return 0
		}
		sum += float64(score) * float64(c.weight)
		weights += float64(c.weight)
	}
	return int(sum / weights)
}

// listChances fills the frame's chances for m, from the game's list or by sampling.
func (t *thread[P, M]) listChances(ply int, m M) {
	f := &t.frames[ply]
	e := &t.chance
	f.chances = f.chances[:0]
	if game, ok := any(f.Pos).(turn.Chancer[M]); ok {
		e.weights = game.AppendChances(e.weights[:0], m)
		for i, weight := range e.weights {
			f.chances = append(f.chances, chance{weight: weight, index: i})
		}
	} else if f.redeals {
		t.sample(ply, m)
	}
}

// playChance makes the frame after ply the position after m, in the i-th way.
func (t *thread[P, M]) playChance(ply int, m M, i int) P {
	child := t.child(ply)
	if game, ok := any(child.Pos).(turn.Chancer[M]); ok {
		game.PlayChance(m, i)
		return child.Pos
	}
	child.Redeal(child.Pos.ToMove(), t.chance.sampleSeed(ply, i))
	child.Pos.Play(m)
	return child.Pos
}

// sampleSeed is the same for all moves at a ply (common random numbers), so that
// luck in the samples favours none of them.
func (e *expectimax[P, M]) sampleSeed(ply, i int) uint64 {
	return rand.NewPCG(e.seed+uint64(ply)*golden, uint64(i)*golden).Uint64()
}

// sample plays m in many deals, and counts those that turn out alike as one, so
// that a die has six subtrees however often it is thrown. Errors matter most near
// the root, which therefore gets the most samples.
func (t *thread[P, M]) sample(ply int, m M) {
	f := &t.frames[ply]
	samples := max(1024>>(3*ply), 48)
	maxDistinct := max(64>>ply, 16)
	for i := 0; i < samples && len(f.chances) < maxDistinct; i++ {
		noChance := i == samples/3 && len(f.chances) == 1
		if noChance || i%16 == 15 && t.budget.expired(time.Now()) {
			break
		}
		key := t.sampleKey(t.playChance(ply, m, i))
		known := slices.IndexFunc(f.chances, func(c chance) bool { return c.key == key })
		if known < 0 {
			f.chances = append(f.chances, chance{weight: 1, index: i, key: key})
		} else {
			f.chances[known].weight++
		}
	}
}

// sampleKey hashes what the seats see of pos, or only the result if it is over.
func (t *thread[P, M]) sampleKey(pos P) (key uint64) {
	e := &t.chance
	if outcome := pos.Outcome(); outcome.Over() {
		return uint64(t.final(pos, outcome, 0, true))
	}
	if !e.chanceOnly && !slices.Contains(e.seats, pos.ToMove()) {
		e.seats = append(e.seats, pos.ToMove())
	}
	for _, seat := range e.seats {
		key = (key + e.view.Key(pos, seat)) * golden
	}
	return key
}

// mayRedeal reports whether redealing for the mover at ply would draw only chance
// anew, and none of the searcher's secrets. If not, the deal stays as it is.
func (t *thread[P, M]) mayRedeal(ply int) bool {
	const probes = 8
	pos := t.frames[ply].Pos
	e := &t.chance
	if e.chanceOnly || pos.ToMove() == t.me {
		return true
	}
	mine := e.view.Key(pos, t.me)
	for i := range probes {
		deal := t.child(ply)
		deal.Redeal(pos.ToMove(), e.sampleSeed(ply, i))
		if e.view.Key(deal.Pos, t.me) != mine {
			return false
		}
	}
	return true
}
