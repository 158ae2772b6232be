package e2e

import (
	"bytes"
	"compress/gzip"
	"flag"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func writeSite(t testing.TB, game string) (dir string) {
	dir = filepath.Join(t.TempDir(), "public")
	if out, err := exec.Command(binary(t, game), "site", dir).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return dir
}

// visitSite opens a site behind a plain file server, under a path.
func (b *tab) visitSite(dir string) {
	const path = "/some/where/"
	files := httptest.NewServer(http.StripPrefix(path, http.FileServer(http.Dir(dir))))
	b.Cleanup(files.Close)
	b.visit(files.URL + path)
}

func TestASiteBehindAFileServer(t *testing.T) {
	t.Parallel()
	b := newTab(t)
	b.visitSite(writeSite(t, "gomoku"))
	b.press("New game")
	b.fill("White", "easy")
	b.press("Start")
	b.click("[data-cell=h8].legal")
	b.reaches(2)

	b.do(chromedp.Reload())
	b.press("Continue")
	b.reaches(2)
	fromPage := b.save()

	// This player would think for an hour.
	fromProgram := filepath.Join(t.TempDir(), "program.json")
	program := start(t, t.TempDir(), "gomoku", "-load", fromPage, "-players", "human,hard:time=1h")
	program.say("save " + fromProgram)
	program.await("saved to")
	b.load(fromProgram)
	b.sees("hard:time=1h")
	b.click("[data-cell=a1].legal")
	b.sees("White is thinking")
	b.press("Help")
	b.sees("How to play")
	b.press("Close")
	b.sees("White is thinking")
	ended := b.eval("workersEnded")
	b.press("Undo")
	b.reaches(2)
	b.sees("Black to move")
	b.until("workersEnded > " + ended)

	b.press("Menu")
	b.press("New game")
	b.fill("White", "hard")
	b.press("Start")
	b.reaches(0)
	b.click("[data-cell=h8].legal")
	b.reaches(2)
}

func TestASiteKeepsScores(t *testing.T) {
	t.Parallel()
	b := newTab(t)
	b.visitSite(writeSite(t, "2048"))
	b.press("New game")
	b.press("Start")
	eventually(func() bool {
		b.do(chromedp.KeyEvent(strings.Repeat(kb.ArrowLeft+kb.ArrowUp+kb.ArrowRight+kb.ArrowDown, 5)))
		return b.eval(`document.body.classList.contains("over")`) == "true"
	})
	b.sees("is number 1 in the table")
	b.do(chromedp.Reload())
	b.press("Best scores")
	b.sees("1. you")
}

var sites = flag.String("sites", "gomoku", "a `pattern` for the examples whose sites are weighed and started")

func TestASiteIsSmallAndStarts(t *testing.T) {
	t.Parallel()
	const most, mostWeights = 2_500_000, 2_000_000
	mains, _ := filepath.Glob("../../" + *sites + "/main.go")
	if mains == nil {
		t.Fatalf("no example matches %q", *sites)
	}
	for _, main := range mains {
		game := filepath.Base(filepath.Dir(main))
		t.Run(game, func(t *testing.T) {
			dir := writeSite(t, game)
			size := gzippedSize(dir)
			weights, _ := filepath.Glob("../../" + game + "/bot/*.weights")
			for _, path := range weights {
				file, _ := os.ReadFile(path)
				size -= len(file) // which is packed already
				if len(file) > mostWeights {
					t.Errorf("%s has %d bytes, more than %d", path, len(file), mostWeights)
				}
			}
			t.Logf("%d bytes gzipped, weights aside", size)
			if size > most {
				t.Errorf("that is more than %d", most)
			}
			b := newTab(t)
			b.visitSite(dir)
			b.press("New game")
			b.press("Start")
			b.until(`!document.querySelector("dialog[open]") && document.querySelector("#status").textContent`)
		})
	}
}

func gzippedSize(dir string) int {
	var packed bytes.Buffer
	files, _ := filepath.Glob(filepath.Join(dir, "*"))
	for _, file := range files {
		data, _ := os.ReadFile(file)
		packer := gzip.NewWriter(&packed)
		packer.Write(data)
		packer.Close()
	}
	return packed.Len()
}

func TestSiteSaysWhatItNeeds(t *testing.T) {
	t.Parallel()
	fails := func(cmd *exec.Cmd, want string) {
		t.Helper()
		if out, err := cmd.CombinedOutput(); err == nil || !strings.Contains(string(out), want) {
			t.Errorf("no failure with %q: %v, %s", want, err, out)
		}
	}
	dir := t.TempDir()
	withoutGo := exec.Command(binary(t, "tictactoe"), "site", dir)
	withoutGo.Env = append(os.Environ(), "PATH=")
	fails(withoutGo, "needs the go command")

	code, _ := os.ReadFile("../../tictactoe/main.go")
	source := filepath.Join(t.TempDir(), "main.go")
	program := filepath.Join(t.TempDir(), "game.exe")
	os.WriteFile(source, code, 0o600)
	if out, err := exec.Command("go", "build", "-ldflags=-s", "-o", program, source).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	os.Remove(source)
	withoutSource := exec.Command(program, "site", dir)
	withoutSource.Dir = dir
	fails(withoutSource, "needs the game's source")

	os.WriteFile(filepath.Join(dir, "index.html"), []byte("my own page"), 0o600)
	fails(exec.Command(binary(t, "tictactoe"), "site", dir), "will not replace index.html")
}
