package room

import (
	"testing"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/ai/review"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/turntest/toy"
)

func TestAReviewStopsGoesOnAndKeepsToItsLine(t *testing.T) {
	r := open(t, toy.Nim, turn.Clock{}, Owner, Owner)
	r.spec.Strategies["hard"] = ai.Solve[*toy.Pile]
	c := r.attend(Owner)
	for !c.Over() {
		must(t, c.Play(1))
	}
	must(t, c.ToggleReview())
	r.think(t)
	must(t, c.ToggleReview())
	if _, due := r.Due(); due || len(c.Review()) != 1 {
		t.Fatalf("once stopped it has %v", c.Review())
	}
	must(t, c.ToggleReview())
	for c.Reviewing() {
		r.think(t)
	}

	// Of two sticks, one was taken.
	plies := c.Len()
	if j := c.Review()[plies-2]; j.Mark != review.Blunder || j.Best != "2" {
		t.Fatalf("got %+v", j)
	}
	must(t, c.FollowBetter(plies-2))
	if !c.Over() || c.Len() != plies-1 || len(c.Review()) != plies-2 {
		t.Fatalf("the better move leads to ply %d, with %v", c.Len(), c.Review())
	}
	must(t, c.Follow(plies-2, 0))
	if len(c.Review()) != plies {
		t.Errorf("back on the game's line it has %v", c.Review())
	}
}

func TestAReviewOutlastsItsClientAndComputersWaitAtItsBetterMove(t *testing.T) {
	r := open(t, toy.Nim, turn.Clock{}, Nobody, Nobody)
	r.spec.Strategies["hard"] = ai.Solve[*toy.Pile]
	first := r.attend(Owner)
	for !r.Over() {
		must(t, r.play(1))
	}
	must(t, first.ToggleReview())
	for first.Reviewing() {
		r.think(t)
	}
	first.Leave()
	second := r.attend(Owner)
	must(t, second.FollowBetter(second.Len()-6))
	if _, due := r.Due(); due || !second.Waiting() {
		t.Error("the computers play on")
	}
}

func TestAnalysisIsHelpAndIsOfThePositionShown(t *testing.T) {
	c, _ := ranked(t)
	c.room.options.Caps = []ai.Option{ai.Sims(100)}
	must(t, c.ToggleAnalysis())
	c.room.think(t)
	if moves, _ := c.Analysis(); len(moves) == 0 || c.Ranked() || c.MayReview() == nil {
		t.Fatalf("the analysis is %v, ranked is %v, and a review gives %v", moves, c.Ranked(), c.MayReview())
	}
	must(t, c.Play(c.Position().AppendMoves(nil)[0]))
	if moves, deepening := c.Analysis(); c.ToMove() == c.Viewer() || moves != nil || deepening {
		t.Errorf("the other seat's turn has the analysis %v", moves)
	}
}

func TestAGameBetweenPeopleIsStudiedOnlyOnceOver(t *testing.T) {
	_, ann, bob := duo(t, turn.Clock{})
	if ann.ToggleAnalysis() == nil || ann.ToggleReview() == nil {
		t.Error("there is help during the game")
	}
	must(t, bob.Resign())
	must(t, ann.ToggleReview())
}

func TestAResignedGameCanBePlayedOn(t *testing.T) {
	c := open(t, toy.Nim, turn.Clock{}, Owner, Owner).attend(Owner)
	must(t, c.Play(1))
	must(t, c.Resign())
	must(t, c.PlayOn())
	must(t, c.Play(1))
}
