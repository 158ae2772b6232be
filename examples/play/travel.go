package play

import (
	"errors"
	"fmt"
	"slices"
	"sort"

	"github.com/gridgame/gridgame/persist/record"
	"github.com/gridgame/gridgame/turn"
)

var errOnline = errors.New("a match online goes back only by undo, with the other player's consent")

// seek goes to a ply of the current line.
func (t *table[P, M]) seek(ply int) error {
	if t.online() {
		return errOnline
	}
	t.goOffline()
	if !t.match.Seek(ply) {
		return fmt.Errorf("there is no move %d: this line has %d", ply, t.match.Len())
	}
	t.resumed, t.assisted = false, true
	t.changed()
	return nil
}

// travel goes n stops back (way -1) or forward (way 1), or nowhere if it cannot.
// Against the computer the stops are the turns at which a person has a choice.
func (t *table[P, M]) travel(way, n int) error {
	if t.online() && way < 0 && n == 1 {
		return t.ask(t.net.AskUndo)
	}
	if t.online() {
		return errOnline
	}
	from, thinking := t.match.Ply(), t.match.Thinking()
	for done := range n {
		if !t.nextStop(way) {
			t.match.Seek(from)
			t.match.Spend(thinking - t.match.Thinking())
			verb := map[int]string{-1: "undo", 1: "redo"}[way]
			if done > 0 {
				return fmt.Errorf("you can %s only %d", verb, done)
			}
			return fmt.Errorf("there is nothing to %s", verb)
		}
	}
	return t.seek(t.match.Ply())
}

func (t *table[P, M]) nextStop(way int) bool {
	match := t.match
	if realTime(match) != nil {
		return t.nextMilestone(way)
	}
	versusComputer := slices.Contains(t.players, human) && slices.ContainsFunc(t.bots, isSeated)
	for match.Seek(match.Ply() + way) {
		if !versusComputer || !match.CanRedo() {
			return true
		}
		if _, forced := record.ForcedPass(match.Position()); !forced && t.isHuman(match.Position().ToMove()) {
			return true
		}
	}
	return false
}

// nextMilestone goes to where the milestone before or after this one begins.
func (t *table[P, M]) nextMilestone(way int) bool {
	milestone := func(ply int) int {
		if t.match.Seek(ply); t.app.Milestone != nil {
			return t.app.Milestone(t.match.Position())
		}
		return realTime(t.match).Now() / (5 * turn.TickRate)
	}
	start := func(target int) int {
		return sort.Search(t.match.Len(), func(ply int) bool { return milestone(ply) >= target })
	}
	from := t.match.Ply()
	to := start(milestone(from) + max(way, 0))
	if way < 0 && to > 0 {
		to = start(milestone(to - 1))
	}
	t.match.Seek(to)
	return to != from
}

// follow takes branch i of those that lead on from a ply.
func (t *table[P, M]) follow(ply, i int) error {
	if ply < 0 || ply > t.match.Len() || i < 0 || i >= len(t.match.Branches(ply)) {
		return fmt.Errorf("there is no branch %d here", i+1)
	}
	if err := t.seek(ply); err != nil {
		return err
	}
	defer t.changed()
	return t.match.Play(t.match.Branches(ply)[i])
}
