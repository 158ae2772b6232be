package record

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/gridgame/gridgame/turn"
)

// A Layout says how the lines of a list of moves make games.
type Layout int

// The layouts.
const (
	// AnyLayout takes whichever of the others fits. If both do, it gives [ErrAmbiguous],
	// unless no line has more than two moves, the moves are numbered through the lines,
	// or the last one ends the game: then the lines are one game.
	AnyLayout Layout = iota
	OneGame
	EachLine
)

// ErrAmbiguous is the error for a list whose [Layout] cannot be told.
var ErrAmbiguous = errors.New("the moves are legal both as one game and as one game a line")

const (
	maxTitleLines = 10
	// roundPlies is a move by each of two players. A line of no more may well be one
	// round of a longer game, so it is no sign of a game a line.
	roundPlies = 2
)

// List reads lines of moves, each as [PlayList] does. It skips a title, blank lines
// and comments after #.
func (r Reader[P, M]) List(ctx context.Context, text string, layout Layout) iter.Seq2[Game[P, M], error] {
	return func(yield func(Game[P, M], error) bool) {
		out := collection[P, M]{ctx: ctx, yield: yield}
		lines, err := r.skipTitle(ctx, listLines{text: text})
		if err != nil {
			out.stop(cmp.Or(ctx.Err(), err))
			return
		}
		if layout == EachLine {
			r.readEachLine(&out, lines)
			return
		}
		whole := r.readOneGame(ctx, lines)
		switch {
		case layout == AnyLayout && whole.err != nil && r.hasGameALine(ctx, whole):
			r.readEachLine(&out, lines)
		case whole.err != nil:
			out.stop(cmp.Or(ctx.Err(), whole.err))
		case layout == AnyLayout && !whole.isPlainlyOne() && r.eachLineIsLegal(ctx, lines):
			out.stop(ErrAmbiguous)
		default:
			out.add(Game[P, M]{Match: whole.match}, nil)
		}
	}
}

// listLines is a cursor over the lines of a list. A copy goes on from the same place.
type listLines struct {
	text   string // what is left
	line   string // the current line, without its comment
	number int
}

// next moves to the next line that is not blank, and reports whether there is one.
func (l *listLines) next(ctx context.Context) bool {
	isContent := func(r rune) bool { return !unicode.IsSpace(r) && !isSeparator(r) }
	for l.text != "" && ctx.Err() == nil {
		l.line, l.text, _ = strings.Cut(l.text, "\n")
		l.line, _, _ = strings.Cut(l.line, "#")
		l.number++
		if strings.ContainsFunc(l.line, isContent) {
			return true
		}
	}
	return false
}

func (l *listLines) wrap(err error) error { return fmt.Errorf("line %d, %w", l.number, err) }

// playLine plays the current line as a game by itself, and returns how far it got.
func (r Reader[P, M]) playLine(ctx context.Context, lines listLines) (game Game[P, M], plies int, err error) {
	match, err := r.start(nil)
	if err != nil {
		return game, 0, err
	}
	if err := PlayList(ctx, match, lines.line); err != nil {
		return game, match.Ply(), lines.wrap(err)
	}
	return Game[P, M]{Match: match}, match.Ply(), nil
}

// skipTitle returns the place before the first line that has a move, or is meant to.
func (r Reader[P, M]) skipTitle(ctx context.Context, lines listLines) (listLines, error) {
	var firstErr error
	for range maxTitleLines + 1 {
		before := lines
		if !lines.next(ctx) {
			break
		}
		_, plies, err := r.playLine(ctx, lines)
		if plies > 0 || err != nil && !isTitle(lines.line) {
			return before, nil
		}
		firstErr = cmp.Or(firstErr, err)
	}
	return lines, errors.Join(errors.New("there are no moves at the start of it"), firstErr)
}

// isTitle reports whether a line has words, and nothing that looks like a cell.
func isTitle(line string) bool {
	return len(line) < maxRun && strings.ContainsFunc(line, unicode.IsLetter) && !hasCell.MatchString(line)
}

func (r Reader[P, M]) readEachLine(out *collection[P, M], lines listLines) {
	skipped := 0
	for lines.next(out.ctx) {
		game, plies, err := r.playLine(out.ctx, lines)
		if plies == 0 && err == nil {
			skipped++
			if skipped > maxSkipped {
				out.stop(lines.wrap(fmt.Errorf("%d lines in a row have no moves", maxSkipped)))
				return
			}
			continue
		}
		skipped = 0
		if !out.add(game, err) {
			return
		}
	}
	out.finish()
}

func (r Reader[P, M]) eachLineIsLegal(ctx context.Context, lines listLines) bool {
	for lines.next(ctx) {
		if _, _, err := r.playLine(ctx, lines); err != nil {
			return false
		}
	}
	return ctx.Err() == nil
}

// A wholeList is what came of reading all the lines of a list as one game.
type wholeList[P turn.Position[P, M], M turn.Move] struct {
	match    *turn.Match[P, M]
	err      error
	at       listLines // the line of the error
	lengths  []int     // the moves played from each line that has any, or has the error
	numbered bool      // a line after the first goes on with the numbers of the moves
}

func (r Reader[P, M]) readOneGame(ctx context.Context, lines listLines) wholeList[P, M] {
	match, err := r.start(nil)
	whole := wholeList[P, M]{match: match, err: err}
	player := listPlayer[P, M]{ctx: ctx, match: match}
	for whole.err == nil && lines.next(ctx) {
		before := match.Ply()
		if err := player.play(lines.line); err != nil {
			whole.err = lines.wrap(err)
			whole.at = lines
		}
		if len(whole.lengths) > 0 && player.counted >= whole.lengths[0] {
			whole.numbered = true
		}
		if match.Ply() > before || whole.err != nil {
			whole.lengths = append(whole.lengths, match.Ply()-before)
		}
	}
	return whole
}

// isPlainlyOne reports whether nobody would take the lines for separate games.
func (w wholeList[P, M]) isPlainlyOne() bool {
	return len(w.lengths) < 2 || slices.Max(w.lengths) <= roundPlies || w.numbered || w.match.Outcome().Over()
}

// hasGameALine reports whether a list fails as one game because it has a game a line,
// rather than through a mistake.
func (r Reader[P, M]) hasGameALine(ctx context.Context, whole wholeList[P, M]) bool {
	if whole.numbered || len(whole.lengths) == 0 {
		return false
	}
	lines := whole.at
	if len(whole.lengths) > 1 {
		_, alone, _ := r.playLine(ctx, lines) // the plies that the line has as a game of its own
		secondCannotFollow := len(whole.lengths) == 2 && whole.lengths[0] >= roundPlies && whole.lengths[1] == 0
		if alone > roundPlies || alone == roundPlies && secondCannotFollow {
			return true
		}
	}
	// The line may be a game with a mistake of its own, so the next one decides.
	if !lines.next(ctx) {
		return false
	}
	_, alone, _ := r.playLine(ctx, lines)
	return alone > roundPlies
}
