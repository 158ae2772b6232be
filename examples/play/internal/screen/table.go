package screen

import (
	"slices"

	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/turn"
)

// tableState is the pieces that can be picked, as they were last shown.
type tableState struct {
	moves  []string // of all of them
	legal  []string
	cursor int // an index into legal
}

// markTable marks the pieces whose moves are legal, hinted or at the cursor.
func (s *Screen[P, M]) markTable(table *ui.Table) {
	var legal []string
	for _, choice := range s.choices(nil) {
		legal = append(legal, choice.move.String())
	}
	hint := s.client.Hint()
	t := &s.table
	t.moves = nil
	t.legal = nil
	var open []*view.Piece
	for piece := range table.Pickable() {
		t.moves = append(t.moves, piece.Move)
		if hint != nil && hint.Move.String() == piece.Move {
			piece.Marks |= view.Hint
		}
		if slices.Contains(legal, piece.Move) {
			piece.Marks |= view.Legal
			t.legal = append(t.legal, piece.Move)
			open = append(open, piece)
		}
	}
	if len(open) == 0 {
		return
	}
	t.cursor = min(t.cursor, len(open)-1)
	if s.board.pointed || s.Front == ui.Terminal {
		open[t.cursor].Marks |= view.Cursor
	}
}

// tableKey moves the cursor among the legal pieces or picks one, and reports whether
// the key was for that.
func (s *Screen[P, M]) tableKey(name string) bool {
	t := &s.table
	if !s.client.Sees() || s.shown.Table == nil || len(t.legal) == 0 {
		return false
	}
	step, arrow := ui.Arrows[name]
	switch picks := name == "enter" || name == "space"; {
	case !arrow && !picks:
		return false
	case !s.board.pointed && s.Front != ui.Terminal: // the first key only shows the cursor
	case arrow:
		t.cursor = (t.cursor + step.X + step.Y + len(t.legal)) % len(t.legal)
	default:
		s.playNamed(t.legal[t.cursor])
	}
	s.board.pointed = true
	return true
}

// playNamed plays the move of a piece or a key, or says why not.
func (s *Screen[P, M]) playNamed(name string) {
	c := s.client
	if c.Paused() || s.replay != nil || c.Outcome().Over() || s.Automatic {
		return
	}
	s.notice = ""
	s.report(c.PlayText(func(seen P) ([]M, error) {
		m, err := turn.Parse(seen, name)
		return []M{m}, err
	}))
}

// hasControl reports whether a piece or a key makes a move, which then needs no button.
func (s *Screen[P, M]) hasControl(move string) bool {
	onTable := s.shown.Table != nil && slices.Contains(s.table.moves, move)
	return onTable || slices.ContainsFunc(s.shown.Keys, func(key view.Key) bool { return key.Down == move })
}
