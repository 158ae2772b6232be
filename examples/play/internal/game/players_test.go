package game

import "testing"

func TestLimitedReadsLimitsAsStrategyDoes(t *testing.T) {
	for text, want := range map[string]bool{"hard": false, "hard:threads=2": false, "hard:sims=9": true, "HARD:Depth = 4": true} {
		if got := Limited(text); got != want {
			t.Errorf("%s: got %v", text, got)
		}
	}
}
