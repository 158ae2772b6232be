package rules

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"testing"

	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/piece"
	"github.com/gridgame/gridgame/turn"
)

var viewers = []turn.Player{North, East, South, West, turn.Watcher}

func redealt(pos *Position, viewer turn.Player, seed uint64) *Position {
	pos = pos.Clone()
	pos.Redeal(viewer, seed)
	return pos
}

// randomPlay yields each position of four random hands, one for each direction,
// with the cards played to tricks so far in its hand.
func randomPlay(seed uint64) iter.Seq2[*Position, []Move] {
	return func(yield func(*Position, []Move) bool) {
		pos, _ := Game.Start(turn.Setup{"to": "1000"}, seed)
		source := rand.NewPCG(seed, 0)
		var moves []Move
		for pos.round < 4 && yield(pos, moves) {
			card, _ := pos.PlayRandom(source.Uint64())
			moves = append(moves, card)
			if pos.Played() == 0 {
				moves = nil
			}
		}
	}
}

// replay deals each player the cards that they have or have played in pos, and
// says why the moves could not then have been made.
func replay(pos *Position, moves []Move) error {
	start := &Position{round: 3, target: 1}
	for seat := range Seats {
		start.hands[seat] = pos.hands[seat] | pos.played[seat]
	}
	start.exchange()
	for _, card := range moves {
		if err := start.CheckMove(card); err != nil {
			return fmt.Errorf("%v: %w", card, err)
		}
		start.Play(card)
	}
	if start.hands != pos.hands || start.toMove != pos.toMove {
		return fmt.Errorf("%v lead elsewhere", moves)
	}
	return nil
}

func TestEveryRedealCouldHaveBeenPlayed(t *testing.T) {
	for seed := range uint64(20) {
		for pos, moves := range randomPlay(seed) {
			for _, viewer := range viewers {
				other := redealt(pos, viewer, seed)
				err := everyCardIsInOnePlace(nil, 0, other)
				if err == nil && !pos.Passing() {
					err = replay(other, moves)
				}
				if err != nil {
					t.Fatalf("seed %d, viewer %d: %v", seed, viewer, err)
				}
			}
		}
	}
}

// seen lists all that a viewer has seen of the hidden parts of a position.
func seen(pos *Position, viewer turn.Player) (cards [3]grid.Set) {
	if viewer == turn.Watcher {
		return cards
	}
	cards[0] = pos.Hand(viewer)
	cards[1] = pos.Passed(viewer)
	if !pos.Passing() {
		cards[2] = pos.Passed(left(viewer, pos.Direction()))
	}
	return cards
}

func TestRedealKeepsWhatWasSeenAndNothingElse(t *testing.T) {
	for seed := range uint64(10) {
		for pos := range randomPlay(seed) {
			for _, viewer := range viewers {
				other := redealt(pos, viewer, seed+1)
				if seen(other, viewer) != seen(pos, viewer) || other.played != pos.played || other.dice == pos.dice {
					t.Fatalf("seed %d, viewer %d: %+v became %+v", seed, viewer, pos, other)
				}
				if *turn.Seen(other, viewer) != *turn.Seen(pos, viewer) {
					t.Fatalf("seed %d: viewer %d can tell %+v from %+v", seed, viewer, pos, other)
				}
			}
		}
	}
}

// mayHold returns the cards that some redeal for viewer gives holder.
func mayHold(pos *Position, viewer, holder turn.Player) (cards grid.Set) {
	for seed := range uint64(200) {
		cards |= redealt(pos, viewer, seed).Hand(holder)
	}
	return cards
}

func TestRedealDrawsEveryInferenceAndNoOther(t *testing.T) {
	for _, c := range []struct {
		name           string
		hands          [Seats]string
		moves          string
		viewer, holder turn.Player
		want           string
	}{
		{"nothing shown", oneSuitEach, "", West, East, "c d h -2c"},
		{"the leader has the two of clubs", oneSuitEach, "", turn.Watcher, East, "c d h s -2c"},
		{"a suit not followed", oneSuitEach, "2c 2d", West, East, "d h -2d"},
		{"a heart on the first trick", oneSuitEach, "2c 2d 2h", North, South, "h qs -2h"},
		{"a heart led too soon", eastHasHearts, "2c ac 2d 2s 3h", turn.Watcher, East, "h -3h"},
	} {
		if got := mayHold(dealt(t, c.hands, c.moves), c.viewer, c.holder); got != cards(c.want) {
			t.Errorf("%s: got %#x, want %#x", c.name, got, cards(c.want))
		}
	}
}

func TestPassedCardsStayWithTheirReceiverForTheGiverAlone(t *testing.T) {
	pos, _ := Game.Start(nil, 1)
	playFirst(pos, 12)
	passed := pos.Passed(East) &^ twoOfClubs.Set()
	if (mayHold(pos, North, South)|mayHold(pos, North, West))&passed != 0 {
		t.Error("North forgets who got the cards")
	}
	if mayHold(pos, West, South)&passed != passed {
		t.Error("West knows who got North's cards")
	}
}

func TestCardsSetAsideAreHidden(t *testing.T) {
	pos, _ := Game.Start(nil, 1)
	playFirst(pos, 4)
	if got := mayHold(pos, West, South); got != piece.Deck&^pos.Hand(West) {
		t.Errorf("West rules out %#x", piece.Deck&^got)
	}
}

func TestPassesAreSecretAndPlaysArePublic(t *testing.T) {
	for pos := range randomPlay(1) {
		moves := pos.AppendMoves(nil)
		for _, viewer := range viewers {
			for _, card := range moves {
				if got := turn.Secret(pos, card, viewer); got != (pos.Passing() && viewer != pos.ToMove()) {
					t.Fatalf("%v is secret from %d: %v, in %+v", card, viewer, got, pos)
				}
			}
		}
	}
}

func TestRefusalsTellNothingOfOtherHands(t *testing.T) {
	for pos := range randomPlay(1) {
		other := redealt(pos, pos.ToMove(), 1)
		for card := range piece.Deck.All() {
			if a, b := pos.CheckMove(Move(card)), other.CheckMove(Move(card)); fmt.Sprint(a) != fmt.Sprint(b) {
				t.Fatalf("one deal gives %v, and another %v", a, b)
			}
		}
	}
}
