package files

import (
	"bytes"
	"path"
	"regexp"
	"strings"

	"github.com/gridgame/gridgame/persist/record"
)

// A kind is a format that any game may have.
type kind int

const (
	list kind = iota // or whatever else
	save
	pgn
	ownPGN // as MarshalPGN writes it
	tree   // SGF or GGF
)

// headSize is how much of a file tells its kind.
const headSize = 4 << 10

func head(f File) string { return f.Text[:min(len(f.Text), headSize)] }

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

var (
	jsonStart = regexp.MustCompile(`\{\s*("|\}?\s*$)`)
	pgnTag    = regexp.MustCompile(`(?m)^\s*\[\s*[\pL][\pL\pN_-]*\s*"`)
	treeStart = regexp.MustCompile(`\(\s*;\s*[A-Za-z]+\s*\[`)
	// pgnMoves is numbered moves with a comment, a variation or an annotation.
	pgnMoves = regexp.MustCompile(`^\s*(\{[^}]*\}\s*)*1\.[^#]*[{($!?]|^\s*\{[^}]*\}\s*1\.`)
	ownTag   = regexp.MustCompile(`(?m)^\[GameVersion "`)
)

// kindOf goes by the sign that comes first, as a later one may be part of a comment.
func kindOf(file File) kind {
	head := head(file)
	place := func(sign *regexp.Regexp) int {
		if at := sign.FindStringIndex(head); at != nil {
			return at[0]
		}
		return headSize
	}
	asJSON := place(jsonStart)
	asPGN := place(pgnTag)
	asTree := place(treeStart)
	switch {
	case asJSON < min(asPGN, asTree):
		return save
	case asTree < asPGN:
		return tree
	case ownTag.MatchString(head):
		return ownPGN
	case asPGN < headSize || pgnMoves.MatchString(head) || IsPGN(file.Name):
		return pgn
	case strings.HasPrefix(strings.TrimSpace(head), "{"):
		return save
	case extension(file.Name) == ".sgf" || extension(file.Name) == ".ggf":
		return tree
	}
	return list
}

const wthor = "a file of WTHOR, the Reversi database"

// binaryKinds are known by their first bytes.
var binaryKinds = []struct{ start, name string }{
	{"PK\x03\x04", "a zip archive or an office document"},
	{"\x1f\x8b", "a gzip archive"},
	{"BZh", "a bzip2 archive"},
	{"7z\xbc\xaf", "a 7z archive"},
	{"Rar!", "a RAR archive"},
	{"\xfd7zXZ", "an xz archive"},
	{"%PDF", "a PDF document"},
	{`{\rtf`, "a document in rich text"},
	{"\xd0\xcf\x11\xe0", "an office document"},
	{"\x89PNG", "a picture"},
	{"\xff\xd8\xff", "a picture"},
	{"GIF8", "a picture"},
	{"\x13", wthor}, // the century in which it was made
	{"\x14", wthor},
	{"\xffRenLib", "a RenLib library of Renju openings"},
}

// textKinds are known by their first lines.
var textKinds = []struct {
	sign *regexp.Regexp
	name string
}{
	{regexp.MustCompile(`(?i)^\s*<(!doctype html|html)`), "a web page"},
	{regexp.MustCompile(`^\s*<[?\w]`), "XML"},
	{regexp.MustCompile(`(?i)piskvorky\W*\d+\s*x`), "a Piskvork record of Gomoku (.psq)"},
	{regexp.MustCompile(`(?m)^[-XO]{64}\s*[XO]`), "a list of Reversi positions (.obf)"},
	{regexp.MustCompile(`(?m)^\S*:\d+,\d+,[um]`), "a list of Minesweeper game IDs"},
	{regexp.MustCompile(`\x00`), "binary data, or UTF-16 without a byte-order mark"},
}

var (
	geoJSON = regexp.MustCompile(`"type"\s*:\s*"Feature(Collection)?"`)
	// chessMove is a knight's move or castling, straight after a move number or a move.
	chessMove = regexp.MustCompile(`\d\.\s*(\S+\s+)?(Nx?[a-h][1-8]|O-O)\b`)
)

// foreignKind names a file that is in none of the formats that any game may have,
// if it is of a known kind. The game has had its chance to read it.
func foreignKind(file File, found kind) string {
	for _, known := range binaryKinds {
		if bytes.HasPrefix(file.Data, []byte(known.start)) {
			return known.name
		}
	}
	switch {
	case found == save && geoJSON.MatchString(head(file)):
		return "a GeoJSON map"
	case found != list:
		return ""
	}
	for _, known := range textKinds {
		if known.sign.MatchString(head(file)) {
			return known.name
		}
	}
	return ""
}

func isChess(file File) bool { return chessMove.MatchString(head(file)) }

// sgfGames are the first games in SGF's own list.
var sgfGames = map[record.SGFNumberError]string{
	1: "Go", 2: "Reversi", 3: "chess", 4: "Gomoku", 5: "Mills", 6: "backgammon",
	7: "Chinese chess", 8: "shogi", 9: "Lines of Action", 10: "Ataxx", 11: "Hex",
}
