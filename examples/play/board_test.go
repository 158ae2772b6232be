package play

import (
	"testing"
)

func TestASlipDoesNotCostAMoveHalfMade(t *testing.T) {
	simulate(t, func(t *testing.T) {
		p := sit(t, millsApp(), "-players", "human,human", "-moves", "f4 c4 d1 f6 e4 a7")
		p.keys("right", "right", "down", "enter") // g4 closes a mill
		p.keys("up", "enter")                     // g1 is empty
		p.sees("pick one of the marked points", "‹●›", "▸6. a7")
	})
}
