package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/gridgame/gridgame/examples/play/view"
)

func TestThePage(t *testing.T) {
	t.Parallel()
	shared := newTab(t)
	for name, test := range map[string]func(*tab){
		"controls stay put":       keepControlsInPlace,
		"a double click":          doubleClickOnStart,
		"a press that slides off": slideOffACell,
		"swipes and slides":       swipeTiles,
		"cards":                   passCards,
		"pan and zoom":            panAndZoom,
		"keys":                    steerByPlace,
		"focus":                   keepFocus,
		"a form":                  unfoldMore,
		"dice":                    showDice,
	} {
		t.Run(name, func(t *testing.T) {
			b := &tab{TB: t, ctx: shared.ctx}
			b.do(chromedp.EmulateViewport(1280, 800))
			test(b)
		})
	}
}

func (b *tab) middle(selector string) (x, y float64) {
	b.Helper()
	b.until(fmt.Sprintf("document.querySelector(%q)", selector))
	fmt.Sscan(b.eval(fmt.Sprintf("(r => `${r.x + r.width/2} ${r.y + r.height/2}`)(document.querySelector(%q).getBoundingClientRect())", selector)), &x, &y)
	return x, y
}

func (b *tab) drag(from, to string) {
	b.Helper()
	x0, y0 := b.middle(from)
	x1, y1 := b.middle(to)
	b.do(chromedp.MouseEvent(chromedp.MousePressed, x0, y0, chromedp.ButtonLeft, chromedp.ClickCount(1)),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x1, y1, chromedp.ButtonLeft),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseReleased, x1, y1, chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

func keepControlsInPlace(b *tab) {
	const places = `[...document.querySelectorAll("#buttons button, #travel button")].map(b => b.ariaLabel + JSON.stringify(b.getBoundingClientRect()))`
	b.open(b.TempDir(), "tictactoe", "-players", "human,human", "-moves", "a1 b1 a2 b2 a3")
	b.sees("X wins")
	want := b.eval(places)
	for i, label := range []string{"Undo", "Back", "Start", "End", "Play again"} {
		b.press(label)
		b.reaches([]int{4, 3, 0, 5, 0}[i])
		if got := b.eval(places); got != want {
			b.Errorf("after %s the buttons are\n%s\nand not\n%s", label, got, want)
		}
	}
}

func doubleClickOnStart(b *tab) {
	b.open(b.TempDir(), "gomoku")
	b.press("New game")
	x, y := b.middle("dialog [aria-label=Start]")
	b.do(chromedp.MouseClickXY(x, y))
	b.sees("Black to move")
	b.do(chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
	b.click("[data-cell=a1]")
	b.until(`document.querySelector("#moves li")?.textContent.endsWith("a1")`)
}

func slideOffACell(b *tab) {
	b.open(b.TempDir(), "tictactoe", "-players", "human,human")
	b.drag("[data-cell=a1]", "[data-cell=b1]")
	b.click("[data-cell=c3]")
	b.until(`document.querySelector("#moves li")?.textContent.endsWith("c3")`)
}

func swipeTiles(b *tab) {
	b.open(b.TempDir(), "2048", "-seed", "1")
	b.eval(`(animate => Element.prototype.animate = function (frames, timing) {
		if (frames.translate) window.slid = timing.duration ?? 0;
		return animate.call(this, frames, timing);
	})(Element.prototype.animate)`)
	b.drag("[data-cell=d2]", "[data-cell=a2]")
	b.until(`document.querySelector("#moves").textContent.endsWith("left") && slid > 0`)

	reduced := emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-reduced-motion", Value: "reduce"}}}
	if _, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, reduced); err != nil {
		b.Fatal(err)
	}
	b.drag("[data-cell=b1]", "[data-cell=b4]")
	b.until(`slid === 0 && !document.querySelector(".ghosts *")`)
}

func passCards(b *tab) {
	b.open(b.TempDir(), "hearts", "-seed", "1")
	b.click(".near .piece.legal")
	b.until(`document.querySelectorAll(".played.near .card").length == 1 && document.querySelectorAll(".side .back").length == 39`)
	b.do(chromedp.KeyEvent("\r\r"))
	b.sees("card 3 of 3")
}

func panAndZoom(b *tab) {
	const cells = `document.querySelectorAll(".cell").length`
	b.open(b.TempDir(), "minesweeper", "-size", "40x20")
	b.until(cells + ` == 800 && !document.querySelector(".more:not([hidden])")`)
	b.click("[aria-label='Zoom in']")
	b.until(cells + ` < 800 && document.querySelector(".more:not([hidden])")`)

	b.open(b.TempDir(), "minesweeper", "-size", "1000x1000", "-first", "safe")
	b.until(cells + ` > 600 && document.querySelectorAll(".more:not([hidden])").length == 4`)
	b.eval(`window.last = document.querySelector(".cell:last-child")`)
	b.eval(`document.querySelector(".field").dispatchEvent(new WheelEvent("wheel", { deltaY: 300, cancelable: true }))`)
	b.until(`[...document.querySelectorAll(".cell")].at(-1) !== last && last.isConnected`)
}

func keepFocus(b *tab) {
	b.open(b.TempDir(), "tictactoe", "-players", "human,human", "-moves", "a1 b1 a2")
	b.until(`document.querySelector("#moves button")`)
	b.eval(`document.querySelector("#moves button").focus()`)
	b.do(chromedp.KeyEvent("\r"))
	b.reaches(1)
	b.until(`document.activeElement.textContent.endsWith("a1")`)

	b.eval(`document.querySelector("[aria-label=Next]").focus()`)
	b.do(chromedp.KeyEvent("\r"))
	b.reaches(2)
	b.until(`document.activeElement.ariaLabel == "Next"`)

	b.click("#timeline")
	b.do(chromedp.KeyEvent(kb.Home))
	b.reaches(0)

	games := filepath.Join(b.TempDir(), "games.pgn")
	os.WriteFile(games, []byte(strings.Repeat("[Event \"Club\"]\n\n1. a1 b2 *\n\n", 20)), 0o600)
	b.load(games)
	b.sees("20 games found")
	b.press("Next")
	b.sees("9. ")
	b.until(`document.activeElement.matches("dialog [aria-label=Next]")`)
}

func unfoldMore(b *tab) {
	b.open(b.TempDir(), "minesweeper")
	b.press("New game")
	_, before := b.middle("summary")
	b.click("summary")
	b.sees("Mines")
	if _, after := b.middle("summary"); after != before {
		b.Errorf("More has moved from %v to %v", before, after)
	}
}

// No example has dice, so the page's own table is given some.
func showDice(b *tab) {
	b.open(b.TempDir(), "hearts", "-seed", "1")
	dice, _ := json.Marshal([]view.Piece{view.Die(1), view.Die(2), view.Die(3), view.Die(4), view.Die(5), view.Die(6)})
	got := b.eval(fmt.Sprintf(`import("./table.js").then(({ Table }) => {
		const table = new Table();
		document.querySelector(".field").replaceChildren(table.element);
		table.show({ middle: %s });
		const shows = pip => pip.offsetWidth > 5 && pip.offsetWidth == pip.offsetHeight;
		return [...document.querySelectorAll(".die")].map(die => [...die.querySelectorAll(".pip")].filter(shows).length);
	})`, dice))
	if got != "1,2,3,4,5,6" {
		b.Errorf("the dice show %s", got)
	}
}

func steerByPlace(b *tab) {
	key := func(kind, fields string) {
		b.eval(fmt.Sprintf(`document.body.dispatchEvent(new KeyboardEvent(%q, { bubbles: true, %s }))`, kind, fields))
	}
	b.open(b.TempDir(), "tetris", "-seed", "1")
	b.eval(`(send => WebSocket.prototype.send = function (text) { send.call(this, window.sent = text); })(WebSocket.prototype.send)`)
	key("keydown", `key: "з", code: "KeyP"`)
	b.sees("Paused")
	key("keyup", `key: "з", code: "KeyP", ctrlKey: true`)
	b.until(`sent == '{"kind":"keyup","name":"p"}'`)

	// A key steers by its place, as on AZERTY, but a command goes by its letter, as on Dvorak.
	for code, name := range map[string]string{`key: "q", code: "KeyA"`: "a", `key: "u", code: "KeyF"`: "u"} {
		key("keydown", code)
		b.until(`JSON.parse(sent).name == "` + name + `"`)
	}
}

// BenchmarkPan times a step of the wheel over a vast board until the page has laid it out.
func BenchmarkPan(b *testing.B) {
	page := newTab(b)
	page.do(chromedp.EmulateViewport(1280, 800))
	page.open(b.TempDir(), "minesweeper", "-size", "1000x1000", "-first", "safe")
	page.until(`document.querySelectorAll(".cell").length > 600`)
	var total float64
	for step := 0; b.Loop(); step++ {
		var ms float64
		fmt.Sscan(page.eval(fmt.Sprintf(`new Promise(done => {
			const field = document.querySelector(".field"), start = performance.now();
			new MutationObserver((_, self) => {
				self.disconnect();
				field.querySelector(".cell").getBoundingClientRect();
				done(performance.now() - start);
			}).observe(field, { childList: true, subtree: true });
			field.dispatchEvent(new WheelEvent("wheel", { deltaY: %d, cancelable: true }));
		})`, 52-step/100%2*104)), &ms)
		total += ms
		time.Sleep(50 * time.Millisecond)
	}
	b.ReportMetric(total/float64(b.N), "mean-ms")
}
