package ai

import (
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// A crew is the extra goroutines of a search. If a game's code panics in one, wait
// panics in its place, where the caller can recover and restore a terminal.
type crew struct {
	group   sync.WaitGroup
	failure atomic.Pointer[string]
}

func (c *crew) start(work func()) {
	c.group.Go(func() {
		defer func() {
			if p := recover(); p != nil {
				c.failure.Store(new(fmt.Sprintf("%v\n\n%s", p, debug.Stack())))
			}
		}()
		work()
	})
}

func (c *crew) wait() {
	if c.group.Wait(); c.failure.Load() != nil {
		panic(*c.failure.Load())
	}
}
