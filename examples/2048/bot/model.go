package bot

import (
	_ "embed"
	"encoding/binary"

	"github.com/gridgame/gridgame/ai/learn"
	"github.com/gridgame/gridgame/examples/2048/rules"
)

//go:generate go run .. train -games 60000 -o 2048.weights

//go:embed 2048.weights
var weights []byte

var learned = Model.Embed(weights)

// Model learns the points still to come, from the board after a slide and before the new tile.
var Model = learn.Model[*rules.Position, rules.Move]{
	Game:       rules.Game,
	Afterstate: afterstate,
	Values:     rules.MaxExponent + 1,
	Size:       rules.Size,
	Tuples: []string{
		"a1 b1 c1 d1", "a2 b2 c2 d2", "a1 b1 a2 b2", "b1 c1 b2 c2", "b2 c2 b3 c3",
		"a1 b1 c1 a2", "a1 b1 c1 c2", "a1 b1 c1 b2", "a2 b2 c2 a1", "a2 b2 c2 c1", "a2 b2 c2 a3", "a2 b2 c2 b1",
	},
	Symmetries: learn.Reflections(rules.Size),
}

func afterstate(pos *rules.Position, m rules.Move, cells []uint8) (points int) {
	after, points := pos.Board().Slide(m)
	binary.LittleEndian.PutUint64(cells, spread(uint32(after)))
	binary.LittleEndian.PutUint64(cells[8:], spread(uint32(after>>32)))
	return points
}

// spread gives each four bits a byte of their own.
func spread(nibbles uint32) uint64 {
	x := uint64(nibbles)
	x = (x | x<<16) & 0x0000_ffff_0000_ffff
	x = (x | x<<8) & 0x00ff_00ff_00ff_00ff
	return (x | x<<4) & 0x0f0f_0f0f_0f0f_0f0f
}
