// Package turn is the contract between a game's rules and everything else.
//
// A game is its setup, its seed and a list of moves. Its author writes a
// [Position], which has five methods, and describes it with [NewGame]. A [Match]
// then checks moves and gives undo, branches and clocks; packages persist and
// ai add saves and computer players.
//
// The five methods are always enough. The optional interfaces [Checker],
// [Scorer], [Copier], [Hasher], [Sampler] and [Counter] make things clearer or
// faster, and [Teams] and [Payer] say what players play for. A game with chance or secrets
// must be a [Redealer], from which follows what each seat sees: see [Seen]. A game
// in which time passes is [RealTime].
package turn

import "fmt"

// A Move is a small value. Its String is its notation: one word, distinct from
// that of the other legal moves even if letter case is ignored.
type Move interface {
	comparable
	fmt.Stringer
}

// A Position is the whole state of a game. P is the game's own pointer type.
//
// Rules use no floats, clocks or map order, so that a list of moves gives the
// same position on every machine. Only Play changes a position; the other four
// methods may be called from several goroutines at once.
type Position[P any, M Move] interface {
	// ToMove returns whose turn it is. Turns need not alternate.
	ToMove() Player
	// AppendMoves appends the legal moves to dst, always in the same order.
	// There are none once the game is over, and some until then.
	AppendMoves(dst []M) []M
	// Play makes a legal move.
	Play(m M)
	// Outcome returns how the game ended, or Playing.
	Outcome() Outcome
	// Clone returns a copy that shares nothing that Play changes.
	Clone() P
}

// A Player is a seat at a game, counted from zero.
type Player int

const (
	// Anyone is to move in a [RealTime] game.
	Anyone Player = -1
	// Watcher is a viewer with no seat, who sees only what every seat sees.
	Watcher Player = -2
)

// MaxSeats is the most seats that a game can have.
const MaxSeats = 62

// Other returns the opponent in a game for two.
func (p Player) Other() Player { return p ^ 1 }
