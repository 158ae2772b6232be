package turn

import (
	"context"
	"errors"

	"github.com/gridgame/gridgame/history"
)

// A Transcript is a match as text, before any rules have checked it. It is what
// [Game.Migrate] rewrites.
type Transcript struct {
	Setup Setup
	Seed  uint64
	Moves history.Tree[Step[string]]
}

// Respell replaces each move, on every branch, by what spell makes of it.
func (t *Transcript) Respell(spell func(move string) string) {
	for _, line := range t.Moves.Lines {
		for i, step := range line.Commands {
			line.Commands[i].Move = spell(step.Move)
		}
	}
}

// Tree returns every line of moves in the game's notation, and the current place.
func (m *Match[P, M]) Tree() history.Tree[Step[string]] {
	tree := m.past.Tree()
	lines := make([]history.Line[Step[string]], len(tree.Lines))
	for i, line := range tree.Lines {
		steps := make([]Step[string], len(line.Commands))
		for j, step := range line.Commands {
			steps[j] = Step[string]{step.Move.String(), step.By, step.Took, step.End}
		}
		lines[i] = history.Line[Step[string]]{Parent: line.Parent, Depth: line.Depth, Commands: steps}
	}
	return history.Tree[Step[string]]{Lines: lines, Current: tree.Current, Depth: tree.Depth}
}

// Resume returns the match that has the given tree of moves, as [Match.Tree]
// returns it. It checks every move, and gives up if ctx ends.
func (g Game[P, M]) Resume(ctx context.Context, setup Setup, seed uint64, tree history.Tree[Step[string]]) (*Match[P, M], error) {
	m, err := g.NewMatch(setup, seed)
	if err != nil {
		return nil, err
	}
	err = history.Rebuild(m.past, tree, func(pos P, stored Step[string], siblings []Step[M]) (Step[M], error) {
		if ctx.Err() != nil {
			return Step[M]{}, ctx.Err()
		}
		return m.readStep(pos, stored, siblings)
	})
	if err != nil {
		return nil, err
	}
	m.chargeBetween(0, m.Ply())
	return m, nil
}

// readStep checks a stored step, which is to be played in pos beside its siblings.
func (m *Match[P, M]) readStep(pos P, stored Step[string], siblings []Step[M]) (step Step[M], err error) {
	move, err := Parse(pos, stored.Move)
	if err != nil {
		return step, err
	}
	if indexOf(siblings, move) >= 0 {
		return step, errors.New("another line has the same move here")
	}
	step = Step[M]{move, pos.ToMove(), stored.Took, stored.End}
	if step.End == nil {
		return step, nil
	}
	after := pos.Clone()
	after.Play(move)
	if after.Outcome().Over() {
		return step, errors.New("the move ends the game, so there can be no other ending")
	}
	return step, step.End.check(len(m.seats))
}
