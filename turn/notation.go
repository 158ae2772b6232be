package turn

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// ErrOver is returned for a move, or a request for one, after the end of a game.
var ErrOver = errors.New("the game is over")

// ErrTurn is returned for a move by a player who is not to move.
var ErrTurn = errors.New("it is not your turn")

// Parse returns the legal move that text names, in either case, or says why
// there is none.
func Parse[P Position[P, M], M Move](pos P, text string) (M, error) {
	var none M
	if pos.Outcome().Over() {
		return none, ErrOver
	}
	if c, ok := any(pos).(Checker[M]); ok {
		m, err := c.ParseMove(strings.ToLower(text))
		if err != nil {
			return none, err
		}
		return m, c.CheckMove(m)
	}
	moves := pos.AppendMoves(nil)
	for _, m := range moves {
		if strings.EqualFold(m.String(), text) {
			return m, nil
		}
	}
	return none, unlisted(text, moves)
}

// Check says why m is not legal in pos, or returns nil.
func Check[P Position[P, M], M Move](pos P, m M) error {
	if pos.Outcome().Over() {
		return ErrOver
	}
	if c, ok := any(pos).(Checker[M]); ok {
		return c.CheckMove(m)
	}
	if moves := pos.AppendMoves(nil); !slices.Contains(moves, m) {
		return unlisted(m.String(), moves)
	}
	return nil
}

func unlisted[M Move](text string, legal []M) error {
	const shown = 12
	list := strings.Join(Notation(legal[:min(len(legal), shown)]), " ")
	if len(legal) > shown {
		list += " …"
	}
	return fmt.Errorf("%.40q is not among the legal moves: %s", text, list)
}

// Notation returns the notation of each move.
func Notation[M Move](moves []M) []string {
	words := make([]string, len(moves))
	for i, m := range moves {
		words[i] = m.String()
	}
	return words
}
