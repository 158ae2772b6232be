package rules

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gridgame/gridgame/examples/internal/gametest"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/turntest"
)

func TestContract(t *testing.T) {
	setups := []turn.Setup{{"size": "5"}, {"size": "7", "rule": "exact"}, {"size": "9"}, {"size": "9", "rule": "exact"}, {"size": "9", "rule": "renju"}, {"rule": "renju"}, {}, {"size": "26"}}
	turntest.CheckWith(t, Game, turntest.Options{Setups: setups, MaxMoves: 120}, winsByCounting, isSymmetric)
}

// winsByCounting judges a move again, one stone at a time.
func winsByCounting(before *Position, m Move, after *Position) error {
	me := before.ToMove()
	wins := false
	for axis := range grid.Axes {
		length := 1
		for _, step := range []grid.Point{axis.Step(), axis.Step().Mul(-1)} {
			for p := range after.size.Ray(m.Point(), step) {
				if owner, ok := after.stones.At(p); !ok || owner != me {
					break
				}
				length++
			}
		}
		wins = wins || length == 5 || length > 5 && (after.rule == Freestyle || after.rule == Renju && me == White)
	}
	if wins != (after.Outcome() == turn.Won(me)) || after.stones.Len() != before.stones.Len()+1 {
		return fmt.Errorf("outcome %v with %d stones, but five in a row is %v", after.Outcome(), after.stones.Len(), wins)
	}
	return nil
}

// isSymmetric plays the same move on the board turned by a quarter.
func isSymmetric(before *Position, m Move, after *Position) error {
	rotate := func(p grid.Point) grid.Point { return grid.Pt(before.size.W-1-p.Y, p.X) }
	turned := newPosition(before.size.W, before.rule)
	for _, owner := range []turn.Player{Black, White} {
		for p := range before.stones.Of(owner).All() {
			turned.stones.Place(owner, rotate(p))
		}
	}
	turned.Play(At(rotate(m.Point())))
	if turned.Outcome() != after.Outcome() {
		return fmt.Errorf("the turned board is %v", turned.Outcome())
	}
	return nil
}

func TestOutcomes(t *testing.T) {
	const six = "a1 a9 b1 c9 c1 e9 e1 g9 f1 i9 d1"
	for _, c := range []struct {
		name, rule, size, moves string
		want                    turn.Outcome
	}{
		{"three and two make six", "freestyle", "", six, turn.Won(Black)},
		{"six is not five", "exact", "", six, turn.Playing},
		{"six loses for Black", "renju", "", six, turn.Won(White)},
		{"six wins for White", "renju", "", "o15 " + six, turn.Won(White)},
		{"anti-diagonal at the edge", "exact", "", "k15 a1 l14 a2 m13 a3 n12 a4 o11", turn.Won(Black)},
		{"rows do not wrap", "", "", "m1 h8 n1 h9 o1 h11 a2 h12 b2", turn.Playing},
		{"diagonals do not wrap", "", "26", "a25 h8 b26 h9 i1 h11 j2 h12 k3", turn.Playing},
		{"a full board", "", "5", "a1 c1 b1 d1 e1 a2 c2 b2 d2 e2 a3 c3 b3 d3 e3 a4 c4 b4 d4 e4 a5 c5 b5 d5 e5", turn.Drawn},
	} {
		if got := gametest.Play(t, Game, turn.Setup{"rule": c.rule, "size": c.size}, c.moves).Outcome(); got != c.want {
			t.Errorf("%s: %v, want %v", c.name, got, c.want)
		}
	}
}

func TestRefusals(t *testing.T) {
	match := gametest.Play(t, Game, nil, "h8")
	turntest.Refuses(t, match, "H8", "h8 is taken")
	turntest.Refuses(t, match, "p1", "off the board")
	turntest.Refuses(t, match, "a257", "off the board")
	turntest.Refuses(t, gametest.Play(t, Game, nil, "a1 b1 a2 b2 a3 b3 a4 b4 a5"), "b5", "over")
	for _, size := range []string{"4", "27", "big"} {
		if _, err := Game.Start(turn.Setup{"size": size}, 0); err == nil {
			t.Errorf("size %s was accepted", size)
		}
	}
}

func TestArrange(t *testing.T) {
	set := func(names string) *grid.WideSet {
		var s grid.WideSet
		for name := range strings.FieldsSeq(names) {
			p, _ := grid.ParsePoint(name)
			s.Toggle(p)
		}
		return &s
	}
	const scattered = "a9 c9 e9 g9 i9"
	for _, c := range []struct {
		rule         Rule
		black, white string
		want         turn.Outcome
	}{
		{Freestyle, "a1 b1 c1 d1 e1 f1", scattered, turn.Won(Black)},
		{Exact, "a1 b1 c1 d1 e1 f1", scattered, turn.Playing},
		{Renju, "d5 e5 f5 e4 e6", scattered, turn.Playing},
		{Renju, scattered, "a1 b1 c1 d1 e1", turn.Won(White)},
	} {
		if pos, err := Arrange(9, c.rule, set(c.black), set(c.white)); err != nil || pos.Outcome() != c.want {
			t.Errorf("%v: got an error of %v, or not the outcome", c, err)
		}
	}
	for want, stones := range map[string][2]string{"taken": {"a1", "a1"}, "off the board": {"j1", ""}, "cannot alternate": {"", "a1"}} {
		if _, err := Arrange(9, Renju, set(stones[Black]), set(stones[White])); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", stones, err, want)
		}
	}
}

func TestRandomGamesLast109Moves(t *testing.T) {
	const games = 20_000
	start := gametest.Play(t, Game, nil, "").Position()
	source := rand.NewPCG(1, 2)
	moves := 0
	var scratch turn.Scratch[*Position, Move]
	for range games {
		scratch.Load(start)
		moves += scratch.Playout(source, 225)
	}
	if mean := float64(moves) / games; mean < 108 || mean > 110 {
		t.Errorf("mean length %.1f, want 109", mean)
	}
}
