package play

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/persist"
	"github.com/gridgame/gridgame/persist/record"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/remote"
)

// A table is a match with its players: all that line mode and the screens share.
// One goroutine runs it.
type table[P turn.Position[P, M], M turn.Move] struct {
	*Call[P, M]
	tell  func(news string)
	moved func(seat turn.Player, m M) // in a game of turns; may be nil
	pace  time.Duration               // the least time that the computer takes for a move

	match    *turn.Match[P, M]
	players  []string
	names    []string
	tags     map[string]string
	bots     []*ai.Bot[P, M]
	assisted bool
	ranked   bool
	foreign  bool
	version  int  // counts changes to the match
	resumed  bool // the computer is to play on although there are moves to redo
	stalled  bool // the computer failed, and is not to try again unasked

	job        *job
	hint       *Hint[M]
	overlay    bool
	net        *remote.Session[P, M]
	invitation string // says where this machine hosts
	guest      *guest
	store      *store    // nil for a script, which leaves no trace
	extent     grid.Size // of the board last drawn
	before     earlier[P]
}

// A sitting is a match with its players, as a save holds it.
type sitting[P turn.Position[P, M], M turn.Move] struct {
	Match    *turn.Match[P, M]
	Players  []string
	Names    []string
	Tags     map[string]string
	Assisted bool
	foreign  bool // the players are named by a file, which may not ask for hours of thought
}

// parts returns the arguments for package persist.
func (s sitting[P, M]) parts() (*turn.Match[P, M], persist.Meta) {
	return s.Match, persist.Meta{Players: s.Players, Names: s.Names, Tags: s.Tags, Assisted: s.Assisted}
}

// begin replaces the game in progress. If it fails, nothing changes.
func (t *table[P, M]) begin(save sitting[P, M]) error {
	if save.Players == nil {
		save.Players = t.app.defaultPlayers(len(save.Match.Seats()), false)
	}
	if slices.Contains(save.Players, away) {
		return errors.New("a remote player needs the host command")
	}
	bots, err := t.seatBots(save.Match, save.Players)
	if err != nil {
		return err
	}
	t.leave()
	t.match, t.players, t.bots = save.Match, save.Players, bots
	t.assisted, t.ranked, t.resumed = save.Assisted, save.Match.Outcome().Over(), false
	t.names, t.tags = save.Names, save.Tags
	t.overlay, t.foreign = false, save.foreign
	t.changed()
	return nil
}

// leave puts the game in progress away.
func (t *table[P, M]) leave() {
	t.stopJob()
	t.autosave(true)
	t.store.newSlot()
	t.goOffline()
}

func (t *table[P, M]) seatBots(match *turn.Match[P, M], players []string) ([]*ai.Bot[P, M], error) {
	if seats := len(match.Seats()); len(players) != seats {
		return nil, usagef("this game has %d seats, but %d players are named", seats, len(players))
	}
	bots := make([]*ai.Bot[P, M], len(players))
	for seat, player := range players {
		if player == human || player == away {
			continue
		}
		maker, err := t.app.Strategy(player)
		if err != nil {
			return nil, errors.New(err.Error()) // from a save, it is no fault of usage
		}
		bots[seat] = ai.NewBot(maker, turn.Player(seat), match.Seed())
	}
	return bots, nil
}

func (t *table[P, M]) setPlayers(players []string) error {
	if t.net != nil || slices.Contains(players, away) {
		return errors.New("the players of a match online cannot change")
	}
	bots, err := t.seatBots(t.match, players)
	if err == nil {
		t.changed()
		t.players, t.bots, t.resumed, t.foreign = players, bots, true, false
		t.assisted = t.assisted || t.match.Ply() > 0
	}
	return err
}

// again starts a new game like the one in progress.
func (t *table[P, M]) again() error {
	if t.online() {
		return t.ask(t.net.AskRematch)
	}
	match, err := t.app.newMatch(t.app.lasting(t.match.Setup()), t.nextSeed(), t.match.Clock, false)
	if err != nil {
		return err
	}
	return t.begin(sitting[P, M]{Match: match, Players: t.save().Players, Assisted: t.flags.seeded, foreign: t.foreign})
}

// nextSeed keeps a run with a chosen seed repeatable.
func (t *table[P, M]) nextSeed() uint64 {
	if t.Seed++; t.flags.seeded {
		return t.Seed
	}
	return newSeed()
}

// save returns the game in a form that can go on at this machine alone.
func (t *table[P, M]) save() sitting[P, M] {
	players := slices.Clone(t.players)
	for i := range players {
		if players[i] == away {
			players[i] = human
		}
	}
	return sitting[P, M]{Match: t.match, Players: players, Names: t.names, Tags: t.tags, Assisted: t.assisted}
}

// assist keeps the game out of the score tables.
func (t *table[P, M]) assist() {
	t.assisted = true
	t.store.touch()
}

func (t *table[P, M]) toggleOverlay() {
	t.overlay = !t.overlay
	t.assist()
}

// changed is called after every change to the match.
func (t *table[P, M]) changed() {
	t.stopJob()
	t.version++
	t.hint, t.stalled = nil, false
	t.store.touch()
	if t.match.Outcome().Over() && !t.ranked {
		t.ranked = true
		t.rank()
	}
}

func (t *table[P, M]) isHuman(seat turn.Player) bool { return seat >= 0 && t.players[seat] == human }

// humansTurn reports whether a person at this machine may move.
func (t *table[P, M]) humansTurn() bool {
	if t.match == nil || t.match.Outcome().Over() || t.net != nil && !t.net.Ready() {
		return false
	}
	if p := t.match.Position().ToMove(); p != turn.Anyone {
		return t.isHuman(p)
	}
	return slices.Contains(t.players, human)
}

// reviewing reports whether the players are looking back, so the computer waits.
func (t *table[P, M]) reviewing() bool { return t.net == nil && t.match.CanRedo() && !t.resumed }

func (t *table[P, M]) play(m M) error {
	ply := t.match.Ply()
	var err error
	if t.net != nil {
		err = t.net.Play(m)
		t.match = t.net.Match()
	} else {
		err = t.match.Play(m)
	}
	if err != nil {
		return err
	}
	t.resumed = true
	t.store.own()
	t.announce(ply)
	t.changed()
	return nil
}

// announce reports the move that was made, if the match is now one past ply.
func (t *table[P, M]) announce(ply int) {
	if t.moved == nil || t.match.Ply() != ply+1 {
		return
	}
	if step := t.match.At(ply); step.By != turn.Anyone {
		t.moved(step.By, step.Move)
	}
}

// playTyped plays what a person typed.
func (t *table[P, M]) playTyped(text string) error {
	moves, err := record.ParseTyped(t.match.Position(), text)
	if err != nil {
		return err
	}
	if rt := realTime(t.match); rt != nil && rt.Mover(moves[0]) == turn.Anyone && slices.ContainsFunc(t.bots, isSeated) {
		for range rt.Ticks(moves[0]) {
			t.tick()
		}
		return nil
	}
	for _, m := range moves {
		err = cmp.Or(err, t.play(m))
	}
	return err
}

func isSeated[P turn.Position[P, M], M turn.Move](bot *ai.Bot[P, M]) bool { return bot != nil }

// spend charges time to the player to move in a game of turns.
func (t *table[P, M]) spend(d time.Duration) {
	if t.match == nil || realTime(t.match) != nil || t.match.Outcome().Over() || t.reviewing() {
		return
	}
	if t.net != nil {
		t.net.Spend(d)
	} else {
		t.match.Spend(d)
	}
	if t.match.OutOfTime() {
		t.changed()
	}
}

// tick lets the computer act in a real-time game, and then a tick pass. It reports
// whether one did.
func (t *table[P, M]) tick() bool {
	for _, bot := range t.bots {
		if bot == nil || t.stalled || t.match.Outcome().Over() || t.net != nil && !t.net.Ready() {
			continue
		}
		if m, ok, err := bot.Move(background, t.match.Position()); err != nil {
			t.fail(err)
			return false
		} else if ok {
			_ = t.play(m) // an input may come to nothing, as a person's may
		}
	}
	var ticked bool
	if t.net != nil {
		ticked = t.net.Tick()
		t.match = t.net.Match()
	} else {
		ticked = t.match.Tick() == nil
	}
	t.resumed = true
	t.changed()
	return ticked
}

func (t *table[P, M]) fail(err error) {
	t.stalled = true
	t.tell(fmt.Sprintf("the computer cannot move: %v", err))
}
