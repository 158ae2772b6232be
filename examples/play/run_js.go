package play

import (
	"context"
	"io"

	"github.com/gridgame/gridgame/examples/play/internal/site"
)

// Run runs the game in the page of a static site, which has no command line.
func (a *App[P, M]) Run(context.Context, []string, io.Reader, io.Writer, io.Writer) int {
	site.Run(a.spec())
	return 0
}
