package rules

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
)

// Game is Reversi.
var Game = turn.NewGame(turn.Info{
	Name:    "reversi",
	Version: 1,
	Seats:   []string{"black", "white"},
	Settings: []turn.Setting{
		{Name: "position", Help: "start from 64 squares of X (black), O (white) or -, then X or O to move"},
	},
}, start)

// squares is the number of squares on the board.
const squares = 64

// opening is the usual first position, as a diagram.
const opening = "-------- -------- -------- ---OX--- ---XO--- -------- -------- -------- X"

func start(setup turn.Setup, _ uint64) (*Position, error) {
	// Test suites follow a position with a semicolon and its solution.
	diagram, _, _ := strings.Cut(cmp.Or(setup["position"], opening), ";")
	marks := []rune(strings.ToUpper(strings.Join(strings.Fields(diagram), "")))
	if len(marks) != squares+1 {
		return nil, fmt.Errorf("a position is 64 squares and the player to move, but this has %d marks", len(marks))
	}
	p := &Position{}
	for i, mark := range marks {
		player := turn.Player(strings.IndexRune("XO", mark))
		switch {
		case player >= 0 && i < squares:
			p.discs.Place(player, grid.Cell(i))
		case player >= 0:
			p.toMove = player
		case i == squares:
			return nil, fmt.Errorf("the player to move must be X or O, not %q", mark)
		case mark != '-' && mark != '.':
			return nil, fmt.Errorf("square %v of the position must be X, O or -, not %q", Move(i), mark)
		}
	}
	p.legal = p.discs.Of(p.toMove).Flanks(p.discs.Of(p.toMove.Other()))
	return p, nil
}
