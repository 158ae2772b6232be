// Package room is one match and those at it: who has each seat, who may see and do
// what, the computer players, the clocks, consent and ranking.
//
// There is no online mode. A room has any number of clients, each with seats or
// none, and playing alone is a room with one. The true position and the seed stay
// in the [Room]; a [Client] gives out only what its seat sees.
//
// A room starts no goroutine and reads no clock. Its one owner says how much time
// has passed, and runs the computer's tasks.
package room

import (
	"errors"
	"slices"
	"time"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/examples/play/internal/game"
	"github.com/gridgame/gridgame/persist"
	"github.com/gridgame/gridgame/turn"
)

// Options adjust a [Room]. The zero value will do.
type Options struct {
	// Scores takes ranked games. Without it, none is ranked.
	Scores Scores
	// NextSeed gives the seed of a rematch, and whether a player chose it.
	NextSeed func() (seed uint64, chosen bool)
	// Caps and MaxThought bound every computer player, whatever it is asked for.
	Caps       []ai.Option
	MaxThought time.Duration
	// Stepwise stops time in a real-time game with one person, who types the waits.
	Stepwise bool
	// Timeless records no thinking time in a game without a clock, so that a
	// script's saves repeat.
	Timeless bool
}

// A Game is a match with its players, as a room takes it.
type Game[P turn.Position[P, M], M turn.Move] struct {
	Match  *turn.Match[P, M]
	Seats  []Seat
	Tags   map[string]string
	Help   Help
	Paused bool
	// Foreign marks players that a file named, which may not ask for hours of thought.
	Foreign bool
}

// Saved returns the game of a save, with the owner in every person's seat.
func Saved[P turn.Position[P, M], M turn.Move](match *turn.Match[P, M], meta persist.Meta) Game[P, M] {
	g := Game[P, M]{Match: match, Tags: meta.Tags, Help: Help(meta.Help), Paused: meta.Paused}
	if meta.Assisted && g.Help == NoHelp {
		g.Help = SomeHelp
	}
	if len(meta.Players) == 0 {
		meta.Players = game.Against(game.Human, len(match.Seats()))
	}
	g.Seats = SeatsFor(meta.Players, Owner)
	for i, name := range meta.Names {
		g.Seats[i].Name = name
	}
	return g
}

// A Room is not safe for concurrent use, and neither are its clients.
type Room[P turn.Position[P, M], M turn.Move] struct {
	spec    *game.Spec[P, M]
	options Options
	clients []*Client[P, M]

	game    Game[P, M]
	match   *turn.Match[P, M] // the game's, or nil
	number  int               // counts games
	version int               // counts changes to the match
	edition int               // counts those that are more than one more move
	over    bool              // as of the last change
	resumed bool              // play goes on although there are moves to redo

	bots      []*ai.Bot[P, M]
	stalled   bool // the computer is not to move unasked, as after a failure
	review    judgements
	away      []time.Duration
	request   *request
	refused   []refusal
	secrets   map[secretKey]bool
	pass      bool // as mustPass last found
	passAt    int  // in this version
	pacer     turn.Pacer
	counted   time.Duration // of the countdown
	fastTicks int           // ticks that computers have played by themselves at full speed
	relay     Relay[P, M]
	journal   journal
}

// New returns a room with no game and no clients.
func New[P turn.Position[P, M], M turn.Move](spec *game.Spec[P, M], options Options) *Room[P, M] {
	return &Room[P, M]{spec: spec, options: options}
}

// Check says why a game cannot begin, or returns nil.
func (r *Room[P, M]) Check(g Game[P, M]) error {
	if seats := len(g.Match.Seats()); len(g.Seats) != seats {
		return game.Usagef("this game has %d seats, but %d players are named", seats, len(g.Seats))
	}
	for _, seat := range g.Seats {
		if !seat.Person() && !r.spec.LacksWeights(seat.Player) {
			if _, err := r.spec.Strategy(seat.Player); err != nil {
				return errors.New(err.Error()) // from a save, it is no fault of usage
			}
		}
	}
	return nil
}

// Begin replaces the game. If it fails, nothing changes.
func (r *Room[P, M]) Begin(g Game[P, M]) error {
	if err := r.Check(g); err != nil {
		return err
	}
	r.Clear()
	r.game = g
	r.match = g.Match
	r.over = g.Match.Outcome().Over()
	r.bots = make([]*ai.Bot[P, M], len(g.Seats))
	r.away = make([]time.Duration, len(g.Seats))
	for i, seat := range g.Seats {
		if r.spec.LacksWeights(seat.Player) {
			seat.Player = r.spec.Opponent()
			r.setSeat(i, seat)
			r.post(News{Kind: Substituted, Seat: turn.Player(i), Text: seat.Player})
		}
	}
	r.resumed = r.personToMove()
	r.postHelp()
	return nil
}

// Clear leaves the room without a game.
func (r *Room[P, M]) Clear() {
	*r = Room[P, M]{spec: r.spec, options: r.options, clients: r.clients, number: r.number + 1, version: r.version + 1, edition: r.edition + 1, journal: r.journal}
	r.journal.restart()
	for _, c := range r.clients {
		c.reset()
	}
}

// Number tells the room's games apart.
func (r *Room[P, M]) Number() int { return r.number }

// Over reports whether the room has no game in progress.
func (r *Room[P, M]) Over() bool { return r.match == nil || r.over }

// Game returns the true game, for reading only. It is for keeping, not for showing.
func (r *Room[P, M]) Game() Game[P, M] { return r.game }

// Save returns the true game in a form that can go on at one machine.
func (r *Room[P, M]) Save() (*turn.Match[P, M], persist.Meta) { return r.match, r.meta() }

func (r *Room[P, M]) meta() persist.Meta {
	g := r.game
	meta := persist.Meta{Tags: g.Tags, Assisted: g.Help != NoHelp, Paused: g.Paused && !r.over}
	if r.rankable() {
		meta.Help = string(g.Help)
	}
	for _, seat := range g.Seats {
		meta.Players = append(meta.Players, seat.Player)
		meta.Names = append(meta.Names, seat.Name)
	}
	if !slices.ContainsFunc(meta.Names, func(name string) bool { return name != "" }) {
		meta.Names = nil
	}
	return meta
}

// changed is called after every change to the match.
func (r *Room[P, M]) changed() {
	r.version++
	r.stalled = false
	r.request = nil
	r.refused = nil
	for _, c := range r.clients {
		c.hint = nil
		c.wantsHint = false
	}
	wasOver := r.over
	r.over = r.match.Outcome().Over()
	if r.over && !wasOver {
		r.rank()
	}
}

// edited is changed for anything but one more move.
func (r *Room[P, M]) edited() {
	r.edition++
	r.journal.restart()
	r.changed()
}

// play makes a move for whoever's it is.
func (r *Room[P, M]) play(m M) error {
	if r.relay != nil {
		defer r.Follow()
		return r.relay.Play(m)
	}
	ply := r.match.Ply()
	branching := r.match.CanRedo()
	if err := r.match.Play(m); err != nil {
		return err
	}
	if branching {
		r.edition++
		r.forgetSecrets(ply)
	}
	r.resumed = true
	step := r.match.At(ply)
	r.journal.add(step.Took, step.Move.String())
	for _, c := range r.clients {
		if step.By != turn.Anyone && !c.pending {
			c.post(News{Kind: Moved, Seat: step.By, Text: c.announced(ply)})
		}
	}
	overlaid := slices.ContainsFunc(r.clients, func(c *Client[P, M]) bool { return c.overlay })
	if overlaid && !r.match.Outcome().Over() {
		r.assist(Overlay)
	}
	r.changed()
	return nil
}

// realTime returns the true position if time passes in it, or nil.
func (r *Room[P, M]) realTime() turn.RealTime[M] {
	rt, _ := any(r.match.Position()).(turn.RealTime[M])
	return rt
}
