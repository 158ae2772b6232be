package rules

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gridgame/gridgame/examples/internal/gametest"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/turntest"
)

func TestContract(t *testing.T) { turntest.Check(t, Game, discsAddUp, isSymmetric) }

func discsAddUp(before *Position, m Move, after *Position) error {
	me := before.ToMove()
	gained := after.Discs(me).Len() - before.Discs(me).Len()
	lost := before.Discs(me.Other()).Len() - after.Discs(me.Other()).Len()
	if m == Pass && (gained != 0 || lost != 0) || m != Pass && (lost < 1 || gained != lost+1) {
		return fmt.Errorf("gained %d discs and flipped %d", gained, lost)
	}
	if after.Outcome().Over() && after.Score(Black)+after.Score(White) != 64 {
		return fmt.Errorf("the final score is %d to %d", after.Score(Black), after.Score(White))
	}
	return nil
}

// isSymmetric plays the same move on the board turned by a quarter.
func isSymmetric(before *Position, m Move, after *Position) error {
	rotate := func(c grid.Cell) grid.Cell { return grid.Square(grid.Pt(7-c.Point().Y, c.Point().X)) }
	turned := func(p *Position) Position {
		q := Position{toMove: p.toMove}
		for c := range p.discs.Occupied().All() {
			owner, _ := p.discs.At(c)
			q.discs.Place(owner, rotate(c))
		}
		for c := range p.legal.All() {
			q.legal |= rotate(c).Set()
		}
		return q
	}
	if m != Pass {
		m = Move(rotate(grid.Cell(m)))
	}
	got := turned(before)
	got.Play(m)
	if got != turned(after) {
		return fmt.Errorf("the turned board differs after %v", m)
	}
	return nil
}

func TestPerft(t *testing.T) {
	turntest.Perft(t, gametest.Play(t, Game, nil, "").Position(),
		4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288, 24571056, 212258216)
}

func TestGameGoesOnWithAPass(t *testing.T) {
	match := gametest.Play(t, Game, nil, "e6 f6 c4 c5 c6 d6 g7 f4 g4 g6 e7 h8 h6 g5 g8 f8")
	for !match.Outcome().Over() && match.Position().Legal() != 0 {
		match.Play(match.Position().AppendMoves(nil)[0])
	}
	if moves := match.Position().AppendMoves(nil); len(moves) != 1 || moves[0] != Pass {
		t.Errorf("moves = %v at ply %d, want only a pass", moves, match.Ply())
	}
}

func TestRefusals(t *testing.T) {
	match := gametest.Play(t, Game, nil, "")
	turntest.Refuses(t, match, "pass", "only when you have no move")
	turntest.Refuses(t, match, "a1", "a1 flips nothing")
	turntest.Refuses(t, match, "D4", "d4 is taken")
	turntest.Refuses(t, match, "i1", "off the board")
	turntest.Refuses(t, match, "what", "not a cell")
}

func TestEmptySquaresGoToTheWinnerOrAreShared(t *testing.T) {
	for diagram, want := range map[string][2]int{"XX-O": {63, 1}, "X--O": {32, 32}, "O---": {0, 64}} {
		pos := gametest.Play(t, Game, turn.Setup{"position": diagram + strings.Repeat("-", 60) + " x"}, "").Position()
		if got := [2]int{pos.Score(Black), pos.Score(White)}; got != want {
			t.Errorf("%s: score %v, want %v", diagram, got, want)
		}
	}
}

func TestBadPositions(t *testing.T) {
	for _, diagram := range []string{"XO", strings.Repeat("-", 65), strings.Repeat("?", 64) + " X"} {
		if _, err := Game.Start(turn.Setup{"position": diagram}, 0); err == nil {
			t.Errorf("%q was accepted", diagram)
		}
	}
}
