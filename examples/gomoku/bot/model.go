package bot

import (
	_ "embed"
	"sync"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/ai/learn"
	"github.com/gridgame/gridgame/examples/gomoku/rules"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
)

type evaluator = learn.Evaluator[*rules.Position, rules.Move]

//go:generate go run .. train -games 6000 -sims 300 -o gomoku.weights
//go:generate go run .. train -games 10000 -sims 1500 -from gomoku.weights -o gomoku.weights
//go:generate go run .. train -games 25000 -sims 1000 -from gomoku.weights -o gomoku.weights

//go:embed gomoku.weights
var weights []byte

var learned = sync.OnceValue(func() *ratings { return newRatings(Model.Embed(weights)()) })

// Model learns what each star is worth and how urgent it is. It goes by shapes alone, so one
// file serves every size and rule.
var Model = learn.Model[*rules.Position, rules.Move]{
	Game:         rules.Game,
	Features:     features,
	MoveFeatures: moveFeatures,
	FeatureCount: featureCount,
	Stage:        stage,
	Stages:       stages,
	Moves:        sensibleMoves,
	Serves:       []string{"size", "rule"},
	Search: func(e *evaluator, opts ...ai.Option) ai.Strategy[*rules.Position, rules.Move] {
		return strongest.player(newRatings(e), opts)
	},
}

// The features, by their first numbers. The stars' values come first.
const (
	firstUrgency   = tempos * kinds * roles
	firstSituation = firstUrgency + kinds*roles
	firstAnswer    = firstSituation + situations
	featureCount   = firstAnswer + answers
)

func firstValue(tempo int) int { return tempo * kinds * roles }

// appendStar appends the features of a star, counted from first: each of its shapes alone,
// each pair of them, and the whole. A rare star then learns from the common ones that it is made of.
func appendStar(dst []int, first int, s star, role int) []int {
	if s == 0 || s&forbidden != 0 {
		return dst
	}
	feature := func(part star) int { return first + part.kind()*roles + role }
	for axis := range grid.Axes {
		if s.along(axis) == nothing {
			continue
		}
		alone := star(s.along(axis))
		dst = append(dst, feature(alone))
		for other := range axis {
			if s.along(other) != nothing {
				dst = append(dst, feature(alone.with(1, s.along(other))))
			}
		}
	}
	if s.count(two, five) > 2 {
		dst = append(dst, feature(s))
	}
	return dst
}

// The stages. Only calm positions are ever evaluated, so the others must not sway their weights.
const (
	calm = iota
	forced
	stages
)

func stage(pos *rules.Position, seat turn.Player) int {
	b := borrowBoard(pos)
	defer boards.Put(b)
	if b.count[seat.Other()][winning] > 0 || b.decided() != turn.Playing {
		return forced
	}
	return calm
}

// features are what [board.staticValue] adds up.
func features(pos *rules.Position, seat turn.Player, dst []int) []int {
	b := borrowBoard(pos)
	defer boards.Put(b)
	first := firstValue(b.tempo())
	for _, stars := range b.points() {
		dst = appendStar(dst, first, stars[seat], mover)
		dst = appendStar(dst, first, stars[seat.Other()], waiter)
	}
	return append(dst, firstSituation+b.situation())
}

// moveFeatures are what [demand.urgency] adds up.
func moveFeatures(pos *rules.Position, m rules.Move, dst []int) []int {
	b := borrowBoard(pos)
	defer boards.Put(b)
	mine, theirs := b.starsAt(m)
	dst = appendStar(dst, firstUrgency, mine, mover)
	dst = appendStar(dst, firstUrgency, theirs, waiter)
	d := b.demand()
	return append(dst, firstAnswer+d.answer(b.ratings.of(mine), b.ratings.of(theirs)))
}

// sensibleMoves are those that the search would rank. The first stones may go anywhere, so
// that self-play gets to know the edges.
func sensibleMoves(pos *rules.Position, dst []rules.Move) []rules.Move {
	const anywhere = 2
	if pos.Stones().Len() < anywhere {
		return pos.AppendMoves(dst)
	}
	b := borrowBoard(pos)
	defer boards.Put(b)
	moves, _ := b.rank(new([maxPoints]ranked))
	if len(moves) == 0 {
		return candidates(b, dst)
	}
	for _, m := range moves {
		dst = append(dst, b.moves[m.point()])
	}
	return dst
}

// boards keeps each goroutine's last board, since training asks about a position many times over.
var boards sync.Pool

func borrowBoard(pos *rules.Position) *board {
	if b, ok := boards.Get().(*board); ok && b.game == *pos {
		return b
	}
	return newBoard(pos, unweighted())
}
