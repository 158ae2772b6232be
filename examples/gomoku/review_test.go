package main

import (
	"strings"
	"testing"

	"github.com/gridgame/gridgame/examples/internal/gametest"
)

func TestReviewMarksAFourThatWasNotBlocked(t *testing.T) {
	out, errs, _ := gametest.Run(t, newApp(), "h8 g8 i8 h9 j8 i9 k8 a1 l8", "review", "-json", "-player", "hard:depth=4", "-")
	moves := gametest.States(out)
	if len(moves) != 9 || !strings.Contains(moves[7], `"move":"a1","best":"l8"`) || strings.Contains(moves[7], `"mark":""`) {
		t.Errorf("got %s%s", out, errs)
	}
}
