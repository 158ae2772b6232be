package rules

import (
	"fmt"
	"slices"

	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/piece"
	"github.com/gridgame/gridgame/turn"
)

// MaxSide is the most columns or rows that a board can have.
const MaxSide = 1000

// A Level is a size and a number of mines.
type Level struct {
	Name  string
	Size  grid.Size
	Mines int
}

// Levels are the usual three.
var Levels = []Level{
	{"beginner", grid.Size{W: 9, H: 9}, 10},
	{"intermediate", grid.Size{W: 16, H: 16}, 40},
	{"expert", grid.Size{W: 30, H: 16}, 99},
}

// A First is what the first click promises.
type First string

// The promises. Rules cannot keep that of NoGuess by themselves: [turn.Game.Prepare]
// must put a layout in the first click, or the game becomes one of Zero.
const (
	Safe    First = "safe"    // the cell has no mine
	Zero    First = "zero"    // nor have its neighbours
	NoGuess First = "noguess" // and the whole board follows by logic
	Given   First = "given"   // the board comes from a game ID, with its first click made
)

// Game is Minesweeper.
var Game = turn.NewGame(turn.Info{
	Name: "minesweeper", Version: 1, Seats: []string{"player"},
	Settings: []turn.Setting{
		{Name: "level", Default: "beginner", Help: "the size and the number of mines", Choices: []string{"beginner", "intermediate", "expert"}},
		{Name: "first", Default: string(NoGuess), Help: "noguess: logic solves the whole board; zero: the first click opens an area; safe: it only has no mine", Choices: []string{string(NoGuess), string(Zero), string(Safe)}},
		{Name: "size", Help: "a size in place of the level's, such as 40x20"},
		{Name: "mines", Help: "a number of mines in place of the level's"},
		{Name: "board", Help: "a game ID to play, in place of all the above"},
	},
}, start)

func start(setup turn.Setup, seed uint64) (*Position, error) {
	if id := setup["board"]; id != "" {
		board, err := ParseID(id)
		if err != nil {
			return nil, err
		}
		return board.Position(), nil
	}
	level := Levels[slices.IndexFunc(Levels, func(l Level) bool { return l.Name == setup["level"] })]
	size := level.Size
	first := First(setup["first"])
	var err error
	if setup["size"] != "" {
		size, err = parseSize(setup["size"])
		if err != nil {
			return nil, err
		}
	}
	most := size.Area() - len(first.freeCells(size, grid.Pt(size.W/2, size.H/2)))
	if most < 1 {
		return nil, fmt.Errorf("a %v board has no room for a mine if the first click is %s", size, first)
	}
	mines := max(1, min(size.Area()*level.Mines/level.Size.Area(), most))
	if setup["mines"] != "" {
		mines, err = setup.Int("mines", 1, most)
		if err != nil {
			return nil, fmt.Errorf("on a %v board, %w", size, err)
		}
	}
	p := newPosition(size, mines, first)
	p.dice = piece.NewDice(seed)
	return p, nil
}

func newPosition(size grid.Size, mines int, first First) *Position {
	return &Position{seen: allCovered(size), mines: mines, first: first}
}

func parseSize(text string) (grid.Size, error) {
	size, err := grid.ParseSize(text)
	if err != nil || min(size.W, size.H) < 1 || max(size.W, size.H) > MaxSide {
		return size, fmt.Errorf("a size is columns and rows from 1x1 to %dx%[1]d, not %.20q", MaxSide, text)
	}
	return size, nil
}
