package remote

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"net"
	"time"
)

// A wire is one connection. Only the session's owner calls send and close, which
// never block. A missed deadline is the end of a wire, as it is of a websocket.
type wire struct {
	conn    net.Conn
	silence time.Duration
	queue   chan []message
	closed  bool
}

func newWire(conn net.Conn, silence time.Duration) *wire {
	return &wire{conn: conn, silence: silence, queue: make(chan []message, 1024)}
}

// heartbeat returns the time between pings.
func heartbeat(silence time.Duration) time.Duration { return max(silence/5, time.Millisecond) }

func (w *wire) address() string {
	address := w.conn.RemoteAddr().String()
	if host, _, err := net.SplitHostPort(address); err == nil {
		return host
	}
	return address
}

func (w *wire) send(batch ...message) {
	if w.closed {
		return
	}
	select {
	case w.queue <- batch:
	default:
		// Too far behind. The stream will resend on the next wire.
		w.closed = true
		close(w.queue)
	}
}

// close hangs up once the last messages are on their way.
func (w *wire) close(last ...message) {
	w.send(last...)
	if !w.closed {
		w.closed = true
		close(w.queue)
	}
}

// write sends the queue, with pings, until the wire is closed or ctx ends. It then
// gives the peer a moment to hang up first, since closing with unread input could
// destroy what is still on its way.
func (w *wire) write(ctx context.Context, readDone <-chan struct{}) {
	defer w.conn.Close()
	out := bufio.NewWriter(w.conn)
	encoder := json.NewEncoder(out)
	for {
		batch, ok := w.next(ctx)
		if !ok {
			break
		}
		w.conn.SetWriteDeadline(time.Now().Add(w.silence))
		for _, m := range batch {
			encoder.Encode(m) // Flush reports any failure
		}
		if out.Flush() != nil {
			break
		}
	}
	select {
	case <-readDone:
	case <-time.After(w.silence / 10):
	}
}

// next waits for something to write, and reports false if there will be no more.
func (w *wire) next(ctx context.Context) ([]message, bool) {
	select {
	case batch, ok := <-w.queue:
		return batch, ok
	case <-time.After(heartbeat(w.silence)):
		return []message{{Kind: ping}}, true
	case <-ctx.Done():
		if len(w.queue) == 0 {
			return nil, false
		}
		return <-w.queue, true
	}
}

// read passes on each message, pings too, and returns why there are no more.
func (w *wire) read(limit int, deliver func(message) error) error {
	lines := bufio.NewScanner(w.conn)
	lines.Buffer(nil, limit)
	lines.Split(func(data []byte, _ bool) (int, []byte, error) {
		return bufio.ScanLines(data, false) // half a line is a lost connection, not a message
	})
	for {
		w.conn.SetReadDeadline(time.Now().Add(w.silence))
		if !lines.Scan() {
			break
		}
		var m message
		if json.Unmarshal(lines.Bytes(), &m) != nil || m.Kind == "" {
			return violationf("malformed message")
		}
		if err := deliver(m); err != nil {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return violationf("message longer than %d KB", limit>>10)
	}
	return errors.New("the connection was lost")
}
