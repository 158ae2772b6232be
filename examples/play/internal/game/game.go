// Package game is a game as the host knows it: its rules, its view and its hooks,
// with what follows from them for starting a match and choosing its players.
package game

import (
	"crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/examples/play/hook"
	"github.com/gridgame/gridgame/examples/play/internal/files"
	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
)

// A Spec is all that the author has said. Nothing changes it once the program runs.
type Spec[P turn.Position[P, M], M turn.Move] struct {
	hook.All[P, M]
	Game turn.Game[P, M]
	Draw func(P, view.Context) view.Scene
	// Learned has a player for each file of weights that the command line names. No other
	// file is ever opened for a strategy, so neither a guest nor a save can have one read.
	Learned map[string]ai.Maker[P, M]

	pointsMu sync.Mutex
	points   map[M]*[]grid.Point
}

// PointsOf calls each with the points of one move after another, for reading only. They
// are remembered, since every frame asks for those of every legal move.
func (s *Spec[P, M]) PointsOf(moves []M, each func(m M, points *[]grid.Point)) {
	const most = 1 << 14
	s.pointsMu.Lock()
	defer s.pointsMu.Unlock()
	if s.points == nil || len(s.points) > most {
		s.points = map[M]*[]grid.Point{}
	}
	for _, m := range moves {
		points, known := s.points[m]
		if !known {
			points = new(s.Points(m))
			s.points[m] = points
		}
		each(m, points)
	}
}

// A UsageError is a fault in how the program was called.
type UsageError struct{ error }

// Usagef formats a [UsageError].
func Usagef(format string, args ...any) error { return UsageError{fmt.Errorf(format, args...)} }

// RealTime reports whether time passes in the game.
func (s *Spec[P, M]) RealTime() bool {
	_, ok := any(*new(P)).(turn.RealTime[M])
	return ok
}

// Split reports whether two programs can each run a side of the game.
func (s *Spec[P, M]) Split() bool {
	_, ok := any(*new(P)).(turn.Split[M])
	return ok
}

// Settings returns those that a player may set.
func (s *Spec[P, M]) Settings() []turn.Setting {
	return slices.DeleteFunc(slices.Clone(s.Game.Settings), func(setting turn.Setting) bool {
		return slices.Contains(s.Hidden, setting.Name)
	})
}

// SeatsVary reports whether the number of seats is a setting.
func (s *Spec[P, M]) SeatsVary() bool {
	return slices.ContainsFunc(s.Game.Settings, func(setting turn.Setting) bool { return setting.Name == turn.SeatsSetting })
}

// Lasting returns what of a setup may be shown, and carries over to the next game.
func (s *Spec[P, M]) Lasting(setup turn.Setup) turn.Setup {
	setup = Merged(setup, nil)
	maps.DeleteFunc(setup, func(name, _ string) bool { return slices.Contains(s.Once, name) })
	return setup
}

// Configured returns the setup that a new game really has.
func (s *Spec[P, M]) Configured(chosen turn.Setup, online bool) (turn.Setup, error) {
	setup := Merged(chosen, nil)
	if s.Configure != nil {
		if err := s.Configure(setup, online); err != nil {
			return nil, err
		}
	}
	return s.Game.Complete(setup)
}

// NewMatch starts a match from what a player chose.
func (s *Spec[P, M]) NewMatch(chosen turn.Setup, seed uint64, clock turn.Clock, online bool) (*turn.Match[P, M], error) {
	if clock.Base != 0 && s.RealTime() {
		return nil, errors.New("a clock needs a game of turns")
	}
	setup, err := s.Configured(chosen, online)
	if err != nil {
		return nil, err
	}
	match, err := s.Game.NewMatch(setup, seed)
	if err != nil {
		return nil, err
	}
	match.Clock = clock
	return match, nil
}

// Reader returns the reader of files. What a record leaves out is taken from chosen
// and seed. A choice also overrides the record's rules, but not its board, to which
// its moves belong.
func (s *Spec[P, M]) Reader(chosen turn.Setup, seed uint64) files.Reader[P, M] {
	start := func(recorded turn.Setup) (*turn.Match[P, M], error) {
		setup := Merged(chosen, recorded)
		for _, setting := range s.Game.Settings {
			if value := chosen[setting.Name]; value != "" && setting.Choices != nil {
				setup[setting.Name] = value
			}
		}
		return s.NewMatch(setup, seed, turn.Clock{}, false)
	}
	return files.Reader[P, M]{Game: s.Game, Start: start, Dialect: s.Dialect, Read: s.Read}
}

// Merged returns a new setup with the values of both, the second's counting.
func Merged(base, over turn.Setup) turn.Setup {
	setup := turn.Setup{}
	maps.Copy(setup, base)
	maps.Copy(setup, over)
	return setup
}

// NewSeed returns a seed that nobody can guess. Unless the game is online it stays
// below 2⁵³, so that any tool can read a save without rounding it.
func NewSeed(online bool) uint64 {
	var bytes [8]byte
	rand.Read(bytes[:])
	seed := binary.LittleEndian.Uint64(bytes[:])
	if online {
		return seed
	}
	return seed >> 11
}
