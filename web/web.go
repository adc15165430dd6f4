// Package web serves the game's page and the API reference from the binary.
// Both are plain clients of the public API.
package web

import (
	"bytes"
	"embed"
	"io/fs"
	"net/http"
	"sync"

	swagger "github.com/swaggest/swgui/v5/static"

	"periscope/web/bundle"
)

//go:embed index.html assets docs
var embedded embed.FS

// Files returns the page's source, from which package chat makes its board.
func Files() fs.FS { return embedded }

// Trusted Types make the browser refuse any string as markup, so even a bug in
// the page cannot turn a model's words into HTML.
const pagePolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"

// Swagger UI's style sheet holds its icons as data URLs.
const docsPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// Page serves the game at "/", and its files under "/assets/".
func Page() http.Handler { return site{pagePolicy, pageFiles} }

// Docs serves a viewer for "/openapi.yaml" at "/docs", and its files below.
func Docs() http.Handler { return site{docsPolicy, docsFiles} }

var pageFiles = sync.OnceValue(func() files {
	page := files{"/": load(embedded, "index.html")}
	page.addFolder(embedded, "assets")
	// As separate modules the script would be a hundred requests, many waiting on one another.
	script := must(bundle.Script(`import "assets/main.js";`, func(name string) (string, error) {
		text, err := embedded.ReadFile(name)
		return string(text), err
	}))
	page["/assets/bundle.js"] = newFile("bundle.js", []byte(script))
	return page
})

var docsFiles = sync.OnceValue(func() files {
	docs := files{
		"/docs":                      load(embedded, "docs/index.html"),
		"/docs/swagger-ui-bundle.js": load(swagger.FS, "swagger-ui-bundle.js.gz"),
		"/docs/swagger-ui.css":       load(swagger.FS, "swagger-ui.css.gz"),
	}
	docs.addFolder(embedded, "docs")
	// Links are relative, so that they hold under a sub-path.
	docs["/docs/"] = newFile("index.html", bytes.ReplaceAll(docs["/docs"].plain, []byte(`="./`), []byte(`="../`)))
	return docs
})
