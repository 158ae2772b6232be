package cli

import (
	"fmt"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/examples/play/internal/game"
	"github.com/gridgame/gridgame/turn"
)

// expectWeights notes the files of weights that a command line names, so that its players parse.
func (p *Program[P, M]) expectWeights(args []string) {
	p.Spec.Learned = map[string]ai.Maker[P, M]{}
	for _, arg := range args {
		for _, path := range game.WeightsIn(arg) {
			p.Spec.Learned[path] = nil
		}
	}
}

// openWeights reads them, once the command is known to be this game's to run.
func (c *Call[P, M]) openWeights() error {
	for path := range c.Spec.Learned {
		file, err := readFile(path)
		if err != nil {
			return err
		}
		evaluator, err := c.Spec.Evaluator(file.Data)
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		c.Spec.Learned[path] = evaluator.Player
		c.learned = append(c.learned, evaluator)
	}
	return nil
}

// checkWeights refuses a game that they do not suit, before it begins.
func (c *Call[P, M]) checkWeights(setup turn.Setup) error {
	for _, evaluator := range c.learned {
		if err := evaluator.Suits(ai.Setup(setup)); err != nil {
			return err
		}
	}
	return nil
}
