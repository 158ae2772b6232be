package rules

import (
	"cmp"
	"encoding/hex"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/gridgame/gridgame/grid"
)

var (
	// escape matches a character that a link has escaped, once or more.
	escape = regexp.MustCompile(`%(?:25)*([[:xdigit:]]{2})`)
	// link matches what comes before an ID: the address of a page, that of the
	// Android app, or a label. It matches no line of a save, which has quotes.
	link = regexp.MustCompile(`(?i)^(?:[^#"]*(?:/|\.html)[^#"]*#|sgtpuzzles:mines:|game ?id:)`)
	// splitClick matches a first click that a spreadsheet has split into cells.
	splitClick = regexp.MustCompile(`:(\d+)"?[,;\t]"?(\d+)"?[,;\t]"?`)

	// parameters matches a width, any height and any number of mines. What follows
	// them only steers the generator of Mines, which skips what it does not know.
	parameters = regexp.MustCompile(`^(\d+)(?:([xX×])(\d+))?(?:[nN](\d+))?[^:#]*([:#])`)
	// description matches the first click, and the letter that says what follows.
	description = regexp.MustCompile(`^(?:(\d+),(\d+),)?([umr]?)`)
)

// BareID returns a pasted game ID without its link, its escapes and the
// punctuation around it.
func BareID(text string) string {
	const punctuation = " \t\r\n\u00a0\"'`<>(),;."
	text = escape.ReplaceAllStringFunc(text, func(escaped string) string {
		char, _ := hex.DecodeString(escaped[len(escaped)-2:])
		return string(char)
	})
	text = link.ReplaceAllString(strings.Trim(text, punctuation), "")
	text = splitClick.ReplaceAllString(text, ":$1,$2,")
	return strings.Trim(text, punctuation)
}

// ParseID reads a game ID of Simon Tatham's Mines, such as "3x3:0,0,u008", or a link
// to one: the size, the first click from zero, and the layout, which is masked after m.
func ParseID(text string) (*Board, error) {
	id := strings.Join(strings.Fields(BareID(text)), "")
	params := parameters.FindStringSubmatch(id)
	if params == nil {
		return nil, fmt.Errorf("%.20q is not a game ID, which looks like 30x16:X,Y,uHEX or 30x16:X,Y,mHEX", id)
	}
	width := params[1]
	times := params[2]
	height := params[3]
	mines := params[4]
	separator := params[5]
	rest := strings.ToLower(id[len(params[0]):])
	head := description.FindStringSubmatch(rest)
	column := head[1]
	row := head[2]
	form := head[3]
	layout := rest[len(head[0]):]
	switch {
	case separator == "#":
		return nil, errors.New("this is a random seed, not a game ID: open a cell in Mines, then copy the game ID")
	case form == "r":
		return nil, errors.New("this game ID has no mines yet: open a cell in Mines, then copy it again")
	case column == "":
		return nil, errors.New("this is not a game ID with a first click: put its column and row after the colon, as in 30x16:X,Y,uHEX")
	}
	size, err := idSize(width, times, height, len(layout))
	if err != nil {
		return nil, err
	}
	x, errX := strconv.Atoi(column)
	y, errY := strconv.Atoi(row)
	if errX != nil || errY != nil || !size.Contains(grid.Pt(x, y)) {
		return nil, fmt.Errorf("the first click of a %v board must be from 0,0 to %d,%d", size, size.W-1, size.H-1)
	}
	board, err := readLayout(size, grid.Pt(x, y), layout, form == "m")
	if err != nil {
		return nil, err
	}
	if n, _ := strconv.Atoi(mines); mines != "" && n != board.mines {
		return nil, fmt.Errorf("the layout has %d mines, not %.20s", board.mines, mines)
	}
	return board, nil
}

// idSize returns the size that an ID gives, where a width alone means a square.
// People write 9X3 for 9x3, but to Mines it is a square with a click in column 3:
// the length of the layout tells which is meant.
func idSize(width, times, height string, length int) (grid.Size, error) {
	size, err := parseSize(width + "x" + cmp.Or(height, width))
	if times == "X" && digits(size.Area()) != length {
		if square, err := parseSize(width + "x" + width); err == nil && digits(square.Area()) == length {
			return square, nil
		}
	}
	return size, err
}

// ID returns the form that [ParseID] reads. Masking keeps a glance from giving
// the mines away.
func (b *Board) ID(masked bool) string {
	form := "u"
	bitmap := b.bitmap()
	if masked {
		form = "m"
		bitmap.mask()
	}
	return fmt.Sprintf("%v:%d,%d,%s%v", b.cells.Size, b.start.X, b.start.Y, form, bitmap)
}
