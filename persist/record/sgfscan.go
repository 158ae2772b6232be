package record

import (
	"context"
	"fmt"
	"iter"
	"regexp"
	"strings"
	"unicode"
)

// maxValues is more than one for each point of the largest board.
const maxValues = 10_000

var (
	treeStart = regexp.MustCompile(`^\(\s*;`)
	// rootStart begins a game. In a comment its ] would be escaped.
	rootStart = regexp.MustCompile(`(?i)^\(\s*;\s*(FF|GM|CA|AP)\s*\[[^\\\]]{0,80}\]`)
	// escape matches a soft line break, which is dropped, or an escaped character.
	escape = regexp.MustCompile(`(?s)\\\n|\\(.)`)
)

// gameTrees yields each game of a text, and skips what stands between them.
func gameTrees(ctx context.Context, text string) iter.Seq[*treeScanner] {
	return func(yield func(*treeScanner) bool) {
		rest := &treeScanner{ctx: ctx, text: text, line: 1}
		for ctx.Err() == nil {
			i := strings.IndexByte(rest.text, '(')
			if i < 0 {
				return
			}
			rest.cut(i)
			if !treeStart.MatchString(prefix(rest.text)) {
				rest.cut(1)
				continue
			}
			tree := *rest
			tree.text = rest.cut(treeSize(ctx, rest.text))
			if !yield(&tree) {
				return
			}
		}
	}
}

// treeSize returns the length of the first game of a text. It stops where another
// game starts, so that a bracket that is not closed does not swallow the games after it.
func treeSize(ctx context.Context, text string) int {
	depth := 1
	inValue := false
	for i := 1; i < len(text) && ctx.Err() == nil; i++ {
		switch c := text[i]; {
		case c == '(' && rootStart.MatchString(prefix(text[i:])):
			return i
		case inValue && c == '\\':
			i++
		case inValue:
			inValue = c != ']'
		case c == '[':
			inValue = true
		case c == '(':
			depth++
		case c == ')' && depth == 1:
			return i + 1
		case c == ')':
			depth--
		}
	}
	return len(text)
}

// A treeScanner reads the syntax that SGF and GGF share.
type treeScanner struct {
	ctx  context.Context
	text string // what is left
	line int
}

// A property has a name in upper case, and at least one value.
type property struct {
	name   string
	values []string
	line   int
}

// cut goes past size bytes, and returns them.
func (s *treeScanner) cut(size int) string {
	past := s.text[:size]
	s.text = s.text[size:]
	s.line += strings.Count(past, "\n")
	return past
}

func (s *treeScanner) cutWhile(f func(rune) bool) string {
	return s.cut(len(s.text) - len(strings.TrimLeftFunc(s.text, f)))
}

// peek goes past spaces and returns the next byte, or 0 if the text or the context has ended.
func (s *treeScanner) peek() byte {
	s.cutWhile(unicode.IsSpace)
	if s.text == "" || s.ctx.Err() != nil {
		return 0
	}
	return s.text[0]
}

// accept goes past the next byte if it is c, and reports whether it was.
func (s *treeScanner) accept(c byte) bool {
	if s.peek() != c {
		return false
	}
	s.cut(1)
	return true
}

func (s *treeScanner) unexpected() error {
	if s.peek() == 0 {
		return fmt.Errorf("line %d: the game is cut short", s.line)
	}
	return fmt.Errorf("line %d: unexpected %.10q", s.line, s.text)
}

func isLetter(r rune) bool { return r <= unicode.MaxASCII && unicode.IsLetter(r) }

func (s *treeScanner) atProperty() bool { return isLetter(rune(s.peek())) }

func (s *treeScanner) property() (property, error) {
	prop := property{line: s.line, name: propertyName(s.cutWhile(isLetter))}
	for s.accept('[') {
		if len(prop.values) == maxValues {
			return prop, fmt.Errorf("line %d: a property has more than %d values", s.line, maxValues)
		}
		size := valueSize(s.text)
		if size < 0 {
			return prop, fmt.Errorf("line %d: a [ is not closed", s.line)
		}
		prop.values = append(prop.values, simpleText(s.cut(size)))
		s.accept(']')
	}
	if prop.values == nil {
		return prop, s.unexpected()
	}
	return prop, nil
}

// propertyName drops the lower-case letters that old SGF allows, as in GaMe.
func propertyName(word string) string {
	capitals := strings.Map(func(r rune) rune {
		if unicode.IsLower(r) {
			return -1
		}
		return r
	}, word)
	if capitals == "" {
		return strings.ToUpper(word)
	}
	return capitals
}

// valueSize returns the place of the first ] that is not escaped, or -1.
func valueSize(text string) int {
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case ']':
			return i
		}
	}
	return -1
}

// simpleText undoes escapes and makes a value one line. Only comments are long, and
// nothing reads them, so it keeps just the start.
func simpleText(value string) string {
	value = prefix(value)
	if strings.Contains(value, `\`) {
		value = escape.ReplaceAllString(value, "$1")
	}
	return strings.Join(strings.Fields(value), " ")
}
