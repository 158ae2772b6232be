package remote_test

import (
	"context"
	"errors"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// A process can be stalled. Its connections then stand still, though their deadlines run.
type process struct{ wakes atomic.Int64 }

func (p *process) stall(d time.Duration) { p.wakes.Store(time.Now().Add(d).UnixNano()) }
func (p *process) asleep() time.Duration { return time.Until(time.Unix(0, p.wakes.Load())) }

// A socket is one process's end of a connection.
type socket struct {
	net.Conn
	owner *process
}

func (s socket) Read(data []byte) (int, error) {
	n, err := s.Conn.Read(data)
	time.Sleep(s.owner.asleep())
	return n, err
}

func (s socket) Write(data []byte) (int, error) {
	time.Sleep(s.owner.asleep())
	return s.Conn.Write(data)
}

// A network is a listener in memory, with a backlog and buffers as a kernel has.
type network struct {
	host, guest process
	arrivals    chan struct{}
	closed      chan struct{}

	mu      sync.Mutex
	backlog []net.Conn
	ends    []net.Conn
	down    bool
}

func newNetwork() *network {
	return &network{arrivals: make(chan struct{}, 1000), closed: make(chan struct{})}
}

func (n *network) Addr() net.Addr { return nil }
func (n *network) Close() error   { close(n.closed); return nil }

// Accept takes the newest connection first, which is the worst order after a stall.
func (n *network) Accept() (net.Conn, error) {
	select {
	case <-n.arrivals:
	case <-n.closed:
		return nil, net.ErrClosed
	}
	time.Sleep(max(n.host.asleep(), time.Millisecond))
	n.mu.Lock()
	defer n.mu.Unlock()
	conn := n.backlog[len(n.backlog)-1]
	n.backlog = n.backlog[:len(n.backlog)-1]
	return conn, nil
}

func (n *network) dial(context.Context) (net.Conn, error) {
	time.Sleep(n.guest.asleep())
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.down {
		return nil, errors.New("no route")
	}
	guest, near := net.Pipe()
	host, far := net.Pipe()
	go relay(near, far)
	go relay(far, near)
	n.ends = append(n.ends, near, far)
	n.backlog = append(n.backlog, socket{host, &n.host})
	n.arrivals <- struct{}{}
	return socket{guest, &n.guest}, nil
}

// relay copies through a buffer, so that a writer does not wait for the reader.
func relay(from, to net.Conn) {
	packets := make(chan []byte, 1000)
	go func() {
		defer to.Close()
		for packet := range packets {
			to.Write(packet)
		}
	}()
	defer close(packets)
	buffer := make([]byte, 4096)
	for {
		n, err := from.Read(buffer)
		if err != nil {
			return
		}
		packets <- slices.Clone(buffer[:n])
	}
}

// setDown cuts every connection, and refuses or allows new ones.
func (n *network) setDown(down bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.down = down
	for _, end := range n.ends {
		end.Close()
	}
}
