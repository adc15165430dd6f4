package game

import (
	"crypto/sha256"
	"encoding/binary"
	"math/rand/v2"
)

// Stream returns the n-th generator for one purpose under a seed. Streams are
// independent, so watching a player's shots tells nothing of its fleet.
func Stream(seed, purpose string, n int) *rand.Rand {
	key := binary.LittleEndian.AppendUint64(make([]byte, 0, 128), uint64(n))
	key = binary.LittleEndian.AppendUint64(key, uint64(len(purpose)))
	key = append(key, purpose...)
	key = append(key, seed...)
	sum := sha256.Sum256(key)
	return rand.New(rand.NewPCG(binary.LittleEndian.Uint64(sum[:]), binary.LittleEndian.Uint64(sum[8:])))
}
