package room

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/examples/play/internal/game"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/turntest/toy"
)

var minute = turn.Clock{Base: time.Minute}

// open returns a room with a game, in which each holder plays a seat, and Nobody
// stands for the computer.
func open[P turn.Position[P, M], M turn.Move](t *testing.T, rules turn.Game[P, M], clock turn.Clock, holders ...Holder) *Room[P, M] {
	t.Helper()
	spec := &game.Spec[P, M]{Game: rules}
	spec.Label = M.String
	spec.Strategies = map[string]ai.Maker[P, M]{"medium": ai.Random[P], "hard": ai.Random[P]}
	match, err := spec.NewMatch(nil, 1, clock, false)
	must(t, err)
	g := Game[P, M]{Match: match}
	for _, holder := range holders {
		seat := Seat{Player: game.Human, Holder: holder, Name: string(holder)}
		if holder == Nobody {
			seat.Player = "medium"
		}
		g.Seats = append(g.Seats, seat)
	}
	r := New(spec, Options{})
	must(t, r.Begin(g))
	return r
}

func (r *Room[P, M]) attend(holder Holder) *Client[P, M] {
	c := r.Enter(holder, Guest{Name: string(holder)})
	c.Attend(true)
	return c
}

type nimClient = *Client[*toy.Pile, toy.Take]

// duo returns a game of Nim between two guests, who have made a move each.
func duo(t *testing.T, clock turn.Clock) (r *Room[*toy.Pile, toy.Take], ann, bob nimClient) {
	r = open(t, toy.Nim, clock, "ann", "bob")
	ann, bob = r.attend("ann"), r.attend("bob")
	must(t, ann.Play(1))
	must(t, bob.Play(1))
	return r, ann, bob
}

// elapse lets time pass as a session would, a second at a time.
func (r *Room[P, M]) elapse(d time.Duration) {
	for range d / time.Second {
		r.Advance(time.Second)
	}
}

func (r *Room[P, M]) think(t *testing.T) {
	t.Helper()
	task, due := r.Due()
	if !due {
		t.Fatal("the computer has nothing to do")
	}
	work, _ := r.Prepare(task)
	result, err := work(t.Context())
	r.Finish(task, result, err)
}

func (c *Client[P, M]) heard(kind NewsKind) (News, bool) {
	all := c.News()
	if i := slices.IndexFunc(all, func(n News) bool { return n.Kind == kind }); i >= 0 {
		return all[i], true
	}
	return News{}, false
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestOnlyTheMoverActsInAGameWithOthers(t *testing.T) {
	r, ann, bob := duo(t, minute)
	watcher := r.attend("watcher")
	for what, err := range map[string]error{
		"a move out of turn": bob.Play(1), "a watcher's move": watcher.Play(1), "a watcher's offer": watcher.OfferDraw(),
		"a watcher's resignation": watcher.Resign(), "a pause": ann.Pause(), "a hint": ann.AskHint(), "the overlay": ann.ToggleOverlay(),
		"two undos": ann.Undo(2), "a branch": ann.Follow(0, 0), "other players": ann.SetPlayers([]string{"human", "human"}),
	} {
		if err == nil {
			t.Errorf("%s is allowed", what)
		}
	}
	must(t, bob.Look(0))
	must(t, ann.Play(1))
	expect(t, "the plies that the two look at", [2]int{ann.Ply(), bob.Ply()}, [2]int{3, 0})
}

func TestAWatcherCannotSteerTheOwnersComputers(t *testing.T) {
	r := open(t, toy.Duel, turn.Clock{}, Nobody, Nobody)
	owner := r.attend(Owner)
	watcher := r.attend("watcher")
	expect(t, "who is in control", [2]bool{owner.InControl(), watcher.InControl()}, [2]bool{true, false})
	expect(t, "whether the watcher sees", watcher.Sees(), false)
}

func TestAGuestWhoseComputerPlaysSeesOnlyThatSeat(t *testing.T) {
	r := open(t, toy.Duel, turn.Clock{}, Nobody, Nobody)
	r.setSeat(1, Seat{Player: game.Human})
	ann := r.Enter("ann", Guest{Sits: true, Player: "medium"})
	expect(t, "the viewer", ann.Viewer(), 1)
}

func TestSecretsLastUntilTheEnd(t *testing.T) {
	r := open(t, toy.Duel, turn.Clock{}, Owner, "bob")
	owner := r.attend(Owner)
	bob := r.attend("bob")
	watcher := r.attend("watcher")
	bid := owner.Position().AppendMoves(nil)[0]
	must(t, owner.Play(bid))
	news, _ := bob.heard(Moved)
	expect(t, "the bid as named", [3]string{owner.Step(0).Label, bob.Step(0).Label, news.Text}, [3]string{bid.String(), "?", "?"})
	for _, c := range []*Client[*toy.Table, toy.Card]{owner, bob, watcher} {
		if err := c.Export(nil); !errors.Is(err, ErrHidden) {
			t.Errorf("%s may save: %v", c.holder, err)
		}
	}
	must(t, bob.Resign())
	expect(t, "the bid at the end", bob.Step(0).Label, bid.String())
	expect(t, "what a watcher sees at the end", *watcher.Position(), *r.match.Position())
	expect(t, "whether a guest may save at the end", bob.MayExport(), true)
}
