package llm

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"periscope/internal/bot"
	"periscope/internal/textfile"
	"periscope/llm/internal/prompt"
)

const (
	maxModelsFile = 256 << 10
	maxPromptFile = 64 << 10
)

// ReadRules reads a rule prompt.
func ReadRules(path string) (string, error) { return readPrompt(path, "rule prompt") }

var placeholder = regexp.MustCompile(`\{\{ *\.?\w{1,30} *\}\}`)

// ReadRequest reads a request for a move. It may hold {{state}}, {{format}},
// {{open_cells}} and {{player}}. Without {{state}}, it follows the state.
func ReadRequest(path string) (string, error) {
	text, err := readPrompt(path, "request for a move")
	for _, name := range placeholder.FindAllString(text, -1) {
		if !slices.Contains(prompt.Placeholders, name) {
			return "", fmt.Errorf("%s: %s is no placeholder: use %s", path, name, strings.Join(prompt.Placeholders, ", "))
		}
	}
	return strings.ReplaceAll(text, "\r\n", "\n"), err
}

func readPrompt(path, what string) (string, error) {
	text, err := readText(path, maxPromptFile)
	if err != nil {
		return "", err
	}
	if text = bytes.TrimSpace(text); len(text) == 0 {
		return "", fmt.Errorf("%s is empty: write the %s in it", path, what)
	}
	return string(text), nil
}

// A File is what a models file lists.
type File struct {
	Models []Model
	Bots   []bot.Config
}

// ReadFile reads a models file. Each model starts from base, but takes base's
// key only together with base's address.
func ReadFile(path string, base Model) (File, error) {
	text, err := readText(path, maxModelsFile)
	if err != nil {
		return File{}, err
	}
	file, err := parseFile(text, filepath.Dir(path), base)
	if err != nil {
		return File{}, fmt.Errorf("%s: %w", path, err)
	}
	return file, nil
}

func readText(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := textfile.Read(file, limit)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0 {
		return nil, fmt.Errorf("%s is not UTF-8 text: save it as UTF-8", path)
	}
	return text, nil
}

// A member is one key of a YAML mapping, with its value.
type member struct {
	key   string
	line  int
	value *yaml.Node
}

func (m member) errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: "+format, append([]any{m.line}, args...)...)
}

// members lists a mapping in the order written, with anchors and merges resolved.
func members(of member) ([]member, error) {
	var values map[string]yaml.Node
	if of.value.Kind != yaml.MappingNode {
		return nil, of.errorf(`%s needs "key: value" lines, indented below it, with a space after each colon`, of.key)
	}
	if err := of.value.Decode(&values); err != nil {
		if listed, ok := errors.AsType[*yaml.TypeError](err); ok {
			return nil, errors.New(listed.Errors[0])
		}
		return nil, of.errorf("%v", err)
	}
	var all []member
	for _, key := range slices.Sorted(maps.Keys(values)) {
		value := values[key]
		m := member{key, value.Line, cmp.Or(value.Alias, &value)}
		for pair := range slices.Chunk(of.value.Content, 2) {
			if pair[0].Value == key {
				m.line = pair[0].Line
			}
		}
		all = append(all, m)
	}
	slices.SortStableFunc(all, func(a, b member) int { return a.line - b.line })
	return all, nil
}

var (
	playerName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._-]{0,39}$`)
	badIndent  = regexp.MustCompile(`(?m)^ *[\t\x{A0}\x{3000}][^#\n]*:`)
)

func parseFile(text []byte, folder string, base Model) (file File, err error) {
	sections, err := topLevel(text)
	if err != nil {
		return File{}, err
	}
	for _, section := range sections {
		switch {
		case len(sections) > 1 && section.value.ShortTag() == "!!null":
			// Every entry has been commented out.
		case section.key == "models":
			file.Models, err = parseEach(section, "model", func(entry member) (Model, error) { return parseModel(entry, folder, base) })
		case section.key == "bots":
			file.Bots, err = parseEach(section, "bot", func(entry member) (bot.Config, error) { return parseBot(entry, folder) })
		}
		if err != nil {
			return File{}, err
		}
	}
	if len(file.Models)+len(file.Bots) == 0 {
		return File{}, errors.New(`there are no models: name at least one below "models:", or a bot below "bots:"`)
	}
	return file, nil
}

func parseEach[T any](section member, noun string, parse func(member) (T, error)) ([]T, error) {
	entries, err := members(section)
	if err != nil {
		return nil, err
	}
	all := make([]T, len(entries))
	for i, entry := range entries {
		if !playerName.MatchString(entry.key) {
			return nil, entry.errorf("%.50q cannot name a %s: use up to 40 letters, digits, '.', '_' and '-'", entry.key, noun)
		}
		if slices.ContainsFunc(entries[:i], func(other member) bool { return strings.EqualFold(other.key, entry.key) }) {
			return nil, entry.errorf("%s differs from another %s's name only in case: rename it", entry.key, noun)
		}
		if all[i], err = parse(entry); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// topLevel returns the file's "models:" and "bots:".
func topLevel(text []byte) ([]member, error) {
	var document, second yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
		return nil, errors.New(`the file is empty: start it with "models:"`)
	} else if err != nil {
		return nil, syntaxError(text, err)
	}
	if err := decoder.Decode(&second); err != nil && !errors.Is(err, io.EOF) {
		return nil, syntaxError(text, err)
	} else if err == nil && second.Content[0].ShortTag() != "!!null" {
		return nil, fmt.Errorf(`line %d: a second document starts here: put every model under one "models:"`, second.Line)
	}
	top, err := members(member{"models:", document.Content[0].Line, document.Content[0]})
	for _, m := range top {
		if m.key != "models" && m.key != "bots" {
			return nil, m.errorf(`unknown key %.50q: the file holds only "models:" and "bots:", with each entry indented below by spaces`, m.key)
		}
	}
	return top, err
}

func syntaxError(text []byte, err error) error {
	if at := badIndent.FindIndex(text); at != nil {
		return fmt.Errorf("line %d: indent with plain spaces, not tabs or wide spaces", 1+bytes.Count(text[:at[0]], []byte("\n")))
	}
	return fmt.Errorf("%s: check the indentation and quotes there, and put a Windows path in 'single quotes'",
		strings.TrimPrefix(err.Error(), "yaml: "))
}

func parseModel(entry member, folder string, base Model) (Model, error) {
	given, err := members(entry)
	if err != nil {
		return Model{}, err
	}
	m := base
	m.Name, m.ID = "llm:"+entry.key, ""
	if slices.ContainsFunc(given, func(s member) bool { return s.key == "base_url" }) {
		m.KeyVariable = ""
	}
	if err := apply(given, settings(&m, folder), "model "+entry.key); err != nil {
		return Model{}, err
	}
	if m.ID == "" {
		return Model{}, entry.errorf(`model %s needs a "model:" line with the endpoint's name for it`, entry.key)
	}
	return m, nil
}

func parseBot(entry member, folder string) (bot.Config, error) {
	b := bot.Config{Name: "bot:" + entry.key, Dir: folder}
	given, err := members(entry)
	if err == nil {
		readers := map[string]reader{"command": command(&b.Command), "timeout": duration(&b.Timeout), "env": variables(&b.Env)}
		err = apply(given, readers, "bot "+entry.key)
	}
	if err == nil && b.Command == nil {
		err = entry.errorf(`bot %s needs a "command:" line, such as command: [python3, bot.py]`, entry.key)
	}
	return b, err
}

// apply passes each setting to its reader.
func apply(given []member, readers map[string]reader, owner string) error {
	for _, setting := range given {
		read, known := readers[setting.key]
		switch {
		case setting.key == "api_key":
			return setting.errorf("a key does not belong in this file: put it in an environment variable, and name that with api_key_env")
		case !known:
			return setting.errorf("unknown key %.50q in %s: the keys are %s",
				setting.key, owner, strings.Join(slices.Sorted(maps.Keys(readers)), ", "))
		case setting.value.ShortTag() == "!!null":
			return setting.errorf("%s has no value: give it one, or remove the line", setting.key)
		}
		if err := read(setting.value); err != nil {
			return setting.errorf("%s: %w", setting.key, err)
		}
	}
	return nil
}
