package view

import (
	"fmt"
	"time"
)

// Time writes whole seconds as the host's clocks do: 2:05.
func Time(d time.Duration) string {
	return fmt.Sprintf("%d:%02d", d/time.Minute, d%time.Minute/time.Second)
}

// ExactTime adds the hundredths: 2:05.37.
func ExactTime(d time.Duration) string {
	return fmt.Sprintf("%s.%02d", Time(d), d%time.Second/(10*time.Millisecond))
}
