package web

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"sync"
	"time"
)

// Listen opens a port, or says plainly why it cannot.
func Listen(addr string) (net.Listener, error) {
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return nil, fmt.Errorf("cannot listen on %.60q: %w", addr, Cause(err))
	}
	return listener, nil
}

// URL returns the address by which this machine reaches a listener.
func URL(listening *net.TCPAddr) string {
	shown := *listening
	if shown.IP.IsUnspecified() {
		shown.IP = net.IPv4(127, 0, 0, 1)
	}
	return "http://" + shown.String() + "/"
}

// Cause returns a network's error without the call and the addresses that lead up to it.
func Cause(err error) error {
	if e, ok := errors.AsType[*os.SyscallError](err); ok {
		return e.Err
	}
	if e, ok := errors.AsType[*net.DNSError](err); ok {
		return errors.New(e.Err)
	}
	if e, ok := errors.AsType[*net.OpError](err); ok {
		return e.Err
	}
	return err
}

// The limits on a request that is not yet a websocket.
const (
	headerTimeout  = 10 * time.Second
	idleTimeout    = time.Minute
	maxHeaderBytes = 32 << 10
)

// drainTimeout is how long the last screens have to get out when a server stops.
const drainTimeout = 2 * time.Second

// A Server is an HTTP server with limits, which knows when its websockets have closed.
type Server struct {
	http  http.Server
	conns sync.WaitGroup
}

// Serve serves a listener in the background.
func Serve(listener net.Listener, handler http.Handler, log *slog.Logger) *Server {
	s := &Server{http: http.Server{
		Handler:           handler,
		ReadHeaderTimeout: headerTimeout,
		IdleTimeout:       idleTimeout,
		MaxHeaderBytes:    maxHeaderBytes,
		ErrorLog:          slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}}
	go s.http.Serve(countingListener{listener, &s.conns})
	return s
}

// Close frees the port. Websockets go on until their screens end.
func (s *Server) Close() { s.http.Close() }

// Wait closes the server, and gives the last screens a moment to get out.
func (s *Server) Wait() {
	s.Close()
	done := make(chan struct{})
	go func() {
		s.conns.Wait()
		close(done)
	}()
	select {
	case <-done:
	case <-time.After(drainTimeout):
	}
}

// A countingListener counts its open connections, since net/http forgets hijacked ones.
type countingListener struct {
	net.Listener
	open *sync.WaitGroup
}

func (l countingListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	l.open.Add(1)
	return &countedConn{conn, sync.OnceFunc(l.open.Done)}, nil
}

type countedConn struct {
	net.Conn
	closed func()
}

func (c *countedConn) Close() error {
	defer c.closed()
	return c.Conn.Close()
}
