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

// A Server is an HTTP server with limits, which knows when its websockets have closed.
type Server struct {
	http     http.Server
	mu       sync.Mutex
	closed   bool
	requests sync.WaitGroup
}

// Serve serves a listener in the background.
func Serve(listener net.Listener, handler http.Handler, log *slog.Logger) *Server {
	s := &Server{}
	s.http = http.Server{
		ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute, MaxHeaderBytes: 32 << 10,
		ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelWarn),
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if s.begin() {
				defer s.requests.Done()
				handler.ServeHTTP(w, r)
			}
		}),
	}
	go s.http.Serve(listener)
	return s
}

func (s *Server) begin() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.closed {
		s.requests.Add(1)
	}
	return !s.closed
}

// Close frees the port. Websockets go on until their screens end.
func (s *Server) Close() {
	s.mu.Lock()
	s.closed = true
	s.mu.Unlock()
	s.http.Close()
}

// Wait closes the server, and gives the last screens a moment to get out.
func (s *Server) Wait() {
	s.Close()
	done := make(chan struct{})
	go func() {
		s.requests.Wait()
		close(done)
	}()
	select {
	case <-done:
	case <-time.After(2 * time.Second):
	}
}
