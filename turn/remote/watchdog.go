package remote

import (
	"fmt"
	"time"
)

// watchdog has the owner check on the peer at intervals. Adding those up, instead
// of reading the clock, keeps a stall of this process from counting against the peer.
func (s *Session[P, M]) watchdog() {
	interval := heartbeat(s.opts.Silence)
	for s.sleep(interval) {
		s.post(func() string { return s.checkPeer(interval) })
	}
}

// checkPeer ends the match if the peer has been away for too long.
func (s *Session[P, M]) checkPeer(elapsed time.Duration) string {
	status := s.Status()
	if s.blocked() {
		s.blockedFor += elapsed
	} else {
		s.blockedFor = 0
	}
	if status == Connected || status == Waiting && (s.hosting() || s.onHold) {
		s.awayFor = 0
		return ""
	}
	s.awayFor += elapsed
	switch {
	case s.awayFor <= s.opts.Grace:
		return ""
	case status == Away && s.stream.wire != nil:
		cause := fmt.Errorf("%s has not played for %v", s.peer, s.opts.Grace)
		return s.end(cause, message{Kind: refuse, Text: "your side stood still for too long"})
	}
	return s.abort(fmt.Errorf("no connection to %s for %v", s.peer, s.opts.Grace))
}

// blocked reports whether the local side cannot go on until the peer's does.
func (s *Session[P, M]) blocked() bool {
	if s.Status() == Waiting || s.match.Outcome().Over() {
		return false
	}
	_, ok := s.split().Next(s.side)
	return !ok
}
