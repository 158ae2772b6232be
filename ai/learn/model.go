// Package learn teaches a game to judge its own positions, by playing against itself.
//
// What it learns is an n-tuple network: many small tables, each indexed by a few cells of
// the board, whose entries add up to the value of a position. They are trained by TD(λ),
// with temporal coherence for the learning rates (Beal and Smith). See also Jaśkowski,
// "Systematic n-tuple networks for position evaluation".
//
// A [Model] says how to read a position. [Model.Train] returns [Weights], and [Model.Load]
// makes an [Evaluator] of them, which any search can use.
package learn

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
)

// A Model says how to read the positions of a game of turns. It needs Game, and either
// Cells with Size and Values, or Features with FeatureCount. The rest is optional.
//
// Its functions must leave pos as it was, bear several threads, and use only what the seat
// can see. They are not asked about a finished game.
type Model[P turn.Position[P, M], M turn.Move] struct {
	Game turn.Game[P, M]

	// Cells writes a number below Values for every cell, as it looks to seat: say 0 if it is
	// empty, 1 for the seat's own piece and 2 for a rival's. The cells are those of Size, row
	// by row, or else the points of Graph.
	Cells  func(pos P, seat turn.Player, cells []uint8)
	Values int
	Size   grid.Size
	Graph  *grid.Graph
	// PerSeat gives each seat weights of its own, for when the same cells do not mean the
	// same to all: if they hold colours, or the seats play in different directions.
	PerSeat bool

	// Tuples lists the cells that are looked at together, such as "a1 b1 a2 b2", apart from
	// their mirror images. A tuple may have 65,536 states. By default they are lines and
	// blocks, or the neighbourhoods of a graph.
	Tuples []string
	// Symmetries are maps of the board under which a position keeps its value; their
	// combinations count too. In a game with nothing hidden, those of the [Reflections] that
	// play bears out are used by default.
	Symmetries []Symmetry
	// Stage, which is below Stages, chooses among sets of weights. By default a board that
	// only fills up has a few stages by how full it is, and any other has one.
	Stage  func(pos P, seat turn.Player) int
	Stages int

	// Features appends a number below FeatureCount for each thing that is true of a position,
	// as often as it is true. Each number has a weight.
	Features func(pos P, seat turn.Player, dst []int) []int
	// MoveFeatures does the same for a move, with numbers that Features does not use. Their
	// weights learn to predict which move self-play chooses.
	MoveFeatures func(pos P, m M, dst []int) []int
	FeatureCount int

	// Afterstate is for a solo game with a score, in which chance follows each move. It writes
	// the cells between the two, and returns the points that m scores. It takes the place of
	// Cells, Stage and Features, and learns far faster.
	Afterstate func(pos P, m M, cells []uint8) (points int)
	// Margin says by how much a seat leads in a finished game for two. With it the margin is
	// learned and played for, in place of the chance to win.
	Margin func(pos P, seat turn.Player) int
	// Moves appends the moves that self-play is to consider, which by default are all.
	Moves func(pos P, dst []M) []M

	// Serves names the settings that make no difference to the weights. For the others they
	// suit only the values that they were trained with.
	Serves []string
	// Search replaces the player that [Evaluator.Player] makes. Training with [Config.Sims]
	// learns from its reports, whose scores must be in the evaluator's units.
	Search func(e *Evaluator[P, M], opts ...ai.Option) ai.Strategy[P, M]
}

// A goal is what the weights estimate.
type goal string

const (
	forWin    goal = "win"    // the result from -1 to 1, as the hyperbolic tangent of their sum
	forMargin goal = "margin" // the model's Margin
	forPayoff goal = "payoff" // of a turn.Payer
	forScore  goal = "score"  // the points still to come in a solo game
)

func (m *Model[P, M]) goal(seats int) goal {
	var pos P
	_, pays := any(pos).(turn.Payer)
	_, scores := any(pos).(turn.Scorer)
	switch {
	case m.Margin != nil:
		return forMargin
	case pays:
		return forPayoff
	case scores && seats == 1:
		return forScore
	}
	return forWin
}

// final returns what a finished game is worth to a seat.
func (m *Model[P, M]) final(pos P, seat turn.Player, g goal) float32 {
	switch g {
	case forMargin:
		return float32(m.Margin(pos, seat))
	case forPayoff:
		return float32(any(pos).(turn.Payer).Payoff(seat))
	case forScore:
		return 0
	}
	return float32(pos.Outcome().For(seat))
}

func (m *Model[P, M]) check(seats int) error {
	var pos P
	_, realTime := any(pos).(turn.RealTime[M])
	cells := m.cellCount()
	switch {
	case realTime:
		return errors.New("learning needs a game of turns")
	case cells == 0 && m.Features == nil:
		return errors.New("learn: a model needs Cells and a board, or Features")
	case cells > maxCells:
		return fmt.Errorf("a board of %d cells is too large to learn: the limit is %d", cells, maxCells)
	case cells > 0 && (m.Values < 2 || m.Values > maxValues):
		return fmt.Errorf("learn: Values must be from 2 to %d, not %d", maxValues, m.Values)
	case (m.Features != nil || m.MoveFeatures != nil) && m.FeatureCount < 1:
		return errors.New("learn: features need a FeatureCount")
	case m.Stage != nil && m.Stages < 1:
		return errors.New("learn: Stage needs Stages")
	case m.Afterstate != nil && m.goal(seats) != forScore:
		return errors.New("learn: Afterstate is for a solo game with a score")
	}
	return nil
}

func (m *Model[P, M]) cellCount() int {
	switch {
	case m.Cells == nil && m.Afterstate == nil:
		return 0
	case m.Graph != nil:
		return m.Graph.Len()
	}
	return m.Size.Area()
}

// points returns where each cell is.
func (m *Model[P, M]) points() []grid.Point {
	if m.Graph != nil {
		return slices.Collect(m.Graph.Points())
	}
	return slices.Collect(m.Size.Points())
}

func (m *Model[P, M]) appendMoves(dst []M, pos P) []M {
	if m.Moves != nil {
		return m.Moves(pos, dst)
	}
	return pos.AppendMoves(dst)
}

// play makes a move of a real game, which may have to be prepared.
func (m *Model[P, M]) play(pos P, move M) (err error) {
	if m.Game.Prepare != nil {
		move, err = m.Game.Admit(pos, move)
		if err != nil {
			return err
		}
	}
	pos.Play(move)
	return nil
}
