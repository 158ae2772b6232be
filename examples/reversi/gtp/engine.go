package gtp

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/examples/reversi/rules"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
)

// An engine is the game that the controller has set up.
type engine struct {
	maker    ai.Maker[*rules.Position, rules.Move]
	games    uint64 // started so far
	strategy ai.Strategy[*rules.Position, rules.Move]
	match    *turn.Match[*rules.Position, rules.Move]
	undos    []int // the ply before each move that was sent or generated
	control  timeControl
	clocks   [2]clock
	done     bool
}

func newEngine(maker ai.Maker[*rules.Position, rules.Move]) *engine {
	e := &engine{maker: maker}
	e.clearBoard(nil)
	return e
}

func (e *engine) boardSize(args []argument) (string, error) {
	if args[0].number != rules.Size.W {
		return "", errSize
	}
	return e.clearBoard(nil)
}

func (e *engine) clearBoard([]argument) (_ string, err error) {
	e.games++
	e.strategy = e.maker(e.varySeed)
	e.undos = nil
	e.clocks = e.control.start()
	e.match, err = rules.Game.NewMatch(nil, 0)
	return "", err
}

// varySeed is an option that derives this game's seed from that of the run.
func (e *engine) varySeed(c *ai.Config) error {
	c.Seed = rand.NewPCG(c.Seed, e.games).Uint64()
	return nil
}

func (e *engine) play(args []argument) (string, error) {
	given := func() (rules.Move, error) { return args[1].vertex, nil }
	if err := e.move(args[0].colour, given); err != nil {
		return "", errIllegal
	}
	return "", nil
}

func (e *engine) genMove(args []argument) (string, error) {
	m := rules.Pass
	err := e.move(args[0].colour, func() (_ rules.Move, err error) {
		if !e.match.Outcome().Over() {
			m, err = e.think()
		}
		return m, err
	})
	return m.String(), err
}

// move plays what choose returns, after any pass that the controller left out.
func (e *engine) move(colour turn.Player, choose func() (rules.Move, error)) error {
	before := e.match.Ply()
	over := e.match.Outcome().Over()
	if mover := e.match.Position().ToMove(); !over && mover != colour {
		if err := e.match.Play(rules.Pass); err != nil {
			return fmt.Errorf("%s is to move", e.match.Seats()[mover])
		}
	}
	m, err := choose()
	if err == nil && (!over || m != rules.Pass) { // some controllers end a game with two passes
		err = e.match.Play(m)
	}
	if err != nil {
		e.match.Seek(before)
		return err
	}
	e.undos = append(e.undos, before)
	return nil
}

// think asks the strategy for a move, within its share of the mover's clock.
func (e *engine) think() (rules.Move, error) {
	ctx := context.Background()
	pos := e.match.Position()
	start := time.Now()
	if c := &e.clocks[pos.ToMove()]; c.running {
		empty := ^(pos.Discs(rules.Black) | pos.Discs(rules.White))
		movesLeft := (empty.Len() + 1) / 2
		limited, cancel := context.WithTimeout(ctx, c.share(e.control, movesLeft))
		defer cancel()
		defer func() { c.spend(e.control, time.Since(start)) }()
		ctx = limited
	}
	return e.strategy.Choose(ctx, pos)
}

func (e *engine) undo([]argument) (string, error) {
	last := len(e.undos) - 1
	if last < 0 {
		return "", errUndo
	}
	e.match.Seek(e.undos[last])
	e.undos = e.undos[:last]
	return "", nil
}

func (e *engine) showBoard([]argument) (string, error) {
	pos := e.match.Position()
	var text strings.Builder
	if pos.Outcome().Over() {
		text.WriteString("game over")
	} else {
		text.WriteString(e.match.Seats()[pos.ToMove()] + " to move")
	}
	fmt.Fprintf(&text, ", X black %d, O white %d\n  a b c d e f g h", pos.Score(rules.Black), pos.Score(rules.White))
	for p := range rules.Size.Points() {
		if p.X == 0 {
			fmt.Fprintf(&text, "\n%d", p.Y+1)
		}
		switch square := grid.Square(p); {
		case pos.Discs(rules.Black).Has(square):
			text.WriteString(" X")
		case pos.Discs(rules.White).Has(square):
			text.WriteString(" O")
		default:
			text.WriteString(" .")
		}
	}
	return text.String(), nil
}

func (e *engine) finalScore([]argument) (string, error) {
	pos := e.match.Position()
	switch lead := pos.Score(rules.Black) - pos.Score(rules.White); {
	case !pos.Outcome().Over():
		return "", errScore
	case lead > 0:
		return fmt.Sprintf("B+%d", lead), nil
	case lead < 0:
		return fmt.Sprintf("W+%d", -lead), nil
	}
	return "0", nil
}

func (e *engine) timeSettings(args []argument) (string, error) {
	e.control = timeControl{main: args[0].seconds(), period: args[1].seconds(), stones: args[2].number}
	e.clocks = e.control.start()
	return "", nil
}

func (e *engine) timeLeft(args []argument) (string, error) {
	e.clocks[args[0].colour] = clock{running: !e.control.unlimited(), left: args[1].seconds(), stones: args[2].number}
	return "", nil
}
