package game

import (
	"errors"
	"hash/fnv"
	"io"
	"math/rand/v2"
	"slices"

	"github.com/gridgame/gridgame/ai/learn"
	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
)

// Evaluator reads a file of weights.
func (s *Spec[P, M]) Evaluator(file []byte) (*learn.Evaluator[P, M], error) {
	weights, err := learn.Decode(file)
	if err != nil {
		return nil, err
	}
	setup, err := weights.TrainedOn(s.Game.Info)
	if err != nil {
		return nil, err
	}
	model, err := s.ModelFor(setup)
	if err != nil {
		return nil, err
	}
	return model.Load(weights)
}

// ModelFor returns the author's model, or else one that reads the view of a game with a setup.
func (s *Spec[P, M]) ModelFor(setup turn.Setup) (model learn.Model[P, M], err error) {
	if s.Model != nil {
		model = *s.Model
		model.Game = s.Game
		return model, nil
	}
	seats, err := s.Game.Seated(setup)
	if err != nil {
		return model, err
	}
	r := &viewReader[P, M]{spec: s, humans: make([]bool, len(seats)), names: seats}
	if err := r.survey(setup); err != nil {
		return model, err
	}
	// Tokens have colours, which mean the opposite to the other seat.
	model = learn.Model[P, M]{Game: s.Game, PerSeat: true}
	if len(r.legend) > 1 {
		model.Cells = r.cells
		model.Values = len(r.legend)
		model.Size = r.board.Size
		model.Graph = r.board.Graph
	}
	if r.hasFacts {
		model.Features = r.features
		model.FeatureCount = factBuckets
	}
	if model.Cells == nil && model.Features == nil {
		return model, errors.New("the view has no board, facts or table to learn from: give the game a Model")
	}
	return model, nil
}

// factBuckets is how many weights the facts and pieces share, by a hash of their words.
const factBuckets = 1 << 15

// A viewReader turns what a game shows into numbers.
type viewReader[P turn.Position[P, M], M turn.Move] struct {
	spec   *Spec[P, M]
	humans []bool
	names  []string

	board    *view.Board  // of the first position
	points   []grid.Point // of its cells
	legend   []look       // in the order in which they first appear, after the empty cell
	hasFacts bool
}

// A look is what counts of a cell. Marks and tints only draw the eye.
type look struct {
	token   view.Token
	covered bool
}

func (r *viewReader[P, M]) scene(pos P, seat turn.Player) view.Scene {
	return r.spec.Draw(pos, view.Context{Viewer: seat, Humans: r.humans, Names: r.names})
}

// survey finds out what there is to see, in random games that are the same every time.
func (r *viewReader[P, M]) survey(setup turn.Setup) error {
	const positions, cells, mostLooks = 4000, 200_000, 256
	random := rand.New(rand.NewPCG(0, 0))
	r.legend = []look{{}}
	var pos P
	for i := 0; i < positions && i*len(r.points) < cells; i++ {
		if i == 0 || pos.Outcome().Over() {
			start, err := r.spec.Game.Start(setup, random.Uint64())
			if err != nil {
				return err
			}
			if start.Outcome().Over() {
				return turn.ErrOver
			}
			pos = start
		}
		scene := r.scene(pos, pos.ToMove())
		if i == 0 {
			r.layOut(scene.Board)
		}
		r.hasFacts = r.hasFacts || len(appendFacts(nil, scene)) > 0
		for _, p := range r.points {
			if seen := lookAt(scene.Board, p); !slices.Contains(r.legend, seen) && len(r.legend) < mostLooks {
				r.legend = append(r.legend, seen)
			}
		}
		moves := pos.AppendMoves(nil)
		pos.Play(moves[random.IntN(len(moves))])
	}
	return nil
}

func (r *viewReader[P, M]) layOut(board *view.Board) {
	r.board = board
	switch {
	case board == nil:
	case board.Graph != nil:
		r.points = slices.Collect(board.Graph.Points())
	default:
		r.points = slices.Collect(board.Size.Points())
	}
}

func lookAt(board *view.Board, p grid.Point) look {
	if board == nil || !board.Size.Contains(p) {
		return look{}
	}
	cell := board.At(p)
	return look{cell.Token, cell.Covered}
}

// cells takes a look that random play never brought for the one that it brought last, which
// is the likeliest to be akin to it: the highest tile, say.
func (r *viewReader[P, M]) cells(pos P, seat turn.Player, cells []uint8) {
	board := r.scene(pos, seat).Board
	for i, p := range r.points {
		value := slices.Index(r.legend, lookAt(board, p))
		if value < 0 {
			value = len(r.legend) - 1
		}
		cells[i] = uint8(value)
	}
}

func (r *viewReader[P, M]) features(pos P, seat turn.Player, dst []int) []int {
	return appendFacts(dst, r.scene(pos, seat))
}

// appendFacts is feature hashing, of each figure and piece together with its place.
func appendFacts(dst []int, scene view.Scene) []int {
	add := func(place, part int, words ...string) {
		hash := fnv.New32a()
		hash.Write([]byte{byte(place), byte(part)})
		for _, word := range words {
			io.WriteString(hash, word)
		}
		dst = append(dst, int(hash.Sum32()%factBuckets))
	}
	addPieces := func(place, part int, pieces []view.Piece) {
		for _, piece := range pieces {
			add(place, part, piece.Text, piece.Sign, string(rune(piece.Pips)))
		}
	}
	for i, panel := range scene.Panels {
		for j, fact := range panel.Facts {
			add(i, j, fact.Value)
		}
	}
	if scene.Table == nil {
		return dst
	}
	middle := len(scene.Panels)
	addPieces(middle, 0, scene.Table.Middle)
	for i, hand := range scene.Table.Hands {
		place := middle + 1 + i
		add(place, 0, hand.Note)
		addPieces(place, 1, hand.Held)
		addPieces(place, 2, hand.Played)
	}
	return dst
}
