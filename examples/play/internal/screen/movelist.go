package screen

import (
	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/turn"
)

// The move list has the rows within listReach plies of the one shown. Its start moves
// by listStride at a time, so that most frames only add to its end.
const (
	listReach  = 150
	listStride = 50
)

// listedMoves caches the rows of the move list.
type listedMoves struct {
	key    listKey
	rows   []ui.MoveRow
	uneven bool // turns do not simply alternate, so each row names its mover
}

// A listKey is all that rows depend on, but for how many moves there are.
type listKey struct {
	edition, first, judged int
	viewer                 turn.Player
	secrets, inControl     bool
}

func (s *Screen[P, M]) moveList() *ui.Moves {
	c := s.client
	list := &ui.Moves{Ply: c.Ply(), Len: c.Len()}
	if s.spec.RealTime() {
		return list
	}
	first := max(0, list.Ply-listReach) / listStride * listStride
	end := min(list.Len, list.Ply+listReach)
	key := listKey{
		edition: c.Edition(), first: first, judged: len(c.Review()),
		viewer: c.Viewer(), secrets: c.HasSecrets(), inControl: c.InControl(),
	}
	listed := &s.listed
	if key != listed.key {
		*listed = listedMoves{key: key, uneven: c.Seats() > 2}
	}
	for first+len(listed.rows) < end {
		i := first + len(listed.rows)
		if !listed.uneven && c.Seats() == 2 && i > first && c.Step(i).By == c.Step(i-1).By {
			// A seat has moved twice running, so all rows are made again with their movers.
			listed.rows = nil
			listed.uneven = true
			continue
		}
		listed.rows = append(listed.rows, s.moveRow(i, listed.uneven))
	}
	list.Course = s.course()
	list.Rows = listed.rows[:end-first]
	return list
}

func (s *Screen[P, M]) moveRow(i int, uneven bool) ui.MoveRow {
	step := s.client.Step(i)
	row := ui.MoveRow{Ply: i + 1, Text: step.Label}
	for _, branch := range s.client.Branches(i) {
		if !branch.Current {
			row.Others = append(row.Others, ui.Branch{Index: branch.Index, Text: branch.Label})
		}
	}
	s.markRow(&row, i)
	if uneven && int(step.By) < len(s.shown.Tokens) {
		row.By = s.shown.Tokens[step.By].Glyph + " "
	} else if uneven {
		row.By = Capital(string([]rune(s.client.Places()[step.By].Title)[:1])) + " "
	}
	return row
}
