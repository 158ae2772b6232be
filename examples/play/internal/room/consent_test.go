package room

import (
	"testing"

	"github.com/gridgame/gridgame/examples/play/internal/game"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/turntest/toy"
)

func TestAProposalTakesEffectOnlyOnAYes(t *testing.T) {
	undo := func(c nimClient) error { return c.Undo(1) }
	for proposal, c := range map[Proposal]struct {
		propose func(nimClient) error
		granted func(nimClient) bool
	}{
		Undo:    {undo, func(c nimClient) bool { return c.Len() == 0 && c.Number() == 1 }},
		Draw:    {nimClient.OfferDraw, func(c nimClient) bool { return c.Ending() == turn.Ending{Outcome: turn.Drawn, Reason: turn.Agreement} }},
		Rematch: {nimClient.PlayAgain, func(c nimClient) bool { return c.Len() == 0 && c.Number() == 2 }},
	} {
		for reply, want := range map[string]bool{"yes": true, "the same": true, "no": false, "silence": false, "a move": false} {
			r, ann, bob := duo(t, turn.Clock{})
			must(t, c.propose(ann))
			question, _ := bob.Question()
			expect(t, "the question", question, Question{Proposal: proposal, Name: "ann"})
			if ann.Answer(true) == nil || r.attend("watcher").Answer(true) == nil {
				t.Error("someone who was not asked may answer")
			}
			switch reply {
			case "the same":
				must(t, c.propose(bob))
			case "silence":
				r.elapse(answerTime)
			case "a move":
				must(t, ann.Play(1))
			default:
				must(t, bob.Answer(reply == "yes"))
			}
			if c.granted(ann) != want || ann.Asking() {
				t.Errorf("proposal %d after %s: granted %v, still open %v", proposal, reply, c.granted(ann), ann.Asking())
			}
		}
	}
}

func TestEveryNoStandsUntilTheNextMove(t *testing.T) {
	_, ann, bob := duo(t, turn.Clock{})
	must(t, ann.OfferDraw())
	must(t, bob.Answer(false))
	must(t, ann.Undo(1))
	must(t, bob.Answer(false))
	if ann.MayAsk(Draw) == nil || ann.MayAsk(Undo) == nil {
		t.Error("a refused proposal can be made again at once")
	}
	must(t, ann.Play(1))
	must(t, ann.OfferDraw())
}

func TestAllOfThreeMustAgree(t *testing.T) {
	r := open(t, toy.Pig, turn.Clock{}, "ann", "bob", "cy")
	ann := r.attend("ann")
	bob := r.attend("bob")
	cy := r.attend("cy")
	must(t, ann.Play(ann.Position().AppendMoves(nil)[0]))
	must(t, ann.OfferDraw())
	must(t, bob.Answer(true))
	expect(t, "whether one yes ends it", r.Over(), false)
	must(t, cy.Answer(true))
	expect(t, "the outcome", ann.Outcome(), turn.Drawn)
}

func TestAgreeingToADrawLetsNobodyIn(t *testing.T) {
	r := open(t, toy.Nim, turn.Clock{}, Owner, "bob")
	owner := r.attend(Owner)
	bob := r.attend("bob")
	must(t, owner.Play(1))
	must(t, bob.OfferDraw())
	stranger := r.Enter("stranger", Guest{Uninvited: "elsewhere"})
	must(t, owner.OfferDraw())
	expect(t, "whether it is over and the stranger waits", [2]bool{r.Over(), stranger.Pending()}, [2]bool{true, true})
}

func TestAResignationIsFinal(t *testing.T) {
	_, ann, bob := duo(t, turn.Clock{})
	must(t, bob.Resign())
	expect(t, "the ending", ann.Ending(), turn.Ending{Outcome: turn.Won(0), Reason: turn.Resignation})
	if bob.Undo(1) == nil || ann.Play(1) == nil || ann.Resign() == nil {
		t.Error("the game goes on")
	}
}

func TestTheComputerStandsInUntilThePlayerIsBack(t *testing.T) {
	r, ann, bob := duo(t, turn.Clock{})
	must(t, ann.Play(1))
	bob.Leave()
	if ann.HandOver(1) == nil || ann.OfferDraw() == nil {
		t.Error("the room does not wait for a player who has just left")
	}
	r.elapse(GracePeriod)
	if r.attend("watcher").HandOver(1) == nil {
		t.Error("a watcher may hand a seat over")
	}
	must(t, ann.HandOver(1))
	r.think(t)
	must(t, ann.Play(1))
	bob = r.attend("bob")
	_, due := r.Due()
	expect(t, "the seat", r.game.Seats[1], Seat{Player: game.Human, Holder: "bob", Name: "bob"})
	expect(t, "whether the player or the computer moves", [2]bool{bob.MayMove(), due}, [2]bool{true, false})
}
