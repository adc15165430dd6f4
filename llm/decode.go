package llm

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// decode reads a models file strictly. Its errors name the line and the key, and
// never repeat a value, which may be a secret pasted in the wrong place.
func decode(text []byte) (doc document, root *key, err error) {
	var tree, second yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	if err := decoder.Decode(&tree); errors.Is(err, io.EOF) {
		return doc, nil, errors.New(`the file is empty: start it with "models:"`)
	} else if err != nil {
		return doc, nil, syntaxError(text, err)
	}
	if err := decoder.Decode(&second); err != nil && !errors.Is(err, io.EOF) {
		return doc, nil, syntaxError(text, err)
	} else if err == nil && second.Content[0].ShortTag() != "!!null" {
		const advice = `a second document starts here: put every model under one "models:"`
		return doc, nil, fmt.Errorf("line %d: %s", second.Line, advice)
	}
	root = &key{name: "models:", line: tree.Content[0].Line}
	root.addChildren(tree.Content[0])

	decoder = yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	if err := decoder.Decode(&doc); err != nil {
		return doc, nil, root.explain(err)
	}
	return doc, root, root.check()
}

var badIndent = regexp.MustCompile(`(?m)^ *[\t\x{A0}\x{3000}][^#\n]*:`)

func syntaxError(text []byte, err error) error {
	if at := badIndent.FindIndex(text); at != nil {
		line := 1 + bytes.Count(text[:at[0]], []byte("\n"))
		return fmt.Errorf("line %d: indent with plain spaces, not tabs or wide spaces", line)
	}
	if fault, ok := errors.AsType[*yaml.LoadError](err); ok {
		err = fmt.Errorf("line %d: %s", fault.Mark.Line, fault.Message)
	}
	return fmt.Errorf("%w: check the indentation and quotes there, and put a Windows path in 'single quotes'", err)
}

// A key is a key of the file, with its place. The decoder's errors give only a place.
type key struct {
	name         string
	line, column int
	depth        int
	null         bool
	parent       *key
	children     []*key
}

// The depths of keys. The file itself is 0.
const (
	sectionDepth = iota + 1 // models, bots
	entryDepth              // a player's name
	settingDepth
)

func (k *key) addChildren(value *yaml.Node) {
	if value.Kind != yaml.MappingNode || k.depth == settingDepth {
		return
	}
	for pair := range slices.Chunk(value.Content, 2) {
		name := pair[0]
		if name.Value == "<<" {
			k.addChildren(pair[1])
			continue
		}
		child := &key{name: name.Value, line: name.Line, column: name.Column, depth: k.depth + 1, parent: k}
		child.null = pair[1].ShortTag() == "!!null"
		child.addChildren(pair[1])
		k.children = append(k.children, child)
	}
}

// child returns the key of that name below k. One that comes from an alias gets k's line.
func (k *key) child(name string) *key {
	if i := slices.IndexFunc(k.children, func(c *key) bool { return c.name == name }); i >= 0 {
		return k.children[i]
	}
	return &key{name: name, line: k.line}
}

// entries returns the keys of a section's players, in the order written.
func (k *key) entries(names iter.Seq[string]) (entries []*key) {
	for _, name := range slices.Sorted(names) {
		entries = append(entries, k.child(name))
	}
	slices.SortStableFunc(entries, func(a, b *key) int { return a.compare(b.line, b.column) })
	return entries
}

func (k *key) compare(line, column int) int { return cmp.Or(k.line-line, k.column-column) }

// lastBefore returns the last key that starts before a place.
func (k *key) lastBefore(line, column int) *key {
	for _, child := range slices.Backward(k.children) {
		if child.compare(line, column) < 0 {
			return child.lastBefore(line, column)
		}
	}
	return k
}

func (k *key) errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: %w", k.line, fmt.Errorf(format, args...))
}

// noun is "model" or "bot", for a player's key.
func (k *key) noun() string { return strings.TrimSuffix(k.parent.name, "s") }

// explain rewrites the decoder's first error for the file's author.
func (k *key) explain(err error) error {
	fault, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return err
	}
	line, column := fault.Mark.Line, fault.Mark.Column
	at := k.lastBefore(line, column)
	mistyped := strings.HasPrefix(fault.Message, "cannot construct") // The rest of this message is the value.
	switch {
	case strings.Contains(fault.Message, "not found in type"):
		return k.lastBefore(line, column+1).unknown()
	case mistyped && at.depth == settingDepth:
		return at.errorf("%s: %s", at.name, cmp.Or(wrongType[at.name], "give one line of text"))
	case mistyped:
		return at.errorf(`%s needs "key: value" lines, indented below it, with a space after each colon`, at.name)
	case at.depth == settingDepth && !strings.Contains(fault.Message, "already defined"):
		return at.errorf("%s: %s", at.name, fault.Message)
	}
	return fmt.Errorf("line %d: %s", line, fault.Message)
}

// wrongType has the advice for the settings whose types do not give their own.
var wrongType = map[string]string{
	"stream": "use true or false",
	"env":    "give a list of variables' names, such as [OPENAI_API_KEY]",
}

func (k *key) unknown() error {
	switch {
	case k.depth != settingDepth:
		return k.errorf(`unknown key %.50q: the file holds only "models:" and "bots:", `+
			"with each entry indented below by spaces", k.name)
	case k.name == "api_key":
		return k.errorf("a key does not belong in this file: " +
			"put it in an environment variable, and name that with api_key_env")
	}
	entry := reflect.TypeFor[modelEntry]()
	if k.parent.noun() == "bot" {
		entry = reflect.TypeFor[botEntry]()
	}
	var known []string
	for field := range entry.Fields() {
		known = append(known, field.Tag.Get("yaml"))
	}
	slices.Sort(known)
	return k.errorf("unknown key %.50q in %s %s: the keys are %s",
		k.name, k.parent.noun(), k.parent.name, strings.Join(known, ", "))
}

var playerName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._-]{0,39}$`)

// check finds what the decoder lets through: bad names, and settings with no value.
func (k *key) check() error {
	for i, child := range k.children {
		sameName := func(other *key) bool { return strings.EqualFold(other.name, child.name) }
		switch {
		case child.depth == entryDepth && !playerName.MatchString(child.name):
			return child.errorf("%.50q cannot name a %s: use up to 40 letters, digits, '.', '_' and '-'",
				child.name, child.noun())
		case child.depth == entryDepth && slices.ContainsFunc(k.children[:i], sameName):
			return child.errorf("%s differs from another %s's name only in case: rename it", child.name, child.noun())
		case child.depth == settingDepth && child.null:
			return child.errorf("%s has no value: give it one, or remove the line", child.name)
		}
		if err := child.check(); err != nil {
			return err
		}
	}
	return nil
}
