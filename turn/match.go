package turn

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/gridgame/gridgame/history"
)

// A Match is a game in progress. It checks every move and keeps them all, with
// the time that each took. A ply is one move by one player. A Match is not safe
// for concurrent use.
type Match[P Position[P, M], M Move] struct {
	// Clock limits the players' time in a game for one or two. Zero is no limit.
	Clock Clock

	game     Game[P, M]
	setup    Setup
	seed     uint64
	seats    []string
	past     *history.History[*state[P, M], Step[M]]
	thinking time.Duration
	left     time.Duration // the thinking at the end of the line, while the match is elsewhere
}

// A Step is a move, or its notation, with who was to move and the time they spent.
type Step[M any] struct {
	Move M
	By   Player
	Took time.Duration
}

// state is what a list of steps leads to.
type state[P Position[P, M], M Move] struct {
	pos     P
	elapsed time.Duration
	used    [2]usage // clocks are for two seats at most
}

func (s *state[P, M]) apply(step Step[M]) {
	if p := step.By; p == 0 || p == 1 {
		s.used[p] = usage{s.used[p].time + step.Took, s.used[p].moves + 1}
	}
	s.elapsed += step.Took
	s.pos.Play(step.Move)
}

func (s *state[P, M]) clone() *state[P, M] {
	return &state[P, M]{s.pos.Clone(), s.elapsed, s.used}
}

// NewMatch starts a match from a setup, which may be nil, and a seed.
func (g Game[P, M]) NewMatch(setup Setup, seed uint64) (*Match[P, M], error) {
	setup, err := g.Complete(setup)
	if err != nil {
		return nil, err
	}
	pos, err := g.start(setup, seed)
	if err != nil {
		return nil, err
	}
	past := history.New(&state[P, M]{pos: pos}, (*state[P, M]).apply, (*state[P, M]).clone)
	return &Match[P, M]{game: g, setup: setup, seed: seed, seats: g.Seated(setup), past: past}, nil
}

// Resume returns the match that has the given tree of moves, as [Match.Tree]
// returns it. It checks every move, and gives up if ctx ends.
func (g Game[P, M]) Resume(ctx context.Context, setup Setup, seed uint64, tree history.Tree[Step[string]]) (*Match[P, M], error) {
	m, err := g.NewMatch(setup, seed)
	if err != nil {
		return nil, err
	}
	err = history.Rebuild(m.past, tree, func(s *state[P, M], stored Step[string], siblings []Step[M]) (Step[M], error) {
		move, err := Parse(s.pos, stored.Move)
		if err == nil && indexOf(siblings, move) >= 0 {
			err = errors.New("another line has the same move here")
		}
		return Step[M]{move, s.pos.ToMove(), stored.Took}, cmp.Or(err, ctx.Err())
	})
	if err != nil {
		return nil, err
	}
	return m, nil
}

// Tree returns every line of moves in the game's notation, and the current place.
func (m *Match[P, M]) Tree() history.Tree[Step[string]] {
	tree := m.past.Tree()
	lines := make([]history.Line[Step[string]], len(tree.Lines))
	for i, line := range tree.Lines {
		steps := make([]Step[string], len(line.Commands))
		for j, step := range line.Commands {
			steps[j] = Step[string]{step.Move.String(), step.By, step.Took}
		}
		lines[i] = history.Line[Step[string]]{Parent: line.Parent, Depth: line.Depth, Commands: steps}
	}
	return history.Tree[Step[string]]{Lines: lines, Current: tree.Current, Depth: tree.Depth}
}

// Game returns the game that is being played.
func (m *Match[P, M]) Game() Game[P, M] { return m.game }

// Setup returns the value of every setting.
func (m *Match[P, M]) Setup() Setup { return maps.Clone(m.setup) }

// Seed returns the seed that the match started from.
func (m *Match[P, M]) Seed() uint64 { return m.seed }

// Seats returns the names of the seats that play, for reading only.
func (m *Match[P, M]) Seats() []string { return m.seats }

// Position returns the true position, for reading only, until the match changes.
// It may hold what players cannot see.
func (m *Match[P, M]) Position() P { return m.past.State().pos }

// Outcome is that of the position, unless the player to move is out of time.
func (m *Match[P, M]) Outcome() Outcome {
	switch pos := m.Position(); {
	case !m.OutOfTime():
		return pos.Outcome()
	case len(m.seats) == 1:
		return Lost
	default:
		return Won(pos.ToMove().Other())
	}
}

// Play makes a move, or says why it cannot and changes nothing. After an undo,
// the old line is kept as a branch, or followed if it has the same move.
func (m *Match[P, M]) Play(move M) error {
	if m.OutOfTime() {
		return fmt.Errorf("%w: time ran out", ErrOver)
	}
	move, err := m.game.Admit(m.Position(), move)
	if err != nil {
		return err
	}
	if !m.past.Follow(indexOf(m.past.Branches(m.Ply()), move)) {
		m.past.Do(Step[M]{move, m.Position().ToMove(), m.thinking.Truncate(time.Millisecond)})
	}
	m.thinking, m.left = 0, 0
	return nil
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
	from, atEnd := m.Ply(), !m.CanRedo()
	if !m.past.Seek(ply) || ply == from {
		return ply == from
	}
	if atEnd {
		m.left = m.thinking
	}
	if m.thinking = 0; !m.CanRedo() {
		m.thinking = m.left
	}
	return true
}
