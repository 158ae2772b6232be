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

// A Counter is a position that can count its moves without listing them, which speeds up
// [Perft] and the solver.
type Counter interface {
	// CountMoves returns how many moves AppendMoves would append.
	CountMoves() int
}

// Teams is a position whose seats play in teams, so that alpha-beta search expects
// help from a partner. A team wins or loses together.
type Teams interface {
	// Team is equal for partners, and the same throughout a game.
	Team(p Player) int
}

// A Payer is a position in which it matters by how much a player wins or loses.
// Searches play for the highest mean payoff, in place of the likeliest win.
type Payer interface {
	// Payoff returns what a finished game is worth to p. Higher is better.
	Payoff(p Player) int
}

// A Redealer is a position with something that players cannot see: hidden
// pieces, or the dice to come. A game whose play depends on its seed must be one.
//
// If it has several seats and is not [ChanceOnly], it is taken to have secrets.
type Redealer interface {
	// Redeal replaces all that viewer cannot see by something drawn from seed.
	// The result depends on nothing but seed and what viewer can see.
	Redeal(viewer Player, seed uint64)
}

// ChanceOnly is a [Redealer] in which every seat sees the same, as in most dice
// games. Its moves are public, anyone may watch, and searches are quicker.
type ChanceOnly interface {
	Redealer
	// ChanceOnly does nothing. It declares that Redeal ignores its viewer.
	ChanceOnly()
}

// Watchable is a [Redealer] with secrets that can be watched as it is played.
type Watchable interface {
	Redealer
	// Watchable does nothing. It declares that Redeal takes [Watcher] as a viewer,
	// and then replaces all that is hidden from any seat.
	Watchable()
}

// A Chancer is a [ChanceOnly] position that lists what chance can make of a move,
// so that expectimax is exact and need not sample.
type Chancer[M Move] interface {
	ChanceOnly
	// AppendChances appends a positive weight for each way in which the legal move
	// m can turn out, or nothing if chance has no part in it.
	AppendChances(dst []int, m M) []int
	// PlayChance plays m so that it turns out in the i-th of those ways.
	PlayChance(m M, i int)
}

// A Concealer is a [Redealer] that says itself which moves are secret, where
// [Secret] would be slow or could guess wrongly.
type Concealer[M Move] interface {
	Redealer
	// Conceals reports whether viewer, who is not to move, must not learn that the
	// move about to be made is m.
	Conceals(m M, viewer Player) bool
}
