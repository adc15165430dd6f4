// Package bundle joins embedded modules or style sheets into one, so that the
// page needs no build step and is still one request.
package bundle

import (
	"fmt"
	"path"
	"strings"

	esbuild "github.com/evanw/esbuild/pkg/api"
)

// A Reader returns a file's text, by its path from the page's folder.
type Reader func(name string) (string, error)

// Script joins the modules that entry imports.
func Script(entry string, read Reader) (string, error) { return build(entry, esbuild.LoaderJS, read) }

// Style joins the style sheets that entry imports, with their pictures as data URLs.
func Style(entry string, read Reader) (string, error) { return build(entry, esbuild.LoaderCSS, read) }

var loaders = map[string]esbuild.Loader{".js": esbuild.LoaderJS, ".css": esbuild.LoaderCSS, ".svg": esbuild.LoaderDataURL}

func build(entry string, loader esbuild.Loader, read Reader) (string, error) {
	files := esbuild.Plugin{Name: "embedded", Setup: func(build esbuild.PluginBuild) {
		build.OnResolve(esbuild.OnResolveOptions{Filter: "."}, func(args esbuild.OnResolveArgs) (esbuild.OnResolveResult, error) {
			if strings.HasPrefix(args.Path, "data:") || strings.HasPrefix(args.Path, "#") {
				return esbuild.OnResolveResult{Path: args.Path, External: true}, nil
			}
			return esbuild.OnResolveResult{Path: path.Join(path.Dir(args.Importer), args.Path), Namespace: "embedded"}, nil
		})
		build.OnLoad(esbuild.OnLoadOptions{Filter: "."}, func(args esbuild.OnLoadArgs) (esbuild.OnLoadResult, error) {
			text, err := read(args.Path)
			return esbuild.OnLoadResult{Contents: &text, Loader: loaders[path.Ext(args.Path)]}, err
		})
	}}
	result := esbuild.Build(esbuild.BuildOptions{
		Stdin: &esbuild.StdinOptions{Contents: entry, Loader: loader}, Plugins: []esbuild.Plugin{files},
		Bundle: true, Format: esbuild.FormatESModule, Charset: esbuild.CharsetUTF8, MinifyWhitespace: true,
	})
	if len(result.Errors) > 0 {
		return "", fmt.Errorf("bundling: %s", strings.Join(esbuild.FormatMessages(result.Errors, esbuild.FormatMessagesOptions{}), ""))
	}
	return string(result.OutputFiles[0].Contents), nil
}
