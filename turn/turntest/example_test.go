package turntest_test

import (
	"fmt"
	"testing"

	"github.com/gridgame/gridgame/turn/testdata/toy"
	"github.com/gridgame/gridgame/turn/turntest"
)

func ExampleCheck() {
	_ = func(t *testing.T) { // in a file of tests: func TestRules(t *testing.T)
		turntest.Check(t, toy.Nim, func(before *toy.Pile, m toy.Take, after *toy.Pile) error {
			if after.Sticks >= before.Sticks {
				return fmt.Errorf("taking %v left %d sticks", m, after.Sticks)
			}
			return nil
		})
	}
}
