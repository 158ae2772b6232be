package turn

import (
	"fmt"
	"strings"
	"time"
)

// A Clock gives each player Base to begin with and Increment more for each move.
type Clock struct {
	Base, Increment time.Duration
}

type usage struct {
	time  time.Duration
	moves int
}

// ParseClock reads a clock such as "5m" or "3m+2s". "" and "off" are no clock.
func ParseClock(text string) (Clock, error) {
	compact := strings.ToLower(strings.ReplaceAll(text, " ", ""))
	if compact == "" || compact == "off" {
		return Clock{}, nil
	}
	first, second, both := strings.Cut(compact, "+")
	if !both {
		second = "0"
	}
	base, errBase := time.ParseDuration(first)
	increment, errIncrement := time.ParseDuration(second)
	if errBase != nil || errIncrement != nil || base <= 0 || base > 1000*time.Hour || increment < 0 || increment > time.Hour {
		return Clock{}, fmt.Errorf("%.20q is not a clock: write the time and any increment, such as 5m or 3m+2s", text)
	}
	return Clock{base, increment}, nil
}

// String returns the form that [ParseClock] reads.
func (c Clock) String() string {
	if c.Base == 0 {
		return "off"
	}
	text := c.Base.String()
	if c.Increment != 0 {
		text += "+" + c.Increment.String()
	}
	return strings.ReplaceAll(text, "m0s", "m")
}

// Spend charges d to the player to move. A match reads no clock of its own:
// whoever runs it says how much time passes, and pauses it by saying nothing. A
// negative d gives back time that was spent on this move.
func (m *Match[P, M]) Spend(d time.Duration) {
	if !m.Outcome().Over() {
		m.thinking = max(m.thinking+d, 0)
	}
}

// Thinking returns the time spent on the move that is yet to be made.
func (m *Match[P, M]) Thinking() time.Duration { return m.thinking }

// Elapsed returns all the time spent up to the current position and in it.
func (m *Match[P, M]) Elapsed() time.Duration { return m.past.State().elapsed + m.thinking }

// Remaining returns the time on p's clock, and whether p has one.
func (m *Match[P, M]) Remaining(p Player) (time.Duration, bool) {
	if m.Clock.Base == 0 || len(m.seats) > 2 || p < 0 || int(p) >= len(m.seats) {
		return 0, false
	}
	used := m.past.State().used[p]
	left := m.Clock.Base + time.Duration(used.moves)*m.Clock.Increment - used.time
	if p == m.Position().ToMove() {
		left -= m.thinking
	}
	return max(left, 0), true
}

// OutOfTime reports whether the player to move has lost on the clock.
func (m *Match[P, M]) OutOfTime() bool {
	left, timed := m.Remaining(m.Position().ToMove())
	return timed && left == 0 && !m.Position().Outcome().Over()
}
