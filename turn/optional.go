package turn

// A Checker is a position that reads and judges moves itself. It can say why a
// move is refused, and its moves are not listed just to check one.
type Checker[M Move] interface {
	// ParseMove reads notation, which it is given in lower case. It need not
	// judge the move.
	ParseMove(text string) (M, error)
	// CheckMove says why m is not legal, or returns nil. It accepts the listed
	// moves and what [Game.Prepare] makes of them. The game is not over.
	CheckMove(m M) error
}

// A Scorer is a position that has a score to show.
type Scorer interface {
	Score(p Player) int
}

// A Copier is a position that can be overwritten, so that searches need not
// allocate.
type Copier[P any] interface {
	// CopyFrom makes the receiver what src.Clone would return.
	CopyFrom(src P)
}

// A Hasher is a position that a search can recognise when it meets it again.
type Hasher interface {
	// Hash is equal for equal positions, and differs, but for rare accidents,
	// between positions that play differently.
	Hash() uint64
}

// A Sampler is a position that can play a random move without listing them all.
type Sampler[M Move] interface {
	// PlayRandom plays and returns a legal move, each as likely as another if
	// seed is uniformly random. If the game is over it reports false.
	PlayRandom(seed uint64) (M, bool)
}

// A Redealer is a position with something that players cannot see: hidden
// pieces, or the dice to come. A game whose play depends on its seed must be one.
type Redealer interface {
	// Redeal replaces all that viewer cannot see by something drawn from seed.
	// The result depends on nothing but seed and what viewer can see.
	Redeal(viewer Player, seed uint64)
}
