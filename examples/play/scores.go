package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/persist"
	"github.com/gridgame/gridgame/turn"
)

const topScores = 10

func (a *App[P, M]) scoreTable(name string) persist.Table {
	return persist.Table{Dir: filepath.Join(a.home("scores"), url.QueryEscape(name)), LowWins: a.LowWins}
}

// rank enters a game that has just ended in the score tables.
func (t *table[P, M]) rank() {
	if t.app.Rank == nil || t.store == nil || t.assisted {
		return
	}
	for seat := range turn.Player(len(t.players)) {
		r, ok := t.app.Rank(t.match, seat)
		if !ok || !t.isHuman(seat) {
			continue
		}
		entry := persist.Entry{Name: cmp.Or(r.Name, t.flags.name), Score: r.Score, Note: r.Text, When: time.Now()}
		scores := t.app.scoreTable(r.Table)
		err := scores.Add(entry)
		top, damage := scores.Top(topScores)
		if i := slices.IndexFunc(top, func(e persist.Entry) bool { return e.When.Equal(entry.When) }); i >= 0 {
			t.tell(fmt.Sprintf("%s is number %d in the table (%s): %s", entry.Name, i+1, r.Table, r.Text))
		}
		if err := errors.Join(err, damage); err != nil {
			t.tell(err.Error())
		}
	}
}

// scoreText returns all the tables.
func (a *App[P, M]) scoreText() string {
	var text strings.Builder
	folders, _ := os.ReadDir(a.home("scores"))
	for _, folder := range folders {
		name, _ := url.QueryUnescape(folder.Name())
		top, err := a.scoreTable(name).Top(topScores)
		fmt.Fprintf(&text, "\n%s\n", capital(name))
		for i, e := range top {
			fmt.Fprintf(&text, "%2d. %-12.12s %s  %s\n", i+1, e.Name, e.When.Local().Format(time.DateOnly), e.Note)
		}
		if err != nil {
			fmt.Fprintln(&text, err)
		}
	}
	return cmp.Or(strings.Trim(text.String(), "\n"), "No scores yet.")
}

func (a *App[P, M]) scoresCommand() Command[P, M] {
	return Command[P, M]{Name: "scores", Help: "Prints the best scores.", Run: func(_ context.Context, c *Call[P, M]) error {
		_, err := fmt.Fprintln(c.Out, ui.Printable(a.scoreText()))
		return err
	}}
}
