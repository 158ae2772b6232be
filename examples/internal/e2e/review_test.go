package e2e

import (
	"os"
	"path/filepath"
	"testing"
)

// A site is the furthest that figures travel: from a worker, through the room, to the page.
func TestAnalysisAndReviewInAPage(t *testing.T) {
	t.Parallel()
	record := filepath.Join(t.TempDir(), "game.txt")
	os.WriteFile(record, []byte("h8 a15 i8 b15 j8 c15 k8 d15 a1 e15"), 0o600)
	b := newTab(t)
	b.visitSite(writeSite(t, "gomoku"))
	b.sees("New game")
	b.load(record)
	b.press("Review")
	b.sees("blunders")
	b.sees("a1??")
	b.click("#course svg")
	b.until(`document.querySelector("#timeline").value < 10`)
	b.press("Analysis")
	b.until(`document.querySelector(".board .badge")`)
	b.click(`#moves .branch[aria-label$="as move 9"]`)
	b.reaches(9)
}
