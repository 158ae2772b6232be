package main

import (
	"context"
	"errors"
	"math/rand/v2"
	"net"
	"slices"
	"sync"
	"time"
)

// A link is a listener in memory, 150 ms away there and back, give or take 50.
type link struct {
	arrivals chan net.Conn
	closed   chan struct{}

	mu     sync.Mutex
	jitter *rand.Rand
	ends   []net.Conn
	down   time.Time // until when it is cut
}

func newLink(seed uint64) *link {
	return &link{arrivals: make(chan net.Conn), closed: make(chan struct{}), jitter: rand.New(rand.NewPCG(seed, 1))}
}

func (l *link) Addr() net.Addr { return nil }
func (l *link) Close() error   { close(l.closed); return nil }

func (l *link) Accept() (net.Conn, error) {
	select {
	case conn := <-l.arrivals:
		return conn, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

func (l *link) dial(context.Context) (net.Conn, error) {
	guest, near := net.Pipe()
	host, far := net.Pipe()
	l.mu.Lock()
	down := time.Now().Before(l.down)
	l.ends = append(l.ends, near, far)
	l.mu.Unlock()
	if !down {
		select {
		case l.arrivals <- host:
			go l.carry(near, far)
			go l.carry(far, near)
			return guest, nil
		case <-l.closed:
		}
	}
	return nil, errors.New("no route")
}

// cut loses all that is on its way, and lets nobody connect for a while.
func (l *link) cut(d time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, end := range l.ends {
		end.Close()
	}
	l.ends = nil
	l.down = time.Now().Add(d)
}

// carry delays what it reads, but keeps it in order.
func (l *link) carry(from, to net.Conn) {
	type packet struct {
		data []byte
		due  time.Time
	}
	packets := make(chan packet, 64)
	go func() {
		defer close(packets)
		for buffer := make([]byte, 4096); ; {
			n, err := from.Read(buffer)
			if err != nil {
				return
			}
			l.mu.Lock()
			delay := time.Duration(50+l.jitter.IntN(51)) * time.Millisecond
			l.mu.Unlock()
			packets <- packet{slices.Clone(buffer[:n]), time.Now().Add(delay)}
		}
	}()
	defer to.Close()
	for p := range packets {
		time.Sleep(time.Until(p.due))
		_, _ = to.Write(p.data) // the other direction finds out that it is closed
	}
}
