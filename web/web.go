// Package web serves the game's page and the API reference from the binary.
// Both are ordinary clients of the public API. The page starts at assets/main.js.
//
// Browsers run assets/bundle.js, which is built from the other scripts and
// committed. After changing a script, style sheet or picture, run
// "go generate ./web". That also settles a merge conflict in a bundle.
package web

//go:generate go run ./internal/bundle

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"embed"
	"fmt"
	"hash/crc32"
	"io"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/klauspost/compress/gzhttp"
	swagger "github.com/swaggest/swgui/v5/static"
)

//go:embed index.html assets docs
var files embed.FS

// Trusted Types make the browser refuse any string as markup, so even a bug in
// the page cannot turn a model's words into HTML.
const pagePolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'; trusted-types 'none'"

// Swagger UI's style sheet holds its icons as data URLs.
const docsPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; " +
	"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// Page serves the game at "/", and its files under "/assets/".
// Only pages from the origins in ancestors may show it in a frame.
func Page(ancestors ...string) http.Handler {
	return serve(pagePolicy+"; frame-ancestors "+cmp.Or(strings.Join(ancestors, " "), "'none'"), readPageFile)
}

// Docs serves a viewer for "/openapi.yaml" at "/docs", and its files below that.
func Docs() http.Handler { return serve(docsPolicy, readDocsFile) }

func readPageFile(name string) ([]byte, error) { return files.ReadFile(cmp.Or(name, "index.html")) }

func readDocsFile(name string) ([]byte, error) {
	switch name {
	case "docs":
		return files.ReadFile("docs/index.html")
	case "docs/":
		// Links are relative, so that they work when the server is under a sub-path.
		index, err := files.ReadFile("docs/index.html")
		return bytes.ReplaceAll(index, []byte(`="./`), []byte(`="../`)), err
	case "docs/swagger-ui-bundle.js", "docs/swagger-ui.css":
		compressed, err := swagger.FS.ReadFile(path.Base(name) + ".gz")
		if err != nil {
			return nil, err
		}
		text, err := gzip.NewReader(bytes.NewReader(compressed))
		if err != nil {
			return nil, err
		}
		return io.ReadAll(text)
	}
	return files.ReadFile(name)
}

// contentTypes replaces package mime, which on Windows reads the registry. A
// wrong type there would make browsers refuse the file.
var contentTypes = map[string]string{
	"":      "text/html; charset=utf-8",
	".html": "text/html; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".svg":  "image/svg+xml",
}

// serve returns a handler for the files that read finds, under one Content-Security-Policy.
func serve(policy string, read func(name string) ([]byte, error)) http.Handler {
	// At the library's default levels, gzip makes these files smaller than zstd does.
	compress, err := gzhttp.NewWrapper(gzhttp.EnableZstd(false))
	if err != nil {
		panic(err) // Only an invalid option fails.
	}
	return compress(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", policy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "no-referrer")
		data, err := read(strings.TrimPrefix(r.URL.Path, "/"))
		if err != nil {
			http.NotFound(w, r)
			return
		}
		header.Set("Content-Type", contentTypes[path.Ext(r.URL.Path)])
		// File names carry no version, so a browser must ask whether its copy is current.
		// The tag is weak because the compressed and the plain response share it.
		header.Set("Cache-Control", "no-cache")
		header.Set("ETag", fmt.Sprintf(`W/"%x-%x"`, len(data), crc32.ChecksumIEEE(data)))
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(data))
	}))
}
