package rules

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gridgame/gridgame/examples/internal/gametest"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/piece"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/turntest"
)

// Games to 45 reach the fourth hand, which has no pass, more often than not.
var options = turntest.Options{Setups: []turn.Setup{{"to": "1"}, {"to": "45"}}, MaxMoves: 500}

func TestContract(t *testing.T) {
	turntest.CheckSecrets(t, Game, options, seen, everyCardIsInOnePlace, aHandIsWorth26Or78)
}

func everyCardIsInOnePlace(_ *Position, _ Move, pos *Position) error {
	var all grid.Set
	for seat := range Seats {
		own := pos.hands[seat] | pos.played[seat] | pos.passed[seat]
		if own.Len() != handSize || own&all != 0 || pos.hands[seat]&(pos.played[seat]|pos.voids[seat]) != 0 {
			return fmt.Errorf("seat %d has the wrong cards", seat)
		}
		all |= own
	}
	return nil
}

func aHandIsWorth26Or78(before *Position, _ Move, after *Position) error {
	added := 0
	for seat := range turn.Player(Seats) {
		added += after.Score(seat) - before.Score(seat)
	}
	if ends := before.Played().Len() == 51; ends && added != 26 && added != 78 || !ends && added != 0 {
		return errors.New("the scores are wrong")
	}
	return nil
}

// cards reads a list of cards, in which a suit's letter alone is the whole suit and
// a minus takes a card out.
func cards(list string) (set grid.Set) {
	for word := range strings.FieldsSeq(list) {
		name, remove := strings.CutPrefix(word, "-")
		card, err := piece.ParseCard(name)
		switch {
		case err != nil:
			set |= piece.Suit(strings.Index("cdhs", name)).Set()
		case remove:
			set &^= card.Set()
		default:
			set |= card.Set()
		}
	}
	return set
}

// dealt returns a hand with no pass, after some moves.
func dealt(t *testing.T, hands [Seats]string, moves string) *Position {
	t.Helper()
	pos := &Position{round: 3, target: 100}
	for seat, hand := range hands {
		pos.hands[seat] = cards(hand)
	}
	pos.exchange()
	if err := everyCardIsInOnePlace(nil, 0, pos); err != nil {
		t.Fatal(err)
	}
	for text := range strings.FieldsSeq(moves) {
		card, err := turn.Parse(pos, text)
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		pos.Play(card)
	}
	return pos
}

func playFirst(pos *Position, moves int) {
	for range moves {
		pos.Play(pos.AppendMoves(nil)[0])
	}
}

var (
	oneSuitEach = [Seats]string{"c", "d", "h", "s"}
	// East takes the first trick, and is left with only hearts.
	eastHasHearts = [Seats]string{"c -ac 2h", "ac h -2h", "d", "s"}
	// The same, but East also has the queen.
	eastHasQueen = [Seats]string{"c -ac 2h", "ac qs h -2h -3h", "d", "s -qs 3h"}
)

func TestLegalCards(t *testing.T) {
	for _, c := range []struct {
		name                          string
		hands                         [Seats]string
		moves, legal, refused, reason string
	}{
		{"the two of clubs leads", oneSuitEach, "", "2c", "3c", "first lead must be 2c"},
		{"suit is followed", eastHasHearts, "2c", "ac", "3h", "follow suit: clubs"},
		{"no points on the first trick", eastHasQueen, "2c ac 2d", "s -qs", "3h", "first trick"},
		{"nor the queen", oneSuitEach, "2c 2d 2h", "s -qs", "qs", "first trick"},
		{"unless there is nothing else", oneSuitEach, "2c 2d", "h", "3d", "do not hold 3d"},
		{"no heart is led before one is played", eastHasQueen, "2c ac 2d 2s", "qs", "4h", "cannot lead a heart"},
		{"unless there is nothing else to lead", eastHasHearts, "2c ac 2d 2s", "h -2h", "2h", "do not hold 2h"},
		{"a discarded heart frees the lead", eastHasQueen, "2c ac 2d 2s qs 3d ks 2h", "s -2s -qs -ks 3h", "ks", "do not hold"},
		{"the queen does not", eastHasQueen, "2c ac 2d 2s qs 3d ks 3c", "s -2s -qs -ks", "3h", "cannot lead a heart"},
	} {
		pos := dealt(t, c.hands, c.moves)
		if pos.Legal() != cards(c.legal) {
			t.Errorf("%s: got %v", c.name, pos.AppendMoves(nil))
		}
		if _, err := turn.Parse(pos, c.refused); err == nil || !strings.Contains(err.Error(), c.reason) {
			t.Errorf("%s: %s gives %v", c.name, c.refused, err)
		}
	}
}

func TestTheHighestCardOfTheSuitLedTakesTheTrick(t *testing.T) {
	pos := dealt(t, eastHasQueen, "2c ac ad as qs kd 3s 2h")
	if pos.ToMove() != East || pos.Points(East) != 14 || pos.Score(East) != 0 {
		t.Errorf("seat %d leads, and the points are %v", pos.ToMove(), pos.points)
	}
}

func TestShootingTheMoon(t *testing.T) {
	for _, c := range []struct {
		before, after [Seats]int
		want          turn.Outcome
	}{
		{[Seats]int{0, 0, 0, 73}, [Seats]int{0, 26, 26, 99}, turn.Playing},
		{[Seats]int{0, 0, 0, 74}, [Seats]int{0, 26, 26, 100}, turn.Won(North)},
		{[Seats]int{36, 20, 10, 90}, [Seats]int{36, 46, 36, 116}, turn.Won(North, South)},
	} {
		pos := dealt(t, oneSuitEach, "")
		pos.scores = c.before
		playFirst(pos, 52)
		if pos.scores != c.after || pos.Outcome() != c.want || pos.Payoff(West) != -c.after[West] {
			t.Errorf("from %v: got %v, won by %v", c.before, pos.scores, pos.Outcome().Winners())
		}
	}
}

func TestCardsGoLeftRightAcrossAndNowhere(t *testing.T) {
	pos, _ := Game.Start(turn.Setup{"to": "1000"}, 1)
	for _, receiver := range []turn.Player{East, West, South, North, East} {
		if pos.Passing() != (receiver != North) {
			t.Fatalf("hand %d: passing is %v", pos.round+1, pos.Passing())
		}
		if pos.Passing() {
			playFirst(pos, 11)
			passed := pos.Passed(North)
			early := pos.Hand(receiver) & passed
			playFirst(pos, 1)
			if early != 0 || pos.Hand(receiver)&passed != passed || pos.Passed(receiver) != passed {
				t.Errorf("hand %d: seat %d did not get the cards once all had passed", pos.round+1, receiver)
			}
		}
		playFirst(pos, 52)
	}
}

func TestRefusals(t *testing.T) {
	match := gametest.Play(t, Game, nil, "6c")
	turntest.Refuses(t, match, "6C", "already chosen 6c")
	turntest.Refuses(t, match, "1c", "not a card")
	for _, to := range []string{"0", "1001", "many"} {
		if _, err := Game.Start(turn.Setup{"to": to}, 1); err == nil {
			t.Errorf("a game to %s starts", to)
		}
	}
}

func TestPerft(t *testing.T) {
	turntest.Perft(t, gametest.Play(t, Game, nil, "").Position(), 13, 13*12, 13*12*11, 13*12*11*13)
	turntest.Perft(t, dealt(t, oneSuitEach, ""), 1, 13, 13*13, 13*13*12, 13*13*12*12)
}

func TestThisHandEndsWithTheHand(t *testing.T) {
	pos, _ := Game.Start(nil, 1)
	playFirst(pos, 64+20)
	before := pos.scores
	hand := pos.ThisHand()
	playFirst(pos, 44)
	playFirst(hand, 44)
	for seat := range before {
		before[seat] += hand.scores[seat]
	}
	if !hand.Outcome().Over() || pos.Outcome().Over() || !slices.Equal(before[:], pos.scores[:]) {
		t.Errorf("the hand scores %v, and the game %v", hand.scores, pos.scores)
	}
}
