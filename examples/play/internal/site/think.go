//go:build js

package site

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"syscall/js"
	"time"

	"github.com/gridgame/gridgame/examples/play/internal/game"
	"github.com/gridgame/gridgame/examples/play/internal/room"
	"github.com/gridgame/gridgame/examples/play/internal/session"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/persist"
	"github.com/gridgame/gridgame/turn"
)

// A request is a task with the game that it is about, since a worker shares no memory.
type request struct {
	Save  json.RawMessage
	Task  room.Task
	Limit time.Duration
}

type answer struct {
	Move, Text string
	Evidence   []grid.Point
	room.Findings
	Error string `json:"error"`
}

// inWorker is the page's session.Thinker.
func inWorker[P turn.Position[P, M], M turn.Move](r *room.Room[P, M], computer js.Value) session.Thinker[M] {
	return func(task room.Task, _ room.Work[M], limit time.Duration) room.Work[M] {
		match, meta := r.Save()
		pos := match.PositionAt(task.Ply)
		save, err := persist.Marshal(match, meta)
		asked, _ := json.Marshal(request{save, task, limit})
		return func(ctx context.Context) (result room.Result[M], _ error) {
			if err != nil {
				return result, err
			}
			got, err := ask(ctx, computer, string(asked))
			result.Findings = got.Findings
			result.Text = got.Text
			result.Evidence = got.Evidence
			if err == nil && got.Move != "" {
				result.Move, err = turn.Parse(pos, got.Move)
			}
			return result, err
		}
	}
}

func ask(ctx context.Context, computer js.Value, asked string) (got answer, err error) {
	answers := make(chan string, 1)
	receive := js.FuncOf(func(_ js.Value, args []js.Value) any {
		answers <- args[0].String()
		return nil
	})
	defer receive.Release()
	computer.Call("think", asked, receive)
	select {
	case text := <-answers:
		err = json.Unmarshal([]byte(text), &got)
	case <-ctx.Done():
		computer.Call("stop")
		err = ctx.Err()
	}
	if got.Error != "" {
		err = errors.New(got.Error)
	}
	return got, err
}

// A worker keeps a copy of the page's room, so that its players remember between moves.
type worker[P turn.Position[P, M], M turn.Move] struct {
	spec *game.Spec[P, M]
	room *room.Room[P, M]
}

func (w *worker[P, M]) think(text string) string {
	var got answer
	var err error
	panicked := session.Safely(func() { got, err = w.answer(text) })
	if panicked != nil {
		err = panicked
	}
	if err != nil {
		got = answer{Error: err.Error()}
	}
	data, _ := json.Marshal(got)
	return string(data)
}

func (w *worker[P, M]) answer(text string) (answer, error) {
	var asked request
	if err := json.Unmarshal([]byte(text), &asked); err != nil {
		return answer{}, err
	}
	match, meta, err := persist.Unmarshal(w.spec.Game, asked.Save)
	if err != nil {
		return answer{}, err
	}
	seats := room.Saved(match, meta).Seats
	if !slices.Equal(seats, w.room.Game().Seats) {
		w.room.Clear()
	}
	w.room.Mirror(match, seats)
	work, _ := w.room.Prepare(asked.Task)
	result, err := session.Think(asked.Task, work, asked.Limit)(context.Background())
	if err != nil {
		return answer{}, err
	}
	got := answer{Text: result.Text, Evidence: result.Evidence, Findings: result.Findings}
	if kind := asked.Task.Kind; kind == room.Play || kind == room.Advise {
		got.Move = result.Move.String()
	}
	return got, nil
}
