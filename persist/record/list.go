package record

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/gridgame/gridgame/turn"
)

// maxSkipped is how many words or lines in a row may hold no move.
const maxSkipped = 100

const separators = `,;|"'[]`

// PlayList plays a list of moves. They may be separated by spaces, commas or
// semicolons, or run together if they are cells or digits. Move numbers and scores
// are skipped, and forced passes may be left out. After an error, the moves before it
// stay played.
func PlayList[P turn.Position[P, M], M turn.Move](ctx context.Context, match *turn.Match[P, M], list string) error {
	player := listPlayer[P, M]{ctx: ctx, match: match}
	return player.play(list)
}

// A listPlayer plays lists of moves in one match.
type listPlayer[P turn.Position[P, M], M turn.Move] struct {
	ctx   context.Context
	match *turn.Match[P, M]
	// counted is the ply at the latest move number that agreed with the moves before it.
	counted int
	skipped int // words since the last move
}

func (p *listPlayer[P, M]) play(list string) error {
	for {
		word, rest := cutWord(list)
		if word == "" {
			return nil
		}
		if err := p.ctx.Err(); err != nil {
			return err
		}
		ply := p.match.Ply()
		joined, err := p.playWord(word, rest)
		if err != nil {
			return err
		}
		for range joined {
			_, rest = cutWord(rest)
		}
		list = rest

		p.skipped++
		if p.match.Ply() > ply {
			p.skipped = 0
		}
		if p.skipped > maxSkipped {
			return atMove(p.match, fmt.Errorf("%d words in a row are no moves", maxSkipped))
		}
	}
}

// playWord plays or skips a word, and returns how many words of rest went with it.
func (p *listPlayer[P, M]) playWord(word, rest string) (int, error) {
	err := playTyped(p.match, word)
	if err == nil {
		return 0, nil
	}
	if strings.ContainsAny(word, separators) {
		return 0, p.play(withoutSeparators(word))
	}
	if number := moveNumber.FindString(word); number != "" && len(word) <= maxRun {
		p.count(number)
		return 0, p.play(word[len(number):])
	}
	if parts := splitRun(p.match, word); parts != nil {
		return 0, p.play(strings.Join(parts, " "))
	}
	isNumeral := numeral.MatchString(word)
	if isNumeral && !numbersAreMoves(p.match) {
		p.count(word)
		return 0, nil
	}
	if !isNumeral {
		joined := playJoined(p.match, word, strings.FieldsSeq(rest))
		if joined > 0 {
			return joined, nil
		}
	}
	return 0, atMove(p.match, err)
}

// count notes a move number if it is right, whether it counts plies or pairs of them.
func (p *listPlayer[P, M]) count(number string) {
	n, _ := strconv.Atoi(strings.TrimRight(number, ".):"))
	ply := p.match.Ply()
	countsPairs := ply%2 == 0 || strings.HasSuffix(number, "..")
	if n == ply+1 || countsPairs && n == ply/2+1 {
		p.counted = ply
	}
}

func cutWord(text string) (word, rest string) {
	text = strings.TrimLeftFunc(text, unicode.IsSpace)
	if i := strings.IndexFunc(text, unicode.IsSpace); i >= 0 {
		return text[:i], text[i:]
	}
	return text, ""
}

func isSeparator(r rune) bool { return strings.ContainsRune(separators, r) }

func withoutSeparators(text string) string {
	return strings.Map(func(r rune) rune {
		if isSeparator(r) {
			return ' '
		}
		return r
	}, text)
}
