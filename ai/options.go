package ai

import (
	"cmp"
	"fmt"
	"time"

	"github.com/gridgame/gridgame/turn"
)

// An Option adjusts a strategy; later ones override earlier ones. A search stops
// at the first limit that it meets, and with none it takes a second. An option
// out of range makes Choose return an error.
type Option func(*Config) error

// A Config is what a list of options comes to. Limits that were not set are zero.
type Config struct {
	Time                         time.Duration
	Depth, Sims, Threads, Memory int
	Seed                         uint64
	Seat                         turn.Player
	Setup                        turn.Setup
	Watch                        func(Report)
	MultiPV                      bool

	start interface{ Outcome() turn.Outcome } // see ScaleFrom
}

// Configure applies options to the defaults. It lets a strategy written outside
// this package take the same options.
func Configure(opts ...Option) (c Config, err error) {
	c = Config{Threads: 1, Memory: 32 << 20}
	for _, opt := range opts {
		err = cmp.Or(err, opt(&c))
	}
	return c, err
}

// Time limits the time for a move.
func Time(d time.Duration) Option {
	return func(c *Config) error { return within(&c.Time, "time", d, time.Microsecond, 24*time.Hour) }
}

// Depth limits how many moves ahead [AlphaBeta] looks, and how deep the tree of
// [MCTS] grows. The latter needs another limit too, or it takes a second.
func Depth(plies int) Option {
	return func(c *Config) error { return within(&c.Depth, "depth", plies, 1, maxDepth) }
}

// Sims limits the simulations of [MCTS], or the positions that [AlphaBeta] visits.
func Sims(n int) Option {
	return func(c *Config) error { return within(&c.Sims, "sims", n, 1, maxVisits) }
}

// Threads sets how many goroutines search. The default is one.
func Threads(n int) Option {
	return func(c *Config) error { return within(&c.Threads, "threads", n, 1, 256) }
}

// Memory bounds a search's tree or table, in bytes. The default is 32 MB.
func Memory(bytes int) Option {
	return func(c *Config) error { return within(&c.Memory, "memory", bytes, 1<<10, 1<<31-1) }
}

// Seed sets the source of a strategy's random choices. The default is zero.
func Seed(seed uint64) Option {
	return func(c *Config) error { c.Seed = seed; return nil }
}

// Seat says whose inputs a strategy chooses in a real-time game.
func Seat(p turn.Player) Option {
	return func(c *Config) error { c.Seat = p; return nil }
}

// Setup tells a strategy the settings of its game, for one that suits only some.
func Setup(setup turn.Setup) Option {
	return func(c *Config) error { c.Setup = setup; return nil }
}

// Watch has a search call f with its findings as it goes, and when it ends. The
// calls come from the goroutine that called Choose.
func Watch(f func(Report)) Option {
	return func(c *Config) error { c.Watch = f; return nil }
}

// MultiPV has [AlphaBeta] find the true score and line of every move for its
// [Report], and not only of the best. That takes several times as long. Any search
// then also gives each move's expected result.
func MultiPV() Option {
	return func(c *Config) error { c.MultiPV = true; return nil }
}

func within[T cmp.Ordered](field *T, name string, value, lo, hi T) error {
	if value < lo || value > hi {
		return fmt.Errorf("%s must be from %v to %v, not %v", name, lo, hi, value)
	}
	*field = value
	return nil
}
