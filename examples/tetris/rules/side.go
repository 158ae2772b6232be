package rules

import (
	"math/bits"

	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/piece"
	"github.com/gridgame/gridgame/turn"
)

const (
	softFactor    = 20                // how many times faster a soft drop falls
	lockDelay     = turn.TickRate / 2 // on the ground before a piece lands
	maxLockResets = 15                // of the lock delay by slides and turns ("move reset"), for each lowest row
	rowsPerLevel  = 10
	rowsPerHole   = 2 // of garbage, before the hole moves
	// maxStall is how long a piece may get no lower. Without it, kicks could keep
	// a piece in the air for ever, and garbage away with it.
	maxStall = 15 * turn.TickRate
)

// A Side is one player's well with time passing in it. It follows from that
// player's own moves alone.
type Side struct {
	well   Well
	byKind [Garbage + 1]grid.Stack // the stack again, split by kind, for its colours
	clock  int                     // stops at the tick in which the side loses
	fall   fall
	keys   keys

	held     Kind
	holding  bool
	practice bool

	incoming int // rows of garbage that rise when the piece lands
	sending  int // rows earned by the move being played
	holes    piece.Dice
}

// fall is the state of the falling piece, which starts afresh with each.
type fall struct {
	fraction   int  // of a row, fallen but not yet shown, in units of 1/wholeRow
	lowest     int  // the lowest row reached
	since      int  // the tick at which it got there
	resting    int  // ticks on the ground since the lock delay was last reset
	lockResets int  // of the lock delay on that row
	swapped    bool // it came by a hold
}

// keys is the state of the keys that act for as long as they are down.
type keys struct {
	delay  int // ticks before the first repeat: delayed auto shift (DAS)
	repeat int // ticks between repeats: auto repeat rate (ARR)

	down    [Soft + 1]bool
	heading Action // of left and right, the one that repeats
	charge  int    // ticks until it does
}

// Well returns the field and its pieces, for reading only.
func (s *Side) Well() *Well { return &s.well }

// At returns the kind of the landed block at p, if there is one.
func (s *Side) At(p grid.Point) (Kind, bool) {
	for kind := range Garbage {
		if s.byKind[kind].Has(p) {
			return kind, true
		}
	}
	return Garbage, s.byKind[Garbage].Has(p)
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
	return min(s.well.lines/rowsPerLevel+1, len(gravity))
}

// RowsIn returns how many whole rows a piece falls by itself in some ticks.
func (s *Side) RowsIn(ticks int) int { return gravity[s.Level()-1] * ticks / wholeRow }

func (s *Side) press(key Action) {
	s.keys.down[key] = true
	if key != Soft {
		s.keys.heading = key
		s.keys.charge = s.keys.delay
	}
	s.tap(key)
}

func (s *Side) release(key Action) {
	s.keys.down[key] = false
	if key == s.keys.heading {
		s.keys.heading = Left + Right - key // the other one, which repeats if it is still down
		s.keys.charge = s.keys.delay
	}
}

// tap works a key once, and reports whether the piece slid or turned.
func (s *Side) tap(key Action) (moved bool) {
	switch key {
	case Left, Right, Clockwise, Anticlockwise:
		s.well.pose, moved = key.Steer(&s.well, s.well.pose)
	case Soft:
		s.descend(1)
	case Drop:
		s.lock()
	case Hold:
		s.hold()
	}
	if moved && s.fall.resting > 0 && s.fall.lockResets < maxLockResets {
		s.fall.resting = 0
		s.fall.lockResets++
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
	s.held = kind
	s.holding = true
	s.begin(true)
}

// begin starts the fall of a piece that has just appeared.
func (s *Side) begin(swapped bool) {
	s.fall = fall{lowest: s.well.pose.At.Y, since: s.clock, swapped: swapped}
}

func (s *Side) descend(rows int) {
	s.well.pose.At.Y = max(s.well.pose.At.Y-rows, s.Ghost().Y)
	s.noteDepth()
}

// noteDepth starts the lock delay and its resets afresh on a new lowest row.
func (s *Side) noteDepth() {
	if y := s.well.pose.At.Y; y < s.fall.lowest {
		s.fall.lowest = y
		s.fall.since = s.clock
		s.fall.resting = 0
		s.fall.lockResets = 0
	}
}

// autoRepeat works the held left or right key, if it is due.
func (s *Side) autoRepeat() {
	k := &s.keys
	if !k.down[k.heading] {
		return
	}
	k.charge--
	if k.charge > 0 {
		return
	}
	k.charge = k.repeat
	moved := s.tap(k.heading)
	for moved && k.repeat == 0 { // all the way to the wall
		moved = s.tap(k.heading)
	}
}

// tick repeats the held key, lets the piece fall, and locks it when its time is up.
func (s *Side) tick() {
	s.autoRepeat()
	speed := gravity[s.Level()-1]
	if s.keys.down[Soft] {
		speed *= softFactor
	}
	s.fall.fraction += speed
	if s.fall.fraction >= wholeRow {
		s.descend(s.fall.fraction / wholeRow)
		s.fall.fraction %= wholeRow
	}
	if s.well.pose.At == s.Ghost() {
		s.fall.fraction = 0
		s.fall.resting++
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
	w.shape().Place(&s.byKind[w.kind], w.pose.At)
	cleared := w.land()
	for kind := range s.byKind {
		s.byKind[kind].Remove(cleared)
	}
	s.sending += attacks[cleared.Len()]
	s.raiseGarbage()
	w.advance()
	s.begin(false)
}

// raiseGarbage moves the hole after every second row, and stops at an overflow.
func (s *Side) raiseGarbage() {
	var row grid.Bits
	width := s.well.stack.Width()
	for i := 0; s.incoming > 0 && !s.well.overflows(); i++ {
		if i%rowsPerHole == 0 {
			row = grid.Below(width) &^ grid.Bit(s.holes.Roll(width))
		}
		s.well.stack.Push(row)
		for kind := range Garbage {
			s.byKind[kind].Push(0)
		}
		s.byKind[Garbage].Push(row)
		s.incoming--
	}
}

// digest hashes the side, by rotating and multiplying. Two machines compare it, so it
// must not change from one version to the next.
func (s *Side) digest() (sum uint64) {
	w := &s.well
	const goldenRatio = 0x9e3779b97f4a7c15 // 2⁶⁴ divided by it, as in Fibonacci hashing
	add := func(n uint64) { sum = (bits.RotateLeft64(sum, 29) ^ n) * goldenRatio }
	for _, n := range [...]int{
		s.clock, s.incoming, s.fall.fraction, s.fall.resting, int(s.held),
		w.pieces, w.score, int(w.kind), w.pose.Facing, w.pose.At.X, w.pose.At.Y,
	} {
		add(uint64(n))
	}
	for x := range w.stack.Width() {
		add(uint64(w.stack.Column(x)))
	}
	return sum
}
