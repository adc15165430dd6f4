// Package chat is the board that an MCP host shows inside a conversation. It
// runs the page's game screens over MCP in place of HTTP. Start at main.js.
package chat

import _ "embed"

// HTML is the whole board as one document. "go generate ./web" builds it.
//
//go:embed bundle.html
var HTML string
