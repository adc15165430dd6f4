package reply

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
)

// This file parses JSON as models write it: with bare keys, single quotes,
// comments and trailing commas. Unlike encoding/json it keeps repeated keys
// and says where a value ends, so one can be found in the middle of prose.

type kind uint8

const (
	absent kind = iota
	bare        // a number, or any other unquoted word
	quoted
	array
	object
)

type value struct {
	kind kind
	text string
	// key is the lower-case name of an object's member.
	key   string
	items []value
}

// get returns the member with one of the names, and whether all such members have the same value.
func (v value) get(names ...string) (member value, agree bool) {
	for _, item := range v.items {
		if !slices.Contains(names, item.key) {
			continue
		}
		if member.kind != absent && (member.text != item.text || item.kind >= array) {
			return member, false
		}
		member = item
	}
	return member, true
}

const (
	// skipped is spaces, commas and comments.
	skipped = `(?:[\s,]|(?://|# ).*)*`
	// A quote that is followed by a word was left unescaped, and does not end its string.
	doubleQuoted = `"(?:[^"\\]|\\.|" ?\pL)*"?`
	singleQuoted = `'(?:[^'\\]|\\.|' ?\pL)*'?`
	bareWord     = `[^\s{}[\]:=,"/]+`
)

// token captures the next string, bare word or single character.
var token = regexp.MustCompile(`^` + skipped + `(?s:(` + doubleQuoted + `|` + singleQuoted + `|` + bareWord + `|.|$))`)

// parseValue parses the value that starts at an offset, and returns where it
// stopped. If the value is cut off or malformed, whole is false and v holds what was read.
func parseValue(text string, at int) (v value, end int, whole bool) {
	p := parser{text, at}
	v, whole = p.value(p.next(), 0)
	return v, p.at, whole
}

type parser struct {
	text string
	at   int
}

func (p *parser) next() string {
	m := token.FindStringSubmatch(p.text[p.at:])
	p.at += len(m[0])
	return m[1]
}

func (p *parser) value(first string, depth int) (value, bool) {
	const maxDepth = 8
	v, closer := value{kind: array}, "]"
	switch {
	case depth > maxDepth || strings.Trim(first, "}]:=/") == "":
		return value{}, false
	case first == "{":
		v.kind, closer = object, "}"
	case first[0] == '"' || first[0] == '\'':
		v = value{kind: quoted, text: strings.TrimSuffix(first[1:], first[:1])}
		_ = json.Unmarshal([]byte(first), &v.text) // Text that is no JSON string stays as written.
		return v, true
	case first != "[":
		return value{kind: bare, text: first}, true
	}
	for next := p.next(); next != closer; next = p.next() {
		if n := len(v.items); next == "{" && v.kind == array && n > 0 && v.items[n-1].kind == bare {
			p.at-- // The bracket belonged to prose, as in "[0, 7)", and the object stands apart.
			return v, false
		}
		item, whole := p.value(next, depth+1)
		// Doubled braces, as in a template or \boxed, wrap an item with no key.
		if key := item.text; whole && v.kind == object && item.kind < array {
			if colon := p.next(); colon != ":" && colon != "=" {
				return v, false
			}
			item, whole = p.value(p.next(), depth+1)
			item.key = strings.ToLower(strings.TrimSpace(key))
		}
		if !whole {
			return v, false
		}
		v.items = append(v.items, item)
	}
	return v, true
}
