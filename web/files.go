package web

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"time"
)

// Package mime reads the Windows registry, which may call a script text/plain;
// browsers then refuse to run it as a module.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".svg":  "image/svg+xml",
}

// A file is ready to send, with or without compression.
type file struct {
	contentType, hash string
	plain, gzipped    []byte
}

// files are keyed by URL path.
type files map[string]file

// A site serves files under one Content-Security-Policy. They are prepared at
// the first request, so a server that nobody browses does not pay for them.
type site struct {
	policy string
	files  func() files
}

func (s site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", s.policy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "no-referrer")
	f, ok := s.files()[r.URL.Path]
	if !ok {
		http.NotFound(w, r)
		return
	}
	// File names carry no version, so a browser must ask whether its copy is current.
	header.Set("Cache-Control", "no-cache")
	header.Set("Content-Type", f.contentType)
	header.Add("Vary", "Accept-Encoding")
	body, tag := f.plain, f.hash
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		header.Set("Content-Encoding", "gzip")
		body, tag = f.gzipped, f.hash+"-gzip"
	}
	header.Set("ETag", `"`+tag+`"`)
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(body))
}

func (set files) addFolder(from fs.FS, folder string) {
	for _, entry := range must(fs.ReadDir(from, folder)) {
		name := path.Join(folder, entry.Name())
		if entry.IsDir() {
			set.addFolder(from, name)
		} else {
			set["/"+name] = load(from, name)
		}
	}
}

func load(from fs.FS, name string) file { return newFile(name, must(fs.ReadFile(from, name))) }

// newFile takes data that is already compressed if the name ends in ".gz".
func newFile(name string, data []byte) file {
	name, compressed := strings.CutSuffix(name, ".gz")
	f := file{contentType: contentTypes[path.Ext(name)], hash: fmt.Sprintf("%.12x", sha256.Sum256(data))}
	if compressed {
		f.gzipped, f.plain = data, must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(data)))))
		return f
	}
	var buffer bytes.Buffer
	zipper := gzip.NewWriter(&buffer)
	must(zipper.Write(data))
	zipper.Close()
	f.plain, f.gzipped = data, buffer.Bytes()
	return f
}

// must is for work on embedded files, which fails only in a broken build.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
