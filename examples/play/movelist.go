package play

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/gridgame/gridgame/turn"
)

// forcedPass returns the pass of a player who has no other move.
func forcedPass[P turn.Position[P, M], M turn.Move](pos P) (M, bool) {
	m, err := turn.Parse(pos, "pass")
	return m, err == nil && len(pos.AppendMoves(nil)) == 1
}

// parseTyped reads one move as a person may type it: with spaces for colons or
// none, and perhaps without the forced pass that comes before it.
func parseTyped[P turn.Position[P, M], M turn.Move](pos P, text string) ([]M, error) {
	words := strings.Fields(text)
	m, err := turn.Parse(pos, strings.Join(words, ":"))
	if err == nil {
		return []M{m}, nil
	}
	for _, glue := range []string{"", "-"} {
		if len(words) < 2 {
			break
		}
		if m, err := turn.Parse(pos, strings.Join(words, glue)); err == nil {
			return []M{m}, nil
		}
	}
	if pass, ok := forcedPass(pos); ok {
		next := pos.Clone()
		next.Play(pass)
		m, err := turn.Parse(next, strings.Join(words, ":"))
		return []M{pass, m}, err
	}
	return nil, err
}

func playTyped[P turn.Position[P, M], M turn.Move](match *turn.Match[P, M], text string) error {
	moves, err := parseTyped(match.Position(), text)
	for i := 0; err == nil && i < len(moves); i++ {
		err = match.Play(moves[i])
	}
	return err
}

var (
	separators = regexp.MustCompile(`[,;|"'\[\]]+`)
	moveNumber = regexp.MustCompile(`^\d+(\.+|\))`)
	figure     = regexp.MustCompile(`^(\d+([-:]\d+)?:?|[-*.])$`) // a bare move number, a score or a dash
	cellName   = regexp.MustCompile(`(?i)pass|pa|--|[a-z]\d+|\d+\.`)
	cellRun    = regexp.MustCompile(`^(` + cellName.String() + `){2,}$`)
	moveLike   = regexp.MustCompile(`(?i)(^|[^a-z])[a-z]\d\d?($|\D)`)
)

// playList plays a list of moves with or without spaces, commas and move numbers.
func playList[P turn.Position[P, M], M turn.Move](match *turn.Match[P, M], list string) error {
	todo := strings.Fields(list)
	slices.Reverse(todo)
	for len(todo) > 0 {
		word := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		err := playTyped(match, word)
		if err == nil {
			continue
		}
		parts, ok := splitWord(word)
		if !ok && len(word) > 1 && strings.Trim(word, "0123456789") == "" && numbersAreMoves(match) {
			parts, ok = strings.Split(word, ""), true
		}
		if ok {
			slices.Reverse(parts)
			todo = append(todo, parts...)
		} else if n := playJoined(match, word, todo); n > 0 {
			todo = todo[:len(todo)-n]
		} else if !figure.MatchString(word) || numbersAreMoves(match) {
			return fmt.Errorf("move %d: %w", match.Ply()+1, err)
		}
	}
	return nil
}

// playJoined plays a move that was typed with spaces in it, such as "g1 x b2". It
// returns how many words it took from the end of rest.
func playJoined[P turn.Position[P, M], M turn.Move](match *turn.Match[P, M], text string, rest []string) int {
	for n := 1; n <= min(4, len(rest)) && !figure.MatchString(text); n++ {
		next := rest[len(rest)-n]
		if n == 1 && moveLike.MatchString(text) && moveLike.MatchString(next) {
			break // two cells, which are two moves
		}
		if text += " " + next; playTyped(match, text) == nil {
			return n
		}
	}
	return 0
}

// splitWord takes apart a word that is no move, if it has parts.
func splitWord(word string) ([]string, bool) {
	switch {
	case separators.MatchString(word):
		return strings.Fields(separators.ReplaceAllString(word, " ")), true
	case moveNumber.MatchString(word):
		return strings.Fields(moveNumber.ReplaceAllString(word, "")), true
	case cellRun.MatchString(word):
		return cellName.FindAllString(word, -1), true
	}
	return nil, false
}

func numbersAreMoves[P turn.Position[P, M], M turn.Move](match *turn.Match[P, M]) bool {
	if match.Ply() > 0 {
		return figure.MatchString(match.At(0).Move.String())
	}
	moves := match.Position().AppendMoves(nil)
	return len(moves) > 0 && figure.MatchString(moves[0].String())
}

// readLists reads a text that holds one game over any number of lines, or one game
// a line. It is the latter if the first line is a game that the second does not
// go on with. Comments after #, blank lines and a title are skipped.
func readLists[P turn.Position[P, M], M turn.Move](text string, start func() (*turn.Match[P, M], error), found func(*turn.Match[P, M])) error {
	match, err := start()
	if err != nil {
		return err
	}
	var lines, number int // the lines with moves so far, and all of them
	var title error
	gamePerLine := false
	for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)) {
		number++
		line, _, _ = strings.Cut(line, "#")
		if strings.TrimSpace(separators.ReplaceAllString(line, "")) == "" {
			continue
		}
		before := match.Ply()
		if err = nil; !gamePerLine {
			err = playList(match, line)
			stuck := err != nil && match.Ply() == before
			if stuck && lines == 0 && !moveLike.MatchString(line) && (!numbersAreMoves(match) || strings.ContainsFunc(line, unicode.IsLetter)) {
				title = fmt.Errorf("line %d: %w", number, err)
				continue
			}
			gamePerLine = stuck && lines == 1 && startsAnew(match, line)
		}
		if gamePerLine {
			found(match)
			if match, err = start(); err == nil {
				err = playList(match, line)
			}
		}
		if err != nil {
			return fmt.Errorf("line %d, %w", number, err)
		}
		if match.Ply() > 0 {
			lines++
		}
	}
	if lines == 0 {
		return errors.Join(errors.New("there are no moves in it"), title)
	}
	found(match)
	return nil
}

// startsAnew reports whether a line that cannot follow a match is a new game
// rather than a mistake, as "2. h8" would be.
func startsAnew[P turn.Position[P, M], M turn.Move](match *turn.Match[P, M], line string) bool {
	line = strings.TrimSpace(line)
	if !cellRun.MatchString(line) && len(strings.Fields(separators.ReplaceAllString(line, " "))) < 2 {
		return false
	}
	number := moveNumber.FindString(line)
	return match.Outcome().Over() || match.Ply() > 1 && (number == "" || number == "1.")
}
