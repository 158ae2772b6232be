//go:build unix

package e2e

import (
	"path"
	"strings"
	"syscall"
	"testing"
	"time"
)

func (p *process) stall() {
	p.cmd.Process.Signal(syscall.SIGSTOP)
	time.Sleep(12 * time.Second)
	p.cmd.Process.Signal(syscall.SIGCONT)
}

func TestAStalledHostKeepsItsGuestAndTheirTime(t *testing.T) {
	t.Parallel()
	owner, link := host(t, t.TempDir(), "gomoku", "-clock", "10s")
	guest := join(t, "gomoku", link)
	owner.say("h8")
	guest.await("Black plays h8")
	owner.stall()
	guest.say("h9")
	owner.await("White plays h9")
}

func TestABattleOutlastsAStalledHost(t *testing.T) {
	t.Parallel()
	owner, link := host(t, t.TempDir(), "tetris", "-size", "8x10", "-players", "hard")
	guest := join(t, "tetris", "-players", "random", link)
	owner.await("has joined")
	time.Sleep(300 * time.Millisecond) // for the battle to get going
	owner.stall()
	agreeOnTheEnd(t, owner, guest)
}

func TestAServerStopsCleanlyAndLogsNoSecret(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	server, url := serve(t, data, "gomoku")
	black := join(t, "gomoku", "-new", url)
	link := black.await(anyLink)
	white := join(t, "gomoku", link)
	black.say("h8")
	white.await("Black plays h8")
	server.cmd.Process.Signal(syscall.SIGTERM)
	if status, log := server.finish(), server.output(); status != 0 || !strings.Contains(log, "stopping") || strings.Contains(log, path.Base(link)) {
		t.Errorf("the server ends with status %d, and has logged:\n%s", status, log)
	}
	serve(t, data, "gomoku", "-addr", addressIn(url))
	white.say("h9")
	black.say("log")
	black.await("^h8 h9$")
}
