package bot

import (
	_ "embed"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/ai/learn"
	"github.com/gridgame/gridgame/examples/mills/rules"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
)

type evaluator = learn.Evaluator[*rules.Position, rules.Move]

//go:generate go run .. train -games 100000 -o mills.weights
//go:generate go run .. train -games 10000 -sims 300 -from mills.weights -o mills.weights

//go:embed mills.weights
var weights []byte

var learned = Model.Embed(weights)

// Model learns the chance to win.
var Model = learn.Model[*rules.Position, rules.Move]{
	Game:   rules.Game,
	Cells:  cells,
	Values: 3,
	Graph:  &rules.Board,
	Tuples: []string{
		"a1 d1 g1 g4 g7 d7 a7 a4", "b2 d2 f2 f4 f6 d6 b6 b4", // the outer or inner ring, and the middle one
		"a1 d1 g1 b2 d2 f2 c3 d3 e3",                               // one side of all three
		"a1 d1 g1 a4 a7 d2 d3 b4 c4", "b2 d2 f2 b4 b6 d1 d3 a4 c4", // two sides of a ring, and the lines across them
	},
	Symmetries:   append(learn.Reflections(grid.Size{W: 7, H: 7}), insideOut),
	Stage:        stage,
	Stages:       stages,
	Features:     features,
	FeatureCount: featureCount,
	Search: func(e *evaluator, opts ...ai.Option) ai.Strategy[*rules.Position, rules.Move] {
		s := search(e.Evaluate, e.Lead(), opts)
		s.Selective = true
		s.Shuffle = true
		return s
	},
}

func cells(pos *rules.Position, seat turn.Player, cells []uint8) {
	clear(cells)
	for point := range pos.Men(seat).All() {
		cells[point] = 1
	}
	for point := range pos.Men(seat.Other()).All() {
		cells[point] = 2
	}
}

// insideOut swaps the outer ring and the inner one.
func insideOut(p grid.Point) grid.Point {
	swapped := [...]int{2, 1, 0, 3, 6, 5, 4}
	return grid.Pt(swapped[p.X], swapped[p.Y])
}

// The stages.
const (
	placingEarly = iota
	placingLate
	sliding
	moverFlies // whether or not the opponent does
	opponentFlies
	stages
)

func stage(pos *rules.Position, seat turn.Player) int {
	switch {
	case pos.InHand(seat) > 3:
		return placingEarly
	case pos.InHand(seat) > 0:
		return placingLate
	case pos.Flies(seat):
		return moverFlies
	case pos.Flies(seat.Other()):
		return opponentFlies
	}
	return sliding
}

// Each feature is a pair of figures from 0 to 9, which tuples of a few points cannot count.
const (
	figures      = 10
	pairs        = 5
	featureCount = pairs * figures * figures
)

func features(pos *rules.Position, seat turn.Player, dst []int) []int {
	mine, yours := sideOf(pos, seat), sideOf(pos, seat.Other())
	pair := func(i, a, b int) int { return (i*figures+min(a, figures-1))*figures + min(b, figures-1) }
	return append(dst,
		pair(0, mine.men, yours.men),
		pair(1, mine.slides, yours.slides),
		pair(2, mine.closing, yours.closing),
		pair(3, pos.InHand(seat), pos.InHand(seat.Other())),
		pair(4, max(0, 5+mine.men-yours.men), 3*min(mine.closing, 2)+min(yours.closing, 2)),
	)
}

// A side is the figures that matter of one player's men.
type side struct {
	men     int // on the board and in hand
	slides  int
	closing int // ways to close a mill at the next move
}

func sideOf(pos *rules.Position, p turn.Player) side {
	men := pos.Men(p)
	vacant := pos.Vacant()
	slides, closing := rules.Slides(men, vacant)
	if pos.Flies(p) || pos.InHand(p) > 0 {
		closing = rules.Completing(men) & vacant
	}
	return side{men: men.Len() + pos.InHand(p), slides: slides.Len(), closing: closing.Len()}
}
