package tactics

import (
	_ "embed" // for the weights
	"encoding/binary"
	"math/rand/v2"
	"sync"

	"periscope/ai/internal/submarine/layouts"
)

// Master shoots by weights learnt in play against a hider that adapts to them.
func Master(p layouts.Position, rng *rand.Rand) int {
	var evaluation Evaluation
	seeker := Seeker{Network: MasterNetwork()}
	seeker.Evaluate(p, &evaluation)
	return evaluation.Odds.Draw(rng)
}

// masterWeights holds each layer's weights in turn, as little-endian float32.
//
//go:embed master.weights
var masterWeights []byte

// MasterNetwork returns the network that Master plays by, which must not be changed.
var MasterNetwork = sync.OnceValue(func() *Network {
	network, rest := newSeekerNetwork(), masterWeights
	for _, layer := range network {
		n, err := binary.Decode(rest, binary.LittleEndian, layer.Weights)
		if err != nil {
			panic("master.weights does not fit the network")
		}
		rest = rest[n:]
	}
	return network
})
