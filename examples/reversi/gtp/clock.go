package gtp

import "time"

// A timeControl is Canadian byo-yomi: the main time, and then any number of
// periods, in each of which so many stones must be played.
type timeControl struct {
	main, period time.Duration
	stones       int
}

// unlimited reports whether tc is the protocol's way to say that there is no limit.
func (tc timeControl) unlimited() bool { return tc.period > 0 && tc.stones == 0 }

// start returns both players' clocks for a new game.
func (tc timeControl) start() [2]clock {
	c := clock{running: tc.main+tc.period > 0 && !tc.unlimited(), left: tc.main}
	return [2]clock{c, c}
}

// A clock is one player's. The engine keeps it, since time_left is optional.
type clock struct {
	running bool
	left    time.Duration
	stones  int // still to play in this period; zero in the main time
}

// share returns the time for the next of so many moves, less an eighth for delays.
func (c clock) share(tc timeControl, moves int) time.Duration {
	const least = 2 * time.Millisecond // time_left rounds down to whole seconds
	share := c.left / time.Duration(moves+1)
	if c.stones > 0 {
		share = c.left / time.Duration(c.stones)
	} else if tc.stones > 0 {
		share += tc.period / time.Duration(tc.stones)
	}
	return max(share-share/8, least)
}

// spend charges one move to the clock.
func (c *clock) spend(tc timeControl, d time.Duration) {
	c.left -= d
	if c.stones == 0 && c.left < 0 && tc.stones > 0 {
		c.left += tc.period // the main time has run out, and the first period begins
		c.stones = tc.stones
	}
	if c.stones == 1 { // the next period begins
		c.left = tc.period
		c.stones = tc.stones
	} else if c.stones > 1 {
		c.stones--
	}
}
