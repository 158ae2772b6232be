package view

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gridgame/gridgame/piece"
)

// A Table is hands of cards, tiles or dice around a middle.
type Table struct {
	// Hands go clockwise from the viewer's, which is nearest.
	Hands []Hand
	// Middle is what belongs to nobody, such as a pile or the dice.
	Middle []Piece
}

// A Hand is a place at a table.
type Hand struct {
	// Label says whose it is, and Note adds a few words, such as the tricks taken.
	Label string `json:"label"`
	Note  string `json:"note"`
	// Active marks the hand whose turn it is.
	Active bool `json:"active"`
	// Held is the row in the hand, and Played the row before it, as in a trick.
	Held   []Piece `json:"held"`
	Played []Piece `json:"played"`
}

// A Piece is a card, a tile or a die. The zero value is a card that lies face down.
type Piece struct {
	// Text and Sign are its face, a few characters each, such as a rank and a suit.
	Text string `json:"text,omitempty"`
	Sign string `json:"sign,omitempty"`
	// Pips, from 1 to 6, make it a die.
	Pips  int   `json:"pips,omitempty"`
	Color Color `json:"color,omitempty"`
	// Name is read out by screen readers. A piece whose name no other has is seen to
	// move from one row to another.
	Name string `json:"name,omitempty"`
	// Move is the notation of the move that picking it makes, if any. It need not be legal.
	Move string `json:"move,omitempty"`
	// Marks add to those that the host sets.
	Marks Mark `json:"marks,omitempty"`
}

// Card returns a playing card, face up.
func Card(card piece.Card) Piece {
	name := card.String()
	rank := strings.ToUpper(name[:len(name)-1])
	suit := card.Suit()
	face := Piece{Text: rank, Sign: [...]string{"♣", "♦", "♥", "♠"}[suit], Color: "#16181d", Name: rank + " of " + suit.String()}
	if suit == piece.Diamonds || suit == piece.Hearts {
		face.Color = "#c8102e"
	}
	return face
}

// FaceDown returns the backs of n cards.
func FaceDown(n int) []Piece { return slices.Repeat([]Piece{{}}, n) }

// Die returns a die that shows from 1 to 6 pips.
func Die(pips int) Piece { return Piece{Pips: pips, Name: "a die showing " + strconv.Itoa(pips)} }
