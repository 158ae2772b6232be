package learn_test

import (
	"bytes"
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/ai/arena"
	"github.com/gridgame/gridgame/ai/learn"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/turntest/toy"
)

var four = learn.Model[*toy.Rack, toy.Drop]{
	Game: toy.Four, Size: toy.RackSize, Values: 3,
	Cells: func(pos *toy.Rack, seat turn.Player, cells []uint8) {
		for p := range toy.RackSize.Points() {
			owner, taken := pos.At(p)
			cells[toy.RackSize.Index(p)] = 0
			if taken {
				cells[toy.RackSize.Index(p)] = uint8(1 + (owner ^ seat))
			}
		}
	},
}

var nim = learn.Model[*toy.Pile, toy.Take]{
	Game: toy.Nim, FeatureCount: 200,
	Features:     func(pos *toy.Pile, _ turn.Player, dst []int) []int { return append(dst, pos.Sticks) },
	MoveFeatures: func(pos *toy.Pile, m toy.Take, dst []int) []int { return append(dst, leaving(pos.Sticks-int(m))) },
}

func leaving(sticks int) (feature int) { return 100 + sticks }

func train[P turn.Position[P, M], M turn.Move](t *testing.T, m learn.Model[P, M], c learn.Config) *learn.Weights {
	t.Helper()
	c.Lambda = 0.5
	c.Threads = max(c.Threads, 1)
	w, err := m.Train(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func trained[P turn.Position[P, M], M turn.Move](t *testing.T, m learn.Model[P, M], games int) *learn.Evaluator[P, M] {
	t.Helper()
	return m.Embed(train(t, m, learn.Config{Games: games}).Encode())()
}

func beats[P turn.Position[P, M], M turn.Move](t *testing.T, game turn.Game[P, M], a, b ai.Maker[P, M], share float64) {
	t.Helper()
	result, err := arena.Run(t.Context(), game, arena.Config{Games: 300}, a, b)
	if err != nil || result.Share() < share {
		t.Errorf("%v, with error %v; want %.0f%%", result, err, 100*share)
	}
}

func TestItLearnsNimExactly(t *testing.T) {
	e := trained(t, nim, 5000)
	for sticks := 1; sticks <= 18; sticks++ {
		lost := sticks%4 == 0
		if value := e.Evaluate(&toy.Pile{Sticks: sticks}); lost != (value < -learn.Lead) || lost == (value > learn.Lead) {
			t.Errorf("%d sticks are worth %d", sticks, value)
		}
		if lost && e.Weight(leaving(sticks)) <= e.Weight(leaving(sticks-1)) {
			t.Errorf("leaving %d sticks is not ranked above leaving one fewer", sticks)
		}
	}
}

func TestCellsAloneTeachConnectFour(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes a second")
	}
	e := trained(t, four, 15_000)
	player := ai.Maker[*toy.Rack, toy.Drop](e.Player).With(ai.Depth(2))
	beats(t, toy.Four, player, ai.Maker[*toy.Rack, toy.Drop](ai.MCTS[*toy.Rack]).With(ai.Sims(30)), 0.75)
	beats(t, toy.Four, player, e.Medium, 0.6)
	beats(t, toy.Four, e.Medium, e.Easy, 0.7)
}

func TestTheEvaluatorOrdersTheSolversMoves(t *testing.T) {
	e := trained(t, nim, 5000)
	var plain, ordered ai.Report
	pos := &toy.Pile{Sticks: 19}
	ai.Solve[*toy.Pile](ai.Watch(func(r ai.Report) { plain = r })).Choose(t.Context(), pos)
	e.AlphaBeta(ai.Watch(func(r ai.Report) { ordered = r })).Solver().Choose(t.Context(), pos)
	if ordered.Verdict != ai.Win || ordered.Plies != plain.Plies || ordered.Nodes >= plain.Nodes {
		t.Errorf("with the evaluator %v, and without %v", ordered, plain)
	}
}

func TestItFindsTheSymmetriesThatThereAre(t *testing.T) {
	e := trained(t, four, 300)
	left, right := &toy.Rack{}, &toy.Rack{}
	values := map[int]bool{}
	for _, d := range []toy.Drop{0, 1, 1, 3, 2, 2, 5, 0} {
		left.Play(d)
		right.Play(6 - d)
		values[e.Evaluate(left)] = true
		if e.Evaluate(left) != e.Evaluate(right) {
			t.Errorf("after %d plies: %d, and %d in the mirror", left.Plies, e.Evaluate(left), e.Evaluate(right))
		}
	}
	if len(values) < 6 {
		t.Errorf("the values are only %v", values)
	}
	// Gravity rules out the other flip.
	bottom, top := &toy.Rack{All: 1 << 21, Plies: 1}, &toy.Rack{All: 1 << 26, Plies: 1}
	if e.Evaluate(bottom) == e.Evaluate(top) {
		t.Error("a disc at the top is worth the same as one at the bottom")
	}
}

func TestDiceForThree(t *testing.T) {
	pig := learn.Model[*toy.Sty, toy.Call]{
		Game: toy.Pig, FeatureCount: 3 * 32,
		Features: func(pos *toy.Sty, seat turn.Player, dst []int) []int {
			for i := range turn.Player(3) {
				p := (seat + i) % 3
				points := pos.Score(p)
				if p == pos.ToMove() {
					points += pos.Pot
				}
				dst = append(dst, 32*int(i)+min(points, 31))
			}
			return dst
		},
	}
	beats(t, toy.Pig, trained(t, pig, 3000).Medium, ai.Random[*toy.Sty], 0.45)
}

func TestSecretCards(t *testing.T) {
	duel := learn.Model[*toy.Table, toy.Card]{
		Game: toy.Duel, FeatureCount: 12 + 9, PerSeat: true,
		Features: func(pos *toy.Table, seat turn.Player, dst []int) []int {
			for card := range pos.Private(seat).All() {
				dst = append(dst, int(card))
			}
			return append(dst, 12+3*pos.Score(seat)+pos.Score(seat.Other()))
		},
	}
	e := trained(t, duel, 5000)
	high := &toy.Table{Hands: [2]grid.Set{0b111 << 9, 0b111 << 4}}
	low := &toy.Table{Hands: [2]grid.Set{0b111, 0b111 << 4}}
	if e.Evaluate(high) < learn.Unit/2 || e.Evaluate(low) > -learn.Unit/2 {
		t.Errorf("the highest cards are worth %d, and the lowest %d", e.Evaluate(high), e.Evaluate(low))
	}
	// The player's choice owes nothing to the other hand.
	for seed := range uint64(20) {
		pos, _ := toy.Duel.Start(nil, seed)
		a, _ := e.Player(ai.Seed(seed)).Choose(t.Context(), pos)
		b, _ := e.Player(ai.Seed(seed)).Choose(t.Context(), turn.Seen(pos, 0))
		if a != b {
			t.Errorf("deal %d: %v, but %v against other cards", seed, a, b)
		}
	}
}

func TestASeedAndOneThreadRepeatExactly(t *testing.T) {
	quiet := train(t, four, learn.Config{Games: 200, Seed: 3}).Encode()
	watched := train(t, four, learn.Config{Games: 200, Seed: 3, Checkpoint: func(learn.Progress) error { return nil }}).Encode()
	other := train(t, four, learn.Config{Games: 200, Seed: 4}).Encode()
	if !bytes.Equal(quiet, watched) || bytes.Equal(quiet, other) {
		t.Error("the weights do not depend on the seed alone")
	}
}

func TestTrainingResumesOnSeveralThreadsAndWithASearch(t *testing.T) {
	first := train(t, nim, learn.Config{Games: 3000})
	second := train(t, nim, learn.Config{Games: 10, From: first, Threads: 3, Sims: 20})
	e, err := nim.Load(second)
	if err != nil || second.Games != 3010 || e.Evaluate(&toy.Pile{Sticks: 16}) > -learn.Lead {
		t.Errorf("%d games, with error %v", second.Games, err)
	}
}

func TestAnInterruptKeepsWhatWasLearned(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	model := nim
	positions := 0
	model.Features = func(pos *toy.Pile, seat turn.Player, dst []int) []int {
		positions++
		if positions == 100_000 {
			interrupt()
		}
		return nim.Features(pos, seat, dst)
	}
	var last learn.Progress
	checkpoint := func(p learn.Progress) error {
		last = p
		return nil
	}
	w, err := model.Train(ctx, learn.Config{Games: 1e9, Threads: 1, Checkpoint: checkpoint})
	if err != nil || w != last.Best || w.Games < 1000 {
		t.Errorf("the last checkpoint is %+v, with error %v", last, err)
	}
}

func TestEveryDamagedFileIsRefused(t *testing.T) {
	file := train(t, nim, learn.Config{Games: 100}).Encode()
	for i := range file {
		if _, err := learn.Decode(file[:i]); err == nil {
			t.Fatalf("the first %d bytes were accepted", i)
		}
		flipped := bytes.Clone(file)
		flipped[i] ^= 0x10
		// A few of gzip's bytes, such as its date, mean nothing.
		if w, err := learn.Decode(flipped); err == nil && !bytes.Equal(w.Encode(), file) {
			t.Fatalf("a change in byte %d was accepted", i)
		}
	}
	for want, data := range map[string][]byte{
		"not a file of weights": []byte("{}"),
		"newer program":         bytes.Replace(file, []byte("weights 1"), []byte("weights 2"), 1),
		"line ends":             bytes.ReplaceAll(file, []byte("\n"), []byte("\r\n")),
		"damaged":               append(bytes.Clone(file), 1),
	} {
		if _, err := learn.Decode(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestWeightsForSomethingElseAreRefused(t *testing.T) {
	w := train(t, nim, learn.Config{Games: 100})
	newRules := nim
	newFeatures := nim
	anyPile := nim
	newRules.Game.Version++
	newFeatures.Features = func(pos *toy.Pile, _ turn.Player, dst []int) []int { return append(dst, pos.Sticks%4) }
	anyPile.Serves = []string{"sticks"}
	choose := func(e *learn.Evaluator[*toy.Pile, toy.Take]) error {
		_, err := e.Player(ai.Setup(turn.Setup{"sticks": "9"}), ai.Depth(1)).Choose(t.Context(), &toy.Pile{Sticks: 9})
		return err
	}

	errs := map[string]error{}
	_, errs[`for "nim", not four`] = four.Load(w)
	_, errs["version 1 of the rules"] = newRules.Load(w)
	_, errs["other cells or features,"] = newFeatures.Load(w)
	errs[`for sticks "21", not "9"`] = choose(trained(t, nim, 100))
	for want, err := range errs {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if err := choose(trained(t, anyPile, 100)); err != nil {
		t.Error(err)
	}
}

func TestAFaultyModelIsRefused(t *testing.T) {
	type model = learn.Model[*toy.Rack, toy.Drop]
	for want, spoil := range map[string]func(*model){
		"needs Cells":   func(m *model) { m.Cells = nil },
		"Values must":   func(m *model) { m.Values = 0 },
		"too large":     func(m *model) { m.Size = grid.Size{W: 1000, H: 1000} },
		"off the board": func(m *model) { m.Tuples = []string{"a1 h1"} },
		"from 1 to 10":  func(m *model) { m.Tuples = []string{"a1 a2 a3 a4 a5 a6 b1 b2 b3 b4 b5"} },
		"onto itself":   func(m *model) { m.Symmetries = learn.Reflections(grid.Size{W: 7, H: 7}) },
	} {
		m := four
		spoil(&m)
		if _, err := m.Train(t.Context(), learn.Config{Games: 1}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	full := errors.New("the disk is full")
	if _, err := nim.Train(t.Context(), learn.Config{Games: 1, Checkpoint: func(learn.Progress) error { return full }}); err != full {
		t.Errorf("got %v, want the checkpoint's error", err)
	}
}

func FuzzDecode(f *testing.F) {
	w, _ := nim.Train(f.Context(), learn.Config{Games: 10})
	f.Add(w.Encode())
	f.Fuzz(func(t *testing.T, file []byte) {
		if w, err := learn.Decode(file); (w == nil) == (err == nil) {
			t.Errorf("got %v and %v", w, err)
		}
	})
}
