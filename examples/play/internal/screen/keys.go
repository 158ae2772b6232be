package screen

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/turn"
)

const (
	farStep = 10 // cells that an arrow goes with shift
	// steeringGrace is how long after the end the player may not have noticed it.
	steeringGrace = time.Second
)

// keyState is the controls of a real-time game.
type keyState struct {
	held      map[string]view.Key
	released  []string // the moves of keys that went up, until they can be played
	sinceLive time.Duration
}

func (s *Screen[P, M]) keyDown(name string, tap bool) {
	direction, far := strings.CutPrefix(name, "shift+")
	if s.steers(direction) {
		s.steer(direction, tap)
		return
	}
	if s.tableKey(name) {
		return
	}
	step, arrow := ui.Arrows[direction]
	hasCursor := s.client.Sees() && s.shown.Board != nil && !s.spec.RealTime() && !s.client.Paused()
	switch {
	case hasCursor && arrow:
		cells := 1
		if far {
			cells = farStep
		}
		for range cells {
			s.moveCursor(s.upright(step))
		}
		s.board.pointed = true
	case hasCursor && (name == "enter" || name == "space" || name == "f" && s.spec.AltLabel != ""):
		s.board.pointed = true
		s.click(s.board.cursor, name == "f", 0)
	case name == "esc" && len(s.board.picks) > 0:
		s.board.picks = nil
	default:
		s.act(func(a action) bool { return a.Key == name })
	}
}

func (s *Screen[P, M]) control(name string) (view.Key, bool) {
	for _, key := range s.shown.Keys {
		if slices.Contains(key.Names, name) && s.client.Plays(key.Seat) {
			return key, true
		}
	}
	return view.Key{}, false
}

// steers reports whether a key belongs to the game, and so works no button. It does
// in a pause too, and for a moment after the end.
func (s *Screen[P, M]) steers(name string) bool {
	if !s.client.Sees() {
		return false
	}
	_, isControl := s.control(name)
	return isControl && (!s.client.Over() || s.keys.sinceLive < steeringGrace)
}

func (s *Screen[P, M]) steer(name string, tap bool) {
	key, _ := s.control(name)
	switch _, held := s.keys.held[name]; {
	case !s.spec.RealTime():
		s.playNamed(key.Down)
	case held || !s.live() || s.countdown.left > 0:
	case !tap:
		if s.keys.held == nil {
			s.keys.held = map[string]view.Key{}
		}
		s.keys.held[name] = key
		s.input(key.Down)
	case key.Tap != "":
		s.input(key.Tap)
	default:
		s.input(key.Down)
		s.input(key.Up)
	}
}

func (s *Screen[P, M]) keyUp(name string) {
	name = strings.TrimPrefix(name, "shift+")
	if key, ok := s.keys.held[name]; ok {
		delete(s.keys.held, name)
		s.keys.released = append(s.keys.released, key.Up)
		s.playReleases()
	}
}

// playReleases plays the moves of keys that went up, as soon as the game takes them.
func (s *Screen[P, M]) playReleases() {
	for len(s.keys.released) > 0 && s.client.Sees() && s.client.MayMove() && !s.client.LookingBack() {
		s.input(s.keys.released[0])
		s.keys.released = s.keys.released[1:]
	}
}

func (s *Screen[P, M]) releaseKeys() {
	for _, name := range slices.Sorted(maps.Keys(s.keys.held)) {
		s.keyUp(name)
	}
}

// settleKeys lets go of all keys while the game stands still.
func (s *Screen[P, M]) settleKeys() {
	s.playReleases()
	if len(s.keys.held) > 0 && !s.live() {
		s.releaseKeys()
	}
}

func (s *Screen[P, M]) input(text string) {
	if text == "" {
		return
	}
	if m, err := turn.Parse(s.client.Position(), text); err == nil {
		_ = s.client.Play(m) // as with a key that does nothing just now
	}
}

// blur pauses a real-time game when its player turns to something else.
func (s *Screen[P, M]) blur() {
	s.releaseKeys()
	if s.live() && s.client.PlaysAny() {
		_ = s.client.Pause() // one with others goes on
	}
}

// playOn ends a pause or a look back. Keys that were down at that point of a
// real-time game are not down now.
func (s *Screen[P, M]) playOn() error {
	if err := s.travel(s.client.PlayOn); err != nil {
		return err
	}
	for _, key := range s.scene(s.client.Position()).Keys {
		if s.spec.RealTime() && s.client.Plays(key.Seat) {
			s.input(key.Up)
		}
	}
	return nil
}
