package room

import (
	"testing"
	"time"

	"github.com/gridgame/gridgame/persist"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/turntest/toy"
)

// leaves checks the first seat's clock after some time has passed.
func (r *Room[P, M]) leaves(t *testing.T, when string, passed time.Duration, seconds int) {
	t.Helper()
	r.elapse(passed)
	left, _ := r.match.Remaining(0)
	expect(t, "the clock "+when, left, time.Duration(seconds)*time.Second)
}

func TestALocalClockRunsOnlyWhileSomeoneLooks(t *testing.T) {
	r := open(t, toy.Nim, minute, Owner, Nobody)
	r.leaves(t, "before a page is open", time.Hour, 60)
	c := r.attend(Owner)
	r.leaves(t, "with one open", 10*time.Second, 50)
	c.Attend(false)
	r.leaves(t, "behind a menu", time.Hour, 50)
	c.Attend(true)
	must(t, c.Pause())
	r.leaves(t, "in a pause", time.Hour, 50)
	must(t, c.PlayOn())
	c.Leave()
	r.attend("watcher")
	r.leaves(t, "with the page closed", time.Hour, 50)
	c = r.attend(Owner)
	r.leaves(t, "in the end", time.Hour, 0)
	expect(t, "the ending", c.Ending(), turn.Ending{Outcome: turn.Won(1), Reason: turn.Timeout})
}

func TestTheMoversClockRunsAfterAnUndo(t *testing.T) {
	r := open(t, toy.Nim, minute, Owner, Nobody)
	c := r.attend(Owner)
	must(t, c.Play(1))
	r.think(t)
	r.elapse(time.Minute)
	must(t, c.Undo(1))
	r.leaves(t, "after undoing a loss on time", 10*time.Second, 50)

	r, ann, bob := duo(t, minute)
	must(t, ann.Undo(1))
	must(t, bob.Answer(true))
	r.leaves(t, "after an undo by consent", 10*time.Second, 50)
}

func TestASharedClockWaitsOnlySoLong(t *testing.T) {
	r, ann, bob := duo(t, minute)
	ann.Attend(false)
	r.leaves(t, "behind a menu", 5*time.Second, 55)
	must(t, bob.OfferDraw())
	r.leaves(t, "of one who is asked", answerTime+5*time.Second, 50)
	must(t, ann.OfferDraw())
	r.leaves(t, "of one who asks", 5*time.Second, 45)
	ann.Leave()
	r.leaves(t, "of one who is away", GracePeriod+5*time.Second, 40)
	r.attend("ann").Leave()
	r.leaves(t, "of one who comes and goes", 5*time.Second, 35)
	bob.Leave()
	r.leaves(t, "in an empty room", time.Hour, 35)
}

func TestSavingFromAnEarlierMoveLeavesTheClockAlone(t *testing.T) {
	r := open(t, toy.Nim, minute, Owner, Owner)
	c := r.attend(Owner)
	must(t, c.Play(1))
	must(t, c.Play(1))
	r.elapse(10 * time.Second)
	must(t, c.Look(0))
	must(t, c.Export(func(*turn.Match[*toy.Pile, toy.Take], persist.Meta) error { return nil }))
	r.leaves(t, "after the save", 0, 50)
	expect(t, "the ply", r.match.Ply(), 2)
}

func TestRealTimeWaitsForItsPlayerToSayGo(t *testing.T) {
	r := open(t, toy.Race, turn.Clock{}, Owner, Owner)
	c := r.attend(Owner)
	r.Advance(time.Second / 50)
	c.Leave()
	c = r.attend(Owner)
	r.elapse(time.Minute)
	expect(t, "the tick", c.Position().Now(), 1)
	expect(t, "whether it is paused", c.Paused(), true)
}

func TestASharedRealTimeGameStartsAndResumesWithACountdown(t *testing.T) {
	r := open(t, toy.Race, turn.Clock{}, "ann", "bob")
	ann := r.attend("ann")
	for range 2 {
		r.elapse(time.Second)
		bob := r.attend("bob")
		before := r.match.Position().Now()
		expect(t, "the countdown", ann.Countdown(), Countdown)
		r.elapse(time.Second)
		expect(t, "the countdown after a second", bob.Countdown(), Countdown-time.Second)
		expect(t, "the time in it", r.match.Position().Now(), before)
		r.elapse(2 * time.Second)
		expect(t, "time passing after it", r.match.Position().Now() > before, true)
		bob.Leave()
	}
}
