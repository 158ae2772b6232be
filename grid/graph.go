package grid

import (
	"container/heap"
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

// Paths holds the shortest way to one goal from every cell of a graph.
type Paths struct {
	next     []Cell
	distance []int
}

// PathsTo finds the shortest paths to goal, in O(lines · log lines) time.
func (g *Graph) PathsTo(goal Cell) Paths {
	p := Paths{make([]Cell, g.Len()), slices.Repeat([]int{-1}, g.Len())}
	p.next[goal], p.distance[goal] = goal, 0
	for open := (frontier{{goal, 0}}); len(open) > 0; {
		nearest := open.pop()
		if nearest.length > p.distance[nearest.to] {
			continue
		}
		for c, length := range g.Neighbours(nearest.to) {
			if d := nearest.length + length; p.distance[c] < 0 || d < p.distance[c] {
				p.next[c], p.distance[c] = nearest.to, d
				open.push(edge{c, d})
			}
		}
	}
	return p
}

// Distance returns the length of the path from c, and whether there is one.
func (p Paths) Distance(c Cell) (int, bool) { return p.distance[c], p.distance[c] >= 0 }

// Next returns the first step from c: c itself at the goal, or with no way there.
func (p Paths) Next(c Cell) Cell {
	if p.distance[c] < 0 {
		return c
	}
	return p.next[c]
}

// A frontier is a heap of cells by their distance from the goal.
type frontier []edge

func (f *frontier) push(e edge) { heap.Push(f, e) }
func (f *frontier) pop() edge   { return heap.Pop(f).(edge) }

func (f frontier) Len() int           { return len(f) }
func (f frontier) Less(i, j int) bool { return f[i].length < f[j].length }
func (f frontier) Swap(i, j int)      { f[i], f[j] = f[j], f[i] }
func (f *frontier) Push(e any)        { *f = append(*f, e.(edge)) }
func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}
