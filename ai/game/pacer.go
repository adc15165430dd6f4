package game

import (
	"context"
	"runtime"
)

// A Pacer decides when a search may run, and on how many cores. Every search takes one in place of a context.
// The server's scheduler supplies its own, and other callers use Unpaced. It is safe for concurrent use.
type Pacer interface {
	// Checkpoint may block to let other work run, and then returns Err. A search calls it about once a
	// millisecond, while holding no lock that another search needs.
	Checkpoint() error
	// Err returns an error once the search must stop. It never blocks.
	Err() error
	// Workers returns the number of cores that the search may use now. A search asks each time that it could
	// fork, and its result must not depend on the answer.
	Workers() int
}

// Unpaced returns a Pacer that never pauses a search, gives it every core, and stops it when ctx ends.
func Unpaced(ctx context.Context) Pacer { return unpaced{ctx} }

type unpaced struct{ ctx context.Context }

func (u unpaced) Checkpoint() error { return u.ctx.Err() }
func (u unpaced) Err() error        { return u.ctx.Err() }
func (unpaced) Workers() int        { return runtime.GOMAXPROCS(0) }
