package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridgame/gridgame/examples/hearts/rules"
	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/piece"
	"github.com/gridgame/gridgame/turn"
)

var (
	seatNames  = [rules.Seats]string{"North", "East", "South", "West"}
	suitSigns  = [...]string{"♣", "♦", "♥", "♠"}
	directions = [rules.Seats]string{"none", "left", "across", "right"}
)

// draw shows the viewer's hand and no other, for the others in pos are made up.
func draw(pos *rules.Position, c view.Context) view.Scene {
	me := c.Viewer
	var scene view.Scene
	if me != turn.Watcher && !pos.Outcome().Over() {
		scene.Panels = []view.Panel{handPanel(pos, me)}
	}
	scene.Panels = append(scene.Panels,
		trickPanel("Trick", pos.Trick()), passPanel(pos, me), trickPanel("Last trick", pos.LastTrick()), pointsPanel(pos))
	if pos.Passing() {
		scene.Status = fmt.Sprintf("%s to pass %s: card %d of 3",
			seatNames[pos.ToMove()], directions[pos.Direction()], pos.Passed(pos.ToMove()).Len()+1)
	}
	return scene
}

func handPanel(pos *rules.Position, me turn.Player) view.Panel {
	panel := view.Panel{Title: seatNames[me] + "'s hand"}
	for suit, label := range suitSigns {
		// A long suit runs on to more rows, so that a narrow panel cuts no card off.
		const perRow = 6
		names := cardNames(pos.Hand(me) & piece.Suit(suit).Set())
		for row := range slices.Chunk(names, perRow) {
			panel.Facts = append(panel.Facts, view.Fact{Label: label, Value: strings.Join(row, " ")})
			label = ""
		}
	}
	return panel
}

func trickPanel(title string, trick *rules.Trick) view.Panel {
	panel := view.Panel{Title: title}
	for player, card := range trick.All() {
		label := seatNames[player]
		if trick.Len() == rules.Seats && player == trick.Winner() {
			label += " took it"
		}
		panel.Facts = append(panel.Facts, view.Fact{Label: label, Value: card.String()})
	}
	return panel
}

func passPanel(pos *rules.Position, me turn.Player) view.Panel {
	panel := view.Panel{Title: "Passing", Facts: []view.Fact{{Label: "Direction", Value: directions[pos.Direction()]}}}
	if me == turn.Watcher || pos.Passed(me) == 0 {
		return panel
	}
	label := "Received"
	if pos.Passing() {
		label = "Chosen"
	}
	panel.Facts = append(panel.Facts, view.Fact{Label: label, Value: strings.Join(cardNames(pos.Passed(me)), " ")})
	return panel
}

// pointsPanel shows this hand's points. The list of players has the totals.
func pointsPanel(pos *rules.Position) view.Panel {
	panel := view.Panel{Title: "Points this hand"}
	for seat, name := range seatNames {
		panel.Facts = append(panel.Facts, view.Fact{Label: name, Value: strconv.Itoa(pos.Points(turn.Player(seat)))})
	}
	return panel
}

func cardNames(cards grid.Set) (names []string) {
	for card := range cards.All() {
		names = append(names, piece.Card(card).String())
	}
	return names
}
