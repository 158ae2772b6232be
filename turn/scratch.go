package turn

import (
	"math/rand/v2"
	"reflect"
)

// A Scratch is a working copy of a position, for searches. It uses the optional
// interfaces where the game has them and the five methods where not. The zero
// value is ready for [Scratch.Load].
type Scratch[P Position[P, M], M Move] struct {
	Pos P

	copier  Copier[P]
	sampler Sampler[M]
	counter Counter
	hasher  Hasher
	dealer  Redealer
	moves   []M
	fields  fieldHasher
}

// Load makes Pos a copy of src. For a [Copier], only the first call allocates.
func (s *Scratch[P, M]) Load(src P) {
	if s.copier != nil {
		s.copier.CopyFrom(src)
		return
	}
	s.Pos = src.Clone()
	s.copier, _ = any(s.Pos).(Copier[P])
	s.sampler, _ = any(s.Pos).(Sampler[M])
	s.counter, _ = any(s.Pos).(Counter)
	s.hasher, _ = any(s.Pos).(Hasher)
	s.dealer, _ = any(s.Pos).(Redealer)
}

// Redeal replaces what viewer cannot see in Pos, if it is a [Redealer].
func (s *Scratch[P, M]) Redeal(viewer Player, seed uint64) {
	if s.dealer != nil {
		redeal(s.dealer, viewer, seed)
	}
}

// Moves returns the legal moves, in a slice that the next call reuses.
func (s *Scratch[P, M]) Moves() []M {
	s.moves = s.Pos.AppendMoves(s.moves[:0])
	return s.moves
}

// Count returns the number of legal moves. It may reuse the slice that Moves has returned.
func (s *Scratch[P, M]) Count() int {
	if s.counter != nil {
		return s.counter.CountMoves()
	}
	return len(s.Moves())
}

// Hash returns the hash of Pos, if it is a [Hasher].
func (s *Scratch[P, M]) Hash() (uint64, bool) {
	if s.hasher == nil {
		return 0, false
	}
	return s.hasher.Hash(), true
}

// Key loads what viewer sees of src, and returns a hash that names it: the same
// for all positions that viewer cannot tell apart, which make up an information
// set. It is the game's own Hash if it has one, or else made from its fields.
func (s *Scratch[P, M]) Key(src P, viewer Player) uint64 {
	s.Load(src)
	if !src.Outcome().Over() {
		s.Redeal(viewer, viewSeed)
	}
	if s.hasher != nil {
		return s.hasher.Hash()
	}
	return s.fields.hash(reflect.ValueOf(s.Pos))
}

// Playout plays uniformly random moves until the game is over or limit moves
// are made, and returns how many it made.
func (s *Scratch[P, M]) Playout(source *rand.PCG, limit int) int {
	if sampler := s.sampler; sampler != nil {
		// A Weyl sequence with one multiply and fold is random enough for a
		// playout, at a third of the price of the source.
		state := source.Uint64()
		for n := range limit {
			state += 0x9e3779b97f4a7c15
			_, played := sampler.PlayRandom((state ^ state>>32) * 0xd6e8feb86659fd93)
			if !played {
				return n
			}
		}
		return limit
	}
	for n := range limit {
		moves := s.Moves()
		if len(moves) == 0 {
			return n
		}
		s.Pos.Play(moves[source.Uint64()>>32*uint64(len(moves))>>32])
	}
	return limit
}

// Perft counts the lines of exactly depth moves from pos. Comparing such counts
// with published ones is the usual test of a game's rules. It panics if depth is
// negative.
func Perft[P Position[P, M], M Move](pos P, depth int) uint64 {
	if depth == 0 {
		return 1
	}
	stack := make([]Scratch[P, M], depth)
	stack[0].Load(pos)
	if depth == 1 {
		return uint64(stack[0].Count())
	}
	return perft(stack)
}

// perft counts the last moves in bulk, without playing them.
func perft[P Position[P, M], M Move](stack []Scratch[P, M]) (lines uint64) {
	here, next := &stack[0], &stack[1]
	for _, m := range here.Moves() {
		next.Load(here.Pos)
		next.Pos.Play(m)
		if len(stack) == 2 {
			lines += uint64(next.Count())
		} else {
			lines += perft(stack[1:])
		}
	}
	return lines
}
