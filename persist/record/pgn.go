package record

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gridgame/gridgame/turn"
)

// PGN reads games in Portable Game Notation, with moves in the game's own notation.
// A result has a number for each seat in order, so 1-0 is a win for the first. The
// Result tag overrides the result that follows the moves.
func (r Reader[P, M]) PGN(ctx context.Context, text string) iter.Seq2[Game[P, M], error] {
	return func(yield func(Game[P, M], error) bool) {
		out := collection[P, M]{ctx: ctx, yield: yield}
		title := pgnTitle(text)
		p := pgnParser[P, M]{
			scanner:  newScanner(ctx, text[len(title):], 1+strings.Count(title, "\n")),
			reader:   r,
			spelling: spellings(r.Game.Info),
		}
		for p.findGame() {
			game, err := p.game()
			if err != nil {
				p.skipMoves()
			}
			if !out.add(game, err) {
				return
			}
		}
		out.finish()
	}
}

var (
	firstTagOrMove = regexp.MustCompile(`(?m)^[ \t]*(\[|\{|1\.)`)
	timeNote       = regexp.MustCompile(`\[%emt (\d{1,5}):(\d\d?):(\d\d?(?:\.\d+)?)\]`)
	branchNote     = regexp.MustCompile(`\[%branch (\d{1,9})\]`)
	endNote        = regexp.MustCompile(`\[%end (\S+) (\w+)\]`)
)

// pgnTitle returns the text above the first tag, unless it is a game.
func pgnTitle(text string) string {
	at := firstTagOrMove.FindStringSubmatchIndex(prefix(text))
	if at == nil || text[at[2]] != '[' {
		return ""
	}
	return text[:at[0]]
}

// A pgnParser plays the moves as it reads them, by recursive descent.
type pgnParser[P turn.Position[P, M], M turn.Move] struct {
	*scanner
	reader   Reader[P, M]
	spelling map[string]string // of the tags that have a meaning, by their names in lower case
	match    *turn.Match[P, M]
}

// findGame goes past what stands between games, and reports whether one follows.
func (p *pgnParser[P, M]) findGame() bool {
	for p.token.kind == commentToken || p.token.kind == resultToken {
		p.advance()
	}
	return p.token.kind != endOfText
}

// skipMoves goes to the end of a game that has a fault.
func (p *pgnParser[P, M]) skipMoves() {
	for !p.atGameEnd() {
		p.advance()
	}
}

func (p *pgnParser[P, M]) atGameEnd() bool {
	kind := p.token.kind
	return kind == endOfText || kind == resultToken || kind == tagToken || kind == badTagToken
}

func (p *pgnParser[P, M]) fault(text string) error {
	return fmt.Errorf("line %d: %s", p.token.line, text)
}

// game reads the tags and the moves of one game.
func (p *pgnParser[P, M]) game() (Game[P, M], error) {
	tags, err := p.tags()
	if err != nil {
		return Game[P, M]{}, err
	}
	p.match, err = p.reader.startPGN(tags)
	if err != nil {
		return Game[P, M]{}, err
	}
	if err := p.checkScore(tags["Result"]); err != nil {
		return Game[P, M]{}, err
	}
	if err := p.moves(0); err != nil {
		return Game[P, M]{}, err
	}
	if p.token.kind == closeToken {
		return Game[P, M]{}, p.fault("a ) closes nothing")
	}
	if p.token.kind == resultToken && isUnknown(tags["Result"]) {
		tags["Result"] = p.token.text
	}
	if err := finishPGN(p.match, tags); err != nil {
		return Game[P, M]{}, err
	}
	if _, ours := tags[versionTag]; ours {
		for _, name := range ownTags(p.reader.Game.Info) {
			delete(tags, name)
		}
	}
	return newGame(p.match, tags), nil
}

// checkScore refuses a score in a game that keeps none. It is often the only sign of
// another game whose moves happen to be legal.
func (p *pgnParser[P, M]) checkScore(result string) error {
	_, scored := any(p.match.Position()).(turn.Scorer)
	isScore := func(points float64) bool { return points > 2 } // a win is worth 2 in some games
	if !scored && slices.ContainsFunc(pgnPoints(result, len(p.match.Seats())), isScore) {
		return fmt.Errorf("the result %.20s is a score, and %s has none: the record is of another game", result, p.reader.Game.Name)
	}
	return nil
}

// tags reads all the tags of a game, even after a faulty one. If the first comes
// again, the game has no moves and that is the start of the next.
func (p *pgnParser[P, M]) tags() (map[string]string, error) {
	tags := map[string]string{}
	first := p.token.text
	var err error
	for {
		switch {
		case p.token.kind == tagToken && (len(tags) == 0 || p.token.text != first):
			name := cmp.Or(p.spelling[strings.ToLower(p.token.text)], p.token.text)
			tags[name] = strings.TrimSpace(p.token.value)
		case p.token.kind == badTagToken:
			err = cmp.Or(err, p.fault(p.token.text))
		case p.token.kind != commentToken:
			return tags, err
		}
		p.advance()
	}
}

// moves plays a line up to its closing bracket or the end of the game.
func (p *pgnParser[P, M]) moves(depth int) error {
	var endings []endingAt
	for !p.atGameEnd() && p.token.kind != closeToken {
		switch {
		case p.token.kind == faultToken:
			return p.fault(p.token.text)
		case p.token.kind == openToken:
			return p.fault("a variation must follow the move that it replaces")
		case p.token.kind == commentToken || p.atNumber():
			p.advance()
		default:
			ending, err := p.move(depth)
			if err != nil {
				return err
			}
			if ending.Outcome.Over() {
				endings = append(endings, endingAt{p.match.Ply(), ending})
			}
		}
	}
	return p.endAll(endings)
}

// An endingAt is an ending that a comment notes after some ply.
type endingAt struct {
	ply    int
	ending turn.Ending
}

// endAll applies the endings of a line. That waits until all its moves have been played,
// because none can be played past an ending.
func (p *pgnParser[P, M]) endAll(endings []endingAt) error {
	last := p.match.Ply()
	for _, at := range endings {
		p.match.Seek(at.ply)
		if err := end(p.match, at.ending); err != nil {
			return err
		}
	}
	p.match.Seek(last)
	return nil
}

// atNumber reports whether the token is a move number, which may lack its period.
func (p *pgnParser[P, M]) atNumber() bool {
	if p.token.kind != wordToken || !isDigits(p.token.text) {
		return p.token.kind == numberToken
	}
	_, err := turn.Parse(p.match.Position(), p.token.text)
	return err != nil && !numbersAreMoves(p.match)
}

// move plays a move and the variations that replace it. It leaves the match after the
// move, and returns any ending that is noted there.
func (p *pgnParser[P, M]) move(depth int) (turn.Ending, error) {
	at := *p.scanner // to come back to, as the move is played only after its notes are read
	p.advance()
	notes := p.notes()
	// Variations that were first played before this move go first, to keep the branches in order.
	if err := p.variations(p.match.Ply(), notes.branch-1, depth); err != nil {
		return turn.Ending{}, err
	}
	p.match.Spend(notes.took)
	joined, err := p.play(at)
	if err != nil && p.match.Len() == 0 {
		err = fmt.Errorf("%w; the record may be of another game", err)
	}
	if err != nil {
		return turn.Ending{}, fmt.Errorf("line %d, %w", at.token.line, atMove(p.match, err))
	}
	for range joined {
		p.advance()
	}
	p.notes()
	if p.token.kind != openToken || p.match.Ply() == 0 {
		return notes.ending, nil
	}
	fork := p.match.Ply() - 1
	played := p.match.At(fork).Move
	if err := p.variations(fork, math.MaxInt, depth); err != nil {
		return turn.Ending{}, err
	}
	return notes.ending, p.match.Play(played)
}

// play plays the word at which a scanner stands, and returns how many words after it went with it.
func (p *pgnParser[P, M]) play(at scanner) (int, error) {
	word := at.token.text
	err := playTyped(p.match, word)
	if err == nil {
		return 0, nil
	}
	if splitRun(p.match, word) != nil {
		return 0, errors.Unwrap(PlayList(p.ctx, p.match, word))
	}
	if joined := playJoined(p.match, word, at.words); joined > 0 {
		return joined, nil
	}
	return 0, err
}

// moveNotes are what commands in comments, such as [%emt 0:00:05], say of a move.
type moveNotes struct {
	took   time.Duration
	branch int // its place among its variations, from 1 for the one that was played first
	ending turn.Ending
}

// notes goes past comments, and returns what they say of the move before them.
func (p *pgnParser[P, M]) notes() (notes moveNotes) {
	for ; p.token.kind == commentToken; p.advance() {
		comment := prefix(p.token.text)
		if parts := timeNote.FindStringSubmatch(comment); parts != nil {
			notes.took, _ = time.ParseDuration(parts[1] + "h" + parts[2] + "m" + parts[3] + "s")
		}
		if parts := branchNote.FindStringSubmatch(comment); parts != nil {
			notes.branch, _ = strconv.Atoi(parts[1])
		}
		if parts := endNote.FindStringSubmatch(comment); parts != nil {
			notes.ending = pgnEnding(parts[1], parts[2], len(p.match.Seats()))
		}
	}
	return notes
}

// variations plays those that come next, up to a number of them.
func (p *pgnParser[P, M]) variations(ply, most, depth int) error {
	for n := 0; n < most && p.token.kind == openToken; n++ {
		if err := p.variation(ply, depth); err != nil {
			return err
		}
	}
	return nil
}

// variation plays a line in brackets from a ply, and goes back there.
func (p *pgnParser[P, M]) variation(ply, depth int) error {
	if depth == maxNesting {
		return errNesting
	}
	opened := p.token.line
	p.match.Seek(ply)
	p.advance()
	if err := p.moves(depth + 1); err != nil {
		return err
	}
	if p.token.kind == resultToken {
		p.advance()
		p.notes()
	}
	if p.token.kind != closeToken {
		return fmt.Errorf("line %d: a variation is not closed", opened)
	}
	p.advance()
	p.notes()
	p.match.Seek(ply)
	return nil
}
