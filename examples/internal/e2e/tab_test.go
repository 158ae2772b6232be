package e2e

import (
	"context"
	"fmt"
	"os"
	"os/exec"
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
