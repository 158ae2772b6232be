package rules

import (
	"math/bits"

	"github.com/gridgame/gridgame/grid"
)

// steps are some of the ways to bring a man to a point, as indices into a table.
// Each one that closes a mill makes a move for every man that it may take.
type steps struct {
	table          *[64]Move
	plain, closing grid.Set
}

// appendSteps appends what the player to move can do: place, else fly, else slide.
func (p *Position) appendSteps(dst []steps) []steps {
	men := p.men.Of(p.toMove)
	vacant := p.Vacant()
	switch {
	case p.outcome.Over():
	case p.hand.Left(p.toMove) > 0:
		closing := vacant & Completing(men)
		dst = append(dst, steps{&placements, vacant &^ closing, closing})
	case p.Flies(p.toMove):
		for from := range men.All() {
			closing := vacant & Completing(men&^from.Set())
			dst = append(dst, steps{&flights[from], vacant &^ closing, closing})
		}
	default:
		all, closing := Slides(men, vacant)
		dst = append(dst, steps{&slides, all &^ closing, closing})
	}
	return dst
}

// capturable returns the opponent's men outside mills, or all if there are none.
func (p *Position) capturable() grid.Set {
	men := p.men.Of(p.toMove.Other())
	if loose := men &^ Completing(men); loose != 0 {
		return loose
	}
	return men
}

// AppendMoves appends the legal moves.
func (p *Position) AppendMoves(dst []Move) []Move {
	for _, s := range p.appendSteps(make([]steps, 0, flyingMen)) {
		for i := range s.closing.All() {
			for take := range p.capturable().All() {
				dst = append(dst, Move{s.table[i].From, s.table[i].To, int8(take)})
			}
		}
		for i := range s.plain.All() {
			dst = append(dst, s.table[i])
		}
	}
	return dst
}

// PlayRandom implements [turn.Sampler]. It counts the moves without listing them.
func (p *Position) PlayRandom(seed uint64) (m Move, ok bool) {
	all := p.appendSteps(make([]steps, 0, flyingMen))
	capturable := p.capturable()
	victims := capturable.Len()
	count := 0
	for _, s := range all {
		count += s.plain.Len() + s.closing.Len()*victims
	}
	choice, _ := bits.Mul64(seed, uint64(count)) // Lemire's multiply and shift, in place of a division
	n := int(choice)
	for _, s := range all {
		plain := s.plain.Len()
		captures := s.closing.Len() * victims
		switch {
		case n < plain:
			m = s.table[s.plain.Nth(n)]
		case n < plain+captures:
			n -= plain
			m = s.table[s.closing.Nth(n/victims)]
			m.Take = int8(capturable.Nth(n % victims))
		default:
			n -= plain + captures
			continue
		}
		p.Play(m)
		return m, true
	}
	return m, false
}
