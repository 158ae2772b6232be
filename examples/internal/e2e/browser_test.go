package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

func TestInTheBrowser(t *testing.T) {
	t.Parallel()
	shared := newTab(t)
	for name, test := range map[string]func(*tab){
		"a whole game":               playWholeGame,
		"kill and continue":          continueAfterKill,
		"names stay text":            namesStayText,
		"another game from the host": keepGameWhenHostRestarts,
		"mines stay hidden":          sweepMines,
		"real time":                  dropPieces,
		"a map":                      walkTheCity,
	} {
		t.Run(name, func(t *testing.T) { test(&tab{TB: t, ctx: shared.ctx}) })
	}
}

func playWholeGame(b *tab) {
	b.open(b.TempDir(), "reversi")
	b.press("New game")
	b.fill("White", "human")
	b.press("Start")
	for ply := 1; b.eval(`document.body.classList.contains("over")`) == "false"; ply++ {
		b.click(".cell.legal, [aria-label=Pass]")
		b.reaches(ply)
		if ply == 20 {
			b.do(chromedp.Reload())
			b.reaches(20)
		}
	}
	result := b.eval(`document.querySelector("#status").textContent`)

	good := b.save()
	bad := filepath.Join(b.TempDir(), "bad.json")
	save, _ := os.ReadFile(good)
	os.WriteFile(bad, save[:len(save)/2], 0o600)
	b.press("Play again")
	b.sees("Black to move")
	b.load(bad)
	b.sees("cut short")
	b.load(good)
	b.sees(result)
}

func continueAfterKill(b *tab) {
	home := b.TempDir()
	p := b.open(home, "mills", "-players", "human,human", "-moves", "a1 b2 d1 d2")
	b.click("[data-cell=g1]")
	b.click("[data-cell=b2].legal")
	b.sees("g1xb2")
	for saved, end := "", time.Now().Add(30*time.Second); !strings.Contains(saved, "g1xb2") && time.Now().Before(end); time.Sleep(10 * time.Millisecond) {
		if files, _ := filepath.Glob(filepath.Join(home, "mills", "games", "*.json")); files != nil {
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
	host := start(b.TB, b.TempDir(), "mills", "host", "-addr", anyPort, "-accept", "-name", name, "-players", "random")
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
	host := start(b.TB, b.TempDir(), "mills", "host", "-addr", anyPort, "-accept", "-moves", "a1 b2 d1")
	addr := host.await(address)
	b.open(home, "mills")
	b.press("Join a game")
	b.until(`document.querySelector("input[name=address]")`)
	b.do(chromedp.KeyEvent(addr + "\r"))
	b.sees("Black to move")
	host.kill()
	b.sees("Go offline")
	start(b.TB, b.TempDir(), "mills", "host", "-addr", addr, "-accept")
	b.sees("The host has left this game")
	b.press("OK")
	b.until(`!document.body.innerText.includes("trying to get back")`)
	b.reaches(3)
	b.click("[data-cell=g1]")
	b.reaches(4)
}

func sweepMines(b *tab) {
	b.open(b.TempDir(), "minesweeper", "-level", "intermediate", "-seed", "5")
	b.click("[data-cell=h8]")
	b.reaches(1)
	b.click("#buttons [aria-pressed]")
	b.click("[data-cell=p16]")
	b.until(`document.querySelector("[data-cell=p16] .flag")`)

	b.press("Pause")
	b.until(`!document.querySelector(".cell .token")`)
	b.press("Play on")
	b.until(`document.querySelector(".cell .token")`)

	received := b.eval("received")
	if leak := regexp.MustCompile(`burst|[0-9a-f]{32}`).FindString(received); leak != "" || !strings.Contains(received, "flag:p16") {
		b.Errorf("the page was sent %q, or not its own move", leak)
	}
}

func dropPieces(b *tab) {
	b.open(b.TempDir(), "tetris", "-size", "10x6")
	for end := time.Now().Add(30 * time.Second); b.eval(`document.body.classList.contains("over")`) == "false"; {
		b.do(chromedp.KeyEvent(" "))
		if time.Now().After(end) {
			b.Fatal("dropping every piece in the middle does not end the game")
		}
		if b.eval(`document.querySelector("#status").textContent`) == "Paused" { // as when the window loses focus
			b.press("Play on")
		}
	}
	b.until(`document.querySelectorAll(".field .block").length >= 8`)
	b.press("Watch")
	b.sees("Replay at 1×")
}

func walkTheCity(b *tab) {
	b.open(b.TempDir(), "nowitwent", "-seed", "3")
	b.until(`document.querySelector("canvas")?.width > 400`)
	first := b.eval(`document.querySelector("canvas").toDataURL().length`)
	b.until(`document.querySelector("canvas").toDataURL().length != ` + first)
	b.press("Pause")
	b.sees("Paused")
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
		total += ms
		worst = max(worst, ms)
		if page.eval(`document.body.classList.contains("over")`) == "true" {
			page.press("Play again")
			page.sees("Black to move")
		}
		time.Sleep(50 * time.Millisecond)
	}
	b.ReportMetric(total/float64(b.N), "mean-ms")
	b.ReportMetric(worst, "worst-ms")
}
