package brain

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/gridgame/gridgame/grid"
)

// openingStones is how many the first player places under Swap2.
const openingStones = 3

// swap2 answers a step of the Swap2 opening. Given three stones or five, it plays
// on as White unless the search finds White behind. It never adds two stones.
func (s *session) swap2(ctx context.Context, b board) (reply string, after board, err error) {
	switch stones := b.count(mine) + b.count(theirs); stones {
	case 0:
		return s.open(ctx, b)
	case openingStones, openingStones + 2:
		reply, after, err = s.move(ctx, b)
		if err == nil && s.report.Score < 0 {
			return "SWAP", b.swapped(), nil
		}
		return reply, after, err
	default:
		return "", b, fmt.Errorf("SWAP2BOARD takes 0, 3 or 5 stones, not %d", stones)
	}
}

// open answers with three stones. The opponent will take the better side, so they
// are the most even of a few random openings.
func (s *session) open(ctx context.Context, empty board) (reply string, after board, err error) {
	const tries = 8
	if empty.side == 0 {
		return "", empty, errNotStarted
	}
	s.prepare()
	source := rand.New(rand.NewPCG(s.seed, 0))
	share := min(s.timeForMove(), time.Second) / tries
	minLead := math.MaxInt
	for range tries {
		opening, b := randomOpening(empty, source)
		limited, cancel := context.WithTimeout(ctx, share)
		_, _, err := s.move(limited, b)
		cancel()
		if err != nil {
			return "", empty, err
		}
		if lead := max(s.report.Score, -s.report.Score); lead < minLead {
			minLead = lead
			reply = opening
			after = b.swapped()
		}
	}
	return reply, after, nil
}

// randomOpening puts three stones on an empty board, and seats us as White.
func randomOpening(b board, source *rand.Rand) (opening string, after board) {
	size := grid.Size{W: b.side, H: b.side}
	var points []string
	for _, index := range source.Perm(size.Area())[:openingStones] {
		p := size.Point(index)
		b.stones[mine].Toggle(p)
		b = b.swapped()
		points = append(points, format(p))
	}
	return strings.Join(points, " "), b
}
