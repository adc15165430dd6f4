// Package wire is the JSON that the server reads and writes.
//
// For responses, start at view.go. Until a game is finished they are built from
// what a seat may see, never from the hidden fleets. For requests, start at
// object.go, which reads a body field by field and reports every mistake in it.
package wire
