package main

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/gridgame/gridgame/examples/mills/rules"
	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
)

var (
	men   = []view.Token{view.White, view.Black}
	names = []string{"White", "Black"}
)

func draw(pos *rules.Position, c view.Context) view.Scene {
	mover, m := pos.ToMove(), partial(pos, c.Picked)
	placed := []grid.Set{pos.Men(rules.White), pos.Men(rules.Black)}
	inHand := []int{pos.InHand(rules.White), pos.InHand(rules.Black)}
	scene := view.Scene{Tokens: men, Status: status(pos), Prompt: "Pick where the man goes"}
	if m.To != rules.None { // he has closed a mill, or the move would be complete
		placed[mover] |= grid.Cell(m.To).Set()
		if m.From == rules.None {
			inHand[mover]--
		} else {
			placed[mover] &^= grid.Cell(m.From).Set()
		}
		scene.Prompt = fmt.Sprintf("%s made a mill: take a %s man", names[mover], strings.ToLower(names[mover.Other()]))
	}

	at := func(p grid.Point) view.Cell {
		point, _ := rules.Board.Cell(p)
		for player, points := range placed {
			if points.Has(point) {
				return view.Cell{Token: men[player]}
			}
		}
		return view.Cell{}
	}
	scene.Board = &view.Board{Size: grid.Size{W: 7, H: 7}, Style: view.Network, Graph: &rules.Board, BottomUp: true, At: at}
	if inHand[rules.Black] > 0 {
		scene.Panels = []view.Panel{{Title: "To place", Facts: []view.Fact{
			{Label: "White", Value: strconv.Itoa(inHand[rules.White])},
			{Label: "Black", Value: strconv.Itoa(inHand[rules.Black])},
		}}}
	}
	return scene
}

// status says what the mover is to do, or why the game has ended.
func status(pos *rules.Position) string {
	mover := pos.ToMove()
	name, other := names[mover], names[mover.Other()]
	switch outcome := pos.Outcome(); {
	case outcome == turn.Drawn && pos.Repeated():
		return "Draw by repetition"
	case outcome == turn.Drawn:
		return "Draw: 100 moves with no man taken"
	case outcome.Over() && pos.Men(mover).Len()+pos.InHand(mover) < 3:
		return other + " wins: " + name + " has two men left"
	case outcome.Over():
		return other + " wins: " + name + " cannot move"
	case pos.InHand(mover) > 0:
		return name + " to move: place a man"
	case pos.Flies(mover):
		return name + " to move: fly a man to any point"
	}
	return name + " to move: slide a man"
}
