package mcpserver

import (
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/jsonschema-go/jsonschema"
)

// conform corrects the mistakes that clients and models often make: they quote
// numbers, booleans, arrays and objects, and fill in a field that they mean to
// leave out. Anything else stays as it is, for package wire to refuse.
func conform(value jsontext.Value, schema *jsonschema.Schema) jsontext.Value {
	value = unquote(value, schema.Type)
	switch {
	case schema.Type == "array" && value.Kind() == '[':
		var items []jsontext.Value
		if json.Unmarshal(value, &items) != nil {
			return value
		}
		for i, item := range items {
			items[i] = conform(item, schema.Items)
		}
		return asJSON(items)
	case schema.Type == "object" && value.Kind() == '{':
		var members map[string]jsontext.Value
		if json.Unmarshal(value, &members) != nil {
			return value
		}
		for name, member := range members {
			if known := schema.Properties[name]; known != nil {
				members[name] = conform(member, known)
			}
			if isBlank(members[name]) {
				delete(members, name)
			}
		}
		return asJSON(members)
	}
	return value
}

// unquote reads a string as the JSON that it holds, if kind is not "string".
func unquote(value jsontext.Value, kind string) jsontext.Value {
	var text string
	if kind == "string" || value.Kind() != '"' || json.Unmarshal(value, &text) != nil {
		return value
	}
	switch text = strings.TrimSpace(text); {
	case kind == "array" && text != "null" && !strings.HasPrefix(text, "["):
		text = "[" + text + "]" // As in "5,4,3".
	case kind != "array" && kind != "object":
		text = strings.ToLower(text) // As in Python's "True".
	}
	if inner := jsontext.Value(text); inner.IsValid() {
		return inner
	}
	return value
}

func isBlank(value jsontext.Value) bool {
	switch value.Kind() {
	case '"', '[':
		return strings.TrimSpace(string(value[1:len(value)-1])) == ""
	}
	return value.Kind() == 'n'
}
