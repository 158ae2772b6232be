package remote

import (
	"errors"
	"fmt"

	"github.com/gridgame/gridgame/persist"
	"github.com/gridgame/gridgame/turn"
)

// maxInputs is how many moves a side may make between two of its ticks.
const maxInputs = 100

const newGameNews = "a new game has begun"

var errAway = errors.New("the other player is not connected")

// Ready reports whether the match is on, so that Play takes moves.
func (s *Session[P, M]) Ready() bool { return s.Status() == Connected && !s.match.Outcome().Over() }

// Play makes a move on the local side, at once, and sends it to the peer.
func (s *Session[P, M]) Play(m M) error {
	switch {
	case s.match != nil && s.match.Outcome().Over():
		return turn.ErrOver
	case s.Status() != Connected:
		return errAway
	}
	return s.sendMove(m)
}

// Tick lets a tick pass on the local side, and reports whether it could. Call it
// [turn.TickRate] times a second, whatever the status. Without the peer the side
// goes only just past the other's clock, which is enough to learn who has won.
func (s *Session[P, M]) Tick() bool {
	for s.round > 0 && !s.match.Outcome().Over() {
		ours, _ := s.split().Side(s.side)
		theirs, _ := s.split().Side(s.side.Other())
		if s.Status() != Connected && ours > theirs {
			return false
		}
		m, ok := s.split().Next(s.side)
		if !ok || s.sendMove(m) != nil {
			return false
		}
		if s.split().Ticks(m) > 0 {
			return true
		}
	}
	return false
}

func (s *Session[P, M]) split() turn.Split[M] { return any(s.match.Position()).(turn.Split[M]) }

func (s *Session[P, M]) send(m message) {
	m.Round = s.round
	s.stream.send(m)
}

func (s *Session[P, M]) sendMove(m M) error {
	if err := s.playSide(s.side, m); err != nil {
		return err
	}
	_, digest := s.split().Side(s.side)
	s.send(message{Kind: move, Text: m.String(), Digest: digest})
	s.mergeIfOver()
	return nil
}

func (s *Session[P, M]) receiveMove(msg message) error {
	if s.match.Outcome().Over() {
		return nil // it was made before the peer knew of the end
	}
	other := s.side.Other()
	m, err := turn.Parse(s.match.Position(), msg.Text)
	if err == nil {
		err = s.playSide(other, m)
	}
	if err != nil {
		return fmt.Errorf("impossible move %.20q: %s", msg.Text, printable(err.Error(), maxText))
	}
	if tick, digest := s.split().Side(other); digest != msg.Digest {
		return fmt.Errorf("the two programs disagree about the game at tick %d", tick)
	}
	if s.split().Ticks(m) > 0 {
		s.blockedFor = 0
	}
	s.mergeIfOver()
	return nil
}

// playSide checks and plays a move of either side.
func (s *Session[P, M]) playSide(side turn.Player, m M) error {
	isInput := s.split().Ticks(m) == 0
	switch {
	case s.split().Mover(m) != side:
		return errors.New("that move is for another side")
	case isInput && s.inputs[side] >= maxInputs:
		return fmt.Errorf("more than %d inputs in one tick", maxInputs)
	}
	if err := s.match.Play(m); err != nil {
		return err
	}
	if isInput {
		s.inputs[side]++
	} else {
		s.inputs[side] = 0
	}
	return nil
}

// sendGame starts a round at the host, and sends its match to the guest.
func (s *Session[P, M]) sendGame(match *turn.Match[P, M]) error {
	save, err := persist.Marshal(match, persist.Meta{})
	if err != nil {
		return err
	}
	s.startRound(match)
	s.send(message{Kind: game, Seat: s.side.Other(), Save: save})
	return nil
}

func (s *Session[P, M]) receiveGame(m message) (news string, err error) {
	match, _, err := persist.Unmarshal(s.game, m.Save)
	if err == nil {
		err = checkPlayable(match, m.Seat)
	}
	if err != nil {
		return "", err
	}
	news = newGameNews
	if s.match == nil {
		news = fmt.Sprintf("joined %s, as %s", s.peer, match.Seats()[m.Seat])
	}
	s.side = m.Seat
	s.startRound(match)
	return news, nil
}

func (s *Session[P, M]) startRound(match *turn.Match[P, M]) {
	s.match = match
	s.round++
	s.inputs = [2]int{}
	s.wantsRematch = [2]bool{}
	s.blockedFor = 0
}

func checkPlayable[P turn.Position[P, M], M turn.Move](match *turn.Match[P, M], guestSeat turn.Player) error {
	split, ok := any(match.Position()).(turn.Split[M])
	switch {
	case !ok:
		return fmt.Errorf("%s is not a real-time game whose sides can run apart", match.Game().Name)
	case len(match.Seats()) != 2:
		return errors.New("a real-time battle needs two seats")
	case guestSeat != 0 && guestSeat != 1:
		return fmt.Errorf("there is no seat %d for the guest", guestSeat)
	}
	_, first := split.Next(0)
	_, second := split.Next(1)
	if !first && !second && !match.Outcome().Over() {
		return errors.New("this match was not set up for its sides to run apart")
	}
	return nil
}
