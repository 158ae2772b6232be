package rules

import "testing"

func TestTariff(t *testing.T) {
	var s Stats
	total := 0
	for i, step := range []struct {
		event        Event
		size, points int
	}{
		{Fined, 1, 0},
		{Stunned, 0, 0},
		{Stunned, 12, 1},
		{PickedUp, 1, 0},
		{Delivered, 925, 40},
		{Delivered, 925, 42},
		{Delivered, 0, 3},
		{Upgraded, 1, 5},
		{Cycled, 1, 0},
		{Boarded, 1, 0},
		{Fined, 1, -9},
		{Delivered, 49925, 2000},
		{Fined, 1, -100},
	} {
		total += step.points
		if got := s.Record(step.event, step.size); got != step.points || s.Score() != total {
			t.Fatalf("step %d gave %d points and a score of %d, want %d and %d", i, got, s.Score(), step.points, total)
		}
	}
	for event, want := range [events]int{Stunned: 2, PickedUp: 1, Delivered: 4, Upgraded: 1, Cycled: 1, Boarded: 1, Fined: 3} {
		if got := s.Count(Event(event)); got != want {
			t.Errorf("event %d was counted %d times, want %d", event, got, want)
		}
	}
}

func TestTipsGrowToALimitUntilAFine(t *testing.T) {
	var s Stats
	for rides := range 30 {
		if want := min(5*rides, 100); s.Tip() != want {
			t.Fatalf("after %d proper rides the tip is %d%%, want %d%%", rides, s.Tip(), want)
		}
		s.Record(Delivered, 199)
		s.Record(Delivered, 200)
	}
	s.Record(Fined, 1)
	if s.Tip() != 0 {
		t.Errorf("after a fine the tip is %d%%", s.Tip())
	}
}
