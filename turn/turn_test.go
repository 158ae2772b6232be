package turn_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/turntest/toy"
)

func TestSetupsAreCompletedAndChecked(t *testing.T) {
	info := turn.Info{Name: "g", Seats: []string{"a", "b"}, Settings: []turn.Setting{
		{Name: turn.SeatsSetting, Default: "1", Choices: []string{"1", "2"}},
		{Name: "mode", Default: "calm", Choices: []string{"calm", "wild"}},
	}}
	if setup, err := info.Complete(turn.Setup{"mode": " WILD "}); err != nil || setup["mode"] != "wild" || setup["seats"] != "1" {
		t.Errorf("got %v, error %v", setup, err)
	}
	for want, setup := range map[string]turn.Setup{"calm, wild": {"mode": "odd"}, `no setting "size"`: {"size": "3"}} {
		if _, err := info.Complete(setup); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", setup, err, want)
		}
	}
	for seats, want := range map[string]int{"": 1, "2": 2, "3": 0} {
		if names, err := info.Seated(turn.Setup{"seats": seats}); len(names) != want || (err != nil) != (want == 0) {
			t.Errorf("seats %q: seated %v, error %v", seats, names, err)
		}
	}
}

func TestPreparedMovesAreRecordedAndNotPreparedAgain(t *testing.T) {
	game := toy.Nim
	game.Prepare = func(_ *toy.Pile, m toy.Take) (toy.Take, error) {
		if m == 3 {
			return 0, errors.New("too hard")
		}
		return m * m * 2, nil
	}
	match, _ := game.NewMatch(nil, 0)
	if match.Play(3) == nil || match.Play(2) == nil || match.Play(1) != nil {
		t.Error("a failed or illegal preparation was played, or a good one was not")
	}
	loaded, err := game.Resume(t.Context(), nil, 0, match.Tree())
	if err != nil || !slices.Equal(loaded.Moves(), []toy.Take{2}) {
		t.Errorf("loaded %v, error %v", loaded.Moves(), err)
	}
}

func TestUndoGivesTimeBack(t *testing.T) {
	match, _ := toy.Nim.NewMatch(nil, 0)
	match.Clock = turn.Clock{Base: time.Minute}
	match.Spend(20 * time.Second)
	match.Play(1)
	match.Spend(time.Hour)
	if err := match.Play(1); !errors.Is(err, turn.ErrOver) {
		t.Errorf("a move out of time gave %v", err)
	}
	match.Undo()
	if left, _ := match.Remaining(0); left != time.Minute || match.Outcome().Over() {
		t.Errorf("after undo: %v left, %v", left, match.Outcome())
	}
	match.Redo()
	if !match.OutOfTime() {
		t.Error("looking back has cancelled the loss on time")
	}
	match.Undo()
	match.Play(1)
	if match.Elapsed() != 20*time.Second {
		t.Errorf("after playing the move again: %v elapsed", match.Elapsed())
	}
}

func TestClocksParseBack(t *testing.T) {
	for _, text := range []string{"off", "5m", "3m+2s", "1m30s+500ms", "1h0m+1m"} {
		if clock, err := turn.ParseClock(text); err != nil || clock.String() != text {
			t.Errorf("%s became %v, error %v", text, clock, err)
		}
	}
	for _, text := range []string{"5", "-1m", "0s", "1m+", "1m+-2s", "99999h"} {
		if clock, err := turn.ParseClock(text); err == nil {
			t.Errorf("%s parsed as %v", text, clock)
		}
	}
}

func TestTicksAfterUndoKeepTheTreeSound(t *testing.T) {
	match, _ := toy.Race.NewMatch(nil, 0)
	for _, ticks := range []int{3, 5, 130} {
		match.Seek(0)
		for range ticks {
			match.Tick()
		}
		loaded, err := toy.Race.Resume(t.Context(), nil, 0, match.Tree())
		if err != nil || loaded.Position().Now() != ticks {
			t.Fatalf("after %d ticks: %v, error %v", ticks, match.Tree(), err)
		}
	}
}

func TestPacerNeitherDriftsNorRaces(t *testing.T) {
	var pacer turn.Pacer
	ticks := 0
	for range time.Hour / (7500 * time.Microsecond) {
		ticks += pacer.Advance(7500 * time.Microsecond)
	}
	if ticks != 3600*turn.TickRate {
		t.Errorf("%d ticks in an hour", ticks)
	}
	if burst := pacer.Advance(3 * time.Second); burst != 1 || pacer.Advance(pacer.Until()) != 1 {
		t.Errorf("%d ticks after a stall", burst)
	}
}

func TestTheSameMoveAfterUndoIsChargedToo(t *testing.T) {
	match, _ := toy.Nim.NewMatch(nil, 0)
	match.Clock = turn.Clock{Base: time.Minute}
	match.Spend(time.Second)
	match.Play(1)
	match.Undo()
	match.Spend(50 * time.Second)
	match.Play(1)
	if left, _ := match.Remaining(0); left != 10*time.Second {
		t.Errorf("%v are left", left)
	}
}

func TestOutcomesAreSetsOfWinners(t *testing.T) {
	shared := turn.Won(turn.MaxSeats-1, 1)
	if _, sole := shared.Winner(); sole || shared != turn.Won(1, turn.MaxSeats-1) || !slices.Equal(shared.Winners(), []turn.Player{1, turn.MaxSeats - 1}) {
		t.Errorf("the winners are %v", shared.Winners())
	}
	for outcome, want := range map[turn.Outcome][2]int{
		turn.Playing: {0, 0}, turn.Drawn: {0, 0}, turn.Lost: {-1, -1}, turn.Won(0): {1, -1}, turn.Won(0, 1): {1, 1}, shared: {-1, 1},
	} {
		if got := [2]int{outcome.For(0), outcome.For(1)}; got != want {
			t.Errorf("%v by %v gives %v", outcome, outcome.Winners(), got)
		}
	}
}

func TestAmongThreeTheOthersWinOnTime(t *testing.T) {
	match, _ := toy.Pig.NewMatch(nil, 0)
	match.Clock = turn.Clock{Base: time.Second}
	match.Spend(time.Second)
	if ending, _ := match.Ending(); ending != (turn.Ending{Outcome: turn.Won(1, 2), Reason: turn.Timeout}) {
		t.Errorf("got %v", ending)
	}
}

func TestAnEndingBelongsToItsPosition(t *testing.T) {
	match, _ := toy.Nim.NewMatch(nil, 0)
	resigned := turn.Ending{Outcome: match.Forfeit(1), Reason: turn.Resignation}
	if match.End(resigned) == nil {
		t.Error("a game was ended before its first move")
	}
	match.Play(1)
	if match.End(turn.Ending{Outcome: turn.Won(2), Reason: turn.Agreement}) == nil {
		t.Error("a seat that does not play has won")
	}
	if err := match.End(resigned); err != nil || match.Outcome() != turn.Won(0) || !errors.Is(match.Play(1), turn.ErrOver) {
		t.Errorf("after resigning: %v, error %v", match.Outcome(), err)
	}
	match.Undo()
	match.Play(2)
	if match.Outcome().Over() {
		t.Error("another branch has ended too")
	}
	match.Undo()
	match.Play(1)
	if !match.Outcome().Over() {
		t.Error("the ending was lost")
	}
	match.Reopen()
	if err := match.Play(1); err != nil {
		t.Errorf("after reopening: %v", err)
	}
}

func TestPositionAtLeavesTheMatchAlone(t *testing.T) {
	match, _ := toy.Nim.NewMatch(turn.Setup{"sticks": "1000"}, 0)
	for range 500 {
		match.Play(1)
	}
	match.Seek(250)
	for ply := range match.Len() + 1 {
		if got := match.PositionAt(ply).Sticks; got != 1000-ply || match.Position().Sticks != 750 {
			t.Fatalf("ply %d has %d sticks, and the match %d", ply, got, match.Position().Sticks)
		}
	}
}

func TestOnlyTheSeatToMoveMayPlay(t *testing.T) {
	match, _ := toy.Nim.NewMatch(nil, 0)
	second, err := match.Seat("SECOND")
	if err != nil || !errors.Is(match.PlayAs(second, 1), turn.ErrTurn) || match.PlayAs(0, 1) != nil || match.PlayAs(second, 1) != nil {
		t.Errorf("seat %d played %v, error %v", second, match.Moves(), err)
	}
	if _, err := match.Seat("third"); err == nil || !strings.Contains(err.Error(), "first, second") {
		t.Errorf("an unknown seat gave %v", err)
	}
}

func TestAGameNeedsSeats(t *testing.T) {
	game := toy.Nim
	game.Seats = nil
	if _, err := game.NewMatch(nil, 0); err == nil || !strings.Contains(err.Error(), "seats") {
		t.Errorf("got %v", err)
	}
}
