package record

import (
	"context"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A token is a unit of PGN.
type token struct {
	kind  tokenKind
	text  string
	value string // of a tag, whose name is the text
	line  int
}

type tokenKind int

const (
	endOfText tokenKind = iota
	tagToken
	badTagToken // its text says what is wrong
	commentToken
	openToken
	closeToken
	numberToken
	resultToken
	wordToken   // a move, or a part of one
	quotedToken // a move that would not be read as one word
	faultToken  // its text says what is wrong
)

const (
	// maxToken is the length of the longest tag or word.
	maxToken = 1 << 20
	// delimiters end a word.
	delimiters = `[]{}();"$,!?…`
)

var (
	// tagPair has a value with proper escapes, or else with none.
	tagPair           = regexp.MustCompile(`^\[\s*([\pL\pN_-]+)\s*"((?:[^"\\\n]|\\.)*|.*?)"\s*\]`)
	quotedWord        = regexp.MustCompile(`^"(?:[^"\\\n]|\\.)*"`)
	terminationMarker = regexp.MustCompile(`^(1[-–]0|0[-–]1|1/2[-–]1/2|½[-–]½|\*)$`) // PGN's termination markers
	scoreMarker       = regexp.MustCompile(`^\d+[-–:]\d+$`)
	// nextGame matches what may follow a game: the end, a tag, a first move or a result.
	nextGame = regexp.MustCompile(`^\s*(\{[^{}]*\}\s*)?($|\[|1\.|1[-–]0|0[-–]1|1/2|\*)`)
)

// A scanner is the lexer of PGN. It drops annotations such as ! and $2, and ends
// early if its context does. A copy goes on from the same place.
type scanner struct {
	ctx   context.Context
	text  string // what follows the token
	line  int
	token token
}

func newScanner(ctx context.Context, text string, line int) *scanner {
	s := &scanner{ctx: ctx, text: text, line: line}
	s.advance()
	return s
}

// advance moves to the next token.
func (s *scanner) advance() {
	for s.text != "" && s.ctx.Err() == nil {
		line := s.line
		found, size := s.scan()
		s.line += strings.Count(s.text[:size], "\n")
		s.text = s.text[size:]
		if found.kind != endOfText {
			s.token = found
			s.token.line = line
			return
		}
	}
	s.token = token{kind: endOfText, line: s.line}
}

// scan returns the token at the start of the text, if any, and the bytes to go past.
func (s *scanner) scan() (token, int) {
	first, size := utf8.DecodeRuneInString(s.text)
	switch first {
	case '[':
		tag, size := scanTag(s.text)
		if tag.kind == badTagToken && s.token.line == s.line {
			tag.kind = faultToken // within a line it begins no game
		}
		return tag, size
	case '{':
		return s.scanComment()
	case '"':
		return scanQuoted(s.text)
	case '(':
		return token{kind: openToken}, size
	case ')':
		return token{kind: closeToken}, size
	case ']', '}':
		return token{kind: faultToken, text: "a " + string(first) + " closes nothing"}, size
	case ';', '%': // a comment or an escape, to the end of the line
		return token{}, len(firstLine(s.text))
	case '$': // a numeric annotation glyph (NAG)
		return token{}, size + leadingDigits(s.text[size:])
	}
	if first == '.' || endsWord(first) {
		return token{}, size
	}
	return scanWord(s.text)
}

// endsWord reports whether r is a space or a delimiter. A byte-order mark counts as a
// space, as files that were joined have several.
func endsWord(r rune) bool {
	return r <= ' ' || r == '\ufeff' || unicode.IsSpace(r) || strings.ContainsRune(delimiters, r)
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}

func leadingDigits(text string) int {
	return len(text) - len(strings.TrimLeft(text, "0123456789"))
}

// head returns as much of a text as one token may be.
func head(text string) string { return text[:min(len(text), maxToken)] }

func scanTag(text string) (token, int) {
	parts := tagPair.FindStringSubmatch(head(text))
	if parts == nil {
		return token{kind: badTagToken, text: `a tag must be written [Name "value"]`}, len(firstLine(text))
	}
	return token{kind: tagToken, text: parts[1], value: unquote(parts[2])}, len(parts[0])
}

// unquote undoes escapes. Many programs write none, and their text is taken as it is.
func unquote(text string) string {
	if plain, err := strconv.Unquote(`"` + text + `"`); err == nil {
		return plain
	}
	return text
}

func scanQuoted(text string) (token, int) {
	quoted := quotedWord.FindString(head(text))
	if quoted == "" {
		return token{kind: faultToken, text: "a quotation is not closed"}, len(firstLine(text))
	}
	return token{kind: quotedToken, text: unquote(quoted[1 : len(quoted)-1])}, len(quoted)
}

// scanComment reads a comment in braces. It stops at a tag that follows a blank line, so
// that a comment that is not closed does not swallow the games after it.
func (s *scanner) scanComment() (token, int) {
	size := 0
	afterBlank := false
	for {
		i := strings.IndexAny(s.text[size:], "}\n")
		if i < 0 || s.ctx.Err() != nil {
			size = len(s.text)
			break
		}
		line := s.text[size : size+i]
		if s.text[size+i] == '}' {
			return token{kind: commentToken, text: s.text[1 : size+i]}, size + i + 1
		}
		if afterBlank && tagPair.MatchString(head(line)) {
			break
		}
		afterBlank = strings.TrimSpace(line) == ""
		size += i + 1
	}
	return token{kind: faultToken, text: "a comment is not closed"}, size
}

func scanWord(text string) (token, int) {
	digits := leadingDigits(head(text))
	if digits > 0 && strings.HasPrefix(text[digits:], ".") {
		return token{kind: numberToken, text: text[:digits]}, digits + 1
	}
	word := head(text)
	if i := strings.IndexFunc(word, endsWord); i >= 0 {
		word = word[:i]
	}
	if isResult(word, text[len(word):]) {
		return token{kind: resultToken, text: word}, len(word)
	}
	return token{kind: wordToken, text: word}, len(word)
}

// isResult reports whether a word ends a game. A score does so only if no move
// follows it, because some games write a move as 11-15.
func isResult(word, rest string) bool {
	if unicode.IsLetter(rune(word[0])) && word[0] < utf8.RuneSelf {
		return false // most words, and far quicker than the patterns
	}
	return terminationMarker.MatchString(word) || scoreMarker.MatchString(word) && nextGame.MatchString(head(rest))
}

// words yields the words that come straight after the token.
func (s scanner) words(yield func(string) bool) {
	s.advance()
	for s.token.kind == wordToken && yield(s.token.text) {
		s.advance()
	}
}
