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
	if errBase != nil || errIncrement != nil || base <= 0 || increment < 0 {
		return Clock{}, fmt.Errorf("%.20q is not a clock: write the time and any increment, such as 5m or 3m+2s", text)
	}
	if base > 1000*time.Hour || increment > time.Hour {
		return Clock{}, fmt.Errorf("the clock %.20q is past the limit of 1000h+1h", text)
	}
	return Clock{base, increment}, nil
}

// String returns the form that [ParseClock] reads.
func (c Clock) String() string {
	if c == (Clock{}) {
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
func (m *Match[P, M]) Elapsed() time.Duration {
	elapsed := m.thinking
	for _, used := range m.used {
		elapsed += used.time
	}
	return elapsed
}

// Remaining returns the time on p's clock, and whether p has one.
func (m *Match[P, M]) Remaining(p Player) (time.Duration, bool) {
	if m.Clock.Base == 0 || p < 0 || int(p) >= len(m.seats) {
		return 0, false
	}
	used := m.used[p]
	left := m.Clock.Base + time.Duration(used.moves)*m.Clock.Increment - used.time
	if p == m.Position().ToMove() {
		left -= m.thinking
	}
	return max(left, 0), true
}

// OutOfTime reports whether the player to move has lost on the clock.
func (m *Match[P, M]) OutOfTime() bool {
	if m.Clock.Base == 0 {
		return false
	}
	left, timed := m.Remaining(m.Position().ToMove())
	return timed && left == 0 && !m.Position().Outcome().Over()
}

// charge adds a step to its mover's clock, or with a sign of -1 takes it off.
func (m *Match[P, M]) charge(step Step[M], sign int) {
	if step.By >= 0 && int(step.By) < len(m.used) {
		m.used[step.By].time += time.Duration(sign) * step.Took
		m.used[step.By].moves += sign
	}
}

// chargeBetween brings the clocks from one ply of the current line to another.
func (m *Match[P, M]) chargeBetween(from, to int) {
	for ply := from; ply < to; ply++ {
		m.charge(m.At(ply), 1)
	}
	for ply := to; ply < from; ply++ {
		m.charge(m.At(ply), -1)
	}
}
