package record

import (
	"errors"
	"fmt"
	"iter"
	"regexp"
	"strings"

	"github.com/gridgame/gridgame/turn"
)

const (
	maxRun    = 4 << 10 // bytes of moves with no space between them
	maxJoined = 4       // spaces within one move
)

var (
	moveNumber = regexp.MustCompile(`^\d+(\.+|\))`)                      // 12. or 12... or 12)
	numeral    = regexp.MustCompile(`^(\d+([-:]\d+)?:?|[-*.])$`)         // a bare move number, a score or a dash
	cellName   = regexp.MustCompile(`(?i)pass|pa|--|[a-z]\d+|\d+\.`)     // a part of a run: a pass, a cell or a move number
	cellRun    = regexp.MustCompile(`^(` + cellName.String() + `){2,}$`) // such as f5d6c3
	hasCell    = regexp.MustCompile(`(?i)(^|[^a-z])[a-z]\d\d?($|\D)`)
	passName   = regexp.MustCompile(`(?i)^(pass|pa|ps|--)$`)
)

// ForcedPass returns the move "pass" if the player to move has no other.
func ForcedPass[P turn.Position[P, M], M turn.Move](pos P) (M, bool) {
	pass, err := turn.Parse(pos, "pass")
	return pass, err == nil && len(pos.AppendMoves(nil)) == 1
}

// ParseTyped reads one move as a person may type it: after a move number, or with
// spaces in it. It returns two moves if a forced pass was left out before it.
func ParseTyped[P turn.Position[P, M], M turn.Move](pos P, text string) ([]M, error) {
	moves, err := parseAfterPass(pos, text)
	if err != nil && moveNumber.MatchString(text) {
		return parseAfterPass(pos, moveNumber.ReplaceAllString(text, ""))
	}
	return moves, err
}

// parseAfterPass reads a move, or else a forced pass and the move after it.
func parseAfterPass[P turn.Position[P, M], M turn.Move](pos P, text string) ([]M, error) {
	move, err := parseSpaced(pos, text)
	if err == nil {
		return []M{move}, nil
	}
	pass, forced := ForcedPass(pos)
	if !forced {
		return nil, err
	}
	next := pos.Clone()
	next.Play(pass)
	move, err = parseSpaced(next, text)
	if err != nil {
		return nil, err
	}
	return []M{pass, move}, nil
}

// parseSpaced reads a move in which spaces stand for colons, for hyphens or for nothing.
func parseSpaced[P turn.Position[P, M], M turn.Move](pos P, text string) (M, error) {
	words := strings.Fields(text)
	move, err := turn.Parse(pos, strings.Join(words, ":"))
	if err == nil || len(words) < 2 {
		return move, err
	}
	for _, separator := range []string{"", "-"} {
		if move, err := turn.Parse(pos, strings.Join(words, separator)); err == nil {
			return move, nil
		}
	}
	return move, err
}

// playTyped plays one move, and any forced pass before it.
func playTyped[P turn.Position[P, M], M turn.Move](match *turn.Match[P, M], text string) error {
	moves, err := parseAfterPass(match.Position(), text)
	if errors.Is(err, turn.ErrOver) && passName.MatchString(text) {
		return nil // some records end with the passes that show that nobody can move
	}
	if err != nil {
		return err
	}
	return playAll(match, moves)
}

func playAll[P turn.Position[P, M], M turn.Move](match *turn.Match[P, M], moves []M) error {
	for _, move := range moves {
		if err := match.Play(move); err != nil {
			return err
		}
	}
	return nil
}

// playJoined plays a move that was written as several words, such as "g1 x b2". It
// returns how many of the following words it took, which is 0 if there is no such move.
func playJoined[P turn.Position[P, M], M turn.Move](match *turn.Match[P, M], first string, following iter.Seq[string]) int {
	text := first
	taken := 0
	for word := range following {
		twoCells := taken == 0 && hasCell.MatchString(first) && hasCell.MatchString(word)
		if twoCells || taken == maxJoined || len(text)+len(word) > maxRun {
			break
		}
		text += " " + word
		taken++
		if playTyped(match, text) == nil {
			return taken
		}
	}
	return 0
}

// splitRun returns the parts of a word that is several cells or digits run together,
// as f5d6c3 is, or nil.
func splitRun[P turn.Position[P, M], M turn.Move](match *turn.Match[P, M], word string) []string {
	switch {
	case len(word) < 2 || len(word) > maxRun:
		return nil
	case cellRun.MatchString(word):
		return cellName.FindAllString(word, -1)
	case isDigits(word) && numbersAreMoves(match):
		return strings.Split(word, "")
	}
	return nil
}

func isDigits(word string) bool { return word != "" && strings.Trim(word, "0123456789") == "" }

// numbersAreMoves reports whether the game writes its moves as numbers.
func numbersAreMoves[P turn.Position[P, M], M turn.Move](match *turn.Match[P, M]) bool {
	if match.Ply() > 0 {
		return numeral.MatchString(match.At(0).Move.String())
	}
	moves := match.Position().AppendMoves(nil)
	return len(moves) > 0 && numeral.MatchString(moves[0].String())
}

// atMove says which move an error is about.
func atMove[P turn.Position[P, M], M turn.Move](match *turn.Match[P, M], err error) error {
	return fmt.Errorf("move %d: %w", match.Ply()+1, err)
}
