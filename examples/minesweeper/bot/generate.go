package bot

import (
	"fmt"

	"github.com/gridgame/gridgame/examples/minesweeper/rules"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/piece"
)

// A generator makes a no-guess board by solving and perturbing: it plays a random layout
// by logic, and adds or removes a mine wherever that gets stuck.
type generator struct {
	field
	dice   piece.Dice
	start  index
	mined  []int8 // by index: 1 for a mine
	shows  []int8 // by index: the mines around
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
	g.start = g.index(start)
	g.mined = make([]int8, g.cells.Area())
	g.shows = make([]int8, g.cells.Area())
	for i := range rules.Zero.Scatter(size, mines, start, &g.dice) {
		g.toggle(g.index(size.Point(i)))
	}
	for !g.play() {
		if g.work <= 0 {
			return nil, fmt.Errorf("no board of %v with %d mines that needs no guess was found: use fewer mines, a smaller size, or the first click zero", size, mines)
		}
		for g.excess != 0 { // restore the number of mines, away from the first click
			if s := g.index(size.Point(g.dice.Roll(size.Area()))); g.keepsBalance(s) && distance(g.point(s), start) > 1 {
				g.toggle(s)
			}
		}
		g.reset(size, mines)
	}
	return rules.NewBoard(size, start, func(yield func(int) bool) {
		for s, mined := range g.mined {
			if mined != 0 && !yield(size.Index(g.point(index(s)))) {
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
		s, ok := g.deduce()
		switch {
		case ok:
			g.open(s)
		case g.unknown == g.mines:
			return unchanged
		default:
			unchanged = false
			if !g.perturbFrontier() {
				g.openWall()
			}
		}
	}
	return false
}

func (g *generator) open(s index) { g.reveal(s, int(g.shows[s])) }

// openStart makes the first click on a new field, by a flood fill. The zeros may be most
// of a vast board, so they skip reveal: only the numbers at their border are updated.
func (g *generator) openStart() {
	cells := g.cells.Values
	cells[g.start].state = blank
	wave := []index{g.start}
	var border, next []index
	for len(wave) > 0 {
		g.unknown -= len(wave)
		for _, zero := range wave {
			for i, step := range &g.steps {
				switch s := zero + step; {
				case cells[s].state == blank:
				case g.shows[s] == 0:
					cells[s].state = blank
					next = append(next, s)
				default:
					cells[s].around &^= opposite(i)
					border = append(border, s)
				}
			}
		}
		wave, next = next, wave[:0]
	}
	for _, s := range border {
		if cells[s].state == unknown {
			g.open(s)
		}
	}
}

// perturbFrontier adds or removes a mine beside some number, and reports false if there is no
// frontier. What has been deduced so far still holds, as it does after any change to
// unknown cells.
func (g *generator) perturbFrontier() bool {
	// If it never strayed from the number of mines, it could go round in circles.
	const strayEvery = 8
	for len(g.frontier) > 0 {
		i := g.dice.Roll(len(g.frontier))
		n := g.frontier[i]
		around := grid.Set(g.at(n).around)
		if around == 0 {
			g.frontier[i] = g.frontier[len(g.frontier)-1]
			pop(&g.frontier)
			continue
		}
		s := n + g.steps[around.Nth(g.dice.Roll(around.Len()))]
		if g.keepsBalance(s) || g.dice.Roll(strayEvery) == 0 {
			g.change(s)
			return true
		}
	}
	return false
}

// openWall deals with safe cells that are walled in by mines. It moves a mine of a
// wall to such a cell, which may undo a deduction: the next play will tell.
func (g *generator) openWall() {
	g.change(g.search(func(s index) bool { return g.at(s).state == unknown && g.mined[s] == 0 }))
	wall := g.search(func(s index) bool { return g.at(s).state == mine && g.at(s).around != 0 })
	g.toggle(wall)
	for _, step := range g.steps {
		if c := g.at(wall + step); c.state != number {
			c.needed++
		}
	}
	g.open(wall)
}

// search returns the first cell that is wanted, from a random one on. There must be one.
func (g *generator) search(wanted func(index) bool) index {
	s := index(g.dice.Roll(len(g.mined)))
	scanned := 0
	for !wanted(s) {
		s++
		if int(s) == len(g.mined) {
			s = 0
		}
		scanned++
	}
	g.work -= scanned / cellsPerStep
	return s
}

// change toggles an unknown cell, and corrects the numbers around it.
func (g *generator) change(s index) {
	more := g.toggle(s)
	g.mines += int(more)
	for _, step := range g.steps {
		if c := g.at(s + step); c.state == number {
			c.needed += more
			g.enqueue(s + step)
		}
	}
}

// toggle adds or removes a mine, and returns 1 or -1.
func (g *generator) toggle(s index) int8 {
	more := 1 - 2*g.mined[s]
	g.mined[s] += more
	g.excess += int(more)
	for _, step := range g.steps {
		g.shows[s+step] += more
	}
	return more
}

// keepsBalance reports whether toggling s keeps the number of mines close to that wanted.
func (g *generator) keepsBalance(s index) bool {
	if g.mined[s] != 0 {
		return g.excess >= 0
	}
	return g.excess <= 0
}
