package screen

import (
	"time"

	"github.com/gridgame/gridgame/examples/play/internal/room"
)

const countStep = room.Countdown / 3

// A countdown holds a real-time game back while its player gets ready.
type countdown struct {
	game int  // the number of the game that it was last set for
	free bool // nothing else holds that game back
	left time.Duration
}

// count returns the number to show, or 0 when there is no countdown.
func (c countdown) count() int { return int((c.left + countStep - 1) / countStep) }

// setCountdown begins one whenever a real-time game of this screen's own would start
// or resume. A game with others cannot wait for one screen, so its room counts.
func (s *Screen[P, M]) setCountdown() {
	c := s.client
	shown := s.spec.RealTime() && !s.Front.Lines() && s.dialog == nil && c.Sees() && !c.LookingBack()
	free := shown && c.InControl() && c.PlaysAny() && !c.Over() && !c.Waiting()
	switch {
	case shown && !c.InControl():
		s.countdown = countdown{left: c.Countdown()}
	case !free:
		s.countdown = countdown{}
	case !s.countdown.free || s.countdown.game != c.Number():
		s.countdown = countdown{game: c.Number(), free: true, left: room.Countdown}
	}
}
