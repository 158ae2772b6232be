package record

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/gridgame/gridgame/turn"
)

// Properties are the values of SGF or GGF properties, by their names in upper case.
type Properties map[string][]string

// Get returns the first value of a property, or "".
func (p Properties) Get(name string) string {
	if len(p[name]) == 0 {
		return ""
	}
	return p[name][0]
}

// Point reads two letters of SGF as a column and a row, from 0 at the top left.
func Point(value string) (x, y int, ok bool) {
	value = strings.ToLower(value)
	if len(value) != 2 || min(value[0], value[1]) < 'a' || max(value[0], value[1]) > 'z' {
		return 0, 0, false
	}
	return int(value[0] - 'a'), int(value[1] - 'a'), true
}

// An SGFNumberError is the GM property of an SGF record of another game.
type SGFNumberError int

func (e SGFNumberError) Error() string {
	return fmt.Sprintf("the record is of another game, SGF's GM[%d]", int(e))
}

// Trees reads games in SGF, the Smart Game Format, or in GGF, the Generic Game Format.
// They share a syntax, and differ in GM: SGF numbers the game, and GGF names it. B is
// the seat called black, or else the first.
func (r Reader[P, M]) Trees(ctx context.Context, text string) iter.Seq2[Game[P, M], error] {
	return func(yield func(Game[P, M], error) bool) {
		out := collection[P, M]{ctx: ctx, yield: yield}
		for tree := range gameTrees(ctx, text) {
			p := treeParser[P, M]{treeScanner: tree, reader: r, header: Properties{}}
			if !out.add(p.game()) {
				return
			}
		}
		out.finish()
	}
}

// infoTags are the names in PGN of the properties that describe a game.
var infoTags = map[string]string{"EV": "Event", "PC": "Site", "DT": "Date", "RO": "Round", "RE": "Result"}

var (
	// boardProperties set up a position.
	boardProperties = []string{"AB", "AW", "AE", "BO"}
	// rootProperties must come before the moves.
	rootProperties = append([]string{"GM", "SZ", "RU"}, boardProperties...)
)

// A treeParser plays the moves of one game as it reads them, by recursive descent.
type treeParser[P turn.Position[P, M], M turn.Move] struct {
	*treeScanner
	reader Reader[P, M]
	header Properties // those of the main line, moves aside
	ggf    bool

	match    *turn.Match[P, M] // nil until the first move
	setup    turn.Setup
	mainRead bool // the main line has been read to its end
	mainLine []M
}

// game reads the whole tree, and leaves the match at the end of its main line.
func (p *treeParser[P, M]) game() (Game[P, M], error) {
	if err := p.tree(0); err != nil {
		return Game[P, M]{}, err
	}
	if !slices.Equal(p.match.Moves(), p.mainLine) {
		p.match.Seek(0)
		if err := playAll(p.match, p.mainLine); err != nil {
			return Game[P, M]{}, err
		}
	}
	tags := map[string]string{}
	for property, tag := range infoTags {
		tags[tag] = p.header.Get(property)
	}
	for seat, name := range p.match.Seats()[:min(len(p.match.Seats()), 2)] {
		tags[tagName(name)] = p.header.Get("P" + p.colour(turn.Player(seat)))
	}
	ending := sgfEnding(tags["Result"], p.black())
	if p.ggf {
		ending = ggfEnding(tags["Result"], p.black())
	}
	return newGame(p.match, tags), end(p.match, ending)
}

func (p *treeParser[P, M]) black() turn.Player {
	return turn.Player(max(0, slices.Index(p.match.Seats(), "black")))
}

func (p *treeParser[P, M]) colour(seat turn.Player) string {
	if seat == p.black() {
		return "B"
	}
	return "W"
}

// tree reads from an opening bracket to its closing one: nodes, and then the
// variations, of which the first goes on with the line.
func (p *treeParser[P, M]) tree(depth int) error {
	if depth > maxNesting {
		return errNesting
	}
	p.accept('(')
	for p.accept(';') {
		if err := p.node(); err != nil {
			return err
		}
	}
	fork := 0
	if p.match != nil {
		fork = p.match.Ply()
	}
	for first := true; p.peek() == '('; first = false {
		if !first {
			p.match.Seek(fork)
		}
		if err := p.tree(depth + 1); err != nil {
			return err
		}
	}
	if !p.accept(')') {
		return p.unexpected()
	}
	if p.mainRead {
		return nil
	}
	if err := p.start(); err != nil {
		return err
	}
	p.mainRead = true
	p.mainLine = p.match.Moves()
	return nil
}

// node reads the properties of a node, and then plays its moves. GGF has them all in one.
func (p *treeParser[P, M]) node() error {
	var moves []property
	setUp := p.boardProperty() != ""
	for p.atProperty() {
		prop, err := p.property()
		switch {
		case err != nil:
			return err
		case prop.name == "B" || prop.name == "W":
			moves = append(moves, prop)
		case p.match != nil && slices.Contains(rootProperties, prop.name):
			return fmt.Errorf("line %d: %s cannot come after the first move", prop.line, prop.name)
		case setUp && slices.Contains(boardProperties, prop.name):
			return fmt.Errorf("line %d: the first position must be set up in one node", prop.line)
		case !p.mainRead:
			p.header[prop.name] = append(p.header[prop.name], prop.values...)
		}
	}
	for _, move := range moves {
		if err := cmp.Or(p.ctx.Err(), p.start()); err != nil {
			return err
		}
		if err := p.play(move.name, strings.ToLower(move.values[0])); err != nil {
			return fmt.Errorf("line %d, %w", move.line, atMove(p.match, err))
		}
	}
	return nil
}

// play plays the value of a B or W property, and checks that it was that colour's turn.
func (p *treeParser[P, M]) play(colour, value string) error {
	switch move := p.reader.Dialect.Move; {
	case value == "":
		value = "pass"
	case p.ggf:
		value, _, _ = strings.Cut(value, "/") // an evaluation and a time may follow
	case move != nil:
		value = move(value, p.setup)
	}
	before := p.match.Ply()
	if err := playTyped(p.match, value); err != nil {
		return err
	}
	if p.match.Ply() == before {
		return nil // a pass after the end
	}
	if by := p.match.At(p.match.Ply() - 1).By; by != turn.Anyone && p.colour(by) != colour {
		p.match.Undo()
		return fmt.Errorf("%s moves out of turn: %s is to move", colour, p.match.Seats()[by])
	}
	return nil
}

// start starts the match, unless that has been done.
func (p *treeParser[P, M]) start() error {
	if p.match != nil {
		return nil
	}
	setup, err := p.identify()
	if err != nil {
		return err
	}
	dialect := p.reader.Dialect
	if err := p.addSettings(setup, dialect.Setup); err != nil {
		return err
	}
	if name := p.boardProperty(); name != "" {
		if dialect.Board == nil {
			return fmt.Errorf("the game starts from a position set up by %s, which %s cannot read", name, p.reader.Game.Name)
		}
		if err := p.addSettings(setup, dialect.Board); err != nil {
			return err
		}
	}
	match, err := p.reader.start(setup)
	if err != nil {
		return err
	}
	p.match = match
	p.setup = match.Setup()
	return nil
}

// addSettings adds those that a function of the dialect reads, if there is one.
func (p *treeParser[P, M]) addSettings(setup turn.Setup, read func(Properties) (turn.Setup, error)) error {
	if read == nil {
		return nil
	}
	settings, err := read(p.header)
	maps.Copy(setup, settings)
	return err
}

// boardProperty returns the name of one that has been read, or "".
func (p *treeParser[P, M]) boardProperty() string {
	for _, name := range boardProperties {
		if p.header[name] != nil {
			return name
		}
	}
	return ""
}

// identify tells from GM the format and the game, and returns the settings that it implies.
func (p *treeParser[P, M]) identify() (turn.Setup, error) {
	game := p.header.Get("GM")
	number, err := strconv.Atoi(game)
	switch {
	case game == "":
		return nil, errors.New("the record has no GM to name its game, which in SGF makes it one of Go")
	case err != nil:
		p.ggf = true
		return p.reader.variant(game)
	case number != p.reader.Dialect.SGF || number == 0:
		return nil, SGFNumberError(number)
	}
	return turn.Setup{}, nil
}
