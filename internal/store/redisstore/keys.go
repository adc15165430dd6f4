package redisstore

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"hash/crc32"
	"strconv"
	"sync"

	"periscope/internal/store"
)

// The names in this file are part of the stored format. After "periscope:" they are:
//
//	game:ID             a list: the header's line, then a line for each commit
//	games               all games, as a sorted set by expiry; a cluster may add games:1 and so on
//	games:evictable     those that may be evicted once idle, by expiry; a cluster may add games:1:evictable
//	client:CLIENT       one client's games, by when each becomes idle or expires
//	closed:CLIENT       those that are closed and may be evicted, likewise
//	{lists}:rows        every list's rows, in lexical order: see lua/list.lua
//	{lists}:games       a hash of each game's rows
//	{lists}:reminders   when to check each game's rows against its record
//	deadlines           when to check each game's clock; a cluster adds deadlines:1 to deadlines:15
//	lobby:{HASH}:since  the games in a lobby, by when each began to wait
//	lobby:{HASH}:until  the same games, by when each listing expires
//	lobby:{HASH}:refs   a hash of those games' refs
//	request:{HASH}      what is saved under a key: a created game, a sighting or the outages
//	lease:NAME          the holder of a lease
//	count:NAME          a counter

// channel carries the id of each game that changes.
const channel = "periscope:changes"

func gameKey(id string) string         { return "periscope:game:" + id }
func clientKey(client string) string   { return "periscope:client:" + client }
func closedKey(client string) string   { return "periscope:closed:" + client }
func evictableKey(games string) string { return games + ":evictable" }
func leaseKey(name string) string      { return "periscope:lease:" + name }
func counterKey(name string) string    { return "periscope:count:" + name }
func requestKey(key string) string     { return "periscope:request:" + hashTag(key) }

const (
	listRowsKey      = "periscope:{lists}:rows"
	listRemindersKey = "periscope:{lists}:reminders"
)

var listKeys = []string{listRowsKey, "periscope:{lists}:games", listRemindersKey}

// listName has no ':' or ';' whatever the ref, so that one list's rows are never among another's.
func listName(list store.List) string {
	if list.Ref == "" {
		return string(list.Phase)
	}
	return string(list.Phase) + hashTag(list.Ref)
}

// probeKey names the keys that Check uses. They never exist.
func probeKey(n int) string { return "periscope:probe:" + strconv.Itoa(n) }

func lobbyKeys(lobby string) []string {
	prefix := "periscope:lobby:" + hashTag(lobby)
	return []string{prefix + ":since", prefix + ":until", prefix + ":refs"}
}

// hashTag puts the keys that contain it in one slot of a cluster, so that one script can use them all.
func hashTag(text string) string {
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("{%x}", sum[:16])
}

// An index is a sorted set of games. On a cluster it is split into several
// keys, so that no one shard holds or serves all of it.
type index []string

const (
	// gamesPerPart is about how many games one key of the index of games counts.
	// A limit up to this needs one key, and so is exact.
	gamesPerPart = 100_000
	maxGameParts = 128
	// deadlineParts must not change: deadlines in a key that no server polls would be missed.
	deadlineParts = 16
)

func newIndexes(isCluster bool, maxGames int) (games, deadlines index) {
	if !isCluster {
		return newIndex("periscope:games", 1), newIndex("periscope:deadlines", 1)
	}
	gameParts := maxGameParts
	if maxGames > 0 {
		gameParts = min((maxGames-1)/gamesPerPart+1, maxGameParts)
	}
	return newIndex("periscope:games", gameParts), newIndex("periscope:deadlines", deadlineParts)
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
	results := make([]T, len(keys))
	failures := make([]error, len(keys))
	var all sync.WaitGroup
	for i, key := range keys {
		all.Go(func() { results[i], failures[i] = read(key) })
	}
	all.Wait()
	return results, cmp.Or(failures...)
}
