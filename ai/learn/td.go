package learn

import (
	"math"
	"slices"
)

// An episode is a game of self-play as one seat saw it.
type episode struct {
	steps   []step
	weights []int32 // those of each step, one after another
	final   float32 // the value of what followed the last step

	choices     []choice
	moveEnds    []int   // where each move of each choice ends in moveWeights
	moveWeights []int32 // of their features
}

// A step is a position, and how play went on from it.
type step struct {
	end      int     // in the episode's weights
	sign     float32 // -1 if it was read for the opponent
	reward   float32 // the points that the next move scored
	explored bool    // the next move was random, so what follows says nothing of this position
	searched bool    // a search has been run here
	found    float32 // the value that it found
}

// A choice is one move taken from several.
type choice struct{ moves, taken int }

func (e *episode) reset() {
	*e = episode{steps: e.steps[:0], weights: e.weights[:0], choices: e.choices[:0], moveEnds: e.moveEnds[:0], moveWeights: e.moveWeights[:0]}
}

// A parameter is a weight in training. Its learning rate is its temporal coherence, the part
// of its errors that has not cancelled out: near 1 while it is wrong, and near 0 once it is right.
type parameter struct{ value, errors, absErrors float32 }

// A learner holds the weights in full precision, and changes them.
type learner struct {
	parameters []parameter
	squashed   bool // the value is the hyperbolic tangent of the sum
	lambda     float32
	meanError  float32
	odds       []float32 // of the moves of one choice
}

func newLearner(from *Weights, lambda float32) *learner {
	// A weight that has been trained starts as if so many errors had cancelled out, or the
	// first games would undo it.
	const settled = 20
	l := &learner{parameters: make([]parameter, len(from.values)), squashed: from.Goal == forWin, lambda: lambda, meanError: from.Error}
	for i, value := range from.values {
		if value != 0 {
			l.parameters[i] = parameter{value: float32(value) * from.Step, absErrors: settled * from.Error}
		}
	}
	return l
}

// learn is offline TD(λ). It goes through an episode backwards, and moves each position's
// value towards its λ-return: a blend of the return that follows and of an estimate. That is
// what a search has found there (RootStrap), or else the value of the next position.
func (l *learner) learn(e *episode) {
	const memory = 1e5 // about how many errors meanError covers
	future := e.final
	next := e.final
	for i := len(e.steps) - 1; i >= 0; i-- {
		step := e.steps[i]
		start := 0
		if i > 0 {
			start = e.steps[i-1].end
		}
		weights := e.weights[start:step.end]
		sum := l.sum(weights)
		switch {
		case step.explored && !step.searched:
			next = step.sign * l.squash(sum)
			future = next
			continue
		case step.explored:
			future = step.found
		case step.searched:
			future = l.lambda*(step.reward+future) + (1-l.lambda)*step.found
		default:
			future = step.reward + l.lambda*future + (1-l.lambda)*next
		}
		miss := step.sign*future - l.squash(sum)
		sum += l.adjust(weights, miss)
		next = step.sign * l.squash(sum)
		l.meanError += (abs(miss) - l.meanError) / memory
	}
	l.learnChoices(e)
}

// learnChoices is softmax regression: it raises the odds of each move that was taken.
func (l *learner) learnChoices(e *episode) {
	weightsOf := func(move int) []int32 {
		if move == 0 {
			return e.moveWeights[:e.moveEnds[0]]
		}
		return e.moveWeights[e.moveEnds[move-1]:e.moveEnds[move]]
	}
	first := 0
	for _, c := range e.choices {
		l.odds = l.odds[:0]
		for i := range c.moves {
			l.odds = append(l.odds, l.sum(weightsOf(first+i)))
		}
		softmax(l.odds)
		for i, chance := range l.odds {
			miss := -chance
			if i == c.taken {
				miss++
			}
			l.adjust(weightsOf(first+i), miss)
		}
		first += c.moves
	}
}

// softmax turns log-odds into chances that add up to one.
func softmax(values []float32) {
	highest := slices.Max(values) // is taken off, which keeps the powers finite
	var total float32
	for i, value := range values {
		values[i] = float32(math.Exp(float64(value - highest)))
		total += values[i]
	}
	for i := range values {
		values[i] /= total
	}
}

func (l *learner) sum(weights []int32) (sum float32) {
	for _, i := range weights {
		sum += l.parameters[i].value
	}
	return sum
}

func (l *learner) squash(sum float32) float32 {
	if l.squashed {
		return tanh(sum)
	}
	return sum
}

// adjust shares an error among some weights, and returns how far their sum has moved.
func (l *learner) adjust(weights []int32, miss float32) (moved float32) {
	if abs(miss) < 1e-9 { // which would bring a division by zero, or slow subnormal numbers
		return 0
	}
	share := miss / float32(len(weights))
	size := abs(miss)
	for _, i := range weights {
		p := &l.parameters[i]
		p.errors += miss
		p.absErrors += size
		change := share * abs(p.errors) / p.absErrors
		p.value += change
		moved += change
	}
	return moved
}

// quantise returns the weights as small whole numbers, and what one of those stands for.
func (l *learner) quantise() (values []int16, step float32) {
	const levels = 64 // for a weight of the usual size; more would only make files larger
	var total, count float64
	var largest float32
	for i := range l.parameters {
		if size := abs(l.parameters[i].value); size != 0 {
			total += float64(size)
			count++
			largest = max(largest, size)
		}
	}
	values = make([]int16, len(l.parameters))
	if count == 0 {
		return values, 1
	}
	step = max(float32(total/count)/levels, largest/(math.MaxInt16-1))
	for i := range values {
		values[i] = int16(math.RoundToEven(float64(l.parameters[i].value / step)))
	}
	return values, step
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
