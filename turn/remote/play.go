package remote

import (
	"errors"
	"fmt"
	"time"

	"github.com/gridgame/gridgame/persist"
	"github.com/gridgame/gridgame/turn"
)

// Ready reports whether a move can be made on this machine now.
func (s *Session[P, M]) Ready() bool {
	if s.status != Connected || s.proposed || s.match.Outcome().Over() {
		return false
	}
	return s.split() != nil || s.Local(s.match.Position().ToMove())
}

// Play makes a move for a local seat. A guest's move in a game of turns shows in
// the match once the host has confirmed it.
func (s *Session[P, M]) Play(m M) error {
	switch {
	case s.match != nil && s.match.Outcome().Over():
		return turn.ErrOver
	case s.status != Connected:
		return errors.New("the other player is not connected")
	case !s.Ready() || s.split() != nil && s.split().Mover(m) != s.side():
		return errors.New("it is not your turn")
	case s.split() != nil:
		return s.playSide(m)
	case s.hosting():
		return s.confirm(m)
	}
	if err := turn.Check(s.match.Position(), m); err != nil {
		return err
	}
	s.proposed = true
	s.send(message{Kind: move, Text: m.String()})
	return nil
}

// Spend is [turn.Match.Spend] for a match online. The clocks stand while the
// guest is away, and only the host's can run out.
func (s *Session[P, M]) Spend(d time.Duration) {
	if s.status != Connected || s.match.Outcome().Over() {
		return
	}
	if left, timed := s.match.Remaining(s.match.Position().ToMove()); timed && !s.hosting() {
		d = min(d, left-time.Millisecond)
	}
	if s.match.Spend(d); s.match.OutOfTime() {
		s.sendGame()
	}
}

func (s *Session[P, M]) send(m message) {
	m.Epoch = s.epoch
	s.stream.send(m)
}

// announce tells the guest of a change to the host's match.
func (s *Session[P, M]) announce(m message) {
	s.changed(s.epoch + 1)
	s.send(m)
}

// changed drops whatever was asked about the match as it was before.
func (s *Session[P, M]) changed(epoch int) {
	s.epoch, s.proposed, s.asked, s.question, s.inputs = epoch, false, "", "", [2]int{}
}

func (s *Session[P, M]) sendGame() {
	save, _ := persist.Marshal(s.match, persist.Meta{}) // one too large is refused by the guest
	s.announce(message{Kind: game, Seat: int(s.guest), Save: save})
}

// confirm plays a move on the host's match.
func (s *Session[P, M]) confirm(m M) error {
	if err := s.match.Play(m); err != nil {
		return err
	}
	step := s.match.At(s.match.Ply() - 1)
	s.announce(message{Kind: move, Text: step.Move.String(), Millis: uint32(step.Took.Milliseconds())})
	return nil
}

// follow acts on a counted message.
func (s *Session[P, M]) follow(m message) (news string, err error) {
	orders := !s.hosting() && (m.Kind == game || s.split() == nil && (m.Kind == move || m.Kind == seek))
	switch {
	case s.match == nil && m.Kind != game:
		err = errors.New("a message before the game")
	case orders:
		news, err = s.obey(m)
	case m.Epoch != s.epoch:
		// It crossed a change on its way.
	case m.Kind == move && s.split() != nil:
		err = s.followSide(m)
	case m.Kind == move:
		err = s.consider(m.Text)
	default:
		news, err = s.hear(m.Kind)
	}
	if err != nil {
		return "", violation{err}
	}
	return news, nil
}

// consider checks and plays a guest's move.
func (s *Session[P, M]) consider(text string) error {
	m, err := turn.Parse(s.match.Position(), text)
	if err == nil && s.match.Position().ToMove() != s.guest {
		err = errors.New("it is not the guest's turn")
	}
	if err != nil {
		return impossible(text, err)
	}
	return s.confirm(m)
}

// obey repeats on a guest's match what the host did to the true one.
func (s *Session[P, M]) obey(m message) (news string, err error) {
	s.changed(m.Epoch)
	switch m.Kind {
	case move:
		s.match.Spend(time.Duration(m.Millis)*time.Millisecond - s.match.Thinking())
		if err := s.match.PlayText(m.Text); err != nil {
			return "", impossible(m.Text, err)
		}
		return "", nil
	case seek:
		if !s.match.Seek(m.Ply) {
			return "", fmt.Errorf("there is no ply %d", m.Ply)
		}
		return "the move was taken back", nil
	}
	match, _, err := persist.Unmarshal(s.game, m.Save)
	if err != nil {
		return "", err
	}
	if err := playable(match, turn.Player(m.Seat)); err != nil {
		return "", err
	}
	if s.status != Connected {
		news = fmt.Sprintf("joined %s, as %s", s.peer, match.Seats()[m.Seat])
	} else if match.Seed() != s.match.Seed() {
		news = "a new game has begun"
	}
	s.match, s.guest, s.status = match, turn.Player(m.Seat), Connected
	s.absence++
	return news, nil
}

func impossible(text string, cause error) error {
	return fmt.Errorf("impossible move %.20q: %s", text, printable(cause.Error(), 200))
}
