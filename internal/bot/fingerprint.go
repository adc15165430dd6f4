package bot

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Fingerprint identifies the bot's command. Saved benchmark runs hold it, so it must not change.
func (p *player) Fingerprint() string {
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendf(nil, "%q", p.config.Command)))
}

// CodeFingerprint identifies the content of the bot's files, as they were at the first call.
// It does not depend on where the bot's folder is.
func (p *player) CodeFingerprint() string {
	p.hashOnce.Do(func() {
		sum := sha256.New()
		for _, path := range codeFiles(p.config) {
			// A file that cannot be read is left out, which changes the hash too.
			if file, err := os.Open(path); err == nil {
				size, _ := io.Copy(sum, file)
				file.Close()
				fmt.Fprintln(sum, size)
			}
		}
		p.codeHash = fmt.Sprintf("%.8x", sum.Sum(nil))
	})
	return p.codeHash
}

// sourceExtensions tell a bot's code from the files that it or a benchmark writes beside it.
var sourceExtensions = strings.Fields(
	".c .cjs .cpp .cs .go .h .hs .java .jl .js .kt .lua .mjs .php .pl .ps1 .py .r .rb .rs .sh .swift .ts .zig")

var (
	// pathInArgument finds bot.py in "--script=bot.py" and in "exec python3 bot.py".
	pathInArgument = regexp.MustCompile(`[^\s="';]+`)
	identifier     = regexp.MustCompile(`[\pL\d_-]+`)
)

// codeFiles lists the files that a command names, and the source files beside them that
// they mention. If it names none, as with "go run ." or "cargo run", they are the source
// files in the bot's folder, and the program itself.
func codeFiles(config Config) []string {
	var files []string
	for _, argument := range config.Command {
		for _, name := range append([]string{argument}, pathInArgument.FindAllString(argument, -1)...) {
			if !filepath.IsAbs(name) {
				name = filepath.Join(config.Dir, name)
			}
			if isRegular(name) {
				files = addWithImports(files, name)
			}
		}
	}
	if files != nil {
		return files
	}
	program, _ := exec.LookPath(config.Command[0]) // A missing program is reported when it is started.
	return append(sourcesUnder(config.Dir, 2), program)
}

// addWithImports adds a file and, if it is source code, each file or folder of source
// beside it whose name it mentions. That finds a script's own modules in any language.
func addWithImports(files []string, path string) []string {
	if slices.Contains(files, path) {
		return files
	}
	files = append(files, path)
	if !isSource(path) {
		return files
	}
	code, _ := os.ReadFile(path) // An unreadable file mentions nothing.
	mentioned := identifier.FindAllString(string(code), -1)
	dir := filepath.Dir(path)
	for _, other := range sourcesUnder(dir, 1) {
		relative, _ := filepath.Rel(dir, other)
		if slices.Contains(mentioned, identifier.FindString(relative)) {
			files = addWithImports(files, other)
		}
	}
	return files
}

// sourcesUnder lists the source files in a folder, and in those up to depth levels below it.
func sourcesUnder(dir string, depth int) (files []string) {
	entries, _ := os.ReadDir(filepath.Clean(dir)) // An unreadable folder holds no code that can run.
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		switch {
		case strings.HasPrefix(entry.Name(), "."), slices.Contains(generatedFolders, entry.Name()):
		case entry.IsDir() && depth > 0:
			files = append(files, sourcesUnder(path, depth-1)...)
		case isSource(path) && isRegular(path):
			files = append(files, path)
		}
	}
	return files
}

// generatedFolders hold dependencies or a build's output.
var generatedFolders = []string{"node_modules", "target", "obj", "venv"}

func isSource(path string) bool {
	return slices.Contains(sourceExtensions, strings.ToLower(filepath.Ext(path)))
}

func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
