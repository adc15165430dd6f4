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

	esbuild "github.com/evanw/esbuild/pkg/api"

	"periscope/api/internal/web"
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
	style, err := bundle(sheets.String()+`@import "chat/chat.css";`, esbuild.LoaderCSS)
	if err != nil {
		return "", err
	}
	script, err := bundle(`import "chat/main.js";`, esbuild.LoaderJS)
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

var loaders = map[string]esbuild.Loader{".js": esbuild.LoaderJS, ".css": esbuild.LoaderCSS, ".svg": esbuild.LoaderDataURL}

// The frame takes the height of its content, which therefore must not depend on the frame's.
var viewportHeight = regexp.MustCompile(`\b(\d+)[sdl]?vh\b`)

func bundle(entry string, loader esbuild.Loader) (string, error) {
	files := esbuild.Plugin{Name: "embedded", Setup: func(build esbuild.PluginBuild) {
		build.OnResolve(esbuild.OnResolveOptions{Filter: "."}, func(args esbuild.OnResolveArgs) (esbuild.OnResolveResult, error) {
			if strings.HasPrefix(args.Path, "data:") || strings.HasPrefix(args.Path, "#") {
				return esbuild.OnResolveResult{Path: args.Path, External: true}, nil
			}
			return esbuild.OnResolveResult{Path: path.Join(path.Dir(args.Importer), args.Path), Namespace: "embedded"}, nil
		})
		build.OnLoad(esbuild.OnLoadOptions{Filter: "."}, func(args esbuild.OnLoadArgs) (esbuild.OnLoadResult, error) {
			text, err := source(args.Path)
			if path.Ext(args.Path) == ".css" {
				text = viewportHeight.ReplaceAllString(text, "calc(var(--screen-height) * ${1}px / 100)")
			}
			return esbuild.OnLoadResult{Contents: &text, Loader: loaders[path.Ext(args.Path)]}, err
		})
	}}
	result := esbuild.Build(esbuild.BuildOptions{
		Stdin: &esbuild.StdinOptions{Contents: entry, Loader: loader}, Plugins: []esbuild.Plugin{files},
		Bundle: true, Format: esbuild.FormatESModule, Charset: esbuild.CharsetUTF8, MinifyWhitespace: true,
	})
	if len(result.Errors) > 0 {
		return "", fmt.Errorf("bundling the board: %s", strings.Join(esbuild.FormatMessages(result.Errors, esbuild.FormatMessagesOptions{}), ""))
	}
	return string(result.OutputFiles[0].Contents), nil
}
