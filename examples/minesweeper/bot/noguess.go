package bot

import (
	"context"
	"errors"
	"time"

	"github.com/gridgame/gridgame/examples/minesweeper/rules"
	"github.com/gridgame/gridgame/turn"
)

// Game is [rules.Game] with the promise of [rules.NoGuess] kept.
var Game = func() turn.Game[*rules.Position, rules.Move] {
	game := rules.Game
	game.Prepare = prepare
	return game
}()

// patience is how long laying or solving one board may take.
const patience = 1500 * time.Millisecond

// prepare lays the mines of a no-guess game in its first click. A click that has a
// layout already stays as it is, but is refused if that needs a guess.
func prepare(pos *rules.Position, m rules.Move) (rules.Move, error) {
	if pos.First() != rules.NoGuess || pos.Opened() > 0 || m.Action != rules.Open {
		return m, nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	if m.Layout != "" {
		next := pos.Clone()
		next.Play(m)
		solved, err := Solve(ctx, next.Board())
		if err == nil && !solved {
			err = errors.New("that layout needs a guess")
		}
		return m, err
	}
	board, err := generate(ctx, pos.Seen().Size, pos.Mines(), m.At, pos.Dice())
	if err == nil {
		m.Layout = board.Layout()
	}
	return m, err
}

// Solve reports whether a board follows by logic from its first click. It may
// return [ErrTooHard].
func Solve(ctx context.Context, board *rules.Board) (bool, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	var w watcher
	var c census
	w.watch(board.Position())
	for opened := 0; ; opened++ {
		s, ok := w.deduce()
		if (!ok || opened%1024 == 0) && ctx.Err() != nil {
			return false, ErrTooHard
		}
		if !ok && w.unknown > w.mines {
			var err error
			if s, ok, err = c.prove(&w.field); err != nil {
				return false, err
			}
		}
		if !ok {
			return w.unknown == w.mines, nil
		}
		w.reveal(s, int(board.At(w.point(s))))
	}
}
