package ai_test

import (
	"math/rand/v2"
	"strconv"

	"github.com/gridgame/gridgame/piece"
	"github.com/gridgame/gridgame/turn"
)

type move uint8

func (m move) String() string { return strconv.Itoa(int(m)) }

// A maze is a random game on a graph without cycles. Paths meet again, and a
// player often moves several times in a row.
type maze struct {
	rooms []room
	at    int
}

type room struct {
	mover   turn.Player
	exits   []int
	outcome turn.Outcome
	value   int // for the mover; the margin of a finished game
}

// newMaze makes a game of the given depth. If layered, every path to a room is
// equally long.
func newMaze(seed uint64, players, depth int, layered bool) *maze {
	const width = 6
	r := rand.New(rand.NewPCG(seed, 1))
	rooms := make([]room, width*(depth+1))
	for i := range rooms {
		room := &rooms[i]
		layer := i / width
		room.mover = turn.Player(r.IntN(players))
		room.value = 1 + r.IntN(50)
		if layer == depth || layer > 0 && r.IntN(7) == 0 {
			room.outcome = turn.Won(turn.Player(r.IntN(players)))
			if r.IntN(4) == 0 {
				room.outcome = turn.Drawn
			}
			continue
		}
		for range 1 + r.IntN(4) {
			next := layer + 1
			if !layered {
				next = min(depth, next+r.IntN(2))
			}
			room.exits = append(room.exits, next*width+r.IntN(width))
		}
	}
	return &maze{rooms: rooms}
}

func (g *maze) ToMove() turn.Player   { return g.rooms[g.at].mover }
func (g *maze) Play(m move)           { g.at = g.rooms[g.at].exits[m] }
func (g *maze) Outcome() turn.Outcome { return g.rooms[g.at].outcome }
func (g *maze) Clone() *maze          { return new(*g) }
func (g *maze) CopyFrom(src *maze)    { *g = *src }
func (g *maze) Hash() uint64          { return uint64(g.at) }
func (g *maze) AppendMoves(dst []move) []move {
	for i := range g.rooms[g.at].exits {
		dst = append(dst, move(i))
	}
	return dst
}

func (g *maze) after(m move) *maze {
	g = g.Clone()
	g.Play(m)
	return g
}

func evaluateMaze(g *maze) int { return g.rooms[g.at].value }

func marginOfMaze(g *maze, p turn.Player) int { return g.Outcome().For(p) * g.rooms[g.at].value }

const won = 1_000_000

// minimax is the plain definition of a position's value for me, against all others.
func minimax(g *maze, me turn.Player, ply, depth int, byMargin bool) int {
	switch {
	case g.Outcome().Over() && byMargin:
		return g.Outcome().For(me)*won + marginOfMaze(g, me)
	case g.Outcome().Over():
		return g.Outcome().For(me) * (won - ply)
	case ply == depth && g.ToMove() == me:
		return evaluateMaze(g)
	case ply == depth:
		return -evaluateMaze(g)
	}
	lo, hi := 2*won, -2*won
	for _, m := range g.AppendMoves(nil) {
		value := minimax(g.after(m), me, ply+1, depth, byMargin)
		lo, hi = min(lo, value), max(hi, value)
	}
	if g.ToMove() == me {
		return hi
	}
	return lo
}

// A counting game goes on for a very long time, has wide choice, and has none of
// the optional interfaces.
type counting struct{ plies, sum int }

func (g *counting) ToMove() turn.Player { return turn.Player(g.plies % 2) }
func (g *counting) Play(m move)         { g.plies, g.sum = g.plies+1, g.sum*31%1009+int(m) }
func (g *counting) Clone() *counting    { return new(*g) }
func (g *counting) Outcome() turn.Outcome {
	if g.plies < 300 {
		return turn.Playing
	}
	return turn.Won(turn.Player(g.sum % 2))
}
func (g *counting) AppendMoves(dst []move) []move {
	if g.Outcome().Over() {
		return dst
	}
	return append(dst, 0, 1, 2, 3, 4, 5, 6, 7)
}

func evaluateCounting(g *counting) int { return g.sum }

// In a guessing game players take turns to call a die before it is rolled, and
// the first to be right wins. Calls 0 to 3 have one face each and call 4 has two.
// Each miss withdraws a call, so the legal moves depend on the dice.
type guessing struct {
	dice    piece.Dice
	plies   int
	barred  move
	outcome turn.Outcome
}

func newGuessing(seed uint64) *guessing { return &guessing{dice: piece.NewDice(seed), barred: 9} }

func (g *guessing) ToMove() turn.Player               { return turn.Player(g.plies % 2) }
func (g *guessing) Outcome() turn.Outcome             { return g.outcome }
func (g *guessing) Clone() *guessing                  { return new(*g) }
func (g *guessing) Redeal(_ turn.Player, seed uint64) { g.dice = piece.NewDice(seed) }
func (g *guessing) AppendMoves(dst []move) []move {
	for m := range move(5) {
		if !g.outcome.Over() && m != g.barred {
			dst = append(dst, m)
		}
	}
	return dst
}
func (g *guessing) Play(m move) {
	g.barred = move(min(g.dice.Roll(6), 4))
	if g.barred == m {
		g.outcome = turn.Won(g.ToMove())
	} else if g.plies == 8 {
		g.outcome = turn.Drawn
	}
	g.plies++
}
