package deduce

import (
	"sync"

	"periscope/ai/game"
)

// shards is the number of parts into which a search is split. It is fixed, so that
// the result does not depend on the number of cores.
const shards = 2

// parallelSteps is the least work that is worth a second core.
const parallelSteps = 1 << 20

// runShards runs every shard, in parallel if that is worthwhile and allowed.
func runShards(pacer game.Pacer, worthwhile bool, run func(shard int)) {
	if !worthwhile || pacer.Workers() < shards {
		for shard := range shards {
			run(shard)
		}
		return
	}
	var others sync.WaitGroup
	for shard := 1; shard < shards; shard++ {
		others.Go(func() { run(shard) })
	}
	run(0)
	others.Wait()
}
