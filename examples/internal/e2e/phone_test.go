package e2e

import (
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/gridgame/gridgame/persist"
)

func TestOnAPhone(t *testing.T) {
	t.Parallel()
	shared := newTab(t)
	for name, test := range map[string]func(*tab){
		"every game fits": fitEveryGame,
		"a battle":        fitABattle,
		"a review":        fitAReview,
		"dialogs":         fitDialogs,
		"a pinch":         pinchAndDrag,
		"flags":           holdAndFlag,
	} {
		t.Run(name, func(t *testing.T) {
			b := shared.stranger(t) // after a pinch, a tab that navigates gets no more touches
			b.phone(320, 568)
			test(b)
		})
	}
}

func (b *tab) phone(width, height int64) {
	b.Helper()
	b.do(chromedp.EmulateViewport(width, height, chromedp.EmulateMobile, chromedp.EmulateTouch))
}

// fits waits until some elements are whole in the window, and hold all their text.
func (b *tab) fits(selector string) {
	b.Helper()
	b.until(fmt.Sprintf(`document.querySelector(%q) && [...document.querySelectorAll(%[1]q)].every(e => {
		const r = e.getBoundingClientRect();
		return r.width > 0 && r.left >= 0 && r.top >= 0 && r.right <= innerWidth && r.bottom <= innerHeight &&
			e.scrollWidth <= e.clientWidth + 1 && e.scrollHeight <= e.clientHeight + 8;
	})`, selector))
}

// touch puts fingers at points, each an x and a y, or with none lifts them all.
func (b *tab) touch(kind input.DispatchTouchEventType, points ...[2]float64) {
	b.Helper()
	event := input.DispatchTouchEventParams{Type: kind, TouchPoints: []*input.TouchPoint{}}
	for _, p := range points {
		event.TouchPoints = append(event.TouchPoints, &input.TouchPoint{X: p[0], Y: p[1]})
	}
	if _, err := chromedp.Call(b.ctx, input.DispatchTouchEvent, event); err != nil {
		b.Fatal(err)
	}
}

const (
	touchStart = input.DispatchTouchEventTypeTouchStart
	touchMove  = input.DispatchTouchEventTypeTouchMove
	touchEnd   = input.DispatchTouchEventTypeTouchEnd
)

func fitEveryGame(b *tab) {
	for _, game := range []string{"mills", "hearts", "2048", "minesweeper", "tetris", "nowitwent"} {
		b.open(b.TempDir(), game, "-seed", "1")
		for _, size := range [][2]int64{{390, 720}, {844, 340}, {320, 568}} {
			b.phone(size[0], size[1])
			b.fits("#status, .frame, .table, .map, #buttons button, #travel button, #pad button")
			b.until(`document.querySelector(".frame, .table, .map").offsetHeight > 220`)
		}
	}
}

func fitABattle(b *tab) {
	b.open(b.TempDir(), "tetris", "-players", "human,medium")
	b.fits(".frame, .panel, #pad button")
	b.until(`[...document.querySelectorAll(".frame")].every(well => well.offsetWidth > 110)`)
}

func fitAReview(b *tab) {
	b.open(b.TempDir(), "tictactoe", "-players", "human,human", "-moves", "a1 b1 a2 b2 a3")
	b.press("Review")
	b.sees("blunders")
	b.until(`(r => r.height > 0 && r.top + r.height / 2 < document.querySelector("#info").getBoundingClientRect().bottom)(
		document.querySelector("#course svg").getBoundingClientRect())`)
}

func fitDialogs(b *tab) {
	home := b.TempDir()
	table := persist.Table{Dir: filepath.Join(home, "minesweeper", "scores", "expert")}
	entry := persist.Entry{Name: "a rather long name", Note: "12:34.56, 3BV 234, 0.31 a second", When: time.Now()}
	if err := table.Add(entry); err != nil {
		b.Fatal(err)
	}
	b.open(home, "minesweeper", "-seed", "1")
	b.click("[data-cell=e5]")
	b.reaches(1)
	b.press("Menu")
	b.fits("dialog button")
	b.press("Best scores")
	b.sees(entry.Note)
	b.fits("dialog pre, dialog pre span")
	b.press("Close")
	b.press("Menu")
	b.press("Kept games")
	b.fits("dialog .item")
	b.press("Close")
	b.press("Help")
	b.sees("How to play")
	b.fits("#dialog-title")
}

func pinchAndDrag(b *tab) {
	const cells = `document.querySelectorAll(".cell").length`
	b.open(b.TempDir(), "minesweeper", "-level", "expert")
	b.until(cells + ` < 120 && !document.querySelector("[data-cell=a1]")`)
	b.touch(touchStart, [2]float64{30, 70})
	b.touch(touchMove, [2]float64{310, 300})
	b.touch(touchMove, [2]float64{319, 500})
	b.touch(touchEnd)
	b.until(`document.querySelector(".more.up").hidden`)

	b.touch(touchStart, [2]float64{60, 150}, [2]float64{260, 150})
	b.touch(touchMove, [2]float64{140, 150}, [2]float64{180, 150})
	b.touch(touchEnd)
	b.until(cells + ` == 30 * 16`)
	b.reaches(0)
}

func holdAndFlag(b *tab) {
	const flag = `#buttons [aria-label=Flag]`
	hold := func(cell string) {
		x, y := b.middle("[data-cell=" + cell + "].covered")
		b.touch(touchStart, [2]float64{x, y})
		b.until(`document.querySelector("[data-cell=` + cell + `] .flag")`)
		b.touch(touchEnd)
	}
	switchOn := func() {
		b.click(flag)
		b.until(`document.querySelector("` + flag + `[aria-pressed=true]")`)
	}
	b.open(b.TempDir(), "minesweeper", "-board", "4x3:0,0,u202")
	hold("d1")
	switchOn()
	hold("d3")
	b.until(`document.querySelectorAll(".flag").length == 2`)

	// The second new game follows one that has had no move.
	for range 2 {
		b.press("New game")
		b.press("Start")
		b.until(`!document.querySelector("dialog[open]") && document.querySelector("` + flag + `[aria-pressed=false]")`)
		switchOn()
	}
}
