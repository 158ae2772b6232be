package grid

import (
	"iter"
	"slices"
)

// A Graph is a board of points joined by lines. Its cells are numbered from
// zero as they are added. The zero value is an empty graph. Methods panic on a
// cell that the graph does not have.
type Graph struct {
	points []Point
	cells  map[Point]Cell
	edges  [][]edge
}

type edge struct {
	to     Cell
	length int
}

// Add returns the cell at p, which it makes if there is none.
func (g *Graph) Add(p Point) Cell {
	c, ok := g.cells[p]
	if !ok {
		if g.cells == nil {
			g.cells = map[Point]Cell{}
		}
		c = Cell(len(g.points))
		g.cells[p] = c
		g.points = append(g.points, p)
		g.edges = append(g.edges, nil)
	}
	return c
}

// Join draws a two-way line between a and b. It panics if length is negative.
func (g *Graph) Join(a, b Cell, length int) {
	if length < 0 {
		panic("grid: line of negative length")
	}
	g.edges[a] = append(g.edges[a], edge{b, length})
	g.edges[b] = append(g.edges[b], edge{a, length})
}

// Len returns the number of cells.
func (g *Graph) Len() int { return len(g.points) }

// Point returns where c is.
func (g *Graph) Point(c Cell) Point { return g.points[c] }

// Points yields where each cell is, in the order of their numbers.
func (g *Graph) Points() iter.Seq[Point] { return slices.Values(g.points) }

// Cell returns the cell at p, if there is one.
func (g *Graph) Cell(p Point) (Cell, bool) {
	c, ok := g.cells[p]
	return c, ok
}

// Neighbours yields each cell joined to c, with the length of the line.
func (g *Graph) Neighbours(c Cell) iter.Seq2[Cell, int] {
	return func(yield func(Cell, int) bool) {
		for _, e := range g.edges[c] {
			if !yield(e.to, e.length) {
				return
			}
		}
	}
}

// Length returns the length of the shortest line between a and b, and whether
// they are joined.
func (g *Graph) Length(a, b Cell) (length int, joined bool) {
	for _, e := range g.edges[a] {
		if e.to == b && (!joined || e.length < length) {
			length = e.length
			joined = true
		}
	}
	return length, joined
}

// Paths holds the shortest way to a goal from every cell of a graph. It never
// changes, so copies may share it.
type Paths struct {
	next     []int32
	distance []int
}

// PathsTo finds the shortest paths to the nearest of the goals, by Dijkstra's algorithm, in
// O(lines · log lines) time. Ties are broken alike on every machine.
func (g *Graph) PathsTo(goals ...Cell) Paths {
	p := Paths{make([]int32, g.Len()), slices.Repeat([]int{-1}, g.Len())}
	open := make(frontier, 0, 64)
	for _, goal := range goals {
		p.next[goal] = int32(goal)
		p.distance[goal] = 0
		open = open.push(edge{goal, 0})
	}
	for len(open) > 0 {
		nearest := open[0]
		open = open.pop()
		if nearest.length > p.distance[nearest.to] {
			continue
		}
		for _, e := range g.edges[nearest.to] {
			if d := nearest.length + e.length; p.distance[e.to] < 0 || d < p.distance[e.to] {
				p.next[e.to] = int32(nearest.to)
				p.distance[e.to] = d
				open = open.push(edge{e.to, d})
			}
		}
	}
	return p
}

// Distance returns the length of the path from c, and whether there is one.
func (p Paths) Distance(c Cell) (int, bool) { return p.distance[c], p.distance[c] >= 0 }

// Next returns the first step from c: c itself at a goal, or with no way to one.
func (p Paths) Next(c Cell) Cell {
	if p.distance[c] < 0 {
		return c
	}
	return Cell(p.next[c])
}

// From yields the cells of the path from c to its goal, both included, or none
// if there is no path.
func (p Paths) From(c Cell) iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		at := c
		for p.distance[at] >= 0 && yield(at) && p.Next(at) != at {
			at = p.Next(at)
		}
	}
}

// A frontier is a binary heap of cells by their distance from the goal. Package
// heap would allocate for each cell.
type frontier []edge

func (f frontier) push(e edge) frontier {
	f = append(f, e)
	for i := len(f) - 1; i > 0 && f[i].length < f[(i-1)/2].length; i = (i - 1) / 2 {
		f[i], f[(i-1)/2] = f[(i-1)/2], f[i]
	}
	return f
}

// pop removes the first cell, which is the nearest.
func (f frontier) pop() frontier {
	f[0] = f[len(f)-1]
	f = f[:len(f)-1]
	for i, child := 0, 1; child < len(f); i, child = child, 2*child+1 {
		if child+1 < len(f) && f[child+1].length < f[child].length {
			child++
		}
		if f[i].length <= f[child].length {
			break
		}
		f[i], f[child] = f[child], f[i]
	}
	return f
}
