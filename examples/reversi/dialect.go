package main

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gridgame/gridgame/examples/reversi/rules"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/persist/record"
	"github.com/gridgame/gridgame/turn"
)

const (
	side    = 8
	squares = side * side
)

var dialect = record.Dialect{
	Variants: map[string]turn.Setup{"othello": nil},
	FEN:      readFEN,
	SGF:      2,
	Setup:    checkKind,
	Board:    readBoard,
	Move:     func(value string, _ turn.Setup) string { return squareName(value) },
}

// diagramMarks turns the marks of other programs into those of the position setting.
var diagramMarks = strings.NewReplacer("*", "X", "B", "X", "W", "O", ".", "-", " ", "", "/", "")

// startFrom returns the setup for 64 marks and the player to move.
func startFrom(diagram string) (turn.Setup, error) {
	setup := turn.Setup{"position": diagramMarks.Replace(strings.ToUpper(diagram))}
	given, err := rules.Game.Start(setup, 0)
	if err != nil {
		return nil, err
	}
	if usual, _ := rules.Game.Start(nil, 0); *given == *usual {
		setup["position"] = ""
	}
	return setup, nil
}

var (
	// chessFEN is the form that Edax writes: pawns for discs, from row 8 to row 1.
	chessFEN = regexp.MustCompile(`^((?:[pP1-8]{1,8}/){7}[pP1-8]{1,8}) +([bw])\b`)
	pawns    = strings.NewReplacer("p", "X", "P", "O")
	digit    = regexp.MustCompile(`\d`)
)

// readFEN reads a diagram as the position setting has it, or a position as in chess.
func readFEN(fen string) (turn.Setup, error) {
	parts := chessFEN.FindStringSubmatch(fen)
	if parts == nil {
		return startFrom(fen)
	}
	marks := digit.ReplaceAllStringFunc(pawns.Replace(parts[1]), func(empty string) string {
		return strings.Repeat("-", int(empty[0]-'0'))
	})
	rows := strings.Split(marks, "/")
	if slices.ContainsFunc(rows, func(row string) bool { return len(row) != side }) {
		return nil, fmt.Errorf("each row must have %d squares", side)
	}
	slices.Reverse(rows)
	return startFrom(strings.Join(rows, "") + parts[2])
}

// ggfType is a size, and then letters for the kind of game.
var ggfType = regexp.MustCompile(`^s?(\d+)(.*)$`)

// checkKind refuses other boards, and the kinds of game that are scored differently.
func checkKind(properties record.Properties) (turn.Setup, error) {
	size := properties.Get("SZ")
	kind := ""
	if parts := ggfType.FindStringSubmatch(strings.ToLower(properties.Get("TY"))); parts != nil {
		size = parts[1]
		kind = parts[2]
	}
	komi, _ := strconv.ParseFloat(properties.Get("KM"), 64)
	switch {
	case size != "" && size != "8" && size != "8:8":
		return nil, fmt.Errorf("the board is of size %.10s, not 8", size)
	case strings.Contains(kind, "a"):
		return nil, errors.New("the record is of anti-Reversi, in which the fewer discs win")
	case komi != 0:
		return nil, fmt.Errorf("the game has a komi of %v, which these rules do not count", komi)
	}
	if properties.Get("RE") == "-127.000" {
		delete(properties, "RE") // how Edax marks a game that is not over
	}
	return nil, nil
}

// readBoard reads the BO of GGF, or else the discs that SGF adds to the usual four.
func readBoard(properties record.Properties) (turn.Setup, error) {
	if board := properties.Get("BO"); board != "" {
		size, diagram, _ := strings.Cut(board, " ")
		if size != "8" {
			return nil, fmt.Errorf("the board is of size %.10s, not 8", size)
		}
		return startFrom(diagram)
	}
	marks := []byte(strings.Repeat("-", 27) + "OX------XO" + strings.Repeat("-", 27))
	for _, add := range []struct {
		property string
		mark     byte
	}{{"AE", '-'}, {"AB", 'X'}, {"AW", 'O'}} {
		for _, value := range properties[add.property] {
			if err := fill(marks, value, add.mark); err != nil {
				return nil, fmt.Errorf("%s: %w", add.property, err)
			}
		}
	}
	return startFrom(string(marks) + cmp.Or(properties.Get("PL"), "B"))
}

// fill marks a square, or the rectangle between two that a colon parts.
func fill(marks []byte, value string, mark byte) error {
	first, last, _ := strings.Cut(strings.ToLower(value), ":")
	from, errFrom := rules.Size.ParsePoint(squareName(first))
	to, errTo := rules.Size.ParsePoint(squareName(cmp.Or(last, first)))
	if err := cmp.Or(errFrom, errTo); err != nil {
		return err
	}
	for y := from.Y; y <= to.Y; y++ {
		for x := from.X; x <= to.X; x++ {
			marks[grid.Square(grid.Pt(x, y))] = mark
		}
	}
	return nil
}

// squareName reads a square of SGF, which programs write either as f5 or as fe.
func squareName(value string) string {
	x, y, ok := record.Point(value)
	switch {
	case value == "tt":
		return "pass"
	case ok && rules.Size.Contains(grid.Pt(x, y)):
		return grid.Pt(x, y).String()
	}
	return value
}
