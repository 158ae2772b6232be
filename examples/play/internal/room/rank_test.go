package room

import (
	"testing"

	"github.com/gridgame/gridgame/examples/play/hook"
	"github.com/gridgame/gridgame/persist"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/turntest/toy"
)

type (
	duelClient = *Client[*toy.Table, toy.Card]
	duelMatch  = *turn.Match[*toy.Table, toy.Card]
)

type entries []persist.Entry

func (e *entries) Enter(_ string, entry persist.Entry) (int, error) {
	*e = append(*e, entry)
	return len(*e), nil
}

// ranked returns a game against the computer that enters a table however it ends.
func ranked(t *testing.T) (duelClient, *entries) {
	r := open(t, toy.Duel, turn.Clock{}, Owner, Nobody)
	table := &entries{}
	r.options.Scores = table
	r.spec.Rank = func(duelMatch, turn.Player) (hook.Ranking, bool) { return hook.Ranking{}, true }
	return r.attend(Owner), table
}

func playRound(t *testing.T, c duelClient) {
	must(t, c.Play(c.Position().AppendMoves(nil)[0]))
	c.room.think(t)
}

func TestOnlyRealHelpDisqualifiesAndIsAnnouncedTwice(t *testing.T) {
	toggle := func(c duelClient) { _ = c.ToggleOverlay() }
	hint := func(c duelClient) { _ = c.AskHint() }
	save := func(c duelClient) { _ = c.Export(func(duelMatch, persist.Meta) error { return nil }) }
	for name, test := range map[string]struct {
		early bool // it is done before the first move
		do    func(duelClient)
		want  Help
	}{
		"looking back":         {false, func(c duelClient) { _, _ = c.Look(0), c.Look(2) }, NoHelp},
		"the current move":     {false, func(c duelClient) { _, _ = c.Look(2), c.Follow(1, 0) }, NoHelp},
		"a pause":              {false, func(c duelClient) { _, _ = c.Pause(), c.PlayOn() }, NoHelp},
		"a save that fails":    {false, func(c duelClient) { _ = c.Export(func(duelMatch, persist.Meta) error { return ErrFull }) }, NoHelp},
		"an early overlay":     {true, func(c duelClient) { _, _ = c.ToggleOverlay(), c.ToggleOverlay() }, NoHelp},
		"an early hint":        {true, hint, NoHelp},
		"an overlay left on":   {true, toggle, Overlay},
		"an early save":        {true, save, Exported},
		"the overlay":          {false, toggle, Overlay},
		"a hint":               {false, hint, Hint},
		"undo":                 {false, func(c duelClient) { _ = c.Undo(1) }, Undone},
		"playing from earlier": {false, func(c duelClient) { _ = c.Look(0) }, Undone},
		"a chosen seed": {true, func(c duelClient) {
			c.room.options.NextSeed = func() (uint64, bool) { return 7, true }
			_ = c.PlayAgain()
		}, ChosenSeed},
	} {
		t.Run(name, func(t *testing.T) {
			c, table := ranked(t)
			if !test.early {
				playRound(t, c)
			}
			test.do(c)
			var said []Help
			for !c.Over() {
				playRound(t, c)
			}
			for _, news := range c.News() {
				if news.Kind == Assisted || news.Kind == Unranked {
					said = append(said, news.Help)
				}
			}
			if test.want == NoHelp && (len(*table) != 1 || said != nil) {
				t.Errorf("the table holds %v, and the player was told of %q", *table, said)
			}
			if test.want != NoHelp && (len(*table) != 0 || len(said) != 2 || said[0] != test.want || said[1] != test.want) {
				t.Errorf("the table holds %v, and the player was told of %q", *table, said)
			}
		})
	}
}

func TestGoingBackOverTheEndRanksNothingAgain(t *testing.T) {
	c, table := ranked(t)
	for !c.Over() {
		playRound(t, c)
	}
	must(t, c.Undo(1))
	must(t, c.Redo(1))
	expect(t, "whether it is over", c.Over(), true)
	expect(t, "the number of entries", len(*table), 1)
}

func TestAPageThatOpensLaterIsToldOfTheHelp(t *testing.T) {
	r := open(t, toy.Duel, turn.Clock{}, Owner, Nobody)
	r.options.Scores = &entries{}
	r.spec.Rank = func(*turn.Match[*toy.Table, toy.Card], turn.Player) (hook.Ranking, bool) { return hook.Ranking{}, true }
	r.game.Help = ChosenSeed
	if news := r.attend(Owner).News(); len(news) != 1 || news[0].Kind != Assisted {
		t.Errorf("the news is %+v", news)
	}
}
