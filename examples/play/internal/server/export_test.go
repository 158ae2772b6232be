package server

import (
	"os"
	"testing"
)

// AddConnections counts connections that a test would be slow to open.
func (s *Server[P, M]) AddConnections(n int) {
	s.quotas.mu.Lock()
	defer s.quotas.mu.Unlock()
	s.quotas.total += n
}

// AddStored counts rooms that a test would be slow to write, until the next sweep.
func (s *Server[P, M]) AddStored(n int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stored += n
}

// OnSync has journals call f in place of each sync, until the test ends.
func OnSync(t *testing.T, f func(*os.File) error) {
	usual := syncFile
	syncFile = f
	t.Cleanup(func() { syncFile = usual })
}
