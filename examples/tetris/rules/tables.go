package rules

import (
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/piece"
)

// A Kind is one of the seven pieces.
type Kind uint8

// The kinds. Range over Kinds to visit them all.
const (
	I Kind = iota
	J
	L
	O
	S
	T
	Z
	Kinds
)

// Garbage is what fills the rows that a rival sends.
const Garbage = Kinds

const letters = "IJLOSTZ"

// String returns the piece's letter.
func (k Kind) String() string { return letters[k : k+1] }

// Rotor returns the piece's shapes and kicks.
func (k Kind) Rotor() *piece.Rotor { return rotors[k] }

// The pieces and kicks of the Super Rotation System, with x right and y up.
var (
	rotors = [Kinds]*piece.Rotor{
		I: piece.NewRotor(4, kicksOfI, points(0, 2, 1, 2, 2, 2, 3, 2)...),
		J: piece.NewRotor(3, kicks, points(0, 2, 0, 1, 1, 1, 2, 1)...),
		L: piece.NewRotor(3, kicks, points(2, 2, 0, 1, 1, 1, 2, 1)...),
		O: piece.NewRotor(2, piece.Kicks{}, points(0, 1, 1, 1, 0, 0, 1, 0)...),
		S: piece.NewRotor(3, kicks, points(1, 2, 2, 2, 0, 1, 1, 1)...),
		T: piece.NewRotor(3, kicks, points(1, 2, 0, 1, 1, 1, 2, 1)...),
		Z: piece.NewRotor(3, kicks, points(0, 2, 1, 2, 1, 1, 2, 1)...),
	}
	kicks = piece.Kicks{
		points(-1, 0, -1, 1, 0, -2, -1, -2),
		points(1, 0, 1, -1, 0, 2, 1, 2),
		points(1, 0, 1, 1, 0, -2, 1, -2),
		points(-1, 0, -1, -1, 0, 2, -1, 2),
	}
	kicksOfI = piece.Kicks{
		points(-2, 0, 1, 0, -2, -1, 1, 2),
		points(-1, 0, 2, 0, -1, 2, 2, -1),
		points(2, 0, -1, 0, 2, 1, -1, -2),
		points(1, 0, -2, 0, 1, -2, -2, 1),
	}
)

// points reads its arguments as x, y, x, y and so on.
func points(xy ...int) (list []grid.Point) {
	for i := 0; i < len(xy); i += 2 {
		list = append(list, grid.Pt(xy[i], xy[i+1]))
	}
	return list
}

// What clearing 0 to 4 rows at once scores, and how many rows it sends to a rival.
var (
	scores  = [5]int{0, 200, 400, 800, 1600}
	attacks = [5]int{0, 0, 2, 4, 8}
)

// wholeRow is one row in the 16.16 fixed-point numbers in which pieces fall.
const wholeRow = 1 << 16

// gravity is the gravity: how far a piece falls in a tick after 10·k rows, rounded up from
// (0.8 − 0.007·k)^k seconds a row.
var gravity = [...]int{
	1093, 1378, 1769, 2311, 3076, 4169, 5759, 8107, 11635, 17027,
	25416, 38709, 60169, 95484, 154743, 256187, 433425, 749597, 1325717, 2398490,
}
