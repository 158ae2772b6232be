package e2e

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestByLink(t *testing.T) {
	t.Parallel()
	browser := newTab(t)
	for name, test := range map[string]func(*tab){
		"a hand of Hearts":          playHandOfHearts,
		"the front page":            useFrontPage,
		"Tetris":                    battleByLink,
		"NowItWent":                 walkByLink,
		"mistakes end no match":     blunderAsHost,
		"a question stops the time": askForUndo,
	} {
		t.Run(name, func(t *testing.T) { test(browser.stranger(t)) })
	}
}

// createRoom fills in the front page's form, and takes the first seat.
func (b *tab) createRoom(url, name string, fields map[string]string) (link string) {
	b.Helper()
	b.visit(url)
	b.press("New game")
	for field, value := range fields {
		b.fill(field, value)
	}
	b.press("Start")
	b.sit(name)
	return b.eval("location.href")
}

func (b *tab) sit(name string) {
	b.Helper()
	b.fill("name", name)
	b.press("Take a seat")
	b.until(`!document.querySelector("dialog[open]")`)
}

// guest opens a link in a stranger's page, and takes a seat.
func (b *tab) guest(link, name string) *tab {
	b.Helper()
	other := b.stranger(b.TB)
	other.visit(link)
	other.sit(name)
	return other
}

var card = regexp.MustCompile(`\b(?:[2-9jqka]|10)[cdhs]\b`)

var spokenCard = regexp.MustCompile(` of ([cdhs])(?:lubs|iamonds|earts|pades)`)

// cardsIn returns the cards that a text has, as moves or by the names of their faces.
func cardsIn(text string) []string {
	return card.FindAllString(spokenCard.ReplaceAllString(strings.ToLower(text), "$1"), -1)
}

func playHandOfHearts(b *tab) {
	const passes, plies = 12, 12 + 52
	_, url := serve(b.TB, b.TempDir(), "hearts")
	link := b.createRoom(url, "ada", map[string]string{"to": "1"})
	pages := []*tab{b, b.guest(link, "bo"), b.guest(link, "cy"), b.guest(link, "di")}
	watcher := b.stranger(b.TB)
	watcher.visit(link)
	everyone := append(slices.Clone(pages), watcher)

	// A page may know the cards that have been in its hand, and those that have been played.
	known := make([][]string, len(everyone))
	for ply := range plies {
		for i, page := range everyone {
			page.reaches(ply)
			if page != watcher {
				known[i] = append(known[i], cardsIn(page.eval(`[...document.querySelectorAll(".side.near .piece")].map(piece => piece.dataset.name)`))...)
			}
			received := strings.ReplaceAll(page.eval(`received.splice(0)`), "joined, as", "joined") // which is no ace
			for _, name := range cardsIn(received) {
				if !slices.Contains(known[i], name) {
					b.Fatalf("after %d moves, page %d was sent %s in %s", ply, i, name, received)
				}
			}
			if strings.Contains(received, "seed") || strings.Contains(received, `"save"`) {
				b.Fatalf("after %d moves, page %d was sent %s", ply, i, received)
			}
		}
		mover := pages[slices.IndexFunc(pages, func(page *tab) bool { return page.eval(`document.querySelector(".piece.legal")`) != "null" })]
		if ply == passes+6 {
			for _, page := range []*tab{mover, watcher} {
				page.press("Menu")
				page.press("Save")
				page.sees("wait until the end")
				page.press("Continue")
			}
			mover.do(chromedp.Reload())
			mover.reaches(ply)
		}
		played := cardsIn(mover.eval(`document.querySelector(".piece.legal").dataset.name`))[0]
		mover.eval(`document.querySelector(".piece.legal").click()`) // it may still be sliding
		for i := range known {
			if ply >= passes {
				known[i] = append(known[i], played)
			}
		}
	}
	for _, page := range everyone {
		page.until(`document.body.classList.contains("over")`)
	}
	watcher.press("Start")
	watcher.reaches(0)
	b.reaches(plies)
	start(b.TB, b.TempDir(), "hearts", "replay", "-json", watcher.save()).await(fmt.Sprintf(`"ply":%d,`, plies))
}

func useFrontPage(b *tab) {
	data := b.TempDir()
	server, url := serve(b.TB, data, "gomoku")
	b.stranger(b.TB).createRoom(url, "unlisted", nil)
	link := b.createRoom(url, "<b>ada</b>", map[string]string{"listed": "yes"})
	b.sees("Waiting for 1 player")
	b.press("Invite")
	b.until(fmt.Sprintf(`document.querySelector("dialog .link input")?.value == %q && document.querySelector("dialog .code")`, link))
	b.press("Close")

	guest := b.stranger(b.TB)
	guest.visit(url)
	guest.press("Open rooms")
	guest.sees("<b>ada</b> v ?")
	if strings.Contains(guest.eval("received"), "unlisted") {
		b.Error("a room is listed against its maker's wish")
	}
	guest.click("dialog button")
	guest.sit("bo")
	b.until(`/<b>ada<\/b>.*you/.test(document.querySelector("#seats").innerText)`)
	b.click("[data-cell=h8].legal")
	guest.reaches(1)
	guest.do(chromedp.Reload())
	guest.click("[data-cell=h9].legal")
	b.reaches(2)

	b.press("Menu")
	b.press("Play on another device")
	b.until(`document.querySelector("dialog .link input")`)
	own := b.eval(`document.querySelector("dialog .link input").value`)
	b.do(chromedp.Navigate("about:blank"))
	guest.until(`/Waiting \d:\d\d for <b>ada<\/b> to come back/.test(document.body.innerText)`)
	phone := b.stranger(b.TB)
	phone.do(chromedp.EmulateViewport(390, 750))
	phone.visit(strings.Replace(own, "127.0.0.1", "localhost", 1))
	phone.click("[data-cell=h10].legal")
	guest.reaches(3)
	ticket := regexp.MustCompile(`#(\w+)`).FindStringSubmatch(own)[1]
	if strings.Contains(phone.eval("location.href")+guest.eval("received")+server.output(), ticket) {
		b.Error("a seat's secret is in the address bar, the other page or the log")
	}

	server.kill()
	guest.sees("The connection is lost")
	server, _ = serve(b.TB, data, "gomoku", "-addr", addressIn(url))
	guest.sees("White to move")
	guest.click("[data-cell=h11].legal")
	phone.reaches(4)

	phone.do(chromedp.Navigate(url))
	guest.sees("to come back")
	phone.eval("history.back()")
	phone.sees("Black to move")
	guest.sees("is back")

	server.kill()
	serve(b.TB, b.TempDir(), "gomoku", "-addr", addressIn(url))
	guest.sees("The room is no longer there")
}

func battleByLink(b *tab) {
	_, url := serve(b.TB, b.TempDir(), "tetris")
	guest := b.guest(b.createRoom(url, "ada", nil), "bo")
	for _, page := range []*tab{b, guest} {
		page.until(`received.join().includes("Get ready") && document.body.matches(".live") && !document.querySelector("[data-count]")`)
	}
	b.do(chromedp.KeyEvent("   "))
	eventually(func() bool {
		guest.do(chromedp.KeyEvent(" "))
		return guest.eval(`document.body.classList.contains("over")`) == "true"
	})
	guest.until(`document.body.matches(".over.lost")`)
	b.until(`document.body.matches(".over:not(.lost)")`)
	b.press("Play again")
	guest.press("Yes")
	b.until(`document.body.classList.contains("live")`)
}

func walkByLink(b *tab) {
	owner, link := host(b.TB, b.TempDir(), "nowitwent", "-players", "remote,remote")
	b.visit(link)
	b.sit("ada")
	guest := b.guest(link, "bo")
	owner.await("bo has joined")
	for _, page := range []*tab{b, guest} {
		page.until(`document.body.classList.contains("live") && document.querySelector("canvas")?.width > 200`)
		first := page.eval(`document.querySelector("canvas").toDataURL().length`)
		page.do(chromedp.KeyEvent("d"))
		page.until(`document.querySelector("canvas").toDataURL().length != ` + first)
	}
}

func blunderAsHost(b *tab) {
	b.open(b.TempDir(), "gomoku")
	b.press("Host a game")
	b.fill("address", anyPort)
	b.press("Start")
	b.sees("Invite players to")
	guest := join(b.TB, "gomoku", regexp.MustCompile(anyLink).FindString(b.eval(`document.querySelector("#notice").innerText`)))
	b.click("[data-cell=h8].legal")
	guest.await("Black plays h8")

	b.do(chromedp.KeyEvent("n"))
	b.sees("would end the one online")
	b.press("No")
	b.press("Menu")
	b.press("Host a game")
	b.press("Yes")
	b.fill("address", "127.0.0.1:99999")
	b.press("Start")
	b.sees("cannot listen")
	b.press("Cancel")
	guest.say("h9")
	b.reaches(2)
}

func askForUndo(b *tab) {
	_, url := serve(b.TB, b.TempDir(), "gomoku")
	guest := b.guest(b.createRoom(url, "ada", map[string]string{"clock": "1m"}), "bo")
	b.click("[data-cell=h8].legal")
	b.press("Undo")
	guest.sees("ada asks to take a move back")
	const clocks = `[...document.querySelectorAll("#seats time")].map(clock => clock.innerText)`
	before := guest.eval(clocks)
	if after := guest.eval(`new Promise(done => setTimeout(done, 2500)).then(() => ` + clocks + `)`); after != before {
		b.Errorf("the clocks went from %s to %s during a question", before, after)
	}
	guest.press("Yes")
	b.reaches(0)
}
