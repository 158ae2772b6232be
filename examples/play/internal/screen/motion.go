package screen

import "github.com/gridgame/gridgame/examples/play/internal/ui"

// motionState is the ply that was last shown, and the slides that led to it.
type motionState struct {
	number, ply int
	motion      *ui.Motion
}

// slides returns those of the last move, if the position before it has just been shown.
func (s *Screen[P, M]) slides() *ui.Motion {
	c := s.client
	last := s.motion
	now := motionState{number: c.Number(), ply: c.Ply()}
	switch {
	case s.spec.Slides == nil || now.number != last.number:
	case now.ply == last.ply:
		now.motion = last.motion
	case now.ply == last.ply+1:
		if step := c.Step(last.ply); !step.Secret {
			now.motion = &ui.Motion{Ply: now.ply, Slides: s.spec.Slides(c.Previous(), step.Move)}
		}
	}
	s.motion = now
	return now.motion
}
