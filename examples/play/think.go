package play

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/persist/record"
	"github.com/gridgame/gridgame/turn"
)

var background = context.Background()

// A job is the computer thinking on another goroutine. What it sends on done is
// for the table's goroutine to call.
type job struct {
	cancel context.CancelFunc
	done   chan func()
}

func (t *table[P, M]) startJob(work func(ctx context.Context) func()) {
	ctx, cancel := context.WithCancel(background)
	j := &job{cancel, make(chan func(), 1)}
	t.job = j
	go func() {
		defer func() {
			if p := recover(); p != nil { // or the terminal would not be restored
				j.done <- func() { t.fail(fmt.Errorf("panic: %v", p)) }
			}
		}()
		j.done <- work(ctx)
	}()
}

// jobDone delivers what endJob needs, or nothing if there is no job.
func (t *table[P, M]) jobDone() <-chan func() {
	if t.job == nil {
		return nil
	}
	return t.job.done
}

// endJob returns what acts on a job's result, unless the match changes first.
func (t *table[P, M]) endJob(result func()) func() {
	t.job.cancel()
	t.job = nil
	version := t.version
	return func() {
		if version == t.version {
			result()
		}
	}
}

func (t *table[P, M]) stopJob() {
	if t.job != nil {
		t.job.cancel()
		<-t.job.done
		t.job = nil
	}
}

// prompt sets the computer thinking if it is its turn. It also passes for a person
// who must, unless only people are playing here.
func (t *table[P, M]) prompt() {
	if t.match == nil || t.job != nil || t.stalled || t.match.Outcome().Over() || t.reviewing() || t.net != nil && !t.net.Ready() {
		return
	}
	seat := t.match.Position().ToMove()
	if seat == turn.Anyone {
		return
	}
	bot := t.bots[seat]
	m, forced := record.ForcedPass(t.match.Position())
	if bot == nil && !(forced && slices.ContainsFunc(t.players, func(p string) bool { return p != human })) {
		return
	}
	pos, pace, limit := t.match.Position().Clone(), t.pace, time.Duration(1<<63-1)
	if t.foreign {
		limit = 10 * time.Second
	}
	if left, timed := t.match.Remaining(seat); timed {
		pace, limit = 0, min(limit, left/20+t.match.Clock.Increment/2, left/2)
	}
	t.startJob(func(ctx context.Context) func() {
		pause := time.After(pace)
		var err error
		if bot != nil {
			thinking, cancel := context.WithTimeout(ctx, limit)
			m, _, err = bot.Move(thinking, pos)
			cancel()
		}
		select {
		case <-pause:
		case <-ctx.Done():
		}
		return func() {
			if err == nil && (t.net == nil || t.net.Ready()) {
				err = t.play(m)
			}
			if err != nil {
				t.fail(err)
			}
		}
	})
}

// askHint starts the search for a hint.
func (t *table[P, M]) askHint() error {
	hinter := t.app.Hint
	switch maker := t.app.Strategies["hard"]; {
	case t.match.Outcome().Over():
		return turn.ErrOver
	case t.job != nil:
		return errors.New("the computer is thinking")
	case hinter == nil && (maker == nil || realTime(t.match) != nil):
		return errors.New("this game has no hints")
	case hinter == nil:
		hinter = func(ctx context.Context, pos P) (Hint[M], error) {
			m, err := maker(ai.Seat(max(pos.ToMove(), 0))).Choose(ctx, pos)
			return Hint[M]{Move: m}, err
		}
	}
	t.assist()
	pos := t.seen(t.match.Position(), max(t.match.Position().ToMove(), 0)).Clone()
	t.startJob(func(ctx context.Context) func() {
		hint, err := hinter(ctx, pos)
		return func() {
			if err != nil {
				t.tell("no hint: " + err.Error())
				return
			}
			t.hint = &hint
			text := "hint: " + t.app.Label(hint.Move)
			if hint.Text != "" {
				text += " (" + hint.Text + ")"
			}
			t.tell(text)
		}
	})
	return nil
}
