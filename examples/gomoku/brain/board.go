package brain

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridgame/gridgame/examples/gomoku/rules"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
)

// A board is the game as the protocol has it: our stones and theirs, with no
// colours and no order. Assignment copies it. The zero value is that before START.
type board struct {
	side   int
	stones [2]grid.WideSet
}

type owner int

const (
	mine owner = iota
	theirs
)

// point reads "x,y". Games are alike in a mirror, so it does not matter that the
// manager counts rows from the top.
func (b board) point(text string) (grid.Point, error) {
	column, row, _ := strings.Cut(text, ",")
	x, errX := strconv.Atoi(strings.TrimSpace(column))
	y, errY := strconv.Atoi(strings.TrimSpace(row))
	switch p := grid.Pt(x, y); {
	case b.side == 0:
		return p, errNotStarted
	case errX != nil || errY != nil || !(grid.Size{W: b.side, H: b.side}).Contains(p):
		return p, fmt.Errorf("%.20q is not a point from 0,0 to %d,%[2]d", text, b.side-1)
	default:
		return p, nil
	}
}

// with returns the board with a stone on the point that text names. Like the other
// methods that read text, it returns the board unchanged if it fails.
func (b board) with(text string, who owner) (board, error) {
	p, err := b.point(text)
	if err != nil {
		return b, err
	}
	if b.stones[mine].Has(p) || b.stones[theirs].Has(p) {
		return b, fmt.Errorf("%s is taken", format(p))
	}
	b.stones[who].Toggle(p)
	return b, nil
}

// withListed adds the stone of a line of BOARD.
func (b board) withListed(line string) (board, error) {
	if comma := strings.LastIndex(line, ","); comma >= 0 {
		switch strings.TrimSpace(line[comma+1:]) {
		case "1":
			return b.with(line[:comma], mine)
		case "2":
			return b.with(line[:comma], theirs)
		}
	}
	return b, fmt.Errorf("%.20q is not a stone: write x,y,1 or x,y,2", line)
}

// without returns the board without the stone on the point that text names.
func (b board) without(text string) (board, error) {
	p, err := b.point(text)
	if err != nil {
		return b, err
	}
	for who := range b.stones {
		if b.stones[who].Has(p) {
			b.stones[who].Toggle(p)
			return b, nil
		}
	}
	return b, fmt.Errorf("there is no stone on %s", format(p))
}

// withNext adds a stone for the player to move. We then become the other player, so that
// it is our turn again after any number of stones.
func (b board) withNext(text string) (board, error) {
	next, err := b.with(text, mine)
	if err != nil {
		return b, err
	}
	return next.swapped(), nil
}

// swapped returns the board as the opponent has it.
func (b board) swapped() board {
	slices.Reverse(b.stones[:])
	return b
}

func (b board) count(who owner) int { return len(slices.Collect(b.stones[who].All())) }

// position returns an unfinished game with these stones, in which we are to move.
func (b board) position(rule rules.Rule) (*rules.Position, error) {
	if b.side == 0 {
		return nil, errNotStarted
	}
	black, white := &b.stones[mine], &b.stones[theirs]
	own, other := b.count(mine), b.count(theirs)
	switch other - own {
	case 0:
	case 1:
		black, white = white, black
	default:
		return nil, fmt.Errorf("it cannot be my turn with %d stones against %d", own, other)
	}
	pos, err := rules.Arrange(b.side, rule, black, white)
	if err == nil && pos.Outcome().Over() {
		return nil, turn.ErrOver
	}
	return pos, err
}

// format writes a point as the protocol does.
func format(p grid.Point) string { return fmt.Sprintf("%d,%d", p.X, p.Y) }
