package remote

import (
	"crypto/rand"
	"encoding/binary"
	"fmt"

	"github.com/gridgame/gridgame/turn"
)

// Question returns what the player must now answer, or "".
func (s *Session[P, M]) Question() string {
	switch {
	case s.pendingGuest != nil:
		return fmt.Sprintf("%s, at %s, asks for the seat. Let them in?", s.peer, s.pendingGuest.wire.address())
	case s.rematchOffered():
		return s.peer + " asks for a new game. Agree?"
	}
	return ""
}

// Answer answers the Question, and returns any news.
func (s *Session[P, M]) Answer(yes bool) string {
	switch {
	case s.pendingGuest != nil && yes:
		return s.seat(s.pendingGuest.wire, s.pendingGuest.id)
	case s.pendingGuest != nil:
		s.turnAway("the host said no")
		return s.peer + " was turned away"
	case s.rematchOffered() && yes:
		return s.wantRematch(s.side)
	case s.rematchOffered():
		s.wantsRematch = [2]bool{}
		s.send(message{Kind: decline})
	}
	return ""
}

// AskRematch asks for a new game with a new seed. It begins when both players want it.
func (s *Session[P, M]) AskRematch() error {
	if s.Status() != Connected {
		return errAway
	}
	if !s.Asking() {
		s.wantRematch(s.side)
	}
	return nil
}

// Asking reports whether this side waits for a rematch.
func (s *Session[P, M]) Asking() bool { return s.err == nil && s.wantsRematch[s.side] }

func (s *Session[P, M]) rematchOffered() bool {
	return s.err == nil && s.wantsRematch[s.side.Other()] && !s.Asking()
}

// wantRematch notes one side's wish. The host starts the game once it has both.
func (s *Session[P, M]) wantRematch(side turn.Player) string {
	s.wantsRematch[side] = true
	if s.hosting() && s.wantsRematch[side.Other()] {
		return s.startRematch()
	}
	if side == s.side {
		s.send(message{Kind: rematch})
	}
	return ""
}

func (s *Session[P, M]) startRematch() string {
	var seed [8]byte
	rand.Read(seed[:])
	match, err := s.game.NewMatch(s.match.Setup(), binary.LittleEndian.Uint64(seed[:]))
	if err == nil {
		err = s.sendGame(match)
	}
	if err != nil {
		return s.abort(err)
	}
	return newGameNews
}
