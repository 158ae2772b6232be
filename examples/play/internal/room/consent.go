package room

import (
	"errors"
	"slices"
	"time"

	"github.com/gridgame/gridgame/examples/play/internal/game"
	"github.com/gridgame/gridgame/turn"
)

// A Proposal is something that takes the others' consent.
type Proposal int

// The proposals.
const (
	Undo Proposal = iota + 1
	Draw
	Rematch
	Admit // a guest who came without the link
)

// answerTime is how long a question stays open, since it stops the clock of whoever is asked.
const answerTime = 30 * time.Second

// A Question is a proposal as it is put to a client.
type Question struct {
	Proposal Proposal
	// Name is who asks, and From where an uninvited guest comes from.
	Name, From string
}

type request struct {
	proposal Proposal
	by       Holder
	waiting  []Holder
	age      time.Duration
}

// A refusal is a no, which stands until the next move so that nobody is pestered.
type refusal struct {
	proposal Proposal
	by       Holder
}

// OfferDraw asks the others to agree to a draw.
func (c *Client[P, M]) OfferDraw() error { return c.ask(Draw) }

// PlayAgain starts a new game like this one or, in a game with others, asks them to.
func (c *Client[P, M]) PlayAgain() error {
	switch r := c.room; {
	case r.relay != nil && c.holder == Owner:
		defer r.Follow()
		return r.relay.AskRematch()
	case c.InControl():
		return r.rematch()
	}
	return c.ask(Rematch)
}

// MayAsk says why the client cannot make a proposal now, or returns nil.
func (c *Client[P, M]) MayAsk(proposal Proposal) error {
	r := c.room
	switch {
	case !c.Seated() || r.relay != nil:
		return errors.New("only the players can ask for that")
	case r.Vacancies() > 0:
		return errors.New("the game has not begun")
	case r.request != nil && (r.request.proposal != proposal || r.request.by == c.holder):
		return errors.New("wait for the answer first")
	case slices.Contains(r.refused, refusal{proposal, c.holder}) && !r.over:
		return errors.New("they have just said no")
	case proposal == Draw && r.over, proposal == Undo && r.over && (turn.Hides[P]() || c.Ending().Reason != ""):
		return turn.ErrOver
	case proposal == Draw && (r.match.Ply() == 0 || !r.shared()):
		return errors.New("there is nobody to agree a draw with yet")
	case proposal == Undo && r.lastMove(c.holder) < 0:
		return errors.New("there is no move of yours to take back")
	}
	return nil
}

func (c *Client[P, M]) ask(proposal Proposal) error {
	r := c.room
	if err := c.MayAsk(proposal); err != nil {
		return err
	}
	if r.request != nil { // they have asked for the same
		return c.agree()
	}
	asked := &request{proposal: proposal, by: c.holder}
	for _, seat := range r.game.Seats {
		if seat.Holder == Nobody || seat.Holder == c.holder || seat.StandIn || slices.Contains(asked.waiting, seat.Holder) {
			continue
		}
		if r.absent(seat) {
			return errors.New("not every player is here to agree")
		}
		asked.waiting = append(asked.waiting, seat.Holder)
	}
	r.request = asked
	return r.grantIfAgreed()
}

// Asking reports whether the client waits for an answer.
func (c *Client[P, M]) Asking() bool {
	r := c.room
	return r.request != nil && r.request.by == c.holder || r.relay != nil && c.holder == Owner && r.relay.Asking()
}

// Question returns what the client is to answer now, if anything.
func (c *Client[P, M]) Question() (Question, bool) {
	r := c.room
	if guest := c.pendingGuest(); guest != nil {
		return Question{Admit, guest.guest.Name, guest.guest.Uninvited}, true
	}
	if r.relay != nil && c.holder == Owner && r.relay.Question() != "" {
		return Question{Proposal: Rematch, Name: r.relay.Peer()}, true
	}
	if r.request != nil && slices.Contains(r.request.waiting, c.holder) {
		return Question{Proposal: r.request.proposal, Name: r.nameOf(r.request.by)}, true
	}
	return Question{}, false
}

func (c *Client[P, M]) pendingGuest() *Client[P, M] {
	for _, other := range c.room.clients {
		if c.holder == Owner && other.pending && other.dismissed == nil {
			return other
		}
	}
	return nil
}

// Answer answers the Question.
func (c *Client[P, M]) Answer(yes bool) error {
	r := c.room
	question, asked := c.Question()
	switch {
	case !asked:
		return errors.New("there is no question")
	case question.Proposal == Admit && yes:
		c.pendingGuest().admit()
	case question.Proposal == Admit:
		c.pendingGuest().dismiss(errors.New("the host said no"))
	case r.relay != nil:
		r.relay.Answer(yes)
		r.Follow()
	case yes:
		return c.agree()
	default:
		r.refuse(News{Kind: Declined, Name: r.nameOf(c.holder)})
	}
	return nil
}

func (c *Client[P, M]) agree() error {
	r := c.room
	r.request.waiting = slices.DeleteFunc(r.request.waiting, func(h Holder) bool { return h == c.holder })
	return r.grantIfAgreed()
}

func (r *Room[P, M]) refuse(news News) {
	if no := (refusal{r.request.proposal, r.request.by}); !slices.Contains(r.refused, no) {
		r.refused = append(r.refused, no)
	}
	r.request = nil
	r.post(news)
}

// expire lets a question age.
func (r *Room[P, M]) expire(d time.Duration) {
	if r.request == nil {
		return
	}
	r.request.age += d
	if r.request.age >= answerTime {
		r.refuse(News{Kind: Unanswered})
	}
}

func (r *Room[P, M]) grantIfAgreed() (err error) {
	granted := r.request
	if len(granted.waiting) > 0 {
		return nil
	}
	r.request = nil
	switch granted.proposal {
	case Undo:
		r.seek(r.lastMove(granted.by))
		r.resumed = true
		r.post(News{Kind: TakenBack})
	case Draw:
		err = r.end(turn.Ending{Outcome: turn.Drawn, Reason: turn.Agreement})
	case Rematch:
		err = r.rematch()
		if err == nil {
			r.post(News{Kind: Rematched})
		}
	}
	return err
}

// lastMove returns the ply before a holder's last choice in a game of turns, or -1.
func (r *Room[P, M]) lastMove(holder Holder) int {
	if r.spec.RealTime() {
		return -1
	}
	ply := r.match.Ply() - 1
	for ply >= 0 && (r.game.Seats[r.match.At(ply).By].Holder != holder || !turn.Hides[P]() && r.forcedPass(ply)) {
		ply--
	}
	return ply
}

func (r *Room[P, M]) rematch() error {
	g := Game[P, M]{Seats: slices.Clone(r.game.Seats), Foreign: r.game.Foreign}
	online := r.shared() || r.options.NextSeed == nil
	seed := game.NewSeed(true)
	chosen := false
	if !online {
		seed, chosen = r.options.NextSeed()
		for i := range g.Seats {
			g.Seats[i].Name = "" // it was that of a record's player
		}
	}
	switch {
	case online:
		g.Help = Online
	case chosen:
		g.Help = ChosenSeed
	}
	match, err := r.spec.NewMatch(r.spec.Lasting(r.match.Setup()), seed, r.match.Clock, online)
	if err != nil {
		return err
	}
	g.Match = match
	return r.Begin(g)
}

// MayResign reports whether the client has a seat to give up, in a game under way.
func (c *Client[P, M]) MayResign() bool {
	r := c.room
	return !r.over && r.match.Ply() > 0 && r.relay == nil && len(r.game.Seats) > 1 && !c.Covered() && c.Plays(c.Viewer())
}

// Resign gives up the game for the viewer's seat, and its team.
func (c *Client[P, M]) Resign() error {
	if !c.MayResign() {
		return errors.New("you have no game under way to resign")
	}
	r := c.room
	return r.end(turn.Ending{Outcome: r.match.Forfeit(c.Viewer()), Reason: turn.Resignation})
}

func (r *Room[P, M]) end(ending turn.Ending) error {
	err := r.match.End(ending)
	if err == nil {
		r.edited()
	}
	return err
}

// nameOf returns a holder's name or, if they have none, that of their seat.
func (r *Room[P, M]) nameOf(holder Holder) string {
	i := slices.IndexFunc(r.game.Seats, func(s Seat) bool { return s.Holder == holder })
	if name := r.game.Seats[i].Name; name != "" {
		return name
	}
	return r.match.Seats()[i]
}
