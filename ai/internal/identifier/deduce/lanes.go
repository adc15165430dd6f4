package deduce

import (
	"context"
	"sync"

	"periscope/internal/game"
)

// lanes is the number of parts into which a search is cut. It is fixed, so
// that the cores in use change when a result comes and never what it is.
const lanes = 2

// sideBySideSteps is the least work that repays waking a second core.
const sideBySideSteps = 1 << 20

// inLanes runs every lane, side by side if the work is worth a second core.
func inLanes(ctx context.Context, worthwhile bool, run func(lane int)) {
	if !worthwhile || game.Workers(ctx) < lanes {
		for lane := range lanes {
			run(lane)
		}
		return
	}
	var others sync.WaitGroup
	for lane := 1; lane < lanes; lane++ {
		others.Go(func() { run(lane) })
	}
	run(0)
	others.Wait()
}
