package gtfs

import (
	"cmp"
	"strings"
)

// An index interns IDs: it numbers those of one column in the order in which they come.
type index struct {
	column  string
	numbers map[string]int
	faults  map[string]error // of the IDs that have a faulty row
}

func newIndex(column string) index {
	return index{column, map[string]int{}, map[string]error{}}
}

// number returns the number of a row's ID, and whether it is new.
func (x index) number(r *row) (int, bool) {
	id := r.id(x.column)
	n, known := x.numbers[id]
	if !known {
		n = len(x.numbers)
		x.numbers[strings.Clone(id)] = n // or it would keep its whole row in memory
	}
	return n, !known
}

// find returns the number of a row's ID, which another file defines.
func (x index) find(r *row, file string) int {
	x.inheritFault(r)
	n, ok := x.numbers[r.id(x.column)]
	if !ok {
		r.fail("unknown %s %.40q: it is not in %s", strings.TrimSuffix(x.column, "_id"), r.text(x.column), file)
	}
	return n
}

// keepFault notes the fault of a row under its ID.
func (x index) keepFault(r *row) {
	if id := r.text(x.column); x.faults[id] == nil {
		x.faults[strings.Clone(id)] = r.fault
	}
}

// inheritFault makes a row faulty if the ID that it refers to is.
func (x index) inheritFault(r *row) {
	if len(x.faults) > 0 {
		r.fault = cmp.Or(r.fault, x.faults[r.text(x.column)])
	}
}

// define appends the value of a row's ID to values, unless the row repeats an
// earlier one. It returns an error if the two disagree.
func define[T any](x index, r *row, values *[]T, value T, equal func(a, b T) bool) error {
	n, isNew := x.number(r)
	if isNew {
		*values = append(*values, value)
	} else if !equal((*values)[n], value) {
		return x.errTwice(r)
	}
	return nil
}

func (x index) errTwice(r *row) error {
	return r.errorf("%s %.40q is there twice, and the rows disagree", x.column, r.text(x.column))
}

func equal[T comparable](a, b T) bool { return a == b }
