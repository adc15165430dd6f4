package llm

import "time"

// A Bot is a program that plays over JSON lines, as docs/bots.md describes.
type Bot struct {
	// Name is the player's name: "bot:NAME".
	Name string
	// Command is the program and its arguments. It runs in Dir, with no shell.
	Command []string
	Dir     string
	// Timeout is how long it has for one answer. Zero is ten seconds.
	Timeout time.Duration
}
