package game

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/gridgame/gridgame/history"
	"github.com/gridgame/gridgame/persist"
	"github.com/gridgame/gridgame/turn"
)

// A State is how a game stands, as the state command prints it.
type State struct {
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
}

// NewState describes a position, and its ending if the moves do not give one.
func NewState[P turn.Position[P, M], M turn.Move](game string, seats []string, pos P, ply int, ending turn.Ending, meta persist.Meta) State {
	outcome := max(pos.Outcome(), ending.Outcome)
	state := State{
		Game: game, Ply: ply, Status: outcome.String(), Winners: []string{}, Ending: ending.Reason,
		Names: meta.Names, Date: meta.Tags["Date"], Result: meta.Tags["Result"],
	}
	for _, winner := range outcome.Winners() {
		state.Winners = append(state.Winners, seats[winner])
	}
	if len(state.Winners) == 1 {
		state.Winner = state.Winners[0]
	}
	if mover := pos.ToMove(); !outcome.Over() && mover != turn.Anyone {
		state.Turn = seats[mover]
	}
	if scorer, ok := any(pos).(turn.Scorer); ok {
		for seat := range turn.Player(len(seats)) {
			state.Score = append(state.Score, scorer.Score(seat))
		}
	}
	return state
}

// FinalState goes to the end of a match's current line, and describes it.
func FinalState[P turn.Position[P, M], M turn.Move](match *turn.Match[P, M], meta persist.Meta) State {
	match.Seek(match.Len())
	ending, _ := match.Ending()
	return NewState(match.Game().Name, match.Seats(), match.Position(), match.Ply(), ending, meta)
}

// Origin is equal for matches that start alike. A seed that decides nothing, as
// when a record of a game without chance is read twice, does not count.
func Origin[P turn.Position[P, M], M turn.Move](match *turn.Match[P, M]) string {
	start := match.Seed()
	if !turn.Hides[P]() {
		var view turn.Scratch[P, M]
		start = view.Key(match.PositionAt(0), 0)
	}
	return digest(fmt.Append(nil, match.Setup(), start))
}

// Digest is equal for matches that start alike and have the same tree of moves.
func Digest[P turn.Position[P, M], M turn.Move](match *turn.Match[P, M]) string {
	text := []byte(Origin(match))
	for _, line := range match.Tree().Lines {
		text = fmt.Appendln(text, line.Parent, line.Depth)
		for _, step := range line.Commands {
			text = append(append(text, step.Move...), ' ')
			if step.End != nil {
				text = fmt.Append(text, *step.End)
			}
		}
	}
	return digest(text)
}

func digest(text []byte) string {
	sum := sha256.Sum256(text)
	return fmt.Sprintf("%x", sum[:12])
}

// Holds reports whether match is old, or old played on: it has all of its lines.
func Holds[P turn.Position[P, M], M turn.Move](match, old *turn.Match[P, M]) bool {
	// Lines are listed in the order in which they began, and only ever grow.
	lines := match.Tree().Lines
	oldLines := old.Tree().Lines
	grown := func(line, old history.Line[turn.Step[string]]) bool {
		sameMove := func(a, b turn.Step[string]) bool { return a.Move == b.Move }
		return line.Parent == old.Parent && line.Depth == old.Depth && len(line.Commands) >= len(old.Commands) &&
			slices.EqualFunc(line.Commands[:len(old.Commands)], old.Commands, sameMove)
	}
	return Origin(match) == Origin(old) && len(lines) >= len(oldLines) && slices.EqualFunc(lines[:len(oldLines)], oldLines, grown)
}
