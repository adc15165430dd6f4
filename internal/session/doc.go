// Package session runs live games between people and computer players, for any protocol and any store.
// Start with [Service.Create], [Service.Open] and [Service.Play].
//
// A Service holds no game. Each request loads one, adds events to a draft, and appends the draft only
// if the game has not changed meanwhile; otherwise it retries on the newer game (update, in service.go).
// So any number of servers can share a store.
//
// A fast built-in player replies within the same draft. Any other computer move is made by a background
// worker that holds a lease on the game (worker.go), while the request waits for it (follow.go).
package session
