package play

import (
	"encoding/json"
	"fmt"
	"maps"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/gridgame/gridgame/persist"
	"github.com/gridgame/gridgame/persist/record"
	"github.com/gridgame/gridgame/turn"
)

func capital(text string) string {
	if text == "" {
		return ""
	}
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

func merged(base, over turn.Setup) turn.Setup {
	setup := turn.Setup{}
	maps.Copy(setup, base)
	maps.Copy(setup, over)
	return setup
}

// realTime returns the match's position if time passes in it, or nil.
func realTime[P turn.Position[P, M], M turn.Move](match *turn.Match[P, M]) turn.RealTime[M] {
	rt, _ := any(match.Position()).(turn.RealTime[M])
	return rt
}

func scores[P turn.Position[P, M], M turn.Move](match *turn.Match[P, M]) (scores []int) {
	if scorer, ok := any(match.Position()).(turn.Scorer); ok {
		for seat := range turn.Player(len(match.Seats())) {
			scores = append(scores, scorer.Score(seat))
		}
	}
	return scores
}

// stateJSON returns the line that the state command prints.
func stateJSON[P turn.Position[P, M], M turn.Move](match *turn.Match[P, M], meta persist.Meta) string {
	state := struct {
		Game    string      `json:"game"`
		Ply     int         `json:"ply"`
		Status  string      `json:"status"`
		Turn    string      `json:"turn"`
		Winner  string      `json:"winner"`
		Score   []int       `json:"score,omitempty"`
		Winners []string    `json:"winners"`
		Ending  turn.Reason `json:"ending,omitempty"`
		Names   []string    `json:"names,omitempty"`
		Date    string      `json:"date,omitempty"`
		Result  string      `json:"result,omitempty"`
	}{Game: match.Game().Name, Ply: match.Ply(), Status: match.Outcome().String(), Score: scores(match), Winners: []string{}}
	ending, _ := match.Ending()
	state.Ending = ending.Reason
	state.Names = meta.Names
	state.Date = meta.Tags["Date"]
	state.Result = meta.Tags["Result"]
	for _, winner := range match.Outcome().Winners() {
		state.Winners = append(state.Winners, match.Seats()[winner])
	}
	if winner, ok := match.Outcome().Winner(); ok {
		state.Winner = match.Seats()[winner]
	} else if p := match.Position().ToMove(); p != turn.Anyone && !match.Outcome().Over() {
		state.Turn = match.Seats()[p]
	}
	line, _ := json.Marshal(state)
	return string(line)
}

var endingWords = map[turn.Reason]string{
	turn.Timeout: " on time", turn.Resignation: " by resignation", turn.Agreement: " by agreement", turn.Recorded: ", as recorded",
}

// status says whose turn it is or how the game ended.
func status[P turn.Position[P, M], M turn.Move](match *turn.Match[P, M]) string {
	seats, outcome, toMove := match.Seats(), match.Outcome(), match.Position().ToMove()
	var tally []string
	for _, score := range scores(match) {
		tally = append(tally, strconv.Itoa(score))
	}
	result := ""
	if ending, ok := match.Ending(); ok {
		result = endingWords[ending.Reason]
	} else if len(tally) > 1 {
		result = ", " + strings.Join(tally, "–")
	}
	switch winner, won := outcome.Winner(); {
	case won && len(seats) == 1:
		return "You won"
	case won:
		return capital(seats[winner]) + " wins" + result
	case outcome.Winners() != nil:
		var names []string
		for _, winner := range outcome.Winners() {
			names = append(names, capital(seats[winner]))
		}
		return strings.Join(names, " and ") + " win" + result
	case outcome == turn.Lost:
		return "Game over"
	case outcome == turn.Drawn:
		return "Draw" + result
	case toMove == turn.Anyone || len(seats) == 1:
		return "Playing"
	}
	if _, ok := record.ForcedPass(match.Position()); ok {
		return capital(seats[toMove]) + " must pass"
	}
	return capital(seats[toMove]) + " to move"
}

func clockFace(d time.Duration) string {
	seconds := int((d + time.Second - 1) / time.Second)
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}
