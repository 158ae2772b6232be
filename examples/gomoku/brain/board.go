package brain

import (
	"fmt"
	"math/rand/v2"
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

// with returns the board with a stone on the point that text names. Like the two
// methods after it, it returns the board unchanged if it fails.
func (b board) with(text string, who owner) (board, error) {
	p, err := b.point(text)
	if err != nil {
		return b, err
	}
	if b.stones[mine].Has(p) || b.stones[theirs].Has(p) {
		return b, fmt.Errorf("%d,%d is taken", p.X, p.Y)
	}
	b.stones[who].Toggle(p)
	return b, nil
}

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
	return b, fmt.Errorf("there is no stone on %d,%d", p.X, p.Y)
}

// position returns an unfinished game with these stones, in which we are to move.
func (b board) position(exact bool) (*rules.Position, error) {
	if b.side == 0 {
		return nil, errNotStarted
	}
	own, other := slices.Collect(b.stones[mine].All()), slices.Collect(b.stones[theirs].All())
	var stones [2][]grid.Point
	switch len(other) - len(own) {
	case 0:
		stones[rules.Black], stones[rules.White] = own, other
	case 1:
		stones[rules.Black], stones[rules.White] = other, own
	default:
		return nil, fmt.Errorf("it cannot be my turn with %d stones against %d", len(own), len(other))
	}
	setup := turn.Setup{"size": strconv.Itoa(b.side)}
	if exact {
		setup["rule"] = "exact"
	}
	// Under the exact rule a line of six is harmless, unless it is rebuilt in an
	// order that passes through five. Most orders do not.
	const orders = 200
	source := rand.New(rand.NewPCG(1, 1))
	for range orders {
		pos, err := rules.Game.Start(setup, 0)
		if err != nil {
			return nil, err
		}
		for i := 0; i < len(own)+len(other) && !pos.Outcome().Over(); i++ {
			left := stones[i%2][i/2:]
			pick := source.IntN(len(left))
			left[0], left[pick] = left[pick], left[0]
			pos.Play(rules.At(left[0]))
		}
		if !pos.Outcome().Over() {
			return pos, nil
		}
	}
	return nil, turn.ErrOver
}
