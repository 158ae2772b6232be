package screen

import (
	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/turn"
)

// listedMoves are the rows of the move list, to which most frames add one at most.
type listedMoves struct {
	listing
	rows   []ui.MoveRow
	uneven bool // turns do not simply alternate, so each row names its mover
}

// A listing is all that rows depend on, but for how many moves there are.
type listing struct {
	edition, first, judged int
	viewer                 turn.Player
	secrets, inControl     bool
}

func (s *Screen[P, M]) moveList() *ui.Moves {
	const around, stride = 150, 50
	c := s.client
	list := &ui.Moves{Ply: c.Ply(), Len: c.Len()}
	if s.spec.RealTime() {
		return list
	}
	first, end := max(0, list.Ply-around)/stride*stride, min(list.Len, list.Ply+around)
	if now := (listing{c.Edition(), first, len(c.Review()), c.Viewer(), c.HasSecrets(), c.InControl()}); now != s.listed.listing {
		s.listed = listedMoves{listing: now, uneven: c.Seats() > 2}
	}
	for listed := &s.listed; first+len(listed.rows) < end; {
		i := first + len(listed.rows)
		if !listed.uneven && i > first && c.Step(i).By == c.Step(i-1).By && c.Seats() == 2 {
			listed.rows, listed.uneven = nil, true
		} else {
			listed.rows = append(listed.rows, s.moveRow(i, listed.uneven))
		}
	}
	list.Course = s.course()
	list.Rows = s.listed.rows[:end-first]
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
