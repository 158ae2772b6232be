package piece

import (
	"fmt"
	"strings"

	"github.com/gridgame/gridgame/grid"
)

// A Card is one of the 52 playing cards, numbered by suit and then by rank. A
// grid.Set holds cards as it does cells. A card can serve as a game's move.
type Card uint8

// Deck is the set of all 52 cards.
const Deck grid.Set = 1<<52 - 1

// A Suit is a quarter of the deck.
type Suit uint8

// The suits.
const (
	Clubs Suit = iota
	Diamonds
	Hearts
	Spades
)

// The ranks above 2 to 10.
const (
	Jack = 11 + iota
	Queen
	King
	Ace
)

const suitSize = 13

var (
	suitNames = [...]string{"clubs", "diamonds", "hearts", "spades"}
	rankNames = [suitSize]string{"2", "3", "4", "5", "6", "7", "8", "9", "10", "j", "q", "k", "a"}
	// otherSpellings turns what people also write into notation.
	otherSpellings = strings.NewReplacer("t", "10", "♣", "c", "♦", "d", "♥", "h", "♠", "s", "\ufe0f", "")
)

// Card returns the suit's card of a rank from 2 to [Ace].
func (s Suit) Card(rank int) Card { return Card(int(s)*suitSize + rank - 2) }

// Set returns all the cards of the suit.
func (s Suit) Set() grid.Set { return (1<<suitSize - 1) << (s * suitSize) }

// String returns a name such as "clubs".
func (s Suit) String() string { return suitNames[s] }

// Suit returns the card's suit.
func (c Card) Suit() Suit { return Suit(c / suitSize) }

// Rank returns a number from 2 to [Ace].
func (c Card) Rank() int { return int(c%suitSize) + 2 }

// Set returns the set of c alone.
func (c Card) Set() grid.Set { return 1 << c }

// In reports whether c is one of cards.
func (c Card) In(cards grid.Set) bool { return cards&c.Set() != 0 }

// String returns a form such as 2c, 10h or qs.
func (c Card) String() string {
	if !c.In(Deck) {
		return "?"
	}
	return rankNames[c%suitSize] + c.Suit().String()[:1]
}

// ParseCard reads what [Card.String] writes, in either case. It also takes t for
// 10 and a suit's symbol for its letter, as in Th and Q♠.
func ParseCard(text string) (Card, error) {
	name := otherSpellings.Replace(strings.ToLower(text))
	for c := range Deck.All() {
		if Card(c).String() == name {
			return Card(c), nil
		}
	}
	return 0, fmt.Errorf("%.20q is not a card: write its rank and then its suit, as in 2c, 10h or qs", text)
}
