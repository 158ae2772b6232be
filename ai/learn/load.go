package learn

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"iter"
	"slices"
	"sync"

	"github.com/gridgame/gridgame/turn"
)

// Load returns the evaluator for some weights. It refuses those of another game, and those
// that were learned with other cells or features.
func (m Model[P, M]) Load(w *Weights) (*Evaluator[P, M], error) {
	setup, err := w.TrainedOn(m.Game.Info)
	if err != nil {
		return nil, err
	}
	want, _, err := m.describe(setup)
	if err != nil {
		return nil, err
	}
	have := &w.header
	if m.Stage == nil {
		want.Shape.Stages = have.Shape.Stages
	}
	if have.essentials() != want.essentials() {
		return nil, errors.New("these weights were learned from another view, or other cells or features, than the game has now: train again")
	}
	return newEvaluator(&m, w), nil
}

// Embed returns a function that loads a file of weights when it is first called, so that a
// program starts quickly. It is for a file that is built into the program: a bad one panics.
func (m Model[P, M]) Embed(file []byte) func() *Evaluator[P, M] {
	return sync.OnceValue(func() *Evaluator[P, M] {
		w, err := Decode(file)
		if err != nil {
			panic(err)
		}
		e, err := m.Load(w)
		if err != nil {
			panic(err)
		}
		return e
	})
}

// essentials returns all in which weights must agree with a model.
func (h *header) essentials() string {
	s := &h.Shape
	return fmt.Sprint(h.Goal, h.EachSeat, h.Fingerprint, s.Cells, s.Values, s.Features, s.Stages, s.Views)
}

// describe returns the header of new weights, as yet without tuples, and a first position.
func (m *Model[P, M]) describe(setup turn.Setup) (h header, start P, err error) {
	start, err = m.Game.Start(setup, 0)
	if err != nil {
		return h, start, err
	}
	setup, _ = m.Game.Complete(setup) // Start has checked it
	names, _ := m.Game.Seated(setup)
	seats := len(names)
	if err := m.check(seats); err != nil {
		return h, start, err
	}
	h = header{Game: m.Game.Name, Rules: m.Game.Version, Setup: setup, Serves: m.Serves, Goal: m.goal(seats), Step: 1}
	h.EachSeat = seats > 2 || seats == 2 && (h.Goal == forPayoff || turn.HasSecrets[P](seats))
	h.Shape = shape{Cells: m.cellCount(), Values: m.Values, Features: m.FeatureCount, Stages: 1, Views: 1}
	if m.Stage != nil {
		h.Shape.Stages = m.Stages
	}
	if m.PerSeat {
		h.Shape.Views = len(m.Game.Seats)
	}
	if h.EachSeat {
		h.Shape.Views *= 2
	}
	h.Fingerprint = m.fingerprint(start)
	return h, start, nil
}

// design adds what the model leaves to the library: tuples, symmetries and stages.
func (m *Model[P, M]) design(s shape, start P) (_ *network, err error) {
	const (
		mostStages = 4
		enough     = 1 << 21 // entries, beyond which more stages learn too slowly
	)
	if s.Cells > 0 {
		s.Tuples, err = m.tuples()
		if err != nil {
			return nil, err
		}
		s.Symmetries, err = m.symmetries(start)
		if err != nil {
			return nil, err
		}
	}
	n, err := newNetwork(s)
	if err == nil && m.Stage == nil && m.Cells != nil && m.onlyFills(start) {
		n.Stages = max(1, min(mostStages, enough/(len(n.weightOf)*n.Views)))
	}
	return n, err
}

// onlyFills reports whether the board gets fuller in the sample game, and never emptier.
func (m *Model[P, M]) onlyFills(start P) bool {
	cells := make([]uint8, m.cellCount())
	var counts []int
	for pos := range sampleGame(start) {
		m.Cells(pos, 0, cells)
		counts = append(counts, len(slices.DeleteFunc(slices.Clone(cells), func(value uint8) bool { return value == 0 })))
	}
	return slices.IsSorted(counts) && len(slices.Compact(counts)) > 1
}

// fingerprint sums up what the model reads in the sample game.
func (m *Model[P, M]) fingerprint(start P) uint32 {
	sum := crc32.NewIEEE()
	cells := make([]uint8, m.cellCount())
	for pos, move := range sampleGame(start) {
		seat := pos.ToMove()
		if m.Afterstate != nil {
			m.Afterstate(pos, move, cells)
		} else if m.Cells != nil {
			m.Cells(pos, seat, cells)
		}
		sum.Write(cells)
		if m.Stage != nil {
			fmt.Fprint(sum, m.Stage(pos, seat))
		}
		if m.Features != nil {
			fmt.Fprint(sum, slices.Sorted(slices.Values(m.Features(pos, seat, nil))))
		}
	}
	return sum.Sum32()
}

// sampleGame yields the first positions of a game, each with its move. The moves are as good
// as random, but go by their names, so they stay the same for as long as the rules do.
func sampleGame[P turn.Position[P, M], M turn.Move](start P) iter.Seq2[P, M] {
	const plies = 64
	return func(yield func(P, M) bool) {
		pos := start.Clone()
		for ply := 0; ply < plies && !pos.Outcome().Over(); ply++ {
			lot := func(m M) uint32 { return crc32.ChecksumIEEE(fmt.Append(nil, ply, m, ply)) * 0x9e3779b1 }
			move := slices.MinFunc(pos.AppendMoves(nil), func(a, b M) int { return cmp.Compare(lot(a), lot(b)) })
			if !yield(pos, move) {
				return
			}
			pos.Play(move)
		}
	}
}
