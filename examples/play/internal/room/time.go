package room

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/gridgame/gridgame/turn"
)

// Running reports whether the game goes on: its clocks run, its ticks pass, and its
// computer players move.
func (r *Room[P, M]) Running() bool {
	switch {
	case r.Over() || r.stalled || r.game.Paused || r.Vacancies() > 0:
		return false
	case r.relay != nil:
		return true
	case r.match.CanRedo() && !r.resumed:
		return false
	case !r.shared():
		return r.attended()
	}
	for seat, s := range r.game.Seats {
		if s.Relayed || r.spec.RealTime() && r.awaited(turn.Player(seat)) {
			return false
		}
	}
	return len(r.clients) > 0
}

// Running is the room's.
func (c *Client[P, M]) Running() bool { return c.room.Running() }

func (r *Room[P, M]) attended() bool {
	return slices.ContainsFunc(r.clients, func(c *Client[P, M]) bool { return c.attending && c.InControl() })
}

// Paused reports whether the game has been paused.
func (c *Client[P, M]) Paused() bool { return c.room.game.Paused && !c.room.over }

// Pause stops the game until [Client.PlayOn].
func (c *Client[P, M]) Pause() error {
	r := c.room
	switch {
	case !c.InControl():
		return errors.New("a game with others cannot be paused")
	case r.Over():
		return turn.ErrOver
	case !r.game.Paused:
		r.game.Paused = true
		r.journal.restart()
	}
	return nil
}

// Advance lets time pass.
func (r *Room[P, M]) Advance(d time.Duration) {
	if r.match == nil {
		return
	}
	if !r.contested() {
		r.counted = 0
	}
	switch {
	case r.countdown() > 0:
		r.counted += d
	case r.fastForwarding():
		r.fastForward()
	case r.ticking():
		for n := r.pacer.Advance(d); n > 0 && r.Running(); n-- {
			r.tick()
		}
	case r.clockRuns():
		r.match.Spend(d)
		if r.match.OutOfTime() {
			r.edited()
		}
	}
	for i, seat := range r.game.Seats {
		// The grace period is won back slowly, so that coming and going stops no clock for long.
		if r.absent(seat) {
			r.away[i] = min(r.away[i]+d, GracePeriod)
		} else {
			r.away[i] = max(r.away[i]-d/4, 0)
		}
	}
	r.expire(d)
}

// Wake returns how soon something that a client sees will change by itself, if at all.
func (r *Room[P, M]) Wake() (time.Duration, bool) {
	switch {
	case r.match == nil:
		return 0, false
	case r.fastForwarding():
		return 0, true
	case r.ticking():
		return r.pacer.Until(), true
	case r.clockRuns() && r.match.Clock.Base != 0:
		left, _ := r.match.Remaining(r.match.Position().ToMove())
		return (left-1)%time.Second + 1, true
	case r.clockRuns() && len(r.game.Seats) == 1:
		return 100 * time.Millisecond, true
	}
	waits := r.request != nil
	for seat := range r.game.Seats {
		waits = waits || !r.over && r.awaited(turn.Player(seat))
	}
	return time.Second, waits && len(r.clients) > 0
}

// clockRuns reports whether the player to move in a game of turns is charged for
// time. Nobody is while they are waited for, or have a question to answer.
func (r *Room[P, M]) clockRuns() bool {
	if !r.Running() || r.spec.RealTime() || r.options.Timeless && r.match.Clock.Base == 0 {
		return false
	}
	mover := r.match.Position().ToMove()
	holder := r.game.Seats[mover].Holder
	asked := r.request != nil && slices.Contains(r.request.waiting, holder)
	return !r.awaited(mover) && !asked
}

func (r *Room[P, M]) ticking() bool {
	return r.spec.RealTime() && r.Running() && (!r.options.Stepwise || r.shared())
}

// Ticking reports whether time passes by itself in a real-time game.
func (c *Client[P, M]) Ticking() bool { return c.room.ticking() || c.room.fastForwarding() }

// Countdown is how long people get ready before a real-time game starts or resumes.
const Countdown = 1500 * time.Millisecond

// contested reports whether a real-time game runs for people at several screens.
func (r *Room[P, M]) contested() bool {
	return r.ticking() && r.shared() && r.anySeat(Seat.Person) && (r.relay == nil || r.relay.Ready())
}

func (r *Room[P, M]) countdown() time.Duration {
	if !r.contested() {
		return 0
	}
	return max(0, Countdown-r.counted)
}

// Countdown returns what is left of the one that all screens of a shared game show.
func (c *Client[P, M]) Countdown() time.Duration { return c.room.countdown() }

// fastForwarding reports whether computers play a real-time game that nobody sees run.
func (r *Room[P, M]) fastForwarding() bool {
	return r.spec.RealTime() && r.Running() && r.options.Stepwise && !r.shared() && !r.anySeat(Seat.Person)
}

// fastForward plays at full speed, but not for ever if the players never lose.
func (r *Room[P, M]) fastForward() {
	const batch, hour = 10 * turn.TickRate, 3600 * turn.TickRate
	for i := 0; i < batch && r.Running(); i++ {
		r.tick()
	}
	r.fastTicks += batch
	if r.fastTicks >= hour && r.Running() {
		r.stalled = true
		r.post(News{Kind: HourPlayed})
	}
}

// tick lets the computer act in a real-time game, and then a tick pass.
func (r *Room[P, M]) tick() {
	for seat, s := range r.game.Seats {
		if s.Person() || s.Relayed || r.over || r.relay != nil && !r.relay.Ready() {
			continue
		}
		m, ok, err := r.bot(turn.Player(seat)).Move(context.Background(), r.match.Position())
		if err != nil {
			r.fail(err)
			return
		}
		if ok {
			_ = r.play(m) // an input may come to nothing, as a person's may
		}
	}
	if r.relay != nil {
		r.relay.Tick()
		r.Follow()
	} else if r.match.Tick() == nil {
		r.resumed = true
		r.journal.add(0, "")
		r.changed()
	}
}
