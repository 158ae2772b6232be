package bot

import (
	"github.com/gridgame/gridgame/examples/minesweeper/rules"
	"github.com/gridgame/gridgame/grid"
)

// Chances are the exact chances of a mine in a game. They are worked out again
// only when the numbers change. The zero value is ready for [Chances.Update].
type Chances struct {
	tracker tracker
	counter counter
	err     error
}

// Update follows the game to pos, in which a cell must be open. It may return [ErrTooHard].
func (c *Chances) Update(pos *rules.Position) error {
	changed := c.tracker.update(pos)
	if changed {
		f := &c.tracker.field
		f.deduceAll()
		c.err = c.counter.analyse(f)
	}
	return c.err
}

// At returns the chance for a cell, after an update without error. It is 0 or 1
// only where that is certain.
func (c *Chances) At(p grid.Point) float64 {
	switch s := c.tracker.index(p); c.tracker.at(s).state {
	case unknown:
		return c.counter.of(s).risk()
	case mine:
		return 1
	}
	return 0
}
