package ai

import (
	"context"
	"time"
)

// defaultTime is how long a search with no limit takes.
const defaultTime = time.Second

// A budget tells one thread when to stop. It polls rather than waits for a timer,
// which would fire late while every processor is busy searching.
type budget struct {
	ctx      context.Context
	deadline time.Time // or zero
	limit    int       // of steps, or zero

	steps   int
	poll    int // the step at which to look next
	stride  int
	polled  time.Time
	stopped bool

	progress func() // if set, is called about once a second
	reported time.Time
}

func newBudget(ctx context.Context, d time.Duration, limit int) budget {
	b := budget{ctx: ctx, limit: limit, stride: 1, polled: time.Now()}
	b.deadline, _ = ctx.Deadline()
	if end := b.polled.Add(d); d > 0 && (b.deadline.IsZero() || end.Before(b.deadline)) {
		b.deadline = end
	}
	return b
}

// step reports whether there is budget for one more step, and counts it.
func (b *budget) step() bool {
	if b.steps >= b.poll && b.exhausted() {
		return false
	}
	b.steps++
	return true
}

// exhausted looks at the limits, and arranges to do so about ten times a
// millisecond, however much a step of this game costs.
func (b *budget) exhausted() bool {
	now := time.Now()
	if now.Sub(b.polled) < 100*time.Microsecond {
		b.stride = min(2*b.stride, 1024)
	} else {
		b.stride = max(b.stride/2, 1)
	}
	b.polled = now
	if b.progress != nil && now.Sub(b.reported) > time.Second {
		b.reported = now
		b.progress()
	}
	b.stopped = b.stopped || b.limit > 0 && b.steps >= b.limit || b.expired(now)
	if !b.stopped {
		b.poll = b.steps + b.stride
		if b.limit > 0 {
			b.poll = min(b.poll, b.limit)
		}
	}
	return b.stopped
}

func (b *budget) expired(now time.Time) bool {
	return b.ctx.Err() != nil || !b.deadline.IsZero() && now.After(b.deadline)
}
