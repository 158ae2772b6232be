package bot

import (
	"fmt"

	"github.com/gridgame/gridgame/examples/minesweeper/rules"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/piece"
)

// A generator plays a layout by logic, and changes it wherever that gets stuck.
type generator struct {
	field
	dice   piece.Dice
	start  spot
	mined  []int8 // by spot
	shows  []int8 // by spot: the mines around
	excess int    // the mines laid beyond the number wanted
	work   int    // the steps left before it gives up
}

// maxGenerateWork limits the steps of a generator, each of which opens or changes a
// cell. It counts work and not time, so that a seed gives the same result on any
// machine under any load. It comes to about two seconds, and so covers the 1.5 that
// version 0.1.0 allowed: lowering it would take boards away from seeds that have one.
const maxGenerateWork = 64_000_000

// What other work costs in steps, as measured.
const (
	cellsPerStep = 16 // scanned or cleared
	stepsPerPass = 12 // to start again, which tells on a tiny board
)

// generate returns a board that follows from a zero at start by comparing no more
// than two numbers at a time. The mines must fit. It fails after maxWork steps.
func generate(size grid.Size, mines int, start grid.Point, dice piece.Dice, maxWork int) (*rules.Board, error) {
	g := generator{dice: dice, excess: -mines, work: maxWork}
	g.reset(size, mines)
	g.start, g.mined, g.shows = g.spot(start), make([]int8, g.cells.Area()), make([]int8, g.cells.Area())
	for i := range rules.Zero.Scatter(size, mines, start, &g.dice) {
		g.toggle(g.spot(size.Point(i)))
	}
	for !g.play() {
		if g.work <= 0 {
			return nil, fmt.Errorf("no board of %v with %d mines that needs no guess was found: use fewer mines, a smaller size, or the first click zero", size, mines)
		}
		for g.excess != 0 {
			if s := g.spot(size.Point(g.dice.Roll(size.Area()))); g.evens(s) && distance(g.point(s), start) > 1 {
				g.toggle(s)
			}
		}
		g.reset(size, mines)
	}
	return rules.NewBoard(size, start, func(yield func(int) bool) {
		for s, mined := range g.mined {
			if mined != 0 && !yield(size.Index(g.point(spot(s)))) {
				return
			}
		}
	}), nil
}

// play goes through the board once, and reports whether it needed no change.
func (g *generator) play() (unchanged bool) {
	unchanged = true
	g.openStart()
	g.work -= stepsPerPass + g.cells.Area()/cellsPerStep
	for ; g.work > 0; g.work-- {
		switch s, ok := g.deduce(); {
		case ok:
			g.open(s)
		case g.unknown == g.mines:
			return unchanged
		default:
			if unchanged = false; !g.stirRim() {
				g.breach()
			}
		}
	}
	return false
}

func (g *generator) open(s spot) { g.reveal(s, int(g.shows[s])) }

// openStart makes the first click on a new field. The zeros may be most of a vast
// board, and touch only each other and the shore, so only the shore hears of them.
func (g *generator) openStart() {
	cells := g.cells.Values
	var shore, next []spot
	cells[g.start].state = blank
	for wave := []spot{g.start}; len(wave) > 0; wave, next = next, wave[:0] {
		g.unknown -= len(wave)
		for _, zero := range wave {
			for i, step := range &g.steps {
				switch s := zero + step; {
				case cells[s].state == blank:
				case g.shows[s] == 0:
					cells[s].state, next = blank, append(next, s)
				default:
					cells[s].around &^= opposite(i)
					shore = append(shore, s)
				}
			}
		}
	}
	for _, s := range shore {
		if cells[s].state == unknown {
			g.open(s)
		}
	}
}

// stirRim adds or removes a mine beside some number, if there is a rim. What has
// been deduced so far still holds, as it does after any change to unknown cells.
// It must now and then stray from the number of mines, or it could go round in circles.
func (g *generator) stirRim() bool {
	for len(g.rim) > 0 {
		i := g.dice.Roll(len(g.rim))
		n := g.rim[i]
		around := grid.Set(g.at(n).around)
		if around == 0 {
			g.rim[i] = g.rim[len(g.rim)-1]
			pop(&g.rim)
		} else if s := n + g.steps[around.Nth(g.dice.Roll(around.Len()))]; g.evens(s) || g.dice.Roll(8) == 0 {
			g.change(s)
			return true
		}
	}
	return false
}

// breach deals with safe cells that are walled in by mines. It moves a mine of a
// wall to such a cell, which may undo a deduction: the next play will tell.
func (g *generator) breach() {
	g.change(g.search(func(s spot) bool { return g.at(s).state == unknown && g.mined[s] == 0 }))
	wall := g.search(func(s spot) bool { return g.at(s).state == mine && g.at(s).around != 0 })
	g.toggle(wall)
	for _, step := range g.steps {
		if c := g.at(wall + step); c.state != number {
			c.lacks++
		}
	}
	g.open(wall)
}

// search returns the first cell that is wanted, from a random one on. There must be one.
func (g *generator) search(wanted func(spot) bool) spot {
	s := spot(g.dice.Roll(len(g.mined)))
	scanned := 0
	for !wanted(s) {
		if s++; int(s) == len(g.mined) {
			s = 0
		}
		scanned++
	}
	g.work -= scanned / cellsPerStep
	return s
}

// change toggles an unknown cell, and corrects the numbers around it.
func (g *generator) change(s spot) {
	more := g.toggle(s)
	g.mines += int(more)
	for _, step := range g.steps {
		if c := g.at(s + step); c.state == number {
			c.lacks += more
			g.review(s + step)
		}
	}
}

// toggle adds or removes a mine, and returns 1 or -1.
func (g *generator) toggle(s spot) int8 {
	more := 1 - 2*g.mined[s]
	g.mined[s] += more
	g.excess += int(more)
	for _, step := range g.steps {
		g.shows[s+step] += more
	}
	return more
}

// evens reports whether toggling s keeps the number of mines close to that wanted.
func (g *generator) evens(s spot) bool { return g.excess == 0 || g.excess > 0 == (g.mined[s] != 0) }
