// Tictactoe is the smallest whole game: its rules, its view and its program.
package main

import (
	"github.com/gridgame/gridgame/examples/play"
	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/piece"
	"github.com/gridgame/gridgame/turn"
)

var (
	size    = grid.Size{W: 3, H: 3}
	squares = size.Set()
)

// A move is a grid.Point, whose notation is a1 to c3.
type position struct {
	marks  piece.Board[turn.Player]
	toMove turn.Player
}

func (p *position) ToMove() turn.Player { return p.toMove }

func (p *position) AppendMoves(dst []grid.Point) []grid.Point {
	if p.Outcome().Over() {
		return dst
	}
	for square := range (squares &^ p.marks.Occupied()).All() {
		dst = append(dst, square.Point())
	}
	return dst
}

func (p *position) Play(at grid.Point) {
	p.marks.Place(p.toMove, grid.Square(at))
	p.toMove = p.toMove.Other()
}

func (p *position) Outcome() turn.Outcome {
	switch last := p.toMove.Other(); {
	case p.marks.Of(last).Runs(3) != 0:
		return turn.Won(last)
	case p.marks.Occupied() == squares:
		return turn.Drawn
	}
	return turn.Playing
}

func (p *position) Clone() *position { return new(*p) }

var game = turn.NewGame(turn.Info{Name: "tictactoe", Version: 1, Seats: []string{"x", "o"}},
	func(turn.Setup, uint64) (*position, error) { return &position{}, nil })

var tokens = []view.Token{
	{Glyph: "X", Shape: view.Cross, Color: "#16181d"},
	{Glyph: "O", Shape: view.Ring, Color: "#ffffff"},
}

func draw(p *position, _ view.Context) view.Scene {
	at := func(point grid.Point) (cell view.Cell) {
		if owner, ok := p.marks.At(grid.Square(point)); ok {
			cell.Token = tokens[owner]
			if p.marks.Of(owner).Runs(3).Has(grid.Square(point)) {
				cell.Marks = view.Winning
			}
		}
		return cell
	}
	return view.Scene{Board: &view.Board{Size: size, At: at}, Tokens: tokens}
}

func main() {
	app := play.New(game, draw)
	app.Title = "Tic-tac-toe"
	app.Rules = "Take turns to mark a square. X begins, and three in a row wins."
	app.Main()
}
