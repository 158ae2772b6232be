package learn

import (
	"math"
	"sync"

	"github.com/gridgame/gridgame/turn"
)

// Unit is what an evaluator gives for one point of a model's Margin, or for a sum of weights
// of 1 where the chance to win is learned.
const Unit = 1000

// Lead is the sum of weights, in Units, that stands for three quarters of a win: tanh(0.549) is a half.
const Lead = 549

// An Evaluator judges positions by learned weights. It bears several threads.
type Evaluator[P turn.Position[P, M], M turn.Move] struct {
	model   *Model[P, M]
	weights *Weights
	*network
	sets    []tableSet
	hides   bool
	readers sync.Pool // of *reader[M]
}

// A tableSet is the entries of a network, for one stage and view. Every table is made to
// look as long as the longest can be, which spares its look-ups their bounds checks.
type tableSet struct {
	tables   [][4]*[maxStates]int16
	features []int16
}

// A reader is the working memory of one goroutine. It has a reading for each seat, since
// the same board looks very different to the next.
type reader[M turn.Move] struct {
	seats []reading
	moves []M
}

func newEvaluator[P turn.Position[P, M], M turn.Move](m *Model[P, M], w *Weights) *Evaluator[P, M] {
	e := &Evaluator[P, M]{model: m, weights: w, network: w.network, hides: turn.Hides[P]()}
	e.readers.New = func() any { return e.newReader() }
	size := len(e.weightOf)
	entries := make([]int16, e.shape.sets()*size+maxStates)
	for set := range e.shape.sets() {
		own := entries[set*size:]
		values := w.values[set*e.network.weights:]
		for entry, weight := range e.weightOf {
			own[entry] = values[weight]
		}
		s := tableSet{features: own[firstFeature:][:e.Features], tables: make([][4]*[maxStates]int16, len(e.tables))}
		for word, tables := range e.tables {
			for lane, table := range tables {
				s.tables[word][lane] = (*[maxStates]int16)(own[table:])
			}
		}
		e.sets = append(e.sets, s)
	}
	return e
}

func (e *Evaluator[P, M]) newReader() *reader[M] {
	r := &reader[M]{}
	for range e.model.Game.Seats {
		r.seats = append(r.seats, e.newReading())
	}
	return r
}

// Evaluate says how good an unfinished position is for the player to move, as searches need
// it: the final payoff or solo score that is expected, or the margin in [Unit]s. Otherwise 0
// is an even game and [Evaluator.Lead] three quarters of a win; with chance or secrets, where
// evaluations are averaged, Unit is a sure one.
func (e *Evaluator[P, M]) Evaluate(pos P) int {
	r := e.readers.Get().(*reader[M])
	var value float32
	if e.model.Afterstate != nil {
		r.moves = pos.AppendMoves(r.moves[:0])
		_, value = e.bestAfterstate(r, pos, r.moves)
	} else {
		value = e.sum(e.read(r, pos, pos.ToMove()))
	}
	e.readers.Put(r)

	switch e.weights.Goal {
	case forScore:
		return any(pos).(turn.Scorer).Score(0) + int(max(value, 0))
	case forPayoff:
		return int(math.Round(float64(value)))
	case forWin:
		if e.hides {
			value = tanh(value)
		}
	}
	return int(Unit * value)
}

// Lead returns the evaluation that is worth about three quarters of a win, for [ai.Search].
// It is 0 for a payoff or a solo score.
func (e *Evaluator[P, M]) Lead() int {
	switch {
	case e.weights.Goal == forMargin:
		const errors = 3 // a judgement: a lead of so many usual errors is seldom lost
		return int(errors * Unit * e.weights.Error)
	case e.weights.Goal != forWin:
		return 0
	case e.hides:
		return Unit / 2
	}
	return Lead
}

// Weight returns what a feature of a position or of a move adds in the first stage, in
// [Unit]s. It lets a game keep the sum up to date as moves are made.
func (e *Evaluator[P, M]) Weight(feature int) int {
	return int(math.Round(float64(Unit * e.weights.Step * float32(e.sets[0].features[feature]))))
}

// read reads a position as it looks to a seat.
func (e *Evaluator[P, M]) read(r *reader[M], pos P, seat turn.Player) *reading {
	m := e.model
	reading := &r.seats[seat]
	if m.Cells != nil {
		m.Cells(pos, seat, reading.cells[:e.Cells])
		reading.update(e.network)
	}
	if m.Features != nil {
		reading.features = m.Features(pos, seat, reading.features[:0])
		e.checkFeatures(reading.features)
	}
	reading.set = e.setOf(pos, seat, reading.filled)
	return reading
}

// setOf chooses the tables by the stage and the view. The views tell the seats apart if the
// model asks for that, and whether a seat is to move if seats are judged out of their turn.
func (e *Evaluator[P, M]) setOf(pos P, seat turn.Player, filled int) int {
	var stage, view int
	if e.model.Stage != nil {
		stage = e.model.Stage(pos, seat)
	} else {
		stage = filled * e.Stages / (e.Cells + 1)
	}
	if e.model.PerSeat {
		view = int(seat)
	}
	if e.weights.EachSeat && seat != pos.ToMove() {
		view += e.Views / 2
	}
	return view*e.Stages + stage
}

// readAfterstate reads what a move leaves for chance to act on.
func (e *Evaluator[P, M]) readAfterstate(r *reader[M], pos P, m M) (_ *reading, points float32) {
	reading := &r.seats[0]
	points = float32(e.model.Afterstate(pos, m, reading.cells[:e.Cells]))
	reading.update(e.network)
	return reading, points
}

// bestAfterstate returns the index of the move that promises the most points, and those.
func (e *Evaluator[P, M]) bestAfterstate(r *reader[M], pos P, moves []M) (best int, most float32) {
	most = -math.MaxFloat32
	for i, m := range moves {
		reading, points := e.readAfterstate(r, pos, m)
		if total := points + e.sum(reading); total > most {
			best, most = i, total
		}
	}
	return best, most
}

func (e *Evaluator[P, M]) sum(r *reading) float32 {
	return float32(e.sets[r.set].sum(r)) * e.weights.Step
}

func (s *tableSet) sum(r *reading) (sum int) {
	tables := s.tables[:len(r.indices)]
	for i, word := range r.indices {
		t := &tables[i]
		sum += int(t[0][uint16(word)]) + int(t[1][uint16(word>>16)]) + int(t[2][uint16(word>>32)]) + int(t[3][word>>48])
	}
	for _, feature := range r.features {
		sum += int(s.features[feature])
	}
	return sum
}

func tanh(x float32) float32 { return float32(math.Tanh(float64(x))) }
