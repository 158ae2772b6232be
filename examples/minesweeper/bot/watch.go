package bot

import (
	"github.com/gridgame/gridgame/examples/minesweeper/rules"
	"github.com/gridgame/gridgame/grid"
)

// A watcher keeps a field up to date with a game, so that what was deduced for
// one move serves for the next.
type watcher struct {
	field
	seen  grid.Grid[rules.Cell]
	total int // mines
}

// watch takes in the numbers that are new, and reports whether there were any. It
// starts afresh if pos does not follow from the position before.
func (w *watcher) watch(pos *rules.Position) (changed bool) {
	seen := pos.Seen()
	if seen.Size == w.seen.Size && pos.Mines() == w.total {
		if changed, follows := w.catchUp(seen.Values); follows {
			return changed
		}
	}
	w.reset(seen.Size, pos.Mines())
	w.seen, w.total = grid.New[rules.Cell](seen.Size), pos.Mines()
	for i := range w.seen.Values {
		w.seen.Values[i] = rules.Covered
	}
	w.catchUp(seen.Values)
	return true
}

func (w *watcher) catchUp(now []rules.Cell) (changed, follows bool) {
	type chunk = [32]rules.Cell // most of the board is as it was, and arrays compare fast
	before := w.seen.Values
	for from := 0; from < len(now); from += len(chunk{}) {
		to := min(from+len(chunk{}), len(now))
		if to-from == len(chunk{}) && *(*chunk)(now[from:]) == *(*chunk)(before[from:]) {
			continue
		}
		for i := from; i < to; i++ {
			if now[i] == before[i] {
				continue
			}
			if before[i] < rules.Mine {
				return changed, false
			}
			if before[i] = now[i]; now[i] < rules.Mine {
				w.reveal(w.spot(w.seen.Point(i)), int(now[i]))
				changed = true
			}
		}
	}
	return changed, true
}

// open returns the move that opens a cell, or that first takes a flag off it.
func (w *watcher) open(at grid.Point) rules.Move {
	if w.seen.At(at) == rules.Flagged {
		return rules.Move{Action: rules.Flag, At: at}
	}
	return rules.Move{At: at}
}
