package main

import (
	"fmt"
	"strconv"

	"github.com/gridgame/gridgame/examples/hearts/rules"
	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/piece"
	"github.com/gridgame/gridgame/turn"
)

var (
	seatNames  = [rules.Seats]string{"North", "East", "South", "West"}
	directions = [rules.Seats]string{1: "left", "across", "right"}
	// Red and black take turns in a hand, so that the suits are told apart.
	suitOrder = [...]piece.Suit{piece.Clubs, piece.Diamonds, piece.Spades, piece.Hearts}
)

// draw shows the viewer's hand and no other, for the others in pos are made up.
func draw(pos *rules.Position, c view.Context) view.Scene {
	hands := make([]view.Hand, rules.Seats)
	for seat := range turn.Player(rules.Seats) {
		hands[seat] = hand(pos, seat, seat == c.Viewer || c.Revealed)
	}
	scene := view.Scene{}
	if pos.Passing() {
		scene.Status = fmt.Sprintf("%s to pass %s: card %d of 3",
			seatNames[pos.ToMove()], directions[pos.Direction()], pos.Passed(pos.ToMove()).Len()+1)
	} else {
		layTrick(hands, pos)
	}
	if last := pos.LastTrick(); last.Len() > 0 {
		scene.Panels = []view.Panel{trickPanel(last)}
	}
	nearest := max(c.Viewer, 0)
	scene.Table = &view.Table{Hands: append(hands[nearest:], hands[:nearest]...)}
	return scene
}

func hand(pos *rules.Position, seat turn.Player, open bool) view.Hand {
	h := view.Hand{
		Label:  seatNames[seat],
		Note:   "+" + strconv.Itoa(pos.Points(seat)),
		Active: seat == pos.ToMove() && !pos.Outcome().Over(),
	}
	if !open {
		h.Held = view.FaceDown(pos.Hand(seat).Len())
		if pos.Passing() {
			h.Played = view.FaceDown(pos.Passed(seat).Len())
		}
		return h
	}
	for _, card := range sorted(pos.Hand(seat)) {
		face := view.Card(card)
		face.Move = card.String()
		if pos.Played().Len() < rules.Seats && card.In(pos.Passed(seat)) { // just received
			face.Marks = view.Changed
		}
		h.Held = append(h.Held, face)
	}
	if pos.Passing() {
		for _, card := range sorted(pos.Passed(seat)) {
			h.Played = append(h.Played, view.Card(card))
		}
	}
	return h
}

func sorted(cards grid.Set) (list []piece.Card) {
	for _, suit := range suitOrder {
		for card := range (cards & suit.Set()).All() {
			list = append(list, piece.Card(card))
		}
	}
	return list
}

// layTrick puts each card before its player. A full trick stays until the next is led.
func layTrick(hands []view.Hand, pos *rules.Position) {
	trick := pos.Trick()
	if trick.Len() == 0 && pos.Played() != 0 {
		trick = pos.LastTrick()
	}
	for seat, card := range trick.All() {
		face := view.Card(card)
		if trick.Len() == rules.Seats && seat == trick.Winner() {
			face.Marks = view.Winning
		}
		hands[seat].Played = []view.Piece{face}
	}
}

func trickPanel(trick *rules.Trick) view.Panel {
	panel := view.Panel{Title: "Last trick"}
	for seat, card := range trick.All() {
		label := seatNames[seat]
		face := view.Card(card)
		if seat == trick.Winner() {
			label += " took it"
		}
		panel.Facts = append(panel.Facts, view.Fact{Label: label, Value: face.Text + face.Sign})
	}
	return panel
}
