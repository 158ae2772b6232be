package bot

import (
	"cmp"
	"context"
	"errors"

	"github.com/gridgame/gridgame/examples/minesweeper/rules"
	"github.com/gridgame/gridgame/turn"
)

// Game is [rules.Game] with the promise of [rules.NoGuess] kept.
var Game = func() turn.Game[*rules.Position, rules.Move] {
	game := rules.Game
	game.Prepare = prepare
	return game
}()

// maxSolveWork limits the counting for one board, in the units of sweep.work. It
// comes to a few seconds.
const maxSolveWork = 300_000_000

// prepare lays the mines of a no-guess game in its first click. A click that has a
// layout already stays as it is, but is refused if that needs a guess.
func prepare(pos *rules.Position, m rules.Move) (rules.Move, error) {
	if pos.First() != rules.NoGuess || pos.Opened() > 0 || m.Action != rules.Open {
		return m, nil
	}
	if m.Layout != "" {
		next := pos.Clone()
		next.Play(m)
		solved, err := Solve(context.Background(), next.Board())
		if err == nil && !solved {
			err = errors.New("that layout needs a guess")
		}
		return m, err
	}
	board, err := generate(pos.Seen().Size, pos.Mines(), m.At, pos.Dice(), maxGenerateWork)
	if err == nil {
		m.Layout = board.Layout()
	}
	return m, err
}

// Solve reports whether a board follows by logic from its first click. It may
// return [ErrTooHard], or the error of ctx.
func Solve(ctx context.Context, board *rules.Board) (bool, error) {
	var tr tracker
	var c counter
	tr.update(board.Position())
	for {
		s, ok := tr.deduce()
		if !ok && tr.unknown > tr.mines {
			if c.work > maxSolveWork {
				return false, ErrTooHard
			}
			var err error
			s, ok, err = c.findSafe(&tr.field)
			if err := cmp.Or(err, ctx.Err()); err != nil {
				return false, err
			}
		}
		if !ok {
			return tr.unknown == tr.mines, nil
		}
		tr.reveal(s, int(board.At(tr.point(s))))
	}
}
