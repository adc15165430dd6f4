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

// masterWeights is written by "go run ./ai/internal/lab train".
//
//go:embed master.weights
var masterWeights []byte

// MasterNetwork returns the network that Master plays by, which must not be changed.
var MasterNetwork = sync.OnceValue(func() *Network {
	network, rest := newSeekerNetwork(), masterWeights
	for _, layer := range network {
		n, err := binary.Decode(rest, binary.LittleEndian, layer.Weights)
		if err != nil {
			panic("master.weights does not fit the network: run lab train")
		}
		rest = rest[n:]
	}
	return network
})

// Encode returns a network's weights as master.weights holds them.
func (n *Network) Encode() (encoded []byte) {
	for _, layer := range n {
		// Append fails only for a type of no fixed size.
		encoded, _ = binary.Append(encoded, binary.LittleEndian, layer.Weights)
	}
	return encoded
}
