package rules

import (
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/piece"
	"github.com/gridgame/gridgame/turn"
)

const (
	softFactor  = 20
	lockDelay   = turn.TickRate / 2
	maxRenewals = 15
	// Kicks can keep a piece in the air for ever, and garbage away with it.
	maxStall = 15 * turn.TickRate
)

// A Side is one player's well with time passing in it. It follows from that
// player's own moves alone.
type Side struct {
	well  Well
	paint [Garbage + 1]grid.Stack // the stack again, split by kind
	clock int                     // stops at the tick in which the side loses
	fall  fall
	keys  keys

	held     Kind
	holding  bool
	practice bool

	incoming int // rows of garbage that rise when the piece lands
	sending  int // rows earned by the move being played
	holes    piece.Dice
}

// fall is what starts afresh with each piece.
type fall struct {
	part     int // of a row, fallen but not yet shown
	lowest   int // the lowest row reached
	since    int // the tick at which it was
	resting  int // ticks on the ground since the last renewal
	renewals int
	swapped  bool
}

// keys are those that act for as long as they are down.
type keys struct {
	delay, repeat int

	down    [Soft + 1]bool
	heading Action // of left and right, the one that repeats
	charge  int    // ticks until it does
}

// Well returns the field and its pieces, for reading only.
func (s *Side) Well() *Well { return &s.well }

// At returns the kind of the landed block at p, if there is one.
func (s *Side) At(p grid.Point) (Kind, bool) {
	for kind := range Garbage {
		if s.paint[kind].Has(p) {
			return kind, true
		}
	}
	return Garbage, s.paint[Garbage].Has(p)
}

// Ghost returns where the piece would land.
func (s *Side) Ghost() grid.Point { return s.well.shape().Fall(&s.well.stack, s.well.pose.At) }

// Held returns the piece that has been put aside, if there is one.
func (s *Side) Held() (Kind, bool) { return s.held, s.holding }

// CanHold reports whether the falling piece may be put aside.
func (s *Side) CanHold() bool { return !s.fall.swapped }

// Incoming returns the rows of garbage that will rise when the piece lands.
func (s *Side) Incoming() int { return s.incoming }

// Clock returns the ticks that the side has played.
func (s *Side) Clock() int { return s.clock }

// Lost reports whether the field has overflowed.
func (s *Side) Lost() bool { return s.well.outcome.Over() }

// Level returns the speed, which counts from 1.
func (s *Side) Level() int {
	if s.practice {
		return 1
	}
	return min(s.well.lines/10+1, len(speeds))
}

// RowsIn returns how many whole rows a piece falls by itself in some ticks.
func (s *Side) RowsIn(ticks int) int { return speeds[s.Level()-1] * ticks / wholeRow }

func (s *Side) press(key Action) {
	if s.keys.down[key] = true; key != Soft {
		s.keys.heading, s.keys.charge = key, s.keys.delay
	}
	s.tap(key)
}

func (s *Side) release(key Action) {
	if s.keys.down[key] = false; key == s.keys.heading {
		s.keys.heading, s.keys.charge = Left+Right-key, s.keys.delay
	}
}

// tap works a key once, and reports whether the piece slid or turned.
func (s *Side) tap(key Action) (moved bool) {
	switch key {
	case Left, Right, Clockwise, Anticlockwise:
		s.well.pose, moved = key.Steer(&s.well, s.well.pose)
	case Soft:
		s.sink(1)
	case Drop:
		s.lock()
	case Hold:
		s.hold()
	}
	if moved && s.fall.resting > 0 && s.fall.renewals < maxRenewals {
		s.fall.resting, s.fall.renewals = 0, s.fall.renewals+1
	}
	s.noteDepth()
	return moved
}

func (s *Side) hold() {
	if !s.CanHold() {
		return
	}
	if !s.holding {
		s.held = s.well.queue.take()
	}
	kind := s.well.kind
	s.well.spawn(s.held)
	s.held, s.holding = kind, true
	s.begin(true)
}

// begin starts the fall of a piece that has just appeared.
func (s *Side) begin(swapped bool) {
	s.fall = fall{lowest: s.well.pose.At.Y, since: s.clock, swapped: swapped}
}

func (s *Side) sink(rows int) {
	s.well.pose.At.Y = max(s.well.pose.At.Y-rows, s.Ghost().Y)
	s.noteDepth()
}

func (s *Side) noteDepth() {
	if f, y := &s.fall, s.well.pose.At.Y; y < f.lowest {
		f.lowest, f.since, f.resting, f.renewals = y, s.clock, 0, 0
	}
}

// tick repeats the held key, lets the piece fall, and locks it when its time is up.
func (s *Side) tick() {
	if k := &s.keys; k.down[k.heading] {
		if k.charge--; k.charge <= 0 {
			for k.charge = k.repeat; s.tap(k.heading) && k.repeat == 0; {
			}
		}
	}
	speed := speeds[s.Level()-1]
	if s.keys.down[Soft] {
		speed *= softFactor
	}
	if s.fall.part += speed; s.fall.part >= wholeRow {
		s.sink(s.fall.part / wholeRow)
		s.fall.part %= wholeRow
	}
	if s.well.pose.At == s.Ghost() {
		s.fall.part, s.fall.resting = 0, s.fall.resting+1
	}
	if s.fall.resting >= lockDelay || s.clock-s.fall.since >= maxStall {
		s.lock()
	}
	if !s.Lost() {
		s.clock++
	}
}

// lock drops the piece and lands it. Then garbage rises, and the next piece comes.
func (s *Side) lock() {
	w := &s.well
	w.pose.At = s.Ghost()
	w.shape().Place(&s.paint[w.kind], w.pose.At)
	cleared := w.land()
	for kind := range s.paint {
		s.paint[kind].Remove(cleared)
	}
	s.sending += attacks[cleared.Len()]
	s.raiseGarbage()
	w.carryOn()
	s.begin(false)
}

// raiseGarbage moves the hole after every second row, and stops at an overflow.
func (s *Side) raiseGarbage() {
	var row grid.Bits
	for i, width := 0, s.well.stack.Width(); s.incoming > 0 && !s.well.overflows(); i++ {
		if i%2 == 0 {
			row = grid.Below(width) &^ grid.Bit(s.holes.Roll(width))
		}
		s.well.stack.Push(row)
		for kind := range Garbage {
			s.paint[kind].Push(0)
		}
		s.paint[Garbage].Push(row)
		s.incoming--
	}
}

// digest sums up the side, in the same way on every machine.
func (s *Side) digest() (sum uint64) {
	w := &s.well
	add := func(n uint64) { sum = (sum<<29 | sum>>35 ^ n) * 0x9e3779b97f4a7c15 }
	for _, n := range [...]int{
		s.clock, s.incoming, s.fall.part, s.fall.resting, int(s.held),
		w.pieces, w.score, int(w.kind), w.pose.Facing, w.pose.At.X, w.pose.At.Y,
	} {
		add(uint64(n))
	}
	for x := range w.stack.Width() {
		add(uint64(w.stack.Column(x)))
	}
	return sum
}
