package session

import (
	"context"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/gridgame/gridgame/examples/play/internal/room"
	"github.com/gridgame/gridgame/turn"
)

// A Thinker decides where and for how long a task is thought about. It is called by the
// session's goroutine, and returns the work to be done beside that. A limit of zero is none.
type Thinker[M turn.Move] func(task room.Task, work room.Work[M], limit time.Duration) room.Work[M]

// Think is the Thinker that starts at once, and takes all the time allowed.
func Think[M turn.Move](_ room.Task, work room.Work[M], limit time.Duration) room.Work[M] {
	if limit == 0 {
		return work
	}
	return func(ctx context.Context) (room.Result[M], error) {
		ctx, cancel := context.WithTimeout(ctx, limit)
		defer cancel()
		return work(ctx)
	}
}

// Pace is the usual [Session.Pace], which lets a person see each move being made.
const Pace = 400 * time.Millisecond

// A job is a task under way.
type job struct {
	task   room.Task
	cancel context.CancelFunc
}

// think starts the task that is due, once any that is no longer wanted has stopped.
func (s *Session[P, M]) think() {
	task, due := s.Room.Due()
	if s.job != nil {
		if !due || task != s.job.task {
			s.job.cancel()
		}
		return
	}
	if !due {
		return
	}
	work, limit := s.Room.Prepare(task)
	work = s.Thinker(task, work, limit)
	pace := s.Pace
	if task.Kind != room.Play || s.Room.Game().Match.Clock.Base != 0 {
		pace = 0
	}
	ctx, cancel := context.WithCancel(context.Background())
	s.job = &job{task, cancel}
	go func() {
		paced := time.After(pace)
		var result room.Result[M]
		var err error
		panicked := Safely(func() { result, err = work(ctx) })
		if panicked != nil {
			err = panicked
		}
		select {
		case <-paced:
		case <-ctx.Done():
		}
		s.Do(func() {
			s.job = nil
			if ctx.Err() == nil {
				s.Room.Finish(task, result, err)
			}
			cancel()
		})
	}()
}

// A Panic is a panic in a game's code, as an error.
type Panic struct {
	Value string
	Stack []byte
}

func (p *Panic) Error() string { return "panic: " + p.Value }

// Safely calls f, and returns any panic in it.
func Safely(f func()) (panicked *Panic) {
	defer func() {
		if p := recover(); p != nil {
			panicked = &Panic{fmt.Sprint(p), debug.Stack()}
		}
	}()
	f()
	return nil
}
