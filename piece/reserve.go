package piece

// A Reserve counts the pieces that each owner has in hand.
type Reserve[O ~int] struct {
	left [MaxOwners]int32
}

// Left returns how many pieces owner has.
func (r *Reserve[O]) Left(owner O) int { return int(r.left[owner]) }

// Add gives owner n more pieces.
func (r *Reserve[O]) Add(owner O, n int) { r.left[owner] += int32(n) }

// Take removes one of owner's pieces. It panics if there is none.
func (r *Reserve[O]) Take(owner O) {
	if r.left[owner] <= 0 {
		panic("piece: Take from an empty Reserve")
	}
	r.left[owner]--
}
