// Package e2e tests the games' real programs: in a browser, between processes, and
// under signals.
package e2e

import (
	"bufio"
	"flag"
	"fmt"
	"io"
	"net"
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
	flag.Set("test.parallel", "4") // these tests mostly wait; the command line overrides it
	binaries, _ = os.MkdirTemp("", "games")
	defer os.RemoveAll(binaries)
	m.Run()
}

// patience is how long a test waits for anything, on a busy machine.
const patience = time.Minute

var build = sync.OnceValues(func() ([]byte, error) {
	return exec.Command("go", "build", "-ldflags=-s", "-o", binaries, "../../...").CombinedOutput()
})

func binary(t testing.TB, game string) string {
	if out, err := build(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return filepath.Join(binaries, game)
}

// need returns the path of a tool, or skips the test.
func need(t testing.TB, tool string) string {
	path, err := exec.LookPath(tool)
	if err != nil {
		t.Skipf("there is no %s on PATH", tool)
	}
	return path
}

// eventually reports whether a condition comes true in time.
func eventually(condition func() bool) bool {
	for end := time.Now().Add(patience); time.Now().Before(end); time.Sleep(5 * time.Millisecond) {
		if condition() {
			return true
		}
	}
	return false
}

// A process is a running game.
type process struct {
	testing.TB
	cmd  *exec.Cmd
	in   io.WriteCloser
	done chan struct{}

	mu    sync.Mutex
	lines []string // of both outputs
	read  int      // by await
}

func start(t testing.TB, home, game string, args ...string) *process {
	return launch(t, home, exec.Command(binary(t, game), args...))
}

func launch(t testing.TB, home string, cmd *exec.Cmd) *process {
	cmd.Env = append(cmd.Environ(), "GRIDGAME_HOME="+home)
	in, _ := cmd.StdinPipe()
	out, _ := cmd.StdoutPipe()
	cmd.Stderr = cmd.Stdout
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	p := &process{TB: t, cmd: cmd, in: in, done: make(chan struct{})}
	go func() {
		for scanner := bufio.NewScanner(out); scanner.Scan(); {
			p.mu.Lock()
			p.lines = append(p.lines, scanner.Text())
			p.mu.Unlock()
		}
		cmd.Wait()
		close(p.done)
	}()
	t.Cleanup(p.kill)
	return p
}

func (p *process) kill() {
	p.cmd.Process.Kill()
	<-p.done
}

func (p *process) ended() bool {
	select {
	case <-p.done:
		return true
	default:
		return false
	}
}

// finish ends the input, and returns the exit status.
func (p *process) finish() int {
	p.Helper()
	p.in.Close()
	if !eventually(p.ended) {
		p.Fatalf("%q does not end:\n%s", p.cmd.Args[1:], p.output())
	}
	return p.cmd.ProcessState.ExitCode()
}

func (p *process) say(lines ...string) { fmt.Fprintln(p.in, strings.Join(lines, "\n")) }

func (p *process) output() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return strings.Join(p.lines, "\n")
}

// await returns the next output that matches a pattern.
func (p *process) await(pattern string) (found string) {
	p.Helper()
	wanted := regexp.MustCompile(pattern)
	eventually(func() bool {
		ended := p.ended()
		p.mu.Lock()
		defer p.mu.Unlock()
		for ; found == "" && p.read < len(p.lines); p.read++ {
			found = wanted.FindString(p.lines[p.read])
		}
		return found != "" || ended
	})
	if found == "" {
		output := p.output()
		p.Fatalf("no %q from %q, whose output ends with:\n%s", pattern, p.cmd.Args[1:], output[max(0, len(output)-1000):])
	}
	return found
}

// state returns what the state command prints.
func (p *process) state() string {
	p.Helper()
	p.say("state")
	return p.await(`^\{.*`)
}

// Patterns in the output.
const (
	address = `127\.0\.0\.1:\d+`
	anyLink = `http://\S+`
)

// anyPort is the address of a free port on loopback.
const anyPort = "127.0.0.1:0"

// freeAddress is for a program that must be told its port.
func freeAddress(t testing.TB) string {
	listener, err := net.Listen("tcp", anyPort)
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().String()
}

// host starts a host, and returns it with its link.
func host(t testing.TB, home, game string, args ...string) (*process, string) {
	p := start(t, home, game, append([]string{"host", "-addr", anyPort}, args...)...)
	return p, p.await(anyLink)
}

// serve starts a server, and returns it with its URL.
func serve(t testing.TB, data, game string, args ...string) (*process, string) {
	p := start(t, t.TempDir(), game, append([]string{"serve", "-data", data}, args...)...)
	return p, p.await(anyLink)
}

func addressIn(link string) string { return regexp.MustCompile(address).FindString(link) }
