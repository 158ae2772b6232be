package bot

import "github.com/gridgame/gridgame/grid"

// weights put a number on a star. Each shape counts alone, and each pair of them
// counts again as a product, since games are won where lines cross.
type weights struct{ alone, crossed perShape }

type perShape [five + 1]int16

func (w *weights) of(s star) (sum int16) {
	var others int16
	for axis := range grid.Axes {
		made := s.along(axis)
		sum += w.alone[made] + w.crossed[made]*others
		others += w.crossed[made]
	}
	return sum
}

// The figures were fitted to games that the search played against itself: worth to
// who won them, and urge to the moves that it chose. Shapes that decide a game by
// force need no exact figure.
var (
	worth = [2]weights{
		mover:  {perShape{0, 4, 8, 26, 85, 131, 400, 400}, perShape{0, 0, 4, 2, 7, 29}},
		waiter: {perShape{0, 2, 4, 23, 57, 115, 346, 400}, perShape{0, 1, 4, 3, 10, 24, 27}},
	}
	urge = [2]weights{
		mover:  {perShape{0, 32, 168, 200, 420, 368, 900, 900}, perShape{0, 0, 1, 1, 9, 61}},
		waiter: {perShape{0, 1, 73, 97, 299, 348, 734, 900}, perShape{0, 2, 3, 4, 4, 14, 11}},
	}
)
