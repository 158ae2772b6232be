package terminal

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/grid"
)

const (
	felt       = "#1f6b45"
	dimmedFace = "#a9b8ae"
	cardBack   = "#9db8ff"
	pieceWidth = 4 // with the gap after it
)

var (
	smallestTable = grid.Size{W: 40, H: 16}
	largestTable  = grid.Size{W: 56, H: 19}
)

func tableSize(room grid.Size) grid.Size {
	return grid.Size{W: max(smallestTable.W, min(room.W, largestTable.W)), H: max(smallestTable.H, min(room.H, largestTable.H))}
}

// table draws the hands along the edges, and what each has played nearer the middle.
func (p page) table(corner grid.Point, size grid.Size, table *ui.Table) {
	p.fill(corner, size, pen{bg: felt})
	middle := corner.Add(grid.Pt(size.W/2, size.H/2-2))
	far := slices.DeleteFunc(slices.Clone(table.Hands), func(hand ui.Hand) bool { return hand.Side != ui.Far })
	for i, hand := range far {
		room := size.W / len(far)
		x := corner.X + i*room + room/2
		p.handLabel(grid.Pt(x, corner.Y), hand.Label+" "+hand.Note, hand.Active)
		p.pieces(grid.Pt(x, corner.Y+1), room, hand.Held)
		p.pieces(grid.Pt(x, middle.Y-3), room, hand.Played)
	}
	for _, hand := range table.Hands {
		switch hand.Side {
		case ui.Near:
			bottom := corner.Y + size.H
			p.pieces(middle.Add(grid.Pt(0, 3)), size.W, hand.Played)
			p.handLabel(grid.Pt(middle.X, bottom-5), hand.Label+" "+hand.Note, hand.Active)
			p.pieces(grid.Pt(middle.X, bottom-3), size.W-2, hand.Held)
		case ui.Left, ui.Right:
			const room = 13
			outwards := grid.Pt(1, 0)
			if hand.Side == ui.Left {
				outwards.X = -1
			}
			at := middle.Add(outwards.Mul(size.W/2 - room/2 - 2))
			p.handLabel(at.Sub(grid.Pt(0, 1)), hand.Label, hand.Active)
			p.pieces(at, room, hand.Held)
			p.handLabel(at.Add(grid.Pt(0, 2)), hand.Note, false)
			p.pieces(middle.Add(outwards.Mul(4+2*len(table.Middle))), room, hand.Played)
		}
	}
	p.pieces(middle, size.W/2, table.Middle)
}

func (p page) handLabel(middle grid.Point, text string, active bool) {
	text = strings.TrimSpace(text)
	if active {
		text = "▸ " + text
	}
	p.text(middle.Sub(grid.Pt(width(text)/2, 0)), text, pen{fg: white, bold: active})
}

// pieces draws them two rows high, centred on a column. Where they do not fit, each
// overlaps the one before.
func (p page) pieces(middle grid.Point, room int, pieces []view.Piece) {
	if len(pieces) == 0 {
		return
	}
	step := max(1, min(pieceWidth, room/len(pieces)))
	if !slices.ContainsFunc(pieces, func(piece view.Piece) bool { return piece != view.Piece{} }) {
		backs := strings.Repeat("▒", min(len(pieces), room))
		for y := range 2 {
			p.text(middle.Add(grid.Pt(-width(backs)/2, y)), backs, pen{fg: cardBack})
		}
		return
	}
	choosing := slices.ContainsFunc(pieces, func(piece view.Piece) bool { return piece.Marks&view.Legal != 0 })
	at := middle.Sub(grid.Pt((len(pieces)*step-1)/2, 0))
	for _, piece := range pieces {
		p.piece(at, piece, choosing && piece.Marks&view.Legal == 0)
		at.X += step
	}
}

// signs stand under a marked piece. Later ones win.
var signs = []struct {
	mark view.Mark
	text string
}{
	{view.Changed, "' '"}, {view.Last, "(_)"}, {view.Winning, "***"}, {view.Legal, " + "}, {view.Picked, "{_}"}, {view.Cursor, "[^]"}, {view.Hint, ">^<"},
}

func (p page) piece(at grid.Point, piece view.Piece, dim bool) {
	size := grid.Size{W: pieceWidth - 1, H: 2}
	ink := pen{fg: cmp.Or(piece.Color, black), bg: white, bold: true}
	if dim {
		ink.bg = dimmedFace
	}
	face := [2]string{piece.Text, piece.Sign}
	if piece.Pips > 0 {
		face = [2]string{"[" + strconv.Itoa(piece.Pips) + "]"}
		size.H = 1
	} else if face == [2]string{} {
		face = [2]string{"▒▒▒", "▒▒▒"}
		ink = pen{fg: cardBack}
	}
	p.fill(at, size, pen{bg: cmp.Or(ink.bg, felt)})
	for y, text := range face {
		p.write(at.Add(grid.Pt(0, y)), text, ink, size.W)
	}
	for _, sign := range signs {
		if piece.Marks&sign.mark != 0 {
			p.text(at.Add(grid.Pt(0, size.H)), sign.text, pen{fg: yellow, bold: true})
		}
	}
	if piece.Move != "" {
		p.onClick(at, size, func(grid.Point, bool) { p.send(ui.Event{Kind: ui.Pick, Name: piece.Move}) })
	}
}
