package bot

import (
	"github.com/gridgame/gridgame/examples/minesweeper/rules"
	"github.com/gridgame/gridgame/grid"
)

// Chances are the exact chances of a mine in a game. They are worked out again
// only when the numbers change. The zero value is ready for [Chances.Update].
type Chances struct {
	watcher watcher
	census  census
	err     error
}

// Update follows the game to pos, in which a cell must be open. It may return [ErrTooHard].
func (c *Chances) Update(pos *rules.Position) error {
	if f := &c.watcher.field; c.watcher.watch(pos) {
		f.deduceAll()
		c.err = c.census.take(f)
	}
	return c.err
}

// At returns the chance for a cell, after an update without error. It is 0 or 1
// only where that is certain.
func (c *Chances) At(p grid.Point) float64 {
	switch s := c.watcher.spot(p); c.watcher.at(s).state {
	case unknown:
		return c.census.of(s).risk()
	case mine:
		return 1
	}
	return 0
}
