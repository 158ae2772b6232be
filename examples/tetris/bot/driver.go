package bot

import (
	"context"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/examples/tetris/rules"
	"github.com/gridgame/gridgame/piece"
	"github.com/gridgame/gridgame/turn"
)

// A pace is how quickly a player works the keys, in ticks.
type pace struct {
	think int // from a piece's appearing to the first key
	key   int // between keys
}

// softPace is the ticks between taps of the soft drop, which is about what holding it gives.
const softPace = 3

// drive returns the strategy that presses keys at a pace, to bring each piece to
// the placement that a chooser picks.
func drive(maker ai.Maker[*rules.Well, rules.Placement], p pace) ai.Maker[*rules.Position, rules.Move] {
	return func(opts ...ai.Option) ai.Strategy[*rules.Position, rules.Move] {
		config, _ := ai.Configure(opts...) // the chooser reports what is wrong with them
		return &driver{chooser: maker(opts...), seat: config.Seat, pace: p}
	}
}

// A driver plays the real game, a key at a time.
type driver struct {
	chooser chooser
	seat    turn.Player
	pace    pace

	pieces int // that had landed when target was chosen
	target rules.Placement
	aimed  bool // there is a target
	last   int  // the tick of the last key
	ready  int  // the tick of the next
	router router
}

func (d *driver) Choose(ctx context.Context, pos *rules.Position) (rules.Move, error) {
	if pos.Outcome().Over() {
		return rules.Move{}, turn.ErrOver
	}
	side := pos.Of(d.seat)
	key := rules.Move{Seat: uint8(d.seat)}
	now := side.Clock()
	if d.last <= now && now < d.ready || pos.CheckMove(key) != nil {
		return pos.Wait(1), nil
	}
	well := *side.Well()
	if side.RowsIn(d.pace.key) > 0 {
		well.SetReach(piece.Heavy) // the piece falls between keys, so assume the worst
	}
	// A target is kept for as long as the falling piece can still get there.
	var found bool
	if d.aimed && d.pieces == well.Pieces() {
		key.Action, found = d.router.firstKey(&well, d.target)
	}
	if !found {
		target, err := d.chooser.Choose(ctx, &well)
		if err != nil {
			return key, err
		}
		d.target = target
		d.aimed = true
		d.pieces = well.Pieces()
		key.Action, _ = d.router.firstKey(&well, target)
	}
	d.last = now
	switch key.Action {
	case rules.Drop:
		d.ready = now + d.pace.think
	case rules.Soft:
		d.ready = now + softPace
	default:
		d.ready = now + d.pace.key
	}
	return key, nil
}
