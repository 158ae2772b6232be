package bot

import (
	"github.com/gridgame/gridgame/examples/mills/rules"
	"github.com/gridgame/gridgame/turn"
)

// A camp is the figures that matter of one player's men.
type camp struct {
	men     int // on the board and in hand
	slides  int
	cramp   int // slides short of a safe number
	milled  int // men in mills
	twos    int // vacant points that would complete a mill
	closing int // ways to close one at the next move
}

// weights say what a lead in each figure of a camp is worth. The last four are for
// the player to move: being so, being able to close a mill, and facing one threat
// and a second. They are rounded from a fit to games of the bot against itself.
type weights struct {
	men, slides, cramp, milled, twos     int
	tempo, capture, threat, secondThreat int
}

var (
	placing = weights{men: 100, slides: 18, milled: -10, twos: 15, tempo: 25, capture: 50, threat: -5, secondThreat: -35}
	sliding = weights{men: 70, slides: 18, cramp: -55, milled: 20, twos: 12, tempo: 8, capture: 115, threat: -75, secondThreat: -40}
	flying  = weights{men: 65, slides: 7, milled: 11, twos: 7, tempo: 10, capture: 45, threat: -33, secondThreat: -20}
)

// naive counts men, and a mill about to close as a little.
func naive(pos *rules.Position) int {
	mine, yours := survey(pos, pos.ToMove()), survey(pos, pos.ToMove().Other())
	return 100*(mine.men-yours.men) + 25*(mine.closing-yours.closing)
}

// evaluate says how well the player to move stands.
func evaluate(pos *rules.Position) int {
	me, you := pos.ToMove(), pos.ToMove().Other()
	mine, yours, w := survey(pos, me), survey(pos, you), &sliding
	if pos.InHand(me) > 0 {
		w = &placing
	} else if pos.Flies(me) || pos.Flies(you) {
		w = &flying
	}
	return w.men*(mine.men-yours.men) +
		w.slides*(mine.slides-yours.slides) +
		w.cramp*(mine.cramp-yours.cramp) +
		w.milled*(mine.milled-yours.milled) +
		w.twos*(mine.twos-yours.twos) +
		w.tempo +
		w.capture*min(mine.closing, 1) +
		w.threat*min(yours.closing, 1) +
		w.secondThreat*min(yours.closing/2, 1)
}

func survey(pos *rules.Position, p turn.Player) camp {
	const (
		safeSlides   = 4
		flyingSlides = 8 // what the freedom to fly counts as
	)
	men, vacant := pos.Men(p), pos.Vacant()
	completing := rules.Completing(men)
	all, closing := rules.Slides(men, vacant)
	slides := all.Len()
	if pos.Flies(p) {
		slides = flyingSlides
	}
	if pos.Flies(p) || pos.InHand(p) > 0 {
		closing = completing & vacant
	}
	return camp{
		men:     men.Len() + pos.InHand(p),
		slides:  slides,
		cramp:   max(0, safeSlides-slides),
		milled:  (completing & men).Len(),
		twos:    (completing & vacant).Len(),
		closing: closing.Len(),
	}
}
