package terminal

import (
	"cmp"
	"math"
	"strings"

	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/grid"
)

// A palette is the colours of a style of board, and the distances between its cells
// from the roomiest to the tightest.
type palette struct {
	ground, line, mark view.Color
	pitches            []grid.Point
}

var (
	tight    = grid.Pt(2, 1)
	wood     = palette{"#c9954c", "#6b4a1e", "#7a1010", []grid.Point{{X: 4, Y: 2}, tight}}
	palettes = map[view.Style]palette{
		view.Squares:   {"#2e8b57", "#1c5c38", yellow, []grid.Point{{X: 8, Y: 4}, {X: 4, Y: 2}, tight}},
		view.Crossings: wood,
		view.Hexagons:  {wood.ground, wood.line, wood.mark, []grid.Point{{X: 4, Y: 2}, {X: 4, Y: 1}, tight}},
		view.Network:   {wood.ground, wood.line, wood.mark, []grid.Point{{X: 7, Y: 3}, {X: 5, Y: 2}, {X: 3, Y: 1}}},
		view.Tiles:     {"#eceff4", "#b4bcc9", "#b3001b", []grid.Point{tight}},
		view.Tray:      {"#a89c8e", "#8c8073", black, []grid.Point{{X: 9, Y: 4}, {X: 7, Y: 2}, tight}},
		view.Well:      {"#12151c", "#2c3342", white, []grid.Point{tight}},
	}
)

const coveredGround, coveredGlyph = "#9aa7bd", "#7d8ba3"

// brackets stand on both sides of a marked cell. Later ones win.
var brackets = []struct {
	mark        view.Mark
	left, right string
}{
	{view.Changed, "'", "'"}, {view.Legal, "‹", "›"}, {view.Evidence, "!", "!"}, {view.Last, "(", ")"},
	{view.Winning, "*", "*"}, {view.Picked, "{", "}"}, {view.Cursor, "[", "]"}, {view.Hint, ">", "<"},
}

// A plan is where a board's parts go, relative to its corner.
type plan struct {
	*ui.Board
	palette
	pitch  grid.Point
	labels grid.Point // the room that the coordinates take
	margin grid.Point // from the corner of the ground to the first cell
	ground grid.Size
}

func labelRoom(b *ui.Board) grid.Point {
	return grid.Pt(b.Widest[1]+1, b.Widest[0])
}

// planBoard returns the roomiest plan that fits, or else the tightest.
func planBoard(b *ui.Board, room grid.Size) (p plan) {
	for _, pitch := range palettes[b.Style].pitches {
		p = newPlan(b, pitch)
		if size := p.size(); size.W <= room.W && size.H <= room.H {
			break
		}
	}
	return p
}

// newPlan puts the cells so many columns and rows apart.
func newPlan(b *ui.Board, pitch grid.Point) plan {
	pitch.X = max(pitch.X, b.GlyphWidth+1)
	p := plan{Board: b, palette: palettes[b.Style], pitch: pitch, labels: labelRoom(b), margin: grid.Pt(1, 0)}
	switch b.Style {
	case view.Squares, view.Tray:
		p.margin = grid.Pt(pitch.X/2, (pitch.Y+1)/2*min(pitch.Y-1, 1))
	case view.Network:
		p.margin.X = 2
	}
	p.margin.X = max(p.margin.X, (b.GlyphWidth+1)/2)

	p.ground = grid.Size{W: (b.Size.W-1)*pitch.X + 2*p.margin.X + 1, H: (b.Size.H-1)*pitch.Y + 2*p.margin.Y + 1}
	if b.GlyphWidth > 0 && b.GlyphWidth%2 == 0 { // such a glyph reaches further right than left
		p.ground.W++
	}
	switch b.Style {
	case view.Tray:
		p.ground.W = b.Size.W*pitch.X + 1
	case view.Squares:
		p.ground.H = min(p.ground.H, b.Size.H*pitch.Y+1)
	case view.Hexagons:
		p.ground.W += (b.Size.H - 1) * pitch.X / 2
	case view.Well: // in a frame
		p.labels = grid.Point{}
		p.margin = grid.Pt(1, 1)
		p.ground = grid.Size{W: 2*b.Size.W + 2, H: b.Size.H + 2}
	}
	if b.Edges != [2]view.Token{} {
		p.ground = grid.Size{W: p.ground.W + 3, H: p.ground.H + 1}
	}
	if b.Ground != "" {
		p.palette.ground = b.Ground
		p.palette.line = black
	}
	return p
}

func (p plan) size() grid.Size {
	return grid.Size{W: p.labels.X + p.ground.W, H: p.labels.Y + p.ground.H}
}

// place returns where the glyph of a cell goes, given its offset in the window.
func (p plan) place(offset grid.Point) grid.Point {
	if p.BottomUp {
		offset.Y = p.Size.H - 1 - offset.Y
	}
	at := p.labels.Add(p.margin).Add(grid.Pt(offset.X*p.pitch.X, offset.Y*p.pitch.Y))
	if p.Style == view.Hexagons {
		at.X += offset.Y * p.pitch.X / 2
	}
	return at
}

// nearest returns the point of the board that is closest to a place.
func (p plan) nearest(at grid.Point) (point grid.Point) {
	least := math.MaxInt
	for offset := range p.Size.Points() {
		d := p.place(offset).Sub(at)
		distance := d.X*d.X + 4*d.Y*d.Y // a character is twice as high as it is wide
		if distance < least {
			point = p.Origin.Add(offset)
			least = distance
		}
	}
	return point
}

func (c *canvas) board(corner grid.Point, p plan) {
	if p.Style == view.Well {
		c.frame(corner, p.ground, p.Title, quiet)
		c.blocks(corner.Add(p.margin), p.Board, "· ")
		return
	}
	c.fill(corner.Add(p.labels), p.ground, pen{bg: p.palette.ground})
	c.coordinates(corner, p)
	c.edgeArrows(corner, p)
	c.rulings(corner, p)
	for offset := range p.Size.Points() {
		if cell := p.At(offset); p.Style != view.Network || cell != (view.Cell{}) {
			c.cell(corner.Add(p.place(offset)), p, cell)
		}
	}
	for y := 0; y < p.Size.H && p.Style == view.Tiles; y++ { // the margin goes with the first tile
		if first := corner.Add(p.place(grid.Pt(0, y))); c.Contains(first) {
			c.put(first.Sub(grid.Pt(p.margin.X, 0)), " ", c.At(first).pen)
		}
	}
	c.marks(corner, p)
}

func (c *canvas) marks(corner grid.Point, p plan) {
	for _, b := range brackets {
		for offset := range p.Size.Points() {
			cell := p.At(offset)
			if cell.Marks&b.mark != 0 && (b.mark != view.Legal || cell.Glyph != "") {
				ink := pen{fg: p.mark, bold: b.mark > view.Changed || b.mark == view.Last}
				at := corner.Add(p.place(offset))
				at.X -= p.indent(cell.Glyph)
				c.text(at.Sub(grid.Pt(1, 0)), b.left, ink)
				c.text(at.Add(grid.Pt(max(1, width(cell.Glyph)), 0)), b.right, ink)
			}
		}
	}
}

func (c *canvas) cell(at grid.Point, p plan, cell view.Cell) {
	ink := pen{fg: cmp.Or(cell.Color, black), bg: cell.Tint, bold: true}
	if cell.Covered {
		ink.bg = cmp.Or(cell.Tint, coveredGround)
	}
	if p.Style == view.Tray {
		block := grid.Size{W: p.pitch.X - 1, H: max(1, p.pitch.Y-1)}
		ink.fg = inkOn(cell.Color)
		ink.bg = cmp.Or(cell.Color, cell.Tint, p.line)
		c.fill(at.Sub(grid.Pt((block.W-1)/2, block.H/2)), block, pen{bg: ink.bg})
	} else if ink.bg != "" {
		c.fill(at.Sub(grid.Pt(max(0, p.GlyphWidth-1)/2, 0)), grid.Size{W: max(2, p.GlyphWidth+1), H: 1}, pen{bg: ink.bg})
	}
	glyph := cell.Glyph
	switch {
	case glyph != "":
	case cell.Covered:
		glyph = "■"
		ink.fg = coveredGlyph
	case cell.Marks&view.Legal != 0 && (p.Style == view.Squares || p.Style == view.Network):
		glyph = "+"
		ink.fg = p.mark
	case p.ruled():
		return
	default:
		glyph = "·"
		ink = pen{fg: p.line, bg: ink.bg}
	}
	c.write(at.Sub(grid.Pt(p.indent(glyph), 0)), glyph, ink, max(2, p.GlyphWidth))
}

// indent returns how far left of its cell's middle a glyph begins.
func (p plan) indent(glyph string) int { return max(0, min(width(glyph), p.GlyphWidth)-1) / 2 }

// ruled reports whether there are lines between the cells, or through them.
func (p plan) ruled() bool {
	return (p.Style == view.Squares || p.Style == view.Crossings) && p.pitch.Y > 1
}

// edgeArrows draws arrows along each edge beyond which the board goes on.
func (c *canvas) edgeArrows(corner grid.Point, p plan) {
	size := p.size()
	end := p.Origin.Add(grid.Pt(p.Size.W, p.Size.H))
	above, below := p.Origin.Y > 0, end.Y < p.Whole.H
	if p.BottomUp {
		above, below = below, above
	}
	for y := p.labels.Y; y < size.H; y += 2 {
		if p.Origin.X > 0 {
			c.text(corner.Add(grid.Pt(p.labels.X-1, y)), "◂", strong)
		}
		if end.X < p.Whole.W {
			c.text(corner.Add(grid.Pt(size.W, y)), "▸", strong)
		}
	}
	for x := p.labels.X; x < size.W; x += 2 * p.pitch.X {
		if above {
			c.text(corner.Add(grid.Pt(x, p.labels.Y-1)), "▴", strong)
		}
		if below {
			c.text(corner.Add(grid.Pt(x, size.H)), "▾", strong)
		}
	}
}

// blocks draws the cells of a board in the Well style.
func (c *canvas) blocks(corner grid.Point, b *ui.Board, empty string) {
	well := palettes[view.Well]
	for offset := range b.Size.Points() {
		cell := b.At(offset)
		y := offset.Y
		if b.BottomUp {
			y = b.Size.H - 1 - y
		}
		c.write(corner.Add(grid.Pt(2*offset.X, y)), cmp.Or(cell.Glyph, empty)+" ", pen{fg: cmp.Or(cell.Color, well.line), bg: cmp.Or(cell.Tint, well.ground)}, 2)
	}
}

func (c *canvas) coordinates(corner grid.Point, p plan) {
	top := 0
	if p.BottomUp {
		top = p.Size.H - 1
	}
	for x, name := range p.Labels[0] {
		letters := []rune(name)
		for i, letter := range letters { // a long name reads downwards
			c.text(corner.Add(grid.Pt(p.place(grid.Pt(x, top)).X, p.labels.Y-len(letters)+i)), string(letter), quiet)
		}
	}
	for y, name := range p.Labels[1] {
		c.text(corner.Add(grid.Pt(p.labels.X-1-width(name), p.place(grid.Pt(0, y)).Y)), name, quiet)
	}
	// The owners of the edges stand on the two sides that have no names.
	for y := range p.Size.H {
		c.text(corner.Add(p.place(grid.Pt(p.Size.W-1, y))).Add(grid.Pt(p.margin.X+2, 0)), p.Edges[0].Glyph, pen{fg: p.Edges[0].Color})
	}
	for x := range p.Size.W {
		c.text(corner.Add(grid.Pt(p.place(grid.Pt(x, p.Size.H-1-top)).X+1, p.size().H-1)), p.Edges[1].Glyph, pen{fg: p.Edges[1].Color})
	}
}

// rulings draws the lines of the board.
func (c *canvas) rulings(corner grid.Point, p plan) {
	ink := pen{fg: p.line}
	switch {
	case p.Style == view.Network:
		for _, line := range p.Lines {
			c.line(corner.Add(p.place(line[0])), corner.Add(p.place(line[1])), ink)
		}
		for _, point := range p.Points {
			c.text(corner.Add(p.place(point)), "·", ink)
		}
	case p.Style == view.Squares && p.ruled():
		c.lattice(corner.Add(p.labels), grid.Size{W: p.Size.W, H: p.Size.H}, p.pitch, ink)
	case p.ruled():
		c.lattice(corner.Add(p.labels).Add(p.margin), grid.Size{W: p.Size.W - 1, H: p.Size.H - 1}, p.pitch, ink)
	}
}

func (c *canvas) lattice(corner grid.Point, boxes grid.Size, pitch grid.Point, ink pen) {
	for y := range boxes.H*pitch.Y + 1 {
		parts := []string{"│", " ", "│", "│"}
		switch {
		case y == 0:
			parts = []string{"┌", "─", "┬", "┐"}
		case y == boxes.H*pitch.Y:
			parts = []string{"└", "─", "┴", "┘"}
		case y%pitch.Y == 0:
			parts = []string{"├", "─", "┼", "┤"}
		}
		side := strings.Repeat(parts[1], pitch.X-1)
		c.text(corner.Add(grid.Pt(0, y)), parts[0]+strings.Repeat(side+parts[2], max(boxes.W-1, 0))+side+parts[3], ink)
	}
}

func (c *canvas) line(from, to grid.Point, ink pen) {
	d := to.Sub(from)
	glyph := "╱"
	switch {
	case d.Y == 0:
		glyph = "─"
	case d.X == 0:
		glyph = "│"
	case d.X*d.Y > 0:
		glyph = "╲"
	}
	steps := cmp.Or(max(d.Y, -d.Y), max(d.X, -d.X))
	for i := 1; i < steps; i++ {
		c.text(from.Add(grid.Pt(d.X*i/steps, d.Y*i/steps)), glyph, ink)
	}
}
