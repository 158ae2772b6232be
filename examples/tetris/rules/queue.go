package rules

import (
	"strings"

	"github.com/gridgame/gridgame/piece"
)

// MaxPreview is the most pieces that can be shown to come.
const MaxPreview = 5

// A queue deals pieces. It draws none before it is shown, so only the dice hide anything.
type queue struct {
	next    [MaxPreview + 1]Kind
	preview int
	script  string // the letters of pieces to deal before any by chance
	uniform bool   // each piece is drawn by itself, and not from the 7-bag
	bag     piece.Bag[Kind]
	dice    piece.Dice
}

func (q *queue) fill() {
	for i := range q.preview {
		q.next[i] = q.draw()
	}
}

func (q *queue) take() Kind {
	q.next[q.preview] = q.draw()
	first := q.next[0]
	copy(q.next[:], q.next[1:])
	return first
}

func (q *queue) draw() Kind {
	switch {
	case q.script != "":
		kind := Kind(strings.IndexByte(letters, q.script[0]))
		q.script = q.script[1:]
		return kind
	case q.uniform:
		return Kind(q.dice.Roll(int(Kinds)))
	}
	return q.bag.Draw(&q.dice)
}
