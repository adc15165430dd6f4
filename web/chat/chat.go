// Package chat is the board that an MCP host shows inside a conversation. It is
// the page's own game code around a different transport, bundled into one HTML
// document because a host lets it load nothing else.
package chat

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"strings"
	"sync"

	"periscope/web"
	"periscope/web/bundle"
)

//go:embed index.html *.js *.css
var embedded embed.FS

// HTML returns the document. It is built on first use.
func HTML() (string, error) { return document() }

var document = sync.OnceValues(func() (string, error) {
	frame, err := source("chat/index.html")
	if err != nil {
		return "", err
	}
	page, err := source("index.html")
	if err != nil {
		return "", err
	}
	var sheets strings.Builder
	for _, link := range stylesheet.FindAllStringSubmatch(page, -1) {
		fmt.Fprintf(&sheets, "@import %q;\n", link[1])
	}
	style, err := bundle.Style(sheets.String()+`@import "chat/chat.css";`, styleSource)
	if err != nil {
		return "", err
	}
	script, err := bundle.Script(`import "chat/main.js";`, source)
	if err != nil {
		return "", err
	}
	// esbuild escapes any closing tag inside either.
	return strings.NewReplacer("<!-- style -->", "<style>"+style+"</style>", "<!-- script -->", `<script type="module">`+script+"</script>").Replace(frame), nil
})

var stylesheet = regexp.MustCompile(`<link rel="stylesheet" href="([^"]+)"`)

// source reads an embedded file, by its path from the page's folder.
func source(name string) (string, error) {
	from := web.Files()
	if own, ok := strings.CutPrefix(name, "chat/"); ok {
		from, name = embedded, own
	}
	data, err := fs.ReadFile(from, name)
	return string(data), err
}

// The frame takes the height of its content, which therefore must not depend on the frame's.
var viewportHeight = regexp.MustCompile(`\b(\d+)[sdl]?vh\b`)

func styleSource(name string) (string, error) {
	text, err := source(name)
	if path.Ext(name) == ".css" {
		text = viewportHeight.ReplaceAllString(text, "calc(var(--screen-height) * ${1}px / 100)")
	}
	return text, err
}
