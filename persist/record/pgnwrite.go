package record

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gridgame/gridgame/history"
	"github.com/gridgame/gridgame/turn"
)

// lineWidth is the longest line of moves that PGN's export format allows.
const lineWidth = 79

// MarshalPGN returns a game as PGN, with its current line as the main one.
// [Reader.PGN] reads back the same setup, seed, branches, times, endings and place.
func MarshalPGN[P turn.Position[P, M], M turn.Move](game Game[P, M]) ([]byte, error) {
	match := game.Match
	if len(game.Names) != 0 && len(game.Names) != len(match.Seats()) {
		return nil, fmt.Errorf("there are %d names for %d seats", len(game.Names), len(match.Seats()))
	}
	final := finalEnding(match)
	w := pgnWriter{seats: len(match.Seats())}
	if err := w.tags(pgnTags(game, final), match.Seats()); err != nil {
		return nil, err
	}
	w.WriteByte('\n')

	root, last := linkMoves(match.Tree())
	last.step.End = nil // the tags have it
	if err := w.line(root, 0); err != nil {
		return nil, err
	}
	result := pgnResult(final.Outcome, w.seats)
	if !terminationMarker.MatchString(result) {
		result = "*"
	}
	w.word(result)
	w.WriteString("\n\n")
	return w.Bytes(), nil
}

// finalEnding returns how the current line ends. It has no reason if the moves decide.
func finalEnding[P turn.Position[P, M], M turn.Move](match *turn.Match[P, M]) turn.Ending {
	if !match.CanRedo() {
		ending, _ := match.Ending()
		ending.Outcome = match.Outcome()
		return ending
	}
	if ending := match.At(match.Len() - 1).End; ending != nil {
		return *ending
	}
	return turn.Ending{Outcome: match.PositionAt(match.Len()).Outcome()}
}

// pgnTags returns the game's own tags, brought up to date, and those that describe its match.
func pgnTags[P turn.Position[P, M], M turn.Move](game Game[P, M], final turn.Ending) map[string]string {
	match := game.Match
	tags := map[string]string{}
	maps.Copy(tags, game.Tags)
	for seat, name := range game.Names {
		tags[tagName(match.Seats()[seat])] = name
	}
	if !resultHolds(match, tags["Result"], final) {
		tags["Result"] = pgnResult(final.Outcome, len(match.Seats()))
		delete(tags, "Termination")
	}
	switch final.Reason {
	case turn.Resignation, turn.Agreement:
		tags["Termination"] = string(final.Reason)
	case turn.Timeout:
		tags["Termination"] = "time forfeit"
	}

	for _, name := range ownTags(match.Game().Info) {
		delete(tags, name)
	}
	tags[nameTag] = match.Game().Name
	tags[versionTag] = strconv.Itoa(match.Game().Version)
	tags[seedTag] = strconv.FormatUint(match.Seed(), 10)
	for setting, value := range match.Setup() {
		tags[settingTag(setting)] = value
	}
	if match.Clock != (turn.Clock{}) {
		tags[clockTag] = match.Clock.String()
	}
	if match.CanRedo() {
		tags[plyTag] = strconv.Itoa(match.Ply())
	}
	if match.Thinking() > 0 {
		tags[thinkingTag] = match.Thinking().String()
	}
	return tags
}

// resultHolds reports whether a recorded result is still true of the current line.
func resultHolds[P turn.Position[P, M], M turn.Move](match *turn.Match[P, M], result string, final turn.Ending) bool {
	seats := len(match.Seats())
	if !final.Outcome.Over() || pgnOutcome(result, seats) != final.Outcome {
		return false
	}
	scorer, scored := any(match.PositionAt(match.Len())).(turn.Scorer)
	if !scored || final.Reason != "" {
		return true
	}
	for seat, points := range pgnPoints(result, seats) {
		if points != float64(scorer.Score(turn.Player(seat))) {
			return false
		}
	}
	return true
}

// A moveNode is a move with all that have been played after it, oldest first.
type moveNode struct {
	step     turn.Step[string]
	ply      int // the moves up to and including it
	parent   *moveNode
	children []*moveNode
	next     *moveNode // the child that its line goes on with
}

// linkMoves returns the node before the first move, and the last of the current line.
func linkMoves(tree history.Tree[turn.Step[string]]) (root, last *moveNode) {
	root = &moveNode{}
	// Each line's nodes begin with the one from which it branches.
	nodes := make([][]*moveNode, len(tree.Lines))
	for i, line := range tree.Lines {
		at := root
		if line.Depth > 0 {
			at = nodes[line.Parent][line.Depth-tree.Lines[line.Parent].Depth]
		}
		nodes[i] = append(nodes[i], at)
		for _, step := range line.Commands {
			child := &moveNode{step: step, ply: at.ply + 1, parent: at}
			at.children = append(at.children, child)
			at.next = child
			at = child
			nodes[i] = append(nodes[i], child)
		}
		if i == tree.Current {
			last = at
		}
	}
	for at := last; at != root; at = at.parent {
		at.parent.next = at
	}
	return root, last
}

// A pgnWriter writes PGN, and wraps its lines.
type pgnWriter struct {
	bytes.Buffer
	seats  int
	column int
	opened bool // a variation starts with the next word
}

// tags writes PGN's Seven Tag Roster, with a player for each seat, and then the other
// tags by name.
func (w *pgnWriter) tags(tags map[string]string, seats []string) error {
	required := []string{"Event", "Site", "Date", "Round"}
	for _, seat := range seats {
		required = append(required, tagName(seat))
	}
	required = append(required, "Result")
	tags["Date"] = cmp.Or(tags["Date"], "????.??.??")
	for _, name := range required {
		fmt.Fprintf(w, "[%s %q]\n", name, cmp.Or(tags[name], "?"))
		delete(tags, name)
	}
	for _, name := range slices.Sorted(maps.Keys(tags)) {
		if tags[name] == "" {
			continue
		}
		pair := fmt.Sprintf("[%s %q]", name, tags[name])
		if read, _ := scanTag(pair); read.text != name || read.value != tags[name] {
			return fmt.Errorf("the tag %.40q cannot be written as PGN", name)
		}
		fmt.Fprintln(w, pair)
	}
	return nil
}

// line writes the moves that follow a node, each with its variations.
func (w *pgnWriter) line(from *moveNode, depth int) error {
	numbered := from.ply == 0
	for at := from; at.next != nil; at = at.next {
		w.move(at.next, numbered, slices.Index(at.children, at.next)+1)
		numbered = len(at.children) > 1
		for _, child := range at.children {
			if child == at.next {
				continue
			}
			if depth == maxNesting {
				return errNesting
			}
			w.opened = true
			w.move(child, true, 1)
			if err := w.line(child, depth+1); err != nil {
				return err
			}
			w.WriteByte(')')
			w.column++
		}
	}
	return nil
}

// move writes a move with its notes. It has a number if it begins a round, or if numbered is set.
func (w *pgnWriter) move(node *moveNode, numbered bool, branch int) {
	text := node.step.Move
	if !isPlainWord(text) {
		text = strconv.Quote(text)
	}
	round := strconv.Itoa((node.ply-1)/w.seats + 1)
	switch {
	case (node.ply-1)%w.seats == 0:
		text = round + ". " + text
	case numbered:
		text = round + "... " + text
	}
	w.word(text)

	var notes []string
	if took := node.step.Took; took > 0 {
		notes = append(notes, fmt.Sprintf("[%%emt %d:%02d:%06.3f]", took/time.Hour, took/time.Minute%60, (took%time.Minute).Seconds()))
	}
	if branch > 1 {
		notes = append(notes, fmt.Sprintf("[%%branch %d]", branch))
	}
	if ending := node.step.End; ending != nil {
		notes = append(notes, fmt.Sprintf("[%%end %s %s]", pgnResult(ending.Outcome, w.seats), ending.Reason))
	}
	if notes != nil {
		w.word("{" + strings.Join(notes, " ") + "}")
	}
}

// isPlainWord reports whether a move is read back as it is, wherever it stands.
func isPlainWord(move string) bool {
	read := newScanner(context.Background(), move, 1).token
	return read.kind == wordToken && read.text == move
}

// word writes text after a space, or on a new line if it would not fit.
func (w *pgnWriter) word(text string) {
	if w.opened {
		text = "(" + text
		w.opened = false
	}
	switch {
	case w.column == 0:
	case w.column+1+len(text) > lineWidth:
		w.WriteByte('\n')
		w.column = 0
	default:
		text = " " + text
	}
	w.WriteString(text)
	w.column += len(text)
}
