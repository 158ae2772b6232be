package grid

import (
	"fmt"
	"iter"
	"strconv"
	"strings"
)

// A Size is a rectangle of W columns and H rows with a corner at the origin.
type Size struct{ W, H int }

// ParseSize reads a size such as "30x16".
func ParseSize(text string) (Size, error) {
	width, height, _ := strings.Cut(strings.NewReplacer("X", "x", "×", "x").Replace(text), "x")
	w, errW := strconv.ParseUint(strings.TrimSpace(width), 10, 30)
	h, errH := strconv.ParseUint(strings.TrimSpace(height), 10, 30)
	if errW != nil || errH != nil {
		return Size{}, fmt.Errorf("%.20q is not a size: write columns and rows, such as 30x16", text)
	}
	return Size{int(w), int(h)}, nil
}

// String returns the form that [ParseSize] reads.
func (s Size) String() string { return fmt.Sprintf("%dx%d", s.W, s.H) }

// Area returns the number of points.
func (s Size) Area() int { return s.W * s.H }

// Contains reports whether p is inside.
func (s Size) Contains(p Point) bool { return uint(p.X) < uint(s.W) && uint(p.Y) < uint(s.H) }

// Index numbers the points row by row. It panics if p is outside.
func (s Size) Index(p Point) int {
	if !s.Contains(p) {
		panic(offBoard(p))
	}
	return p.Y*s.W + p.X
}

// Point is the inverse of [Size.Index].
func (s Size) Point(index int) Point { return Point{index % s.W, index / s.W} }

// ParsePoint is like the function [ParsePoint] but refuses a point outside.
func (s Size) ParsePoint(name string) (Point, error) {
	p, err := ParsePoint(name)
	if err == nil && !s.Contains(p) {
		return Point{}, fmt.Errorf("%v is off the board, which runs from a1 to %v", p, Point{s.W - 1, s.H - 1})
	}
	return p, err
}

// Points yields every point, row by row.
func (s Size) Points() iter.Seq[Point] {
	return func(yield func(Point) bool) {
		for y := range s.H {
			for x := range s.W {
				if !yield(Point{x, y}) {
					return
				}
			}
		}
	}
}

// Neighbours yields the points inside that are one of the steps away from p.
func (s Size) Neighbours(p Point, steps []Point) iter.Seq[Point] {
	return func(yield func(Point) bool) {
		for _, step := range steps {
			if q := p.Add(step); s.Contains(q) && !yield(q) {
				return
			}
		}
	}
}

// Ray yields p+step, p+2·step and so on up to the edge. A zero step yields nothing.
func (s Size) Ray(p, step Point) iter.Seq[Point] {
	return func(yield func(Point) bool) {
		for q := p.Add(step); q != p && s.Contains(q) && yield(q); {
			q = q.Add(step)
		}
	}
}

// Flood yields start and then, nearest first, every point that can be reached
// from it by steps that pass allows. A point is yielded before pass is asked
// about leaving it. Flood panics if start is outside.
func (s Size) Flood(start Point, steps []Point, pass func(from, to Point) bool) iter.Seq[Point] {
	return func(yield func(Point) bool) {
		reached := make([]Bits, s.Area()/64+1)
		first := s.Index(start)
		reached[first/64] = Bit(first % 64)
		var next []Point
		for wave := []Point{start}; len(wave) > 0; wave, next = next, wave[:0] {
			for _, from := range wave {
				if !yield(from) {
					return
				}
				for to := range s.Neighbours(from, steps) {
					i := uint(s.Index(to))
					if bit := Bits(1) << (i % 64); reached[i/64]&bit == 0 && pass(from, to) {
						reached[i/64] |= bit
						next = append(next, to)
					}
				}
			}
		}
	}
}

// offBoard is a panic value that costs its callers no inlining budget.
type offBoard Point

func (p offBoard) Error() string { return fmt.Sprintf("grid: %v is off the board", Point(p)) }
