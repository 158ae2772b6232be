package remote

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"time"
)

// A wire is one connection. Only the session's goroutine calls send and close,
// which never block, and do nothing on a nil wire.
type wire struct {
	conn    net.Conn
	silence time.Duration
	queue   chan []message
	closed  bool
}

// A violation is an error that no honest peer causes.
type violation struct{ error }

func violationf(format string, args ...any) error { return violation{fmt.Errorf(format, args...)} }

func newWire(conn net.Conn, silence time.Duration) *wire {
	return &wire{conn: conn, silence: silence, queue: make(chan []message, 1024)}
}

func (w *wire) send(batch ...message) {
	if w == nil || w.closed {
		return
	}
	select {
	case w.queue <- batch:
	default:
		w.conn.Close() // hopelessly behind; the stream will resend on the next wire
	}
}

// close hangs up once the last messages are on their way.
func (w *wire) close(last ...message) {
	if w != nil && !w.closed {
		w.send(last...)
		w.closed = true
		close(w.queue)
	}
}

// write sends the queue, with heartbeats, until the wire or the session is closed.
// It then gives the peer a moment to hang up first, since closing with unread
// input could destroy what is still on its way.
func (w *wire) write(ctx context.Context, hungUp <-chan struct{}) {
	defer w.conn.Close()
	out := bufio.NewWriter(w.conn)
	encoder, heartbeat := json.NewEncoder(out), time.NewTicker(w.silence/5)
	defer heartbeat.Stop()
	for open := true; open; {
		batch := []message{{Kind: ping}}
		select {
		case batch, open = <-w.queue:
		case <-heartbeat.C:
		case <-ctx.Done():
			batch, open = nil, len(w.queue) > 0
		}
		w.conn.SetWriteDeadline(time.Now().Add(w.silence))
		for _, m := range batch {
			encoder.Encode(m) // Flush reports any failure
		}
		if out.Flush() != nil {
			return
		}
	}
	select {
	case <-hungUp:
	case <-time.After(w.silence / 10):
	}
}

// read passes on each message, heartbeats too, and returns why there are no more.
func (w *wire) read(limit int, deliver func(message) error) error {
	lines := bufio.NewScanner(w.conn)
	lines.Buffer(nil, limit)
	lines.Split(func(data []byte, _ bool) (int, []byte, error) {
		return bufio.ScanLines(data, false) // half a line is a lost connection, not a message
	})
	for w.conn.SetReadDeadline(time.Now().Add(w.silence)); lines.Scan(); w.conn.SetReadDeadline(time.Now().Add(w.silence)) {
		var m message
		if json.Unmarshal(lines.Bytes(), &m) != nil || m.Kind == "" {
			return violationf("malformed message")
		}
		if err := deliver(m); err != nil {
			return err
		}
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return violationf("message longer than %d KB", limit>>10)
	case errors.Is(err, os.ErrDeadlineExceeded):
		return fmt.Errorf("silent for %v", w.silence)
	}
	return errors.New("the connection was closed")
}

// A stream is the counted messages of both sides, over one wire after another.
type stream struct {
	wire      *wire
	received  int
	confirmed int       // how many of ours the peer has had
	unsure    []message // the rest
}

// maxUnsure bounds the memory that a peer can hold by confirming nothing.
const maxUnsure = 1 << 16

func (s *stream) send(m message) {
	m.Received = s.received
	s.unsure = append(s.unsure, m)
	s.wire.send(m)
}

// confirm forgets the messages that the peer says it has had.
func (s *stream) confirm(count int) error {
	if count > s.confirmed+len(s.unsure) || len(s.unsure) > maxUnsure {
		return violationf("the messages are out of step")
	}
	if count > s.confirmed {
		s.unsure, s.confirmed = s.unsure[count-s.confirmed:], count
	}
	return nil
}

// attach goes on over a new wire, with what the peer has not had.
func (s *stream) attach(w *wire) {
	s.wire = w
	w.send(s.unsure...)
}

func (s *stream) detach(last ...message) {
	s.wire.close(last...)
	s.wire = nil
}
