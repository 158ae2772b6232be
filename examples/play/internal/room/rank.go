package room

import (
	"cmp"
	"fmt"

	"github.com/gridgame/gridgame/examples/play/internal/game"
	"github.com/gridgame/gridgame/persist"
	"github.com/gridgame/gridgame/turn"
)

// Help is what keeps a game out of the score tables. Saves hold its values.
type Help string

// The kinds of help.
const (
	NoHelp       Help = ""
	SomeHelp     Help = "help" // a save does not say which
	Undone       Help = "undo"
	Hint         Help = "hint"
	Analysed     Help = "analysis"
	Overlay      Help = "overlay"
	OtherPlayers Help = "players"
	Exported     Help = "save"
	Loaded       Help = "load"
	ChosenSeed   Help = "seed"
	GivenMoves   Help = "moves"
	Online       Help = "online"
)

// Scores are the score tables.
type Scores interface {
	// Enter adds an entry, and returns its place from 1, or 0 if it is not among the best.
	Enter(table string, entry persist.Entry) (place int, err error)
}

func (r *Room[P, M]) rankable() bool { return r.spec.Rank != nil && r.options.Scores != nil }

// Ranked reports whether the game may still enter a score table.
func (c *Client[P, M]) Ranked() bool { return c.room.rankable() && c.room.game.Help == NoHelp }

// Loaded reports whether the game came from a file.
func (c *Client[P, M]) Loaded() bool { return c.room.game.Help == Loaded || c.room.game.Foreign }

// assist notes help. Advice is none after the last move, nor before the first unless it stays on.
func (r *Room[P, M]) assist(help Help) {
	harmless := help != Undone && help != Exported && (r.over || r.match.Ply() == 0 && help != Analysed)
	if r.game.Help != NoHelp || harmless {
		return
	}
	r.game.Help = help
	r.journal.restart()
	r.postHelp()
}

// helped reports whether help has cost a game under way its place in the score tables.
func (r *Room[P, M]) helped() bool {
	return r.game.Help != NoHelp && r.game.Help != Online && r.rankable() && !r.over
}

func (r *Room[P, M]) postHelp() {
	if r.helped() {
		r.post(News{Kind: Assisted, Help: r.game.Help})
	}
}

// rank enters a game that has just ended in the score tables, or says why not.
func (r *Room[P, M]) rank() {
	if !r.rankable() {
		return
	}
	for i, seat := range r.game.Seats {
		ranking, ok := r.spec.Rank(r.match, turn.Player(i))
		if !ok || !seat.Person() || seat.Holder != Owner {
			continue
		}
		if r.game.Help != NoHelp {
			r.post(News{Kind: Unranked, Help: r.game.Help})
			return
		}
		// The entry is named after the game, so that a crash cannot enter it twice.
		id := fmt.Sprintf("%s-%x-%d", game.Origin(r.match), r.match.Seed(), i)
		entry := persist.Entry{Name: cmp.Or(ranking.Name, r.ownerName()), Score: ranking.Score, Note: ranking.Text, Game: id}
		place, err := r.options.Scores.Enter(ranking.Table, entry)
		r.post(News{Kind: Ranked, Name: entry.Name, Ranking: ranking, Place: place, Err: err})
	}
}

func (r *Room[P, M]) ownerName() string {
	for _, c := range r.clients {
		if c.holder == Owner {
			return c.guest.Name
		}
	}
	return ""
}
