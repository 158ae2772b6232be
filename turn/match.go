package turn

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/gridgame/gridgame/history"
)

// A Match is a game in progress. It checks every move and keeps them all, with
// the time that each took. A ply is one move by one player. A Match is not safe
// for concurrent use.
type Match[P Position[P, M], M Move] struct {
	// Clock limits the players' time in a game of turns. Zero is no limit.
	Clock Clock

	game  Game[P, M]
	setup Setup
	seed  uint64
	seats []string
	past  *history.History[P, Step[M]]

	used          []usage       // by each seat, up to the current position
	thinking      time.Duration // on the move that is yet to be made
	thinkingAtEnd time.Duration // at the end of the line, while the match is elsewhere
}

// A Step is a move, or its notation, with who was to move and the time they spent.
type Step[M any] struct {
	Move M
	By   Player
	Took time.Duration
	// End is set if the match was ended after this move by [Match.End].
	End *Ending
}

// NewMatch starts a match from a setup, which may be nil, and a seed.
func (g Game[P, M]) NewMatch(setup Setup, seed uint64) (*Match[P, M], error) {
	setup, err := g.Complete(setup)
	if err != nil {
		return nil, err
	}
	seats, err := g.Seated(setup)
	if err != nil {
		return nil, err
	}
	pos, err := g.start(setup, seed)
	if err != nil {
		return nil, err
	}
	past := history.New(pos, func(pos P, step Step[M]) { pos.Play(step.Move) }, P.Clone)
	return &Match[P, M]{game: g, setup: setup, seed: seed, seats: seats, past: past, used: make([]usage, len(seats))}, nil
}

// Game returns the game that is being played.
func (m *Match[P, M]) Game() Game[P, M] { return m.game }

// Setup returns the value of every setting.
func (m *Match[P, M]) Setup() Setup { return maps.Clone(m.setup) }

// Seed returns the seed that the match started from.
func (m *Match[P, M]) Seed() uint64 { return m.seed }

// Seats returns the names of the seats that play, for reading only.
func (m *Match[P, M]) Seats() []string { return m.seats }

// Seat returns the seat that has a name, in either case.
func (m *Match[P, M]) Seat(name string) (Player, error) {
	i := slices.IndexFunc(m.seats, func(seat string) bool { return strings.EqualFold(seat, name) })
	if i < 0 {
		return 0, fmt.Errorf("there is no seat %.20q; the seats are %s", name, strings.Join(m.seats, ", "))
	}
	return Player(i), nil
}

// Position returns the true position, for reading only, until the match changes.
// It may hold what players cannot see: show them [Seen] of it.
func (m *Match[P, M]) Position() P { return m.past.State() }

// PositionAt returns a copy of the true position after ply moves of the current
// line, and leaves the match where it is. It panics unless 0 ≤ ply ≤ Len.
func (m *Match[P, M]) PositionAt(ply int) P { return m.past.StateAt(ply) }

// Outcome is that of the position, unless the match has an [Ending] here.
func (m *Match[P, M]) Outcome() Outcome {
	if ending, ok := m.Ending(); ok {
		return ending.Outcome
	}
	return m.Position().Outcome()
}

// Play makes a move, or says why it cannot and changes nothing. After an undo,
// the old line is kept as a branch, or followed if it has the same move.
func (m *Match[P, M]) Play(move M) error {
	if ending, ok := m.Ending(); ok {
		return fmt.Errorf("%w, by %s", ErrOver, ending.Reason)
	}
	move, err := m.game.Admit(m.Position(), move)
	if err != nil {
		return err
	}
	step := Step[M]{Move: move, By: m.Position().ToMove(), Took: m.thinking.Truncate(time.Millisecond)}
	branch := indexOf(m.past.Branches(m.Ply()), move)
	if branch < 0 {
		m.past.Do(step)
	} else {
		m.past.Follow(branch)
		// The longer of the two times counts, so that no move puts a clock back.
		earlier := m.At(m.Ply() - 1)
		step.Took = max(step.Took, earlier.Took)
		step.End = earlier.End
		m.past.Amend(step)
	}
	m.charge(step, 1)
	m.thinking = 0
	m.thinkingAtEnd = 0
	return nil
}

// PlayAs is like [Match.Play], but refuses a move that is not seat's to make. It
// is for moves that come from players who may not be trusted to wait their turn.
func (m *Match[P, M]) PlayAs(seat Player, move M) error {
	if mover(m.Position(), move) != seat && !m.Outcome().Over() {
		return ErrTurn
	}
	return m.Play(move)
}

// PlayText is like [Match.Play] for a move in the game's notation.
func (m *Match[P, M]) PlayText(text string) error {
	move, err := Parse(m.Position(), text)
	if err != nil {
		return err
	}
	return m.Play(move)
}

func indexOf[M Move](steps []Step[M], move M) int {
	return slices.IndexFunc(steps, func(s Step[M]) bool { return s.Move == move })
}

// Ply returns how many moves lead to the current position.
func (m *Match[P, M]) Ply() int { return m.past.Depth() }

// Len returns how many moves the current line has, undone ones included.
func (m *Match[P, M]) Len() int { return m.past.Len() }

// At returns move i of the current line, counting from zero. It panics unless
// 0 ≤ i < Len.
func (m *Match[P, M]) At(i int) Step[M] { return m.past.At(i) }

// Moves returns the moves that lead to the current position.
func (m *Match[P, M]) Moves() []M {
	moves := make([]M, m.Ply())
	for i := range moves {
		moves[i] = m.At(i).Move
	}
	return moves
}

// Branches returns the moves that have been tried after ply moves of the current
// line, oldest first. To follow one, seek there and play it. Branches panics
// unless 0 ≤ ply ≤ Len.
func (m *Match[P, M]) Branches(ply int) (moves []M) {
	for _, step := range m.past.Branches(ply) {
		moves = append(moves, step.Move)
	}
	return moves
}

// CanUndo reports whether there is a move to take back.
func (m *Match[P, M]) CanUndo() bool { return m.past.CanUndo() }

// CanRedo reports whether there is a move to play again.
func (m *Match[P, M]) CanRedo() bool { return m.past.CanRedo() }

// Undo takes back a move and reports whether there was one.
func (m *Match[P, M]) Undo() bool { return m.Seek(m.Ply() - 1) }

// Redo plays an undone move again and reports whether there was one.
func (m *Match[P, M]) Redo() bool { return m.Seek(m.Ply() + 1) }

// Seek goes to the position after ply moves of the current line, clocks and all.
// If there is no such position it reports false and stays.
func (m *Match[P, M]) Seek(ply int) bool {
	from := m.Ply()
	if ply == from {
		return true
	}
	wasAtEnd := !m.CanRedo()
	if !m.past.Seek(ply) {
		return false
	}
	m.chargeBetween(from, ply)
	if wasAtEnd {
		m.thinkingAtEnd = m.thinking
	}
	m.thinking = 0
	if !m.CanRedo() {
		m.thinking = m.thinkingAtEnd
	}
	return true
}
