package toy

import (
	"strconv"

	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/piece"
	"github.com/gridgame/gridgame/turn"
)

// Duel is a card game of sealed bids. Two players are dealt three of the cards 0 to
// 11. In each round the first lays a card face down, the second answers with one,
// both are shown, and the higher takes the round. Two rounds win.
var Duel = turn.NewGame(turn.Info{Name: "duel", Version: 1, Seats: []string{"first", "second"}},
	func(_ turn.Setup, seed uint64) (*Table, error) {
		dice := piece.NewDice(seed)
		table := &Table{}
		table.Hands[0] = dice.Deal(deck, 3)
		table.Hands[1] = dice.Deal(deck&^table.Hands[0], 3)
		return table, nil
	})

const deck grid.Set = 1<<12 - 1

// A Card is a move of Duel.
type Card grid.Cell

func (c Card) String() string { return "card" + strconv.Itoa(int(c)) }

// A Table is a position of Duel.
type Table struct {
	Hands    [2]grid.Set
	FaceDown grid.Set // the first player's card, until it is answered
	Shown    grid.Set
	Rounds   [2]int
}

func (t *Table) ToMove() turn.Player     { return turn.Player(t.FaceDown.Len()) }
func (t *Table) Clone() *Table           { return new(*t) }
func (t *Table) Score(p turn.Player) int { return t.Rounds[p] }

func (t *Table) AppendMoves(dst []Card) []Card {
	if t.Outcome().Over() {
		return dst
	}
	for card := range t.Hands[t.ToMove()].All() {
		dst = append(dst, Card(card))
	}
	return dst
}

func (t *Table) Play(c Card) {
	card := grid.Cell(c).Set()
	t.Hands[t.ToMove()] &^= card
	switch {
	case t.FaceDown == 0:
		t.FaceDown = card
		return
	case t.FaceDown > card:
		t.Rounds[0]++
	default:
		t.Rounds[1]++
	}
	t.Shown |= t.FaceDown | card
	t.FaceDown = 0
}

func (t *Table) Outcome() turn.Outcome {
	for p, rounds := range t.Rounds {
		if rounds == 2 {
			return turn.Won(turn.Player(p))
		}
	}
	return turn.Playing
}

// Private returns the cards that only one seat may see.
func (t *Table) Private(seat turn.Player) grid.Set {
	if seat == 0 {
		return t.Hands[0] | t.FaceDown
	}
	return t.Hands[1]
}

// Redeal gives the other player as many cards as they have, from those that the
// viewer has not seen.
func (t *Table) Redeal(viewer turn.Player, seed uint64) {
	dice := piece.NewDice(seed)
	other := viewer.Other()
	unseen := deck &^ t.Shown &^ t.Private(viewer)
	t.Hands[other] = dice.Deal(unseen, t.Hands[other].Len())
	if other == 0 {
		t.FaceDown = dice.Deal(unseen&^t.Hands[other], t.FaceDown.Len())
	}
}
