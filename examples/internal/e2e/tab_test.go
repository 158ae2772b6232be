package e2e

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// A tab is a page of headless Chromium.
type tab struct {
	testing.TB
	ctx context.Context
}

func newTab(t testing.TB) *tab {
	path := need(t, "chromium")
	opts := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.WindowSize(1100, 800),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.WSURLReadTimeout(time.Minute))
	if os.Geteuid() == 0 {
		opts = append(opts, chromedp.NoSandbox)
	}
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, opts...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	b := &tab{TB: t, ctx: ctx}
	b.spy()
	return b
}

// stranger returns a page of the same browser that shares no storage with this one.
func (b *tab) stranger(t testing.TB) *tab {
	ctx, cancel := chromedp.NewContext(b.ctx, chromedp.WithNewBrowserContext())
	t.Cleanup(cancel)
	other := &tab{TB: t, ctx: ctx}
	other.spy()
	return other
}

// spy has every page note what its websockets receive, what it would download, and
// how many workers it has ended.
func (b *tab) spy() {
	const script = `
		var received = [], downloaded, workersEnded = 0;
		WebSocket = class extends WebSocket {
			constructor(url) {
				super(url);
				this.addEventListener("message", ({ data }) => received.push(data));
			}
		};
		Worker = class extends Worker {
			terminate() {
				workersEnded++;
				super.terminate();
			}
		};
		URL.createObjectURL = blob => (downloaded = blob.text(), "#");
		HTMLAnchorElement.prototype.click = () => {};`
	b.do()
	if _, err := chromedp.Call(b.ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script}); err != nil {
		b.Fatal(err)
	}
}

func (b *tab) open(home, game string, args ...string) *process {
	p := start(b.TB, home, game, append([]string{"web"}, args...)...)
	b.visit(p.await(anyLink))
	return p
}

func (b *tab) visit(url string) {
	b.Helper()
	b.do(chromedp.Navigate(url))
	b.until(`document.querySelector("#title").textContent`)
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
	holds := func() bool {
		value, _ := chromedp.Run(b.ctx, chromedp.Evaluate[bool]("Boolean("+condition+")")) // it fails between pages
		return value
	}
	if !eventually(holds) {
		b.Fatalf("never %s; the page says:\n%s", condition, b.eval("document.body.innerText"))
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
	b.eval(fmt.Sprintf(`document.querySelector(%q).scrollIntoView({ block: "nearest" })`, selector))
	x, y := b.middle(selector)
	b.do(chromedp.MouseClickXY(x, y))
}

// press clicks a button, which must be in the dialog if one is open.
func (b *tab) press(label string) {
	b.Helper()
	b.click(fmt.Sprintf(":is(dialog[open], body:not(:has(dialog[open])) aside) button[aria-label=%q]:enabled", label))
}

// fill sets a field of the open form.
func (b *tab) fill(name, value string) {
	b.Helper()
	field := fmt.Sprintf(`document.querySelector("dialog[open] [name=%s]")`, name)
	b.until(field)
	b.eval(fmt.Sprintf("%s.value = %q", field, value))
}

func (b *tab) reaches(ply int) {
	b.Helper()
	b.until(fmt.Sprintf(`document.querySelector("#timeline").value == %d`, ply))
}

// save downloads the game, and returns the file.
func (b *tab) save() string {
	b.Helper()
	b.press("Menu")
	b.press("Save")
	b.until("downloaded")
	path := filepath.Join(b.TempDir(), "save.json")
	if err := os.WriteFile(path, []byte(b.eval("downloaded")), 0o600); err != nil {
		b.Fatal(err)
	}
	return path
}

func (b *tab) load(path string) { b.do(chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{path})) }
