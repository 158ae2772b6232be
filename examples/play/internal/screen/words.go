package screen

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/gridgame/gridgame/examples/play/internal/game"
	"github.com/gridgame/gridgame/examples/play/internal/room"
	"github.com/gridgame/gridgame/examples/play/internal/store"
	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/turn"
)

// Capital returns text with its first letter in upper case.
func Capital(text string) string {
	if text == "" {
		return ""
	}
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

// clockFace rounds up, so that 0:00 means that the time is out.
func clockFace(d time.Duration) string { return view.Time(d + time.Second - 1) }

// seatTitle returns a seat's name as people write it: player2 is Player 2.
func seatTitle(seat string) string {
	word := strings.TrimRight(seat, "0123456789")
	if len(word) < 2 || word == seat {
		return Capital(seat)
	}
	return Capital(strings.TrimSpace(word)) + " " + seat[len(word):]
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}

var endingWords = map[turn.Reason]string{
	turn.Timeout: " on time", turn.Resignation: " by resignation", turn.Agreement: " by agreement", turn.Recorded: ", as recorded",
}

// result says whose turn it is, or how the game ended. The names are those of the
// people in the seats, as far as they are known.
func result(state game.State, seats, names []string) string {
	var winners, winning, losing []string
	for i, seat := range seats {
		scores := &losing
		if slices.Contains(state.Winners, seat) {
			scores = &winning
			winners = append(winners, seatTitle(seat))
			if i < len(names) && names[i] != "" {
				winners[len(winners)-1] = names[i] + " (" + seatTitle(seat) + ")"
			}
		}
		if i < len(state.Score) {
			*scores = append(*scores, strconv.Itoa(state.Score[i]))
		}
	}
	how := endingWords[state.Ending]
	if how == "" && len(state.Score) > 1 {
		how = ", " + strings.Join(append(winning, losing...), "–")
	}
	switch {
	case len(winners) == 1 && len(seats) == 1:
		return "You won"
	case len(winners) == 1:
		return winners[0] + " wins" + how
	case len(winners) > 1:
		return strings.Join(winners, " and ") + " win" + how
	case state.Status == turn.Lost.String():
		return "Game over"
	case state.Status == turn.Drawn.String():
		return "Draw" + how
	case state.Turn == "" || len(seats) == 1:
		return "Playing"
	}
	return seatTitle(state.Turn) + " to move"
}

// standing is the status of the game itself, where the client is looking.
func (s *Screen[P, M]) standing() string {
	c := s.client
	state := c.State()
	if s.shown.Status != "" && state.Ending == "" {
		return s.shown.Status
	}
	if state.Turn != "" && c.MustPass() {
		return seatTitle(state.Turn) + " must pass"
	}
	var names []string
	if len(state.Winners) > 0 {
		for _, place := range c.Places() {
			names = append(names, place.Name)
		}
	}
	return result(state, s.spec.Game.Seats[:c.Seats()], names)
}

// holdUp says what keeps the game from being seen or from going on, if anything.
func (s *Screen[P, M]) holdUp() string {
	c := s.client
	switch {
	case c.Pending():
		return "Asking the host to let you in"
	case s.online() && (!c.HasGame() || s.Home.Network.Connecting()):
		return "Connecting"
	case !c.HasGame() || c.Over():
		return ""
	}
	vacant := 0
	for _, place := range c.Places() {
		if place.Vacant {
			vacant++
		}
		if place.Away && place.Grace > 0 {
			return fmt.Sprintf("Waiting %s for %s to come back", clockFace(place.Grace), placeName(place))
		}
	}
	switch {
	case vacant > 0:
		return "Waiting for " + plural(vacant, "player")
	case !c.Sees() && !c.Covered():
		return "This game has secrets, so it can be watched only once it is over"
	}
	return ""
}

func placeName(place room.Place) string { return cmp.Or(place.Name, seatTitle(place.Title)) }

// playerName says who has a seat.
func playerName(place room.Place) string {
	switch {
	case place.Vacant:
		return "vacant"
	case place.Player != game.Human && place.Name != "":
		return place.Name + " (" + place.Player + ")"
	}
	return cmp.Or(place.Name, place.Player)
}

func (s *Screen[P, M]) state() string {
	line, _ := json.Marshal(s.client.State())
	return string(line)
}

// because returns why some help keeps a game out of the score tables.
func (s *Screen[P, M]) because(help room.Help) string {
	return cmp.Or(map[room.Help]string{
		room.Undone:       "a move was taken back",
		room.Hint:         "a hint was given",
		room.Analysed:     "it was analysed",
		room.Overlay:      s.spec.OverlayLabel + " was on",
		room.OtherPlayers: "its players were changed",
		room.Exported:     "it was saved to a file, which shows what is hidden",
		room.Loaded:       "it was loaded from a file",
		room.ChosenSeed:   "its seed was chosen",
		room.GivenMoves:   "it began with given moves",
		room.Online:       "it was played online",
	}[help], "it was played with help")
}

// announce puts news into words.
func (s *Screen[P, M]) announce(news room.News) {
	c := s.client
	if !c.HasGame() {
		return
	}
	seat := func() string { return Capital(c.Places()[min(int(news.Seat), c.Seats()-1)].Title) }
	switch news.Kind {
	case room.Moved:
		s.announceMove(news, seat())
	case room.Hinted:
		s.announceHint(news.Err)
	case room.Studied:
		s.announceStudy(news.Err)
	case room.Failed:
		s.report(fmt.Errorf("the computer cannot move: %w", news.Err))
	case room.Substituted:
		s.add(news.Text + " plays in place of learned weights, which only -players can name")
	case room.HourPlayed:
		s.Say("stopped after an hour of play; go plays on")
	case room.Assisted:
		s.add("this game will not enter the score tables: " + s.because(news.Help))
	case room.Unranked:
		s.add("not entered in the score tables: " + s.because(news.Help))
	case room.Ranked:
		if news.Place > 0 {
			s.add(fmt.Sprintf("%s is number %d in the table (%s): %s", news.Name, news.Place, news.Ranking.Table, news.Ranking.Text))
		}
		if news.Err != nil {
			s.add(news.Err.Error())
		}
	case room.Seated:
		s.Say(fmt.Sprintf("%s has joined, as %s", cmp.Or(news.Name, "a player"), seat()))
	case room.Left:
		if !c.Over() {
			s.Say(fmt.Sprintf("lost %s; the game is kept, and so is the seat", news.Name))
		}
	case room.Back:
		s.Say(news.Name + " is back")
	case room.HandedOver:
		s.Say("the computer plays " + seat())
	case room.Declined:
		s.Say(news.Name + " said no")
	case room.Unanswered:
		s.Say("there was no answer")
	case room.TakenBack:
		s.Say("the move was taken back")
	case room.Rematched:
		s.Say("a new game has begun")
	}
}

// add is Say for something that is not to replace what has just been said.
func (s *Screen[P, M]) add(text string) {
	s.Say(joinNotices(s.notice, text))
}

func (s *Screen[P, M]) announceMove(news room.News, seat string) {
	c := s.client
	switch mine := c.Plays(news.Seat) && !s.Automatic; {
	case s.Front.Lines() && !mine:
		s.Say(seat + " plays " + news.Text)
		// After a move of chance, the board is not drawn again in time to show what came of it.
		if turn.Hides[P]() && c.Sees() && c.Seats() > 1 {
			if status := s.scene(c.Position()).Status; status != "" {
				s.Say("  " + status)
			}
		}
	case news.Text == "pass":
		s.Say(seat + " passes")
	case mine:
		s.notice = ""
	}
}

func (s *Screen[P, M]) announceHint(err error) {
	hint := s.client.Hint()
	if err != nil {
		s.Say("no hint: " + err.Error())
	}
	if hint == nil {
		return
	}
	text := "hint: " + s.spec.Label(hint.Move)
	if hint.Text != "" {
		text += " (" + hint.Text + ")"
	}
	if strings.HasPrefix(s.notice, "this game will not") {
		text += "; " + s.notice
	}
	s.Say(text)
	s.showHint(hint.Move)
}

func question(q room.Question) string {
	return map[room.Proposal]string{
		room.Undo:    q.Name + " asks to take a move back. Agree?",
		room.Draw:    q.Name + " offers a draw. Agree?",
		room.Rematch: q.Name + " asks for a new game. Agree?",
		room.Admit:   fmt.Sprintf("%s, at %s, asks for the seat. Let them in?", cmp.Or(q.Name, "Someone"), q.From),
	}[q.Proposal]
}

// warning is what stays on the screen for as long as it is true.
func (s *Screen[P, M]) warning() string {
	switch home := s.Home; {
	case home == nil || s.Front == ui.Script:
		return ""
	case home.Keeper == nil:
		return "games are not kept: " + home.Unkept.Error()
	case home.Keeper.Failure() != nil:
		return "cannot autosave: " + home.Keeper.Failure().Error()
	}
	return ""
}

// settingsText lists the settings that differ from the usual ones.
func settingsText[P turn.Position[P, M], M turn.Move](spec *game.Spec[P, M], setup turn.Setup) string {
	changed := map[string]bool{}
	for _, setting := range spec.Settings() {
		if value := setup[setting.Name]; value != setting.Default && value != "" && setting.Name != turn.SeatsSetting {
			changed[fmt.Sprintf("%s %.24s", setting.Name, value)] = true
		}
	}
	return strings.Join(slices.Sorted(maps.Keys(changed)), ", ")
}

// Summary describes a kept game in one line.
func Summary[P turn.Position[P, M], M turn.Move](spec *game.Spec[P, M], kept store.Summary) string {
	when := kept.When.Local().Format("2006-01-02 15:04")
	if kept.Problem != "" {
		return when + "  cannot be opened: " + kept.Problem
	}
	players := slices.Clone(kept.Players)
	for i, name := range kept.Names {
		players[i] = cmp.Or(name, players[i])
	}
	outcome := "unfinished"
	if kept.Status != turn.Playing.String() {
		outcome = result(kept.State, spec.Game.Seats[:min(len(players), len(spec.Game.Seats))], nil)
	}
	if len(kept.Score) == 1 {
		outcome += fmt.Sprint(", score ", kept.Score[0])
	}
	parts := []string{when, lineUp(players), plural(kept.Ply, "move"), outcome, settingsText(spec, kept.Setup)}
	return strings.TrimSpace(strings.Join(parts, "  "))
}

// lineUp names the players, and counts a run of three or more, to leave room for the result.
func lineUp(players []string) string {
	var names []string
	for len(players) > 0 {
		n := 1
		for n < len(players) && players[n] == players[0] {
			n++
		}
		if n > 2 {
			names = append(names, fmt.Sprintf("%d×%s", n, players[0]))
		} else {
			names = append(names, players[:n]...)
		}
		players = players[n:]
	}
	return strings.Join(names, " v ")
}

// ScoreText returns score tables as text.
func ScoreText(tables []store.Table) string {
	var text strings.Builder
	for _, table := range tables {
		fmt.Fprintf(&text, "\n%s\n", Capital(table.Name))
		for i, e := range table.Entries {
			fmt.Fprintf(&text, "%2d. %-12.12s %s  %s\n", i+1, e.Name, e.When.Local().Format(time.DateOnly), e.Note)
		}
		if table.Err != nil {
			fmt.Fprintln(&text, table.Err)
		}
	}
	return cmp.Or(strings.Trim(text.String(), "\n"), "No scores yet.")
}
