package ai_test

import (
	"math/rand/v2"

	"github.com/gridgame/gridgame/piece"
	"github.com/gridgame/gridgame/turn"
)

// A casino is a game on a graph in which each move leads to one of a few rooms, by
// the throw of a die. It has no optional interface but Redeal, like a game written
// before there were others.
type casino struct {
	halls []hall
	at    int
	dice  piece.Dice
}

type hall struct {
	mover   turn.Player
	bets    [][]int // for each move, the hall that each face of its die leads to
	outcome turn.Outcome
	value   int // for the mover
}

func (g *casino) ToMove() turn.Player               { return g.halls[g.at].mover }
func (g *casino) Outcome() turn.Outcome             { return g.halls[g.at].outcome }
func (g *casino) Clone() *casino                    { return new(*g) }
func (g *casino) Redeal(_ turn.Player, seed uint64) { g.dice = piece.NewDice(seed) }
func (g *casino) faces(m move) []int                { return g.halls[g.at].bets[m] }
func (g *casino) Play(m move)                       { g.at = g.faces(m)[g.dice.Roll(len(g.faces(m)))] }
func (g *casino) AppendMoves(dst []move) []move {
	for i := range g.halls[g.at].bets {
		dst = append(dst, move(i))
	}
	return dst
}

// A listed casino says what chance can do.
type listed struct{ casino }

func (g *listed) Clone() *listed           { return new(*g) }
func (g *listed) Hash() uint64             { return uint64(g.at) }
func (g *listed) ChanceOnly()              {}
func (g *listed) PlayChance(m move, i int) { g.at = g.faces(m)[i] }
func (g *listed) AppendChances(dst []int, m move) []int {
	for range g.faces(m) {
		dst = append(dst, 1)
	}
	return dst
}

// A sampled casino does not, but is quicker to recognise than a plain one.
type sampled struct{ casino }

func (g *sampled) Clone() *sampled { return new(*g) }
func (g *sampled) Hash() uint64    { return uint64(g.at) }

func newCasino(seed uint64, depth int) casino {
	const width = 5
	r := rand.New(rand.NewPCG(seed, 2))
	halls := make([]hall, width*(depth+1))
	for i := range halls {
		h := &halls[i]
		layer := i / width
		h.mover = turn.Player(r.IntN(2))
		h.value = r.IntN(21) - 10
		if layer == depth || layer > 0 && r.IntN(7) == 0 {
			h.outcome = []turn.Outcome{turn.Won(0), turn.Won(1), turn.Drawn}[r.IntN(3)]
			continue
		}
		h.bets = make([][]int, 2+r.IntN(2))
		for m := range h.bets {
			for range 1 + r.IntN(3) {
				h.bets[m] = append(h.bets[m], (layer+1)*width+r.IntN(width))
			}
		}
	}
	return casino{halls: halls, dice: piece.NewDice(seed)}
}

// expectimax is the plain definition of a position's value for me.
func (g casino) expectimax(me turn.Player, depth int, win float64) float64 {
	sign := -1.0
	if g.ToMove() == me {
		sign = 1
	}
	switch {
	case g.Outcome().Over():
		return win * float64(g.Outcome().For(me))
	case depth == 0:
		return sign * float64(g.halls[g.at].value)
	}
	best := -2 * win
	for _, m := range g.AppendMoves(nil) {
		best = max(best, sign*g.worth(m, me, depth, win))
	}
	return sign * best
}

func (g casino) worth(m move, me turn.Player, depth int, win float64) (mean float64) {
	faces := g.faces(m)
	for _, g.at = range faces {
		mean += g.expectimax(me, depth-1, win) / float64(len(faces))
	}
	return mean
}

// In a hiding game the first player takes a gamble of one in four (move 2), or hides
// a coin (0 or 1) and wins if the second guesses it wrongly.
type hiding struct {
	dice    piece.Dice
	coin    move
	toMove  turn.Player
	outcome turn.Outcome
}

func (g *hiding) ToMove() turn.Player   { return g.toMove }
func (g *hiding) Outcome() turn.Outcome { return g.outcome }
func (g *hiding) Clone() *hiding        { return new(*g) }
func (g *hiding) AppendMoves(dst []move) []move {
	if g.outcome.Over() {
		return dst
	}
	return append(dst, []move{0, 1, 2}[:3-g.toMove]...)
}
func (g *hiding) Play(m move) {
	switch {
	case m == 2:
		g.outcome = turn.Won(turn.Player(min(g.dice.Roll(4), 1)))
	case g.toMove == 0:
		g.coin = m
		g.toMove = 1
	case m == g.coin:
		g.outcome = turn.Won(1)
	default:
		g.outcome = turn.Won(0)
	}
}
func (g *hiding) Redeal(viewer turn.Player, seed uint64) {
	g.dice = piece.NewDice(seed)
	if viewer == 1 && g.toMove == 1 {
		g.coin = move(g.dice.Roll(2))
	}
}

// pig is the dice game for two, to 50. Move 0 rolls and move 1 banks.
type pig struct {
	dice   piece.Dice
	toMove turn.Player
	banked [2]int
	pot    int
}

func (g *pig) ToMove() turn.Player               { return g.toMove }
func (g *pig) Clone() *pig                       { return new(*g) }
func (g *pig) Redeal(_ turn.Player, seed uint64) { g.dice = piece.NewDice(seed) }
func (g *pig) AppendMoves(dst []move) []move {
	if g.Outcome().Over() {
		return dst
	}
	return append(dst, []move{0, 1}[:min(1+g.pot, 2)]...)
}
func (g *pig) Play(m move) {
	if m == 1 {
		g.banked[g.toMove] += g.pot
	} else if face := 1 + g.dice.Roll(6); face > 1 {
		g.pot += face
		return
	}
	g.pot = 0
	g.toMove = g.toMove.Other()
}
func (g *pig) Outcome() turn.Outcome {
	if last := g.toMove.Other(); g.banked[last] >= 50 {
		return turn.Won(last)
	}
	return turn.Playing
}

func evaluatePig(g *pig) int { return 2*(g.banked[g.toMove]-g.banked[g.toMove.Other()]) + g.pot }

// A scored maze is a solo game whose score is the value of the last room.
type scored struct{ maze }

func (g *scored) Clone() *scored        { return new(*g) }
func (g *scored) Score(turn.Player) int { return g.rooms[g.at].value }

// In a paid maze, the first player gets the value of the last room from the second.
type paid struct{ maze }

func (g *paid) Clone() *paid             { return new(*g) }
func (g *paid) Payoff(p turn.Player) int { return (1 - 2*int(p)) * g.rooms[g.at].value }

// In a teamed maze, the even seats play against the odd ones.
type teamed struct{ maze }

func (g *teamed) Clone() *teamed         { return new(*g) }
func (g *teamed) Team(p turn.Player) int { return int(p % 2) }
