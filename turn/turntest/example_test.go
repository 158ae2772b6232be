package turntest_test

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"github.com/gridgame/gridgame/turn/turntest"
	"github.com/gridgame/gridgame/turn/turntest/toy"
)

// printer stands in for a test's t, and prints what a test would.
type printer struct{ testing.TB }

func (printer) Helper()                           {}
func (printer) Logf(format string, args ...any)   { fmt.Printf(format+"\n", args...) }
func (printer) Fatalf(format string, args ...any) { fmt.Printf(format+"\n", args...) }

var t printer

// The first invariant holds. The second does not, and the game that breaks it is shrunk.
func ExampleCheck() {
	turntest.Check(t, toy.Nim, func(before *toy.Pile, m toy.Take, after *toy.Pile) error {
		if after.Sticks >= before.Sticks {
			return fmt.Errorf("taking %v left %d sticks", m, after.Sticks)
		}
		return nil
	})
	turntest.Check(t, toy.Nim, func(_ *toy.Pile, m toy.Take, _ *toy.Pile) error {
		if m == 3 {
			return fmt.Errorf("that is greedy")
		}
		return nil
	})
	// Output:
	// outcomes: map[won:100]
	// after 3: that is greedy
	// to see it: -seed 0 -moves "3"
}

func ExampleCheckSecrets() {
	turntest.CheckSecrets(t, toy.Duel, turntest.Options{}, (*toy.Table).Private)
	// Output:
	// outcomes: map[won:100]
	// first cannot see: Hands[1]
	// second cannot see: FaceDown, Hands[0]
}

func TestPositionsAreReachable(t *testing.T) {
	ended := 0
	rapid.Check(t, func(t *rapid.T) {
		table := turntest.Positions(toy.Duel, turntest.Options{}).Draw(t, "table")
		if cards := table.Private(0) | table.Private(1) | table.Shown; cards.Len() != 6 {
			t.Fatalf("%d cards are in play", cards.Len())
		}
		if table.Outcome().Over() {
			ended++
		}
	})
	if ended == 0 {
		t.Error("no finished game was drawn")
	}
}
