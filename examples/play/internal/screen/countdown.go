package screen

import (
	"time"

	"github.com/gridgame/gridgame/examples/play/internal/ui"
)

const countFrom, countStep = 3, 500 * time.Millisecond

// A countdown holds a real-time game back while its player gets ready.
type countdown struct {
	game int  // the number of the game that it was last set for
	free bool // nothing else holds that game back
	left time.Duration
}

// count returns the number to show, or 0 when there is no countdown.
func (c countdown) count() int { return int((c.left + countStep - 1) / countStep) }

// setCountdown begins one whenever a real-time game of this screen's own would start
// or resume. A game with others cannot wait for one screen.
func (s *Screen[P, M]) setCountdown() {
	c := s.client
	free := s.spec.RealTime() && (s.Front == ui.Browser || s.Front == ui.Terminal) && s.dialog == nil &&
		c.Sees() && c.InControl() && c.PlaysAny() && !c.Over() && !c.Waiting() && !c.LookingBack()
	switch {
	case !free:
		s.countdown = countdown{}
	case !s.countdown.free || s.countdown.game != c.Number():
		s.countdown = countdown{game: c.Number(), free: true, left: countFrom * countStep}
	}
}
