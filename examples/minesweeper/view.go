package main

import (
	"fmt"
	"strconv"
	"sync"

	"github.com/gridgame/gridgame/examples/minesweeper/bot"
	"github.com/gridgame/gridgame/examples/minesweeper/rules"
	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
)

var (
	flagged   = view.Token{Glyph: "⚑", Shape: view.Flag, Color: "#b3001b", Name: "flag"}
	wrongFlag = view.Token{Glyph: "✗", Shape: view.Cross, Color: "#b3001b", Name: "wrong flag"}
	mine      = view.Token{Glyph: "*", Shape: view.Burst, Color: "#16181d", Name: "mine"}
	blast     = view.Token{Glyph: "#", Shape: view.Burst, Color: "#ffffff", Name: "exploded mine"}

	numberColors = [...]view.Color{1: "#1d4ed8", "#15702f", "#c81e1e", "#312e81", "#7f1d1d", "#0e7079", "#16181d", "#575f6b"}
)

// A painter draws positions, and keeps what is slow to work out from frame to frame.
type painter struct {
	mu      sync.Mutex // a server draws for several rooms at once
	chances bot.Chances
	risks   grid.Grid[float64]
	risksOf *rules.Position // the host gives each view a copy of its own, which never changes
	board   *rules.Board
	clicks  int // of that board
}

// risksIn returns the chance of a mine in each cell, unless that would take too long.
func (p *painter) risksIn(pos *rules.Position) (grid.Grid[float64], bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.chances.Update(pos) != nil {
		return p.risks, false
	}
	if p.risksOf != pos {
		p.risks = grid.New[float64](pos.Seen().Size)
		p.risksOf = pos
		for at := range p.risks.Points() {
			p.risks.Set(at, p.chances.At(at))
		}
	}
	return p.risks, true
}

func (p *painter) clicksFor(board *rules.Board) int {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.board != board {
		p.board = board
		p.clicks = board.Clicks()
	}
	return p.clicks
}

func (p *painter) draw(pos *rules.Position, c view.Context) view.Scene {
	seen := pos.Seen()
	board := &view.Board{Size: seen.Size, Style: view.Tiles, At: func(at grid.Point) view.Cell { return tile(seen.At(at)) }}
	scene := view.Scene{Board: board, Status: "Playing"}
	left := pos.Mines() - pos.Flags()
	var result []view.Fact
	switch outcome := pos.Outcome(); {
	case outcome == turn.Lost:
		scene.Status = "You lost"
		board.At = func(at grid.Point) view.Cell { return tileAfterLoss(seen.At(at), pos.Board().At(at) == rules.Mine) }
	case outcome.Over():
		scene.Status = "You won"
		left = 0
		board.At = func(at grid.Point) view.Cell { return tileAfterWin(seen.At(at)) }
		clicks := p.clicksFor(pos.Board())
		result = []view.Fact{{Label: "3BV", Value: strconv.Itoa(clicks)}, {Label: "3BV/s", Value: rate(clicks, c.Elapsed)}}
	case c.Overlay && pos.Opened() > 0:
		if risks, ok := p.risksIn(pos); ok {
			board.At = func(at grid.Point) view.Cell { return tileWithChance(seen.At(at), risks.At(at)) }
			board.GlyphWidth = 2
		} else {
			scene.Status = "Playing; exact chances would take too long here"
		}
	}
	elapsed := view.Time(c.Elapsed)
	if pos.Outcome().Over() {
		elapsed = view.ExactTime(c.Elapsed)
	}
	scene.Panels = []view.Panel{{
		Facts: append([]view.Fact{
			{Label: "Mines left", Value: strconv.Itoa(left)},
			{Label: "Opened", Value: strconv.Itoa(pos.Opened())},
			{Label: "Time", Value: elapsed},
		}, result...),
		Meter: view.Meter{Value: pos.Opened(), Max: seen.Area() - pos.Mines(), Color: "#2e8b57"},
	}}
	return scene
}

func tile(cell rules.Cell) view.Cell {
	switch cell {
	case 0:
		return view.Cell{}
	case rules.Covered:
		return view.Cell{Covered: true}
	case rules.Flagged:
		return view.Cell{Covered: true, Token: flagged}
	case rules.Mine:
		return view.Cell{Token: blast, Tint: "#d92626"}
	}
	digit := strconv.Itoa(int(cell))
	return view.Cell{Token: view.Token{Glyph: digit, Text: digit, Name: digit, Color: numberColors[cell]}}
}

func tileAfterWin(cell rules.Cell) view.Cell {
	if cell == rules.Covered {
		cell = rules.Flagged
	}
	return tile(cell)
}

func tileAfterLoss(cell rules.Cell, mined bool) view.Cell {
	switch {
	case cell == rules.Covered && mined:
		return view.Cell{Token: mine, Tint: "#f3c9c9"}
	case cell == rules.Flagged && !mined:
		return view.Cell{Token: wrongFlag, Tint: "#ffe9a8"}
	}
	return tile(cell)
}

// tileWithChance shades a covered cell from green to red, and never rounds to certainty.
func tileWithChance(cell rules.Cell, chance float64) view.Cell {
	t := tile(cell)
	if !t.Covered {
		return t
	}
	percent := min(max(int(100*chance+0.5), 1), 99)
	text := fmt.Sprintf("%d%%", percent)
	token := view.Token{Glyph: fmt.Sprintf("%02d", percent), Text: text, Name: text + " chance of a mine"}
	t.Tint = view.Color(fmt.Sprintf("#f0%02x%02x", 230-percent, 150-percent/3))
	switch chance {
	case 0:
		token = view.Token{Glyph: "✓", Name: "safe"}
		t.Tint = "#86d99b"
	case 1:
		token = view.Token{Glyph: "*", Shape: view.Burst, Name: "certain mine"}
		t.Tint = "#ee7a70"
	}
	if cell == rules.Flagged && chance == 0 {
		t.Token = wrongFlag
	} else if cell != rules.Flagged {
		t.Token = token
		t.Color = mine.Color
	}
	return t
}
