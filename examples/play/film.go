package play

import (
	"fmt"
	"time"

	"github.com/gridgame/gridgame/turn"
)

// A film is a replay that runs by itself.
type film struct {
	speed int           // as a power of two
	into  time.Duration // how far into the next move it is
}

const slowest, fastest = -3, 6

func (f *film) String() string {
	if f.speed < 0 {
		return fmt.Sprintf("Replay at 1/%d speed", 1<<-f.speed)
	}
	return fmt.Sprintf("Replay at %d×", 1<<f.speed)
}

func (s *screen[P, M]) toggleFilm() error {
	if s.film != nil {
		s.film, s.paused = nil, realTime(s.match) != nil
		return nil
	}
	ply := s.match.Ply()
	if !s.match.CanRedo() {
		ply = 0
	}
	err := s.seek(ply)
	if err == nil {
		s.film, s.paused, s.notice = &film{}, false, ""
	}
	return err
}

// roll moves the film on by d of real time.
func (s *screen[P, M]) roll(d time.Duration) {
	s.film.into += min(d, time.Second/4) << (s.film.speed - slowest) >> -slowest
	for s.match.CanRedo() && s.film.into >= s.nextLength() {
		s.film.into -= s.nextLength()
		s.match.Redo()
		s.changed()
	}
	if !s.match.CanRedo() {
		s.film, s.paused = nil, realTime(s.match) != nil && !s.match.Outcome().Over()
	}
}

// nextLength returns how long the next move takes in a film: as long as it really
// took, except in a game of turns between several players.
func (s *screen[P, M]) nextLength() time.Duration {
	step := s.match.At(s.match.Ply())
	switch rt := realTime(s.match); {
	case rt != nil && rt.Mover(step.Move) != turn.Anyone:
		return time.Duration(rt.Ticks(step.Move)) * time.Second / turn.TickRate / time.Duration(len(s.players))
	case rt != nil:
		return time.Duration(rt.Ticks(step.Move)) * time.Second / turn.TickRate
	case len(s.players) == 1 && s.match.Ply() > 0 && step.Took > 0:
		return step.Took
	}
	return 700 * time.Millisecond
}

// filmed returns the position to show, which in a film may be partway through a wait.
func (s *screen[P, M]) filmed() P {
	pos, rt := s.match.Position(), realTime(s.match)
	if s.film == nil || rt == nil || !s.match.CanRedo() || rt.Mover(s.match.At(s.match.Ply()).Move) != turn.Anyone {
		return pos
	}
	if ticks := int(s.film.into * turn.TickRate / time.Second); ticks > 0 {
		pos = pos.Clone()
		pos.Play(rt.Wait(min(ticks, turn.MaxWait)))
	}
	return pos
}
