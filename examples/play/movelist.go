package play

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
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

const separators = `,;|"'[]`

var (
	moveNumber = regexp.MustCompile(`^\d+(\.+|\))`)
	figure     = regexp.MustCompile(`^(\d+([-:]\d+)?:?|[-*.])$`) // a bare move number, a score or a dash
	cellName   = regexp.MustCompile(`(?i)pass|pa|--|[a-z]\d+|\d+\.`)
	cellRun    = regexp.MustCompile(`^(` + cellName.String() + `){2,}$`)
	moveLike   = regexp.MustCompile(`(?i)(^|[^a-z])[a-z]\d\d?($|\D)`)
)

// Text that is no list of moves is refused after this much of it.
const (
	maxTitleLines = 10
	maxSkipped    = 100     // words in a row
	maxRun        = 4 << 10 // bytes of moves with no space between them
)

// playList plays a list of moves with or without spaces, commas and move numbers.
func playList[P turn.Position[P, M], M turn.Move](match *turn.Match[P, M], list string) error {
	list = strings.TrimSpace(list)
	for skipped := 0; list != ""; list = strings.TrimLeftFunc(list, unicode.IsSpace) {
		ply := match.Ply()
		word, rest := cutWord(list)
		err := playTyped(match, word)
		if err != nil {
			if parts, ok := splitWord(word, numbersAreMoves(match)); ok {
				if err = playList(match, parts); err != nil {
					return err
				}
			} else if after, ok := playJoined(match, word, rest); ok {
				rest = after
			} else if !figure.MatchString(word) || numbersAreMoves(match) {
				return fmt.Errorf("move %d: %w", ply+1, err)
			}
		}
		if list, skipped = rest, skipped+1; match.Ply() > ply {
			skipped = 0
		} else if skipped > maxSkipped {
			return fmt.Errorf("move %d: %d words in a row are no moves", ply+1, maxSkipped)
		}
	}
	return nil
}

func cutWord(text string) (word, rest string) {
	text = strings.TrimLeftFunc(text, unicode.IsSpace)
	if i := strings.IndexFunc(text, unicode.IsSpace); i >= 0 {
		return text[:i], text[i:]
	}
	return text, ""
}

// playJoined plays a move that was typed with spaces in it, such as "g1 x b2", and
// returns what is left of rest.
func playJoined[P turn.Position[P, M], M turn.Move](match *turn.Match[P, M], text, rest string) (string, bool) {
	for n := 0; n < 4 && rest != "" && len(text) < maxRun && !figure.MatchString(text); n++ {
		var next string
		if next, rest = cutWord(rest); n == 0 && moveLike.MatchString(text) && moveLike.MatchString(next) {
			break // two cells, which are two moves
		}
		if text += " " + next; playTyped(match, text) == nil {
			return rest, true
		}
	}
	return "", false
}

// splitWord puts spaces between the parts of a word that is no move, if it has any.
func splitWord(word string, digitsAreMoves bool) (string, bool) {
	switch {
	case strings.ContainsAny(word, separators):
		return unseparated(word), true
	case len(word) > maxRun:
	case moveNumber.MatchString(word):
		return moveNumber.ReplaceAllString(word, ""), true
	case cellRun.MatchString(word):
		return cellName.ReplaceAllString(word, "$0 "), true
	case digitsAreMoves && len(word) > 1 && strings.Trim(word, "0123456789") == "":
		return strings.ReplaceAll(word, "", " "), true
	}
	return "", false
}

func unseparated(text string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(separators, r) {
			return ' '
		}
		return r
	}, text)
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
	var titles, idle int
	var title error
	gamePerLine := false
	for line := range strings.Lines(text) {
		number++
		line, _, _ = strings.Cut(line, "#")
		if strings.TrimSpace(unseparated(line)) == "" {
			continue
		}
		before := match.Ply()
		if err = nil; !gamePerLine {
			err = playList(match, line)
			stuck := err != nil && match.Ply() == before
			if stuck && lines == 0 && isTitle(line) {
				if titles++; titles > maxTitleLines {
					break
				}
				title = cmp.Or(title, fmt.Errorf("line %d, %w", number, err))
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
		if match.Ply() > before || gamePerLine {
			lines, idle = lines+1, 0
		} else if idle++; idle > maxSkipped {
			return fmt.Errorf("line %d: %d lines in a row have no moves", number, maxSkipped)
		}
	}
	if lines == 0 {
		return errors.Join(errors.New("there are no moves at the start of it"), title)
	}
	found(match)
	return nil
}

func isTitle(line string) bool {
	return len(line) < maxRun && strings.ContainsFunc(line, unicode.IsLetter) && !moveLike.MatchString(line)
}

// startsAnew reports whether a line that cannot follow a match is a new game
// rather than a mistake, as "2. h8" would be.
func startsAnew[P turn.Position[P, M], M turn.Move](match *turn.Match[P, M], line string) bool {
	line = strings.TrimSpace(line[:min(len(line), maxRun)])
	if !cellRun.MatchString(line) && len(strings.Fields(unseparated(line))) < 2 {
		return false
	}
	number := moveNumber.FindString(line)
	return match.Outcome().Over() || match.Ply() > 1 && (number == "" || number == "1.")
}
