package ai

import (
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// workers are the extra goroutines of a search. If a game's code panics in one,
// wait panics in its place, where the caller can recover and restore a terminal.
type workers struct {
	group   sync.WaitGroup
	failure atomic.Pointer[string]
}

func (w *workers) start(work func()) {
	w.group.Go(func() {
		defer func() {
			if p := recover(); p != nil {
				w.failure.Store(new(fmt.Sprintf("%v\n\n%s", p, debug.Stack())))
			}
		}()
		work()
	})
}

func (w *workers) wait() {
	w.group.Wait()
	if failure := w.failure.Load(); failure != nil {
		panic(*failure)
	}
}
