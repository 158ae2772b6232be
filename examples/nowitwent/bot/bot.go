// Package bot plays NowItWent.
//
// A few times a second it weighs each place that is worth going to by what it
// gains there and how long the way is, and goes to the best that no inspector can
// cut it off from.
package bot

import (
	"context"
	"errors"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/examples/nowitwent/rules"
	"github.com/gridgame/gridgame/turn"
)

type strategy = ai.Strategy[*rules.Position, rules.Move]

// Easy is slow to react, and takes no notice of inspectors or items.
func Easy(opts ...ai.Option) strategy { return newDriver(skill{interval: 60}, opts) }

// Medium keeps away from inspectors.
func Medium(opts ...ai.Option) strategy { return newDriver(skill{interval: 30, avoids: true}, opts) }

// Hard also collects items, and stuns or rides its way out of a corner.
func Hard(opts ...ai.Option) strategy {
	return newDriver(skill{interval: 10, avoids: true, expert: true}, opts)
}

type skill struct {
	interval int  // ticks from one decision to the next
	avoids   bool // keeps away from inspectors
	expert   bool // collects items, and stuns or rides to escape
}

type driver struct {
	skill
	seat    turn.Player
	err     error // from bad options
	decided bool  // its last move was an order, so the pause is still to come
}

func newDriver(s skill, opts []ai.Option) *driver {
	config, err := ai.Configure(opts...)
	return &driver{skill: s, seat: config.Seat, err: err}
}

// Choose implements [ai.Strategy].
func (d *driver) Choose(_ context.Context, pos *rules.Position) (rules.Move, error) {
	switch {
	case d.err != nil:
		return rules.Move{}, d.err
	case pos.Outcome().Over():
		return rules.Move{}, turn.ErrOver
	case d.seat < 0 || int(d.seat) >= len(pos.Figures()):
		return rules.Move{}, errors.New("the game has no such seat")
	}
	if !d.decided {
		if m, ok := newPlan(pos, d.seat, d.skill).decide(); ok {
			d.decided = true
			return m, nil
		}
	}
	d.decided = false
	return pos.Wait(d.interval), nil
}
