package redisstore

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"hash/crc32"
	"strconv"
	"sync"
)

// The names in this file are part of the stored format.

// channel carries the id of each game that changes.
const channel = "periscope:changes"

func gameKey(id string) string       { return "periscope:game:" + id }
func clientKey(client string) string { return "periscope:client:" + client }
func leaseKey(id string) string      { return "periscope:lease:" + id }
func countKey(name string) string    { return "periscope:count:" + name }

// probeKey names keys that Check asks about, and that never exist.
func probeKey(n int) string { return "periscope:probe:" + strconv.Itoa(n) }

// lobbyKeys share a hash tag, and so a slot.
func lobbyKeys(lobby string) []string {
	sum := sha256.Sum256([]byte(lobby))
	name := fmt.Sprintf("periscope:lobby:{%x}", sum[:16])
	return []string{name + ":since", name + ":until"}
}

// An index is a sorted set of games. On a cluster it is split into several
// keys, so that no one shard holds or serves all of it.
type index []string

const (
	// gamesPerPart is about how many games one key of the index of games counts.
	// A limit up to this needs one key, and so is exact.
	gamesPerPart = 100_000
	maxGameParts = 128
	// deadlineParts is fixed, as a key that no replica polled would never fire.
	deadlineParts = 16
)

func newIndexes(cluster bool, maxGames int) (games, deadlines index) {
	gameParts, timeParts := 1, 1
	if cluster {
		gameParts, timeParts = maxGameParts, deadlineParts
		if maxGames > 0 {
			gameParts = min((maxGames-1)/gamesPerPart+1, maxGameParts)
		}
	}
	return newIndex("periscope:games", gameParts), newIndex("periscope:deadlines", timeParts)
}

func newIndex(name string, parts int) index {
	keys := index{name}
	for part := 1; part < parts; part++ {
		keys = append(keys, name+":"+strconv.Itoa(part))
	}
	return keys
}

// keyOf returns the key that holds a game.
func (x index) keyOf(id string) string { return x[crc32.ChecksumIEEE([]byte(id))%uint32(len(x))] }

// gather calls read for all keys at once, so that a stalled shard delays no
// other. It returns the results in the keys' order, even if some failed.
func gather[T any](keys []string, read func(key string) (T, error)) ([]T, error) {
	results, failures := make([]T, len(keys)), make([]error, len(keys))
	var all sync.WaitGroup
	for i, key := range keys {
		all.Go(func() { results[i], failures[i] = read(key) })
	}
	all.Wait()
	return results, cmp.Or(failures...)
}
