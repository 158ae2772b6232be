package remote

import "errors"

// maxUnacked bounds the memory that a peer can hold by acknowledging nothing.
const maxUnacked = 1 << 16

// A stream delivers counted messages once and in order, over one wire after
// another, by cumulative acknowledgement and retransmission.
type stream struct {
	wire     *wire // nil between connections
	received int
	acked    int       // how many of ours the peer has had
	unacked  []message // the rest
}

func (s *stream) send(m message) {
	m.Received = s.received
	s.unacked = append(s.unacked, m)
	if s.wire != nil {
		s.wire.send(m)
	}
}

func (s *stream) receive(m message) error {
	s.received++
	return s.ack(m.Received)
}

// ack forgets the messages that the peer says it has had.
func (s *stream) ack(count int) error {
	if count > s.acked+len(s.unacked) || len(s.unacked) > maxUnacked {
		return errors.New("the messages are out of step")
	}
	if count > s.acked {
		s.unacked = s.unacked[count-s.acked:]
		s.acked = count
	}
	return nil
}

// attach goes on over a new wire, and resends all after the peer's count.
func (s *stream) attach(w *wire, count int) error {
	s.wire = w
	if err := s.ack(count); err != nil {
		return err
	}
	w.send(s.unacked...)
	return nil
}

func (s *stream) detach(last ...message) {
	if s.wire != nil {
		s.wire.close(last...)
		s.wire = nil
	}
}
