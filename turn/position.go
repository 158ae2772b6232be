// Package turn is the contract between a game's rules and everything else.
//
// A game is its setup, its seed and a list of moves. Its author writes a
// [Position], which has five methods, and describes it with [NewGame]. A [Match]
// then checks moves and gives undo, branches and clocks; packages persist, ai
// and remote add saves, computer players and play over a network.
//
// The five methods are always enough. The optional interfaces [Checker],
// [Scorer], [Copier], [Hasher] and [Sampler] make things clearer or faster. A
// game with chance or secrets must be a [Redealer], and one in which time passes
// is [RealTime].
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

// Anyone is to move in a [RealTime] game.
const Anyone Player = -1

// Other returns the opponent in a game for two.
func (p Player) Other() Player { return p ^ 1 }

// An Outcome says whether a game is over, and how it ended.
type Outcome int8

// The outcomes without a winner; [Won] makes the rest.
const (
	Playing Outcome = iota
	Drawn
	Lost // by the player of a solo game
	firstWin
)

// Won returns the outcome in which p wins and all others lose.
func Won(p Player) Outcome { return firstWin + Outcome(p) }

// Over reports whether the game has ended.
func (o Outcome) Over() bool { return o != Playing }

// Winner returns who won, if anyone did.
func (o Outcome) Winner() (Player, bool) { return Player(o - firstWin), o >= firstWin }

// For returns 1 if p won, -1 if p lost, and otherwise 0.
func (o Outcome) For(p Player) int {
	result := 0
	if o >= Lost {
		result = -1
	}
	if o == Won(p) {
		result = 1
	}
	return result
}

// String returns "playing", "drawn", "lost" or "won".
func (o Outcome) String() string {
	return [...]string{"playing", "drawn", "lost", "won"}[min(o, firstWin)]
}
