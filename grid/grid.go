package grid

import "slices"

// A Grid holds a value at each point of a rectangle. Like a slice, a copy of a
// Grid shares its values; [Grid.Clone] makes one that does not.
type Grid[T any] struct {
	Size
	// Values runs row by row, in the order of [Size.Index].
	Values []T
}

// New returns a grid of zero values. It panics if a side is negative.
func New[T any](size Size) Grid[T] {
	if size.W < 0 || size.H < 0 {
		panic("grid: negative size " + size.String())
	}
	return Grid[T]{size, make([]T, size.Area())}
}

// At returns the value at p. It panics if p is outside.
func (g Grid[T]) At(p Point) T { return g.Values[g.Index(p)] }

// Set puts v at p. It panics if p is outside.
func (g Grid[T]) Set(p Point, v T) { g.Values[g.Index(p)] = v }

// Clone returns a grid with a copy of the values.
func (g Grid[T]) Clone() Grid[T] { return Grid[T]{g.Size, slices.Clone(g.Values)} }
