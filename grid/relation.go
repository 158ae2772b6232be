package grid

// A Relation ties each cell to a set, such as that of its neighbours. It finds
// the union over a whole set of cells with one look-up for every eight.
type Relation struct {
	unions [][256]Set
}

// NewRelation ties each cell c to related[c]. It panics if there are over 64.
func NewRelation(related []Set) Relation {
	unions := make([][256]Set, (len(related)+7)/8)
	for c, set := range related {
		bit := Cell(c).Set() >> (c &^ 7)
		for lower := range bit {
			unions[c/8][bit|lower] = unions[c/8][lower] | set
		}
	}
	return Relation{unions}
}

// Of returns all that is related to any member of s, which must hold only cells
// of the relation.
func (r *Relation) Of(s Set) (union Set) {
	for i := range r.unions {
		union |= r.unions[i][uint8(s)]
		s >>= 8
	}
	return union
}
