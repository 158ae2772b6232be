//go:build unix

package persist_test

import (
	"bufio"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/gridgame/gridgame/persist"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/turntest/toy"
)

var kills = flag.Int("kills", 40, "how many times to kill a process while it saves")

func longMatch(moves int) *turn.Match[*toy.Pile, toy.Take] {
	match, _ := toy.Nim.NewMatch(turn.Setup{"sticks": "1000000"}, 0)
	for range moves {
		match.Play(1)
	}
	return match
}

// TestMain lets the tests run this program again as another process.
func TestMain(m *testing.M) {
	job, path, _ := strings.Cut(os.Getenv("PERSIST_JOB"), " ")
	switch job {
	case "":
		os.Exit(m.Run())
	case "save":
		matches := []*turn.Match[*toy.Pile, toy.Take]{longMatch(100), longMatch(3000)}
		fmt.Println("ready")
		for i := range 100_000 {
			persist.Write(path, matches[i%2], persist.Meta{})
		}
	case "score":
		for i := range 20 {
			persist.Table{Dir: path}.Add(persist.Entry{Score: int64(i)})
		}
	case "fill":
		signal.Ignore(syscall.SIGXFSZ)
		syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1000, Max: 1000})
		fmt.Println(persist.Write(path, longMatch(3000), persist.Meta{}))
	case "intrude":
		syscall.Setuid(65534) // the superuser may write anywhere
		fmt.Println(persist.Write(path, longMatch(3000), persist.Meta{}))
	}
}

func process(job, path string) *exec.Cmd {
	cmd := exec.Command(os.Args[0])
	cmd.Env = append(os.Environ(), "PERSIST_JOB="+job+" "+path)
	return cmd
}

func savedGame(t *testing.T) string {
	dir := t.TempDir()
	os.Chmod(filepath.Dir(dir), 0o755)
	path := filepath.Join(dir, "game.json")
	if err := persist.Write(path, longMatch(100), persist.Meta{}); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAKillLeavesAWholeSave(t *testing.T) {
	path := savedGame(t)
	r := rand.New(rand.NewPCG(1, 2))
	for i := range *kills {
		cmd := process("save", path)
		out, _ := cmd.StdoutPipe()
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		bufio.NewReader(out).ReadString('\n')
		time.Sleep(time.Duration(r.IntN(5000)) * time.Microsecond)
		cmd.Process.Kill()
		cmd.Wait()
		if match, _, err := persist.Read(path, toy.Nim); err != nil || match.Ply() != 100 && match.Ply() != 3000 {
			t.Fatalf("after kill %d: %v", i+1, err)
		}
	}
}

func TestAFailedWriteKeepsTheOldFile(t *testing.T) {
	for job, want := range map[string]string{"fill": "file too large", "intrude": "permission denied"} {
		path := savedGame(t)
		if job == "intrude" {
			os.Chmod(filepath.Dir(path), 0o555)
			defer os.Chmod(filepath.Dir(path), 0o755)
		}
		out, _ := process(job, path).Output()
		match, _, err := persist.Read(path, toy.Nim)
		files, _ := os.ReadDir(filepath.Dir(path))
		if !strings.Contains(string(out), "cannot write "+path+": "+want) || err != nil || match.Ply() != 100 || len(files) != 1 {
			t.Errorf("%s: said %q, left %v, which reads with error %v", job, out, files, err)
		}
	}
}

func TestWritesKeepLinksAndPermissions(t *testing.T) {
	path := savedGame(t)
	os.Chmod(path, 0o640)
	os.Symlink(path, path+".link")
	err := persist.Write(path+".link", longMatch(5), persist.Meta{})
	match, _, _ := persist.Read(path, toy.Nim)
	if info, _ := os.Stat(path); err != nil || match.Ply() != 5 || info.Mode().Perm() != 0o640 {
		t.Errorf("ply %d, mode %v, error %v", match.Ply(), info.Mode(), err)
	}
}

func TestProcessesShareAScoreTable(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "scores")
	var adders []*exec.Cmd
	for range 6 {
		adders = append(adders, process("score", dir))
		adders[len(adders)-1].Start()
	}
	for _, cmd := range adders {
		if _, err := (persist.Table{Dir: dir}).Top(1000); err != nil {
			t.Errorf("while others write: %v", err)
		}
		cmd.Wait()
	}
	if top, err := (persist.Table{Dir: dir}).Top(1000); len(top) != 6*20 || err != nil {
		t.Errorf("%d entries, error %v", len(top), err)
	}
}
