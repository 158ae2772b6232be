package bot

import (
	_ "embed"
	"encoding/binary"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/ai/learn"
	"github.com/gridgame/gridgame/examples/reversi/rules"
	"github.com/gridgame/gridgame/turn"
)

type evaluator = learn.Evaluator[*rules.Position, rules.Move]

//go:generate go run .. train -games 1000000 -o reversi.weights
//go:generate go run .. train -games 160000 -sims 150 -from reversi.weights -o reversi.weights
//go:generate go run .. train -games 40000 -sims 600 -from reversi.weights -o reversi.weights
//go:generate go run .. train -games 25000 -sims 2000 -from reversi.weights -o reversi.weights

//go:embed reversi.weights
var weights []byte

var learned = Model.Embed(weights)

// Model learns the final margin.
var Model = learn.Model[*rules.Position, rules.Move]{
	Game:   rules.Game,
	Cells:  cells,
	Values: 3,
	Size:   rules.Size,
	// These are the patterns of Buro's Logistello: the corner regions, each edge with the
	// squares diagonally next to its corners, the other rows, and the diagonals.
	Tuples: []string{
		"a1 b1 c1 a2 b2 c2 a3 b3 c3", "a1 b1 c1 d1 e1 a2 b2 c2 d2 e2", "a1 b1 c1 d1 e1 f1 g1 h1 b2 g2",
		"a2 b2 c2 d2 e2 f2 g2 h2", "a3 b3 c3 d3 e3 f3 g3 h3", "a4 b4 c4 d4 e4 f4 g4 h4",
		"a1 b2 c3 d4 e5 f6 g7 h8", "b1 c2 d3 e4 f5 g6 h7", "c1 d2 e3 f4 g5 h6", "d1 e2 f3 g4 h5", "e1 f2 g3 h4",
	},
	Symmetries:   learn.Reflections(rules.Size),
	Stage:        stage,
	Stages:       stages,
	Features:     mobilities,
	FeatureCount: 2 * 2 * (maxMobility + 1),
	Margin:       func(pos *rules.Position, p turn.Player) int { return pos.Score(p) - pos.Score(p.Other()) },
	Serves:       []string{"position"},
	Search: func(e *evaluator, opts ...ai.Option) ai.Strategy[*rules.Position, rules.Move] {
		return strongest(e, opts)
	},
}

// spread turns the bits of a row into bytes.
var spread = func() (bytes [256]uint64) {
	for row := range bytes {
		bytes[row] = bytes[row>>1]<<8 | uint64(row&1)
	}
	return bytes
}()

// cells are 1 for the seat's discs and 2 for the opponent's, a row at a time.
func cells(pos *rules.Position, seat turn.Player, cells []uint8) {
	mine, yours := pos.Discs(seat), pos.Discs(seat.Other())
	for first := 0; first < 64; first += 8 {
		binary.LittleEndian.PutUint64(cells[first:], spread[uint8(mine>>first)]+2*spread[uint8(yours>>first)])
	}
}

const stages = 10

// stage goes by the number of discs. The first twelve moves are one stage, since they reach few patterns.
func stage(pos *rules.Position, _ turn.Player) int {
	return min(empties(pos).Len()/5, stages-1)
}

const maxMobility = 19

// mobilities are the number of moves that each player has, by who is to have the last one.
func mobilities(pos *rules.Position, seat turn.Player, dst []int) []int {
	mine := min(pos.Legal().Len(), maxMobility)
	yours := min(pos.Discs(seat.Other()).Flanks(pos.Discs(seat)).Len(), maxMobility)
	parity := empties(pos).Len() & 1
	return append(dst, 4*mine+parity, 4*yours+2+parity)
}
