package turn_test

import (
	"fmt"
	"maps"
	"testing"

	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/turntest/toy"
)

// The first card of a round is laid face down, and the answer shows both.
func ExampleSecret() {
	match, _ := toy.Duel.NewMatch(nil, 1)
	for range 2 {
		pos := match.Position()
		m := pos.AppendMoves(nil)[0]
		fmt.Println(turn.Secret(pos, m, 0), turn.Secret(pos, m, 1))
		match.Play(m)
	}
	// Output:
	// false true
	// false false
}

func TestALastCardFaceDownIsStillSecret(t *testing.T) {
	table := &toy.Table{Hands: [2]grid.Set{1 << 3, 1 << 4}, Shown: 0b1111 << 8, Rounds: [2]int{1, 1}}
	if !turn.Secret(table, 3, 1) {
		t.Error("the only legal move was given away")
	}
}

func TestKeysNameWhatASeatSees(t *testing.T) {
	var view turn.Scratch[*toy.Table, toy.Card]
	keys := map[uint64]grid.Set{}
	for seed := range uint64(2000) {
		table, _ := toy.Duel.Start(nil, seed)
		key := view.Key(table, 0)
		if hand, ok := keys[key]; ok && hand != table.Hands[0] {
			t.Fatalf("the hands %b and %b have one key", hand, table.Hands[0])
		}
		keys[key] = table.Hands[0]
	}
	if len(keys) != 220 { // 12 choose 3
		t.Errorf("%d keys", len(keys))
	}
}

// A tangle has every kind of field that a hash by reflection must cope with.
type tangle struct {
	toy.Pile
	names map[string][]int
	other fmt.Stringer
	self  *tangle
	rule  func()
}

func (g *tangle) Clone() *tangle {
	clone := &tangle{Pile: g.Pile, names: maps.Clone(g.names), other: g.other, rule: func() {}}
	clone.self = clone
	return clone
}

func TestKeysDependOnContentsAlone(t *testing.T) {
	var view turn.Scratch[*tangle, toy.Take]
	keys := map[uint64]int{}
	for i, g := range []*tangle{
		{}, {Pile: toy.Pile{Sticks: 1}}, {Pile: toy.Pile{Turn: 1}}, {other: toy.Take(1)}, {other: toy.Card(1)},
		{names: map[string][]int{"a": {1}, "b": {2}, "c": nil}},
		{names: map[string][]int{"a": {2}, "b": {1}, "c": nil}},
		{names: map[string][]int{"a": {1, 2}, "b": {}, "c": nil}},
	} {
		for range 20 {
			keys[view.Key(g, 0)] = i
		}
		if len(keys) != i+1 {
			t.Fatalf("%d keys for %d positions", len(keys), i+1)
		}
	}
}
