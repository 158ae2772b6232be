// Package rules is Hearts, the card game for four.
package rules

import (
	"slices"

	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/piece"
	"github.com/gridgame/gridgame/turn"
)

// The players, clockwise. Each has the next on the left.
const (
	North turn.Player = iota
	East
	South
	West
	Seats = 4
)

const (
	handSize    = 13
	passSize    = 3
	queenPoints = 13
	moon        = 26 // all the points of a hand: whoever takes them "shoots the moon"
	maxTarget   = 1000
)

// Game is Hearts.
var Game = turn.NewGame(turn.Info{
	Name: "hearts", Version: 1, Seats: []string{"north", "east", "south", "west"},
	Settings: []turn.Setting{{Name: "to", Default: "100", Help: "the score that ends the game; 1 plays a single hand"}},
}, func(setup turn.Setup, seed uint64) (*Position, error) {
	target, err := setup.Int("to", 1, maxTarget)
	if err != nil {
		return nil, err
	}
	p := &Position{target: target, dice: piece.NewDice(seed)}
	p.deal()
	return p, nil
})

// A Move is a card to play, or to set aside for passing.
type Move = piece.Card

// A Position is a game of Hearts at some moment.
type Position struct {
	// What some or all cannot see, and Redeal therefore replaces.
	hands  [Seats]grid.Set
	passed [Seats]grid.Set // what each has set aside, and after the exchange what each got
	dice   piece.Dice

	// What all can see.
	played      [Seats]grid.Set // in this hand
	voids       [Seats]grid.Set // the voids: what each has shown not to hold
	points      [Seats]int      // in this hand
	scores      [Seats]int      // of the finished hands
	trick, last Trick
	round       int // how many hands came before this one
	target      int
	passing     bool
	toMove      turn.Player
	outcome     turn.Outcome
}

// Hand returns the cards that a player holds, without those set aside to pass.
func (p *Position) Hand(player turn.Player) grid.Set { return p.hands[player] }

// Passing reports whether the players are still choosing cards to pass.
func (p *Position) Passing() bool { return p.passing }

// Passed returns the cards that a player has set aside while [Position.Passing],
// and after that those that the player received.
func (p *Position) Passed(player turn.Player) grid.Set { return p.passed[player] }

// Direction returns how many seats to the left cards are passed in this hand.
func (p *Position) Direction() turn.Player { return directions[p.round%len(directions)] }

// directions are those of the passes, in turn: left, right, across and none.
var directions = [...]turn.Player{1, 3, 2, 0}

// Played returns the cards played in this hand, those of the present trick included.
func (p *Position) Played() grid.Set { return p.played[0] | p.played[1] | p.played[2] | p.played[3] }

// Trick returns the trick being played.
func (p *Position) Trick() *Trick { return &p.trick }

// LastTrick returns the latest complete trick, which may be of the hand before.
func (p *Position) LastTrick() *Trick { return &p.last }

// Points returns what a player has taken in this hand.
func (p *Position) Points(player turn.Player) int { return p.points[player] }

// Score returns a player's total over the finished hands.
func (p *Position) Score(player turn.Player) int { return p.scores[player] }

// Payoff implements [turn.Payer]: every point counts against a player.
func (p *Position) Payoff(player turn.Player) int { return -p.scores[player] }

// ToMove returns whose turn it is.
func (p *Position) ToMove() turn.Player { return p.toMove }

// Outcome returns how the game ended.
func (p *Position) Outcome() turn.Outcome { return p.outcome }

// Clone returns a copy.
func (p *Position) Clone() *Position { return new(*p) }

// CopyFrom implements [turn.Copier].
func (p *Position) CopyFrom(src *Position) { *p = *src }

// ThisHand returns the present hand as a game of its own, for a search that is to
// look no further.
func (p *Position) ThisHand() *Position {
	hand := p.Clone()
	hand.scores = [Seats]int{}
	hand.target = 1
	return hand
}

func (p *Position) deal() {
	*p = Position{dice: p.dice, scores: p.scores, last: p.last, round: p.round, target: p.target}
	deck := piece.Deck
	for seat := range p.hands {
		p.hands[seat] = p.dice.Deal(deck, handSize)
		deck &^= p.hands[seat]
	}
	p.passing = true
	if p.Direction() == 0 {
		p.exchange()
	}
}

// Play sets a card aside, or plays it to the trick.
func (p *Position) Play(card Move) {
	p.hands[p.toMove] &^= card.Set()
	if p.passing {
		p.setAside(card)
	} else {
		p.playToTrick(card)
	}
}

func (p *Position) setAside(card Move) {
	p.passed[p.toMove] |= card.Set()
	if p.passed[p.toMove].Len() == passSize {
		p.toMove++
	}
	if p.toMove == Seats {
		p.exchange()
	}
}

// exchange hands over the cards set aside, and finds who leads.
func (p *Position) exchange() {
	aside := p.passed
	for giver, cards := range aside {
		receiver := left(turn.Player(giver), p.Direction())
		p.passed[receiver] = cards
		p.hands[receiver] |= cards
	}
	p.passing = false
	p.toMove = turn.Player(slices.IndexFunc(p.hands[:], twoOfClubs.In))
}

func (p *Position) playToTrick(card Move) {
	// A card from outside one of these sets shows that its player has none in it.
	required, safe := p.restrictions()
	if !card.In(required) {
		p.voids[p.toMove] |= required
	}
	if !card.In(safe) {
		p.voids[p.toMove] |= safe
	}
	p.played[p.toMove] |= card.Set()
	p.trick.add(p.toMove, card)
	if p.trick.Len() < Seats {
		p.toMove = left(p.toMove, 1)
		return
	}
	p.toMove = p.trick.Winner()
	p.points[p.toMove] += Points(p.trick.Cards())
	p.last = p.trick
	p.trick = Trick{}
	if p.hands[p.toMove] == 0 {
		p.endHand()
	}
}

// endHand adds up the points, and then deals again or names the winners.
func (p *Position) endHand() {
	shot := slices.Contains(p.points[:], moon)
	for seat, points := range p.points {
		if shot {
			points = moon - points
		}
		p.scores[seat] += points
	}
	if slices.Max(p.scores[:]) < p.target {
		p.round++
		p.deal()
		return
	}
	winners := make([]turn.Player, 0, Seats)
	for seat, score := range p.scores {
		if score == slices.Min(p.scores[:]) {
			winners = append(winners, turn.Player(seat))
		}
	}
	p.outcome = turn.Won(winners...)
}

// left returns who sits n seats to the left of a player.
func left(player, n turn.Player) turn.Player { return (player + n) & (Seats - 1) }
