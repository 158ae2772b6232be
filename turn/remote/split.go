package remote

import (
	"errors"
	"fmt"

	"github.com/gridgame/gridgame/turn"
)

// maxInputs is how many moves a side may make between two of its ticks.
const maxInputs = 100

// split returns the position if its sides run apart, or nil.
func (s *Session[P, M]) split() turn.Split[M] {
	if s.match == nil {
		return nil
	}
	split, _ := any(s.match.Position()).(turn.Split[M])
	return split
}

// side returns the local seat of a split game.
func (s *Session[P, M]) side() turn.Player {
	if s.hosting() {
		return s.guest.Other()
	}
	return s.guest
}

// Tick lets a tick pass on the local side of a [turn.Split] game, and reports
// whether it could. With no connection the side goes only as far as the other is
// known to have gone, which is enough to learn that the other has lost.
func (s *Session[P, M]) Tick() bool {
	for s.split() != nil && !s.match.Outcome().Over() {
		ours, _ := s.split().Side(s.side())
		theirs, _ := s.split().Side(s.side().Other())
		m, ok := s.split().Next(s.side())
		if !ok || s.status == Waiting || s.status != Connected && ours > theirs || s.playSide(m) != nil {
			break
		}
		if s.split().Ticks(m) > 0 {
			return true
		}
	}
	return false
}

func (s *Session[P, M]) playSide(m M) error {
	if s.split().Ticks(m) == 0 && s.inputs[s.side()] >= maxInputs {
		return errors.New("wait for the other player")
	}
	if err := s.match.Play(m); err != nil {
		return err
	}
	s.count(s.side(), m)
	_, digest := s.split().Side(s.side())
	s.send(message{Kind: move, Text: m.String(), Digest: digest})
	s.conclude()
	return nil
}

func (s *Session[P, M]) count(side turn.Player, m M) {
	if s.inputs[side]++; s.split().Ticks(m) > 0 {
		s.inputs[side] = 0
	}
}

// followSide checks and plays a move of the other side.
func (s *Session[P, M]) followSide(msg message) error {
	if s.match.Outcome().Over() {
		return nil // it was made before the news of the end got there
	}
	other := s.side().Other()
	m, err := turn.Parse(s.match.Position(), msg.Text)
	if err == nil && s.split().Mover(m) != other {
		err = errors.New("it is for another side")
	}
	if err == nil {
		err = s.match.Play(m)
	}
	if err != nil {
		return impossible(msg.Text, err)
	}
	s.count(other, m)
	switch tick, digest := s.split().Side(other); {
	case s.inputs[other] > maxInputs:
		return fmt.Errorf("more than %d inputs in one tick", maxInputs)
	case digest != msg.Digest:
		return fmt.Errorf("the two machines disagree about the game at tick %d", tick)
	}
	s.conclude()
	return nil
}
