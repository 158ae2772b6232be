// Package e2e tests the games' real programs: in a browser, between processes, and
// under signals.
package e2e

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"
)

var binaries string

func TestMain(m *testing.M) {
	binaries, _ = os.MkdirTemp("", "games")
	defer os.RemoveAll(binaries)
	m.Run()
}

var building sync.Mutex

func binary(t testing.TB, game string) string {
	building.Lock()
	defer building.Unlock()
	path := filepath.Join(binaries, game+".exe")
	if _, err := os.Stat(path); err != nil {
		if out, err := exec.Command("go", "build", "-ldflags=-s", "-o", path, "../../"+game).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
	}
	return path
}

// A process is a running game.
type process struct {
	testing.TB
	cmd *exec.Cmd
	in  io.WriteCloser
	out *bufio.Scanner
}

func start(t testing.TB, home, game string, args ...string) *process {
	cmd := exec.Command(binary(t, game), args...)
	cmd.Env = append(os.Environ(), "GRIDGAME_HOME="+home)
	in, _ := cmd.StdinPipe()
	out, _ := cmd.StdoutPipe()
	cmd.Stderr = cmd.Stdout
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	p := &process{t, cmd, in, bufio.NewScanner(out)}
	watchdog := time.AfterFunc(2*time.Minute, func() { cmd.Process.Kill() })
	t.Cleanup(func() { watchdog.Stop(); p.kill() })
	return p
}

func (p *process) kill() {
	p.cmd.Process.Kill()
	p.cmd.Wait()
}

func (p *process) say(lines ...string) { fmt.Fprintln(p.in, strings.Join(lines, "\n")) }

// await returns the next output that matches a pattern.
func (p *process) await(pattern string) string {
	p.Helper()
	var skipped []string
	for wanted := regexp.MustCompile(pattern); p.out.Scan(); skipped = append(skipped, p.out.Text()) {
		if found := wanted.FindString(p.out.Text()); found != "" {
			return found
		}
	}
	p.Fatalf("no %q; the output ended with %q", pattern, skipped[max(0, len(skipped)-5):])
	return ""
}

const address = `127\.0\.0\.1:\d+`
