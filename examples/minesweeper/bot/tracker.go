package bot

import (
	"github.com/gridgame/gridgame/examples/minesweeper/rules"
	"github.com/gridgame/gridgame/grid"
)

// A tracker keeps a field up to date with a game, so that what was deduced for
// one move serves for the next.
type tracker struct {
	field
	seen  rules.Cells
	total int // mines
}

// update takes in the numbers that are new, and reports whether there were any. It
// starts afresh if pos does not follow from the position before.
func (tr *tracker) update(pos *rules.Position) (changed bool) {
	seen := pos.Seen()
	if seen.Size == tr.seen.Size && pos.Mines() == tr.total {
		changed, follows := tr.catchUp(seen)
		if follows {
			return changed
		}
	}
	tr.reset(seen.Size, pos.Mines())
	tr.seen = seen
	tr.total = pos.Mines()
	for at := range seen.Points() {
		if cell := seen.At(at); cell < rules.Mine {
			tr.reveal(tr.index(at), int(cell))
		}
	}
	return true
}

// catchUp reveals the cells that have been opened. It gives up if an open cell has
// changed, as after an undo.
func (tr *tracker) catchUp(now rules.Cells) (changed, follows bool) {
	for at := range now.Diff(tr.seen) {
		if tr.seen.At(at) < rules.Mine {
			return changed, false
		}
		if cell := now.At(at); cell < rules.Mine {
			tr.reveal(tr.index(at), int(cell))
			changed = true
		}
	}
	tr.seen = now
	return changed, true
}

// open returns the move that opens a cell, or that first takes a flag off it.
func (tr *tracker) open(at grid.Point) rules.Move {
	if tr.seen.At(at) == rules.Flagged {
		return rules.Move{Action: rules.Flag, At: at}
	}
	return rules.Move{At: at}
}
