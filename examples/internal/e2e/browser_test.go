package e2e

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// A tab is a page of headless Chromium.
type tab struct {
	testing.TB
	ctx context.Context
	url string
}

func newTab(t testing.TB) *tab {
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("there is no chromium on PATH, so the browser is not tested")
	}
	opts := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.WindowSize(1100, 800),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.WSURLReadTimeout(time.Minute))
	if os.Geteuid() == 0 {
		opts = append(opts, chromedp.NoSandbox)
	}
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, opts...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	return &tab{TB: t, ctx: ctx}
}

func (b *tab) open(home, game string, args ...string) *process {
	p := start(b.TB, home, game, append([]string{"web"}, args...)...)
	b.url = p.await(`http://\S+`)
	b.do(chromedp.Navigate(b.url))
	b.until(`document.querySelector("#title").textContent`)
	return p
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.Fatal(err)
	}
}

func (b *tab) eval(script string) string {
	b.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("Promise.resolve("+script+").then(String)", chromedp.EvalAwaitPromise))
	if err != nil {
		b.Fatal(err)
	}
	return value
}

func (b *tab) until(condition string) {
	b.Helper()
	for end := time.Now().Add(30 * time.Second); b.eval("Boolean("+condition+")") != "true"; time.Sleep(5 * time.Millisecond) {
		if time.Now().After(end) {
			b.Fatalf("never %s; the page says:\n%s", condition, b.eval("document.body.innerText"))
		}
	}
}

func (b *tab) sees(text string) {
	b.Helper()
	b.until(fmt.Sprintf("document.body.innerText.includes(%q)", text))
}

// click puts the mouse on the middle of an element, as a player would.
func (b *tab) click(selector string) {
	b.Helper()
	b.until(fmt.Sprintf("document.querySelector(%q)", selector))
	var x, y float64
	fmt.Sscan(b.eval(fmt.Sprintf("(r => `${r.x + r.width/2} ${r.y + r.height/2}`)(document.querySelector(%q).getBoundingClientRect())", selector)), &x, &y)
	b.do(chromedp.MouseClickXY(x, y))
}

func (b *tab) press(label string) { b.click(fmt.Sprintf("button[aria-label=%q]:enabled", label)) }

func TestInTheBrowser(t *testing.T) {
	shared := newTab(t)
	for name, test := range map[string]func(*tab){
		"a whole game":               playWholeGame,
		"kill and continue":          continueAfterKill,
		"names stay text":            namesStayText,
		"another game from the host": keepGameWhenHostRestarts,
	} {
		t.Run(name, func(t *testing.T) { test(&tab{TB: t, ctx: shared.ctx}) })
	}
}

func playWholeGame(b *tab) {
	b.open(b.TempDir(), "reversi")
	b.press("New game")
	b.until(`document.querySelector("select[name=White]")`)
	b.eval(`document.querySelector("select[name=White]").value = "human"`)
	b.press("Start")
	for ply := 1; b.eval(`document.body.classList.contains("over")`) == "false"; ply++ {
		b.click(".cell.legal, [aria-label=Pass]")
		b.until(fmt.Sprintf(`document.querySelector("#timeline").value == %d`, ply))
		if ply == 20 {
			b.do(chromedp.Reload())
			b.until(`document.querySelector("#timeline").value == 20`)
		}
	}
	result := b.eval(`document.querySelector("#status").textContent`)

	response, err := http.Get(b.url + "save")
	if err != nil {
		b.Fatal(err)
	}
	defer response.Body.Close()
	save, _ := io.ReadAll(response.Body)
	good, bad := filepath.Join(b.TempDir(), "good.json"), filepath.Join(b.TempDir(), "bad.json")
	os.WriteFile(good, save, 0o600)
	os.WriteFile(bad, save[:len(save)/2], 0o600)
	b.press("Play again")
	b.sees("Black to move")
	b.do(chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{bad}))
	b.sees("cut short")
	b.do(chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{good}))
	b.sees(result)
}

func continueAfterKill(b *tab) {
	home := b.TempDir()
	p := b.open(home, "mills", "-players", "human,human", "-moves", "a1 b2 d1 d2")
	b.click("[data-cell=g1]")
	b.click("[data-cell=b2].legal")
	b.sees("g1xb2")
	for saved, end := "", time.Now().Add(30*time.Second); !strings.Contains(saved, "g1xb2") && time.Now().Before(end); time.Sleep(10 * time.Millisecond) {
		if files, _ := filepath.Glob(filepath.Join(home, "mills", "autosaves", "*.json")); files != nil {
			data, _ := os.ReadFile(files[0])
			saved = string(data)
		}
	}
	p.kill()
	b.open(home, "mills")
	b.press("Continue")
	b.sees("g1xb2")
}

func namesStayText(b *tab) {
	const name = "<img src=x><b>"
	host := start(b.TB, b.TempDir(), "mills", "host", "-addr", "127.0.0.1:0", "-accept", "-name", name, "-players", "random")
	b.open(b.TempDir(), "mills")
	b.press("Join a game")
	b.until(`document.querySelector("input[name=address]")`)
	b.do(chromedp.KeyEvent(host.await(address) + "\r"))
	b.sees(name)
	b.click(".cell.legal")
	host.await("Black plays")
	if b.eval(`document.querySelector("img")`) != "null" {
		b.Error("a name became markup")
	}
}

func keepGameWhenHostRestarts(b *tab) {
	home := b.TempDir()
	host := start(b.TB, b.TempDir(), "mills", "host", "-addr", "127.0.0.1:0", "-accept", "-moves", "a1 b2 d1")
	addr := host.await(address)
	b.open(home, "mills")
	b.press("Join a game")
	b.until(`document.querySelector("input[name=address]")`)
	b.do(chromedp.KeyEvent(addr + "\r"))
	b.sees("Black to move")
	host.kill()
	b.sees("Go offline")
	start(b.TB, b.TempDir(), "mills", "host", "-addr", addr, "-accept")
	b.sees("White to move")
	b.press("Menu")
	b.press("Unfinished games")
	b.click("dialog button[aria-label*=':']")
	b.until(`document.querySelector("#timeline").value == 3`)
}

// BenchmarkMoveShows times a click in the page until the move is drawn there.
func BenchmarkMoveShows(b *testing.B) {
	page := newTab(b)
	page.open(b.TempDir(), "gomoku", "-players", "human,human")
	var total, worst float64
	for b.Loop() {
		var ms float64
		fmt.Sscan(page.eval(`new Promise(done => {
			const cells = document.querySelectorAll(".cell.legal"), cell = cells[cells.length * 0.618 | 0], start = performance.now();
			new MutationObserver((_, self) => { self.disconnect(); done(performance.now() - start); }).observe(cell, {childList: true});
			for (const type of ["pointerdown", "pointerup"]) cell.dispatchEvent(new PointerEvent(type, {bubbles: true}));
		})`), &ms)
		total, worst = total+ms, max(worst, ms)
		if page.eval(`document.body.classList.contains("over")`) == "true" {
			page.press("Play again")
			page.sees("Black to move")
		}
		time.Sleep(50 * time.Millisecond)
	}
	b.ReportMetric(total/float64(b.N), "mean-ms")
	b.ReportMetric(worst, "worst-ms")
}
