package screen

import (
	"fmt"
	"time"

	"github.com/gridgame/gridgame/turn"
)

// A playback looks through the game by itself.
type playback struct {
	speed int           // as a power of two
	into  time.Duration // how far into the next move it is
}

const (
	// The range of a playback's speed.
	slowest, fastest = -3, 6
	// turnLength is how long a move takes at speed 0, where its real time is not used.
	turnLength = 700 * time.Millisecond
	// maxRoll is the most real time that counts at once, so that a stall skips little.
	maxRoll = time.Second / 4
)

// scale returns how much of the game passes in some real time.
func (p *playback) scale(d time.Duration) time.Duration {
	if p.speed < 0 {
		return d >> -p.speed
	}
	return d << p.speed
}

func (p *playback) String() string {
	if p.speed < 0 {
		return fmt.Sprintf("Replay at 1/%d speed", 1<<-p.speed)
	}
	return fmt.Sprintf("Replay at %d×", 1<<p.speed)
}

// startPlayback plays from where the player is looking, or from the start if that is the end.
func (s *Screen[P, M]) startPlayback() error {
	from := s.client.Ply()
	if from == s.client.Len() {
		from = 0
	}
	err := s.look(from)
	if err == nil {
		s.replay = &playback{}
	}
	return err
}

func (s *Screen[P, M]) stopPlayback() error {
	s.replay = nil
	return nil
}

// roll moves the playback on by d of real time.
func (s *Screen[P, M]) roll(d time.Duration) {
	c := s.client
	p := s.replay
	p.into += p.scale(min(d, maxRoll))
	for c.Sees() && c.Ply() < c.Len() && p.into >= s.nextLength() {
		p.into -= s.nextLength()
		_ = c.Look(c.Ply() + 1)
	}
	if !c.Sees() || c.Ply() == c.Len() {
		s.replay = nil
	}
}

// nextLength returns how long the next move takes in a playback: as long as it really
// took, except in a game of turns between several players.
func (s *Screen[P, M]) nextLength() time.Duration {
	c := s.client
	step := c.Step(c.Ply())
	seats := c.Seats()
	if rt, ok := any(c.Position()).(turn.RealTime[M]); ok {
		length := time.Duration(rt.Ticks(step.Move)) * time.Second / turn.TickRate
		if rt.Mover(step.Move) != turn.Anyone { // the sides tick in turn
			length /= time.Duration(seats)
		}
		return length
	}
	if seats == 1 && c.Ply() > 0 && step.Took > 0 {
		return step.Took
	}
	return turnLength
}

// playedBack returns the position to show, which in a playback may be partway through a wait.
func (s *Screen[P, M]) playedBack() P {
	c := s.client
	pos := c.Position()
	rt, realTime := any(pos).(turn.RealTime[M])
	if s.replay == nil || !realTime || c.Ply() == c.Len() {
		return pos
	}
	next := c.Step(c.Ply()).Move
	ticks := min(int(s.replay.into*turn.TickRate/time.Second), rt.Ticks(next))
	if ticks == 0 || rt.Mover(next) != turn.Anyone {
		return pos
	}
	return c.Partway(ticks)
}
