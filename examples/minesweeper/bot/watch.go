package bot

import (
	"github.com/gridgame/gridgame/examples/minesweeper/rules"
	"github.com/gridgame/gridgame/grid"
)

// A watcher keeps a field up to date with a game, so that what was deduced for
// one move serves for the next.
type watcher struct {
	field
	seen  rules.Cells
	total int // mines
}

// watch takes in the numbers that are new, and reports whether there were any. It
// starts afresh if pos does not follow from the position before.
func (w *watcher) watch(pos *rules.Position) (changed bool) {
	seen := pos.Seen()
	if seen.Size == w.seen.Size && pos.Mines() == w.total {
		if changed, follows := w.catchUp(seen); follows {
			return changed
		}
	}
	w.reset(seen.Size, pos.Mines())
	w.seen = seen
	w.total = pos.Mines()
	for at := range seen.Points() {
		if cell := seen.At(at); cell < rules.Mine {
			w.reveal(w.spot(at), int(cell))
		}
	}
	return true
}

// catchUp reveals the cells that have been opened. It gives up if an open cell has
// changed, as after an undo.
func (w *watcher) catchUp(now rules.Cells) (changed, follows bool) {
	for at := range now.Diff(w.seen) {
		if w.seen.At(at) < rules.Mine {
			return changed, false
		}
		if cell := now.At(at); cell < rules.Mine {
			w.reveal(w.spot(at), int(cell))
			changed = true
		}
	}
	w.seen = now
	return changed, true
}

// open returns the move that opens a cell, or that first takes a flag off it.
func (w *watcher) open(at grid.Point) rules.Move {
	if w.seen.At(at) == rules.Flagged {
		return rules.Move{Action: rules.Flag, At: at}
	}
	return rules.Move{At: at}
}
