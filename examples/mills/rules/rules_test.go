package rules

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gridgame/gridgame/examples/internal/gametest"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/turntest"
)

func TestContract(t *testing.T) {
	turntest.CheckWith(t, Game, turntest.Options{MaxMoves: 150}, menAddUp, isSymmetric)
}

func menAddUp(before *Position, m Move, after *Position) error {
	me := before.ToMove()
	you := after.ToMove()
	lost := func(p turn.Player) int {
		return before.Men(p).Len() + before.InHand(p) - after.Men(p).Len() - after.InHand(p)
	}
	closed := Completing(after.Men(me)).Has(grid.Cell(m.To))
	if lost(me) != 0 || closed != (lost(you) == 1) || after.Men(me)&after.Men(you) != 0 {
		return fmt.Errorf("the mover lost %d men and the other %d; a mill closed: %v", lost(me), lost(you), closed)
	}
	return nil
}

// isSymmetric compares the moves with those on the board turned by a quarter.
func isSymmetric(before *Position, m Move, _ *Position) error {
	rotate := func(c int8) int8 {
		if c == None {
			return None
		}
		p := Board.Point(grid.Cell(c))
		turned, _ := Board.Cell(grid.Pt(6-p.Y, p.X))
		return int8(turned)
	}
	turned := Position{hand: before.hand, toMove: before.toMove}
	for c := range before.men.Occupied().All() {
		owner, _ := before.men.At(c)
		turned.men.Place(owner, grid.Cell(rotate(int8(c))))
	}
	moves := turned.AppendMoves(nil)
	if len(moves) != len(before.AppendMoves(nil)) || !slices.Contains(moves, Move{rotate(m.From), rotate(m.To), rotate(m.Take)}) {
		return fmt.Errorf("the turned board has the moves %v", moves)
	}
	return nil
}

func TestPerft(t *testing.T) {
	turntest.Perft(t, gametest.Play(t, Game, nil, "").Position(), 24, 552, 12144, 255024, 5140800, 99274176)
}

func TestPerftOfOutsidePositions(t *testing.T) {
	table, err := os.ReadFile(gametest.Data(t, "mills/perft.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(table)) {
		if fields := strings.Split(line, "\t"); line[0] != '#' {
			var want []uint64
			for _, text := range strings.Fields(fields[2])[:5] {
				count, _ := strconv.ParseUint(text, 10, 64)
				want = append(want, count)
			}
			t.Run(fields[0], func(t *testing.T) { turntest.Perft(t, gametest.Play(t, Game, nil, fields[1]).Position(), want...) })
		}
	}
}

// placed leaves both sides with nine men, no mill, and room to move.
const placed = "a1 d1 g1 b2 d2 f2 c3 d3 e3 a4 b4 c4 e4 f4 g4 g7 c5 e5"

func TestLastPlacementCaptures(t *testing.T) {
	match := gametest.Play(t, Game, nil, strings.TrimSuffix(placed, "e5"))
	turntest.Refuses(t, match, "f6", "closes a mill")
	if err := match.PlayText("f6xa1"); err != nil || match.Position().Men(White).Len() != 8 {
		t.Errorf("error %v, with %d white men left", err, match.Position().Men(White).Len())
	}
}

func TestBlockedAfterTheLastPlacement(t *testing.T) {
	// White holds two corners' worth of points, and Black every way out of them.
	match := gametest.Play(t, Game, nil, "a1 g1 d1 a7 a4 f2 d2 b6 b2 e3 b4 c5 d3xg1 g1 c3 e4 c4xg1 g1")
	if got := match.Outcome(); got != turn.Won(Black) {
		t.Errorf("outcome %v, with moves %v; want Black to win", got, match.Position().AppendMoves(nil))
	}
}

func TestThirdOccurrenceDraws(t *testing.T) {
	const shuffle = " c5-d5 g7-d7 d5-c5 d7-g7"
	match := gametest.Play(t, Game, nil, placed+shuffle+shuffle)
	if match.Outcome() != turn.Drawn || !match.Undo() || match.Outcome() != turn.Playing {
		t.Errorf("the draw does not come exactly at ply %d", match.Len())
	}
}

func TestHundredQuietPliesDraw(t *testing.T) {
	pos := gametest.Play(t, Game, nil, placed).Position()
	var wander func(pos *Position, plies int) bool
	wander = func(pos *Position, plies int) bool {
		if plies == quietLimit {
			return pos.Outcome() == turn.Drawn && pos.occurrences() < 3
		}
		return slices.ContainsFunc(pos.AppendMoves(nil), func(m Move) bool {
			next := pos.Clone()
			next.Play(m)
			return m.Take == None && next.occurrences() == 1 && wander(next, plies+1)
		})
	}
	if !wander(pos, 0) {
		t.Error("no line is drawn after exactly 100 quiet plies")
	}
}

func TestRefusals(t *testing.T) {
	match := gametest.Play(t, Game, nil, "a1 b2 d1 d2 a4 f2xa4 a4 c3")
	turntest.Refuses(t, match, "b1", "not a point")
	turntest.Refuses(t, match, "a1", "a1 is taken")
	turntest.Refuses(t, match, "a4-a7", "place all your men")
	turntest.Refuses(t, match, "g1", "as in g1xc3")
	turntest.Refuses(t, match, "g1xb2", "b2 is in a mill")
	turntest.Refuses(t, match, "g1xg7", "no man on g7")
	turntest.Refuses(t, match, "g7xc3", "closes no mill")
	match = gametest.Play(t, Game, nil, placed)
	turntest.Refuses(t, match, "d5", "move one")
	turntest.Refuses(t, match, "e5-d5", "no man on e5")
	turntest.Refuses(t, match, "c5-d7", "not next to")
}
