package wire

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"periscope/engine"
)

// Malformed is the code for a request with bad syntax, or with a missing, unknown or mistyped field.
const Malformed engine.Code = "malformed_request"

// maxFaults is the most mistakes that one response lists.
const maxFaults = 20

// An object is a JSON object being read field by field. Decoding into a struct
// would turn {"x":3} into the cell (3,0); this names what is missing instead.
type object struct {
	// path locates a nested object in the body, as in "placements/3/".
	path string
	// fields are those not yet read. Any left at the end are unknown.
	fields []member
	// known lists the names asked for so far, for the message about an unknown one.
	known  []string
	faults *[]engine.Fault
}

type member struct {
	name  string
	value jsontext.Value
}

var errNotAnObject = errors.New("not an object")

// UnmarshalJSONFrom lists the fields. The decoder refuses a repeated one.
func (o *object) UnmarshalJSONFrom(in *jsontext.Decoder) error {
	if first, err := in.ReadToken(); err != nil || first.Kind() != '{' {
		return cmp.Or(err, errNotAnObject)
	}
	for in.PeekKind() != '}' {
		token, err := in.ReadToken()
		if err != nil {
			return err
		}
		name := token.String()
		value, err := in.ReadValue()
		if err != nil {
			return err
		}
		o.fields = append(o.fields, member{name, value.Clone()})
	}
	_, err := in.ReadToken()
	return err
}

// read parses a body as an object, calls readFields on it, and returns every fault. An
// empty body is an empty object.
func read(body []byte, readFields func(*object)) error {
	var faults []engine.Fault
	if body = bytes.TrimSpace(body); len(body) == 0 {
		body = []byte("{}")
	}
	readObject(body, "", &faults, readFields)
	return engine.Faulty(Malformed, faults[:min(len(faults), maxFaults)])
}

func readObject(value jsontext.Value, path string, faults *[]engine.Fault, readFields func(*object)) {
	o := object{path: path, faults: faults, fields: make([]member, 0, 2), known: make([]string, 0, 2)}
	if err := json.Unmarshal(value, &o); err != nil {
		*faults = append(*faults, notAnObject(value, path, err))
		return
	}
	readFields(&o)
	for _, unknown := range o.fields[:min(len(o.fields), maxFaults)] {
		if len(o.known) == 0 {
			o.fault(unknown.name, "is unknown: this request has no fields")
		} else {
			o.fault(unknown.name, "is unknown: the fields are "+strings.Join(o.known, ", "))
		}
	}
}

func notAnObject(value jsontext.Value, path string, err error) engine.Fault {
	syntax, isSyntaxError := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case path != "":
		path = strings.TrimSuffix(path, "/")
		return engine.Fault{Path: path, Detail: path + " must be an object"}
	case !isSyntaxError:
		return engine.Fault{Detail: "the body must be a JSON object"}
	case errors.Is(err, jsontext.ErrDuplicateName):
		return engine.Fault{
			Path:   string(syntax.JSONPointer[1:]),
			Detail: fmt.Sprintf("field %.40q is repeated: give it once", syntax.JSONPointer.LastToken()),
		}
	case errors.Is(err, io.ErrUnexpectedEOF):
		return engine.Fault{Detail: "the body is not JSON: it stops before its end"}
	case value[0] == '\'' || !bytes.ContainsRune(value, '"'):
		return engine.Fault{Detail: "the body is not JSON: names need double quotes, " +
			"which a Windows shell may have removed (use curl -d @file)"}
	}
	return engine.Fault{Detail: fmt.Sprintf("the body is not JSON: at byte %d, %v", syntax.ByteOffset, syntax.Err)}
}

func (o *object) fault(name, problem string) {
	*o.faults = append(*o.faults, engine.Fault{
		Path:   o.path + string(jsontext.Pointer("").AppendToken(name))[1:],
		Detail: fmt.Sprintf("field %.40q %s", o.path+name, problem),
	})
}

func (o *object) index(name string) int {
	return slices.IndexFunc(o.fields, func(m member) bool { return m.name == name })
}

func (o *object) has(name string) bool { return o.index(name) >= 0 }

// require records a fault for each of the named fields that is absent.
func (o *object) require(names ...string) {
	for _, name := range names {
		if !o.has(name) {
			o.fault(name, "is missing")
		}
	}
}

// requireOneOf records a fault unless exactly one of several fields was given. It stays
// silent if the object has another mistake, such as a misspelt field, which is the likelier cause.
func (o *object) requireOneOf(names string, given ...bool) {
	count := len(slices.DeleteFunc(given, func(isGiven bool) bool { return !isGiven }))
	if count != 1 && len(*o.faults) == 0 && len(o.fields) == 0 {
		*o.faults = append(*o.faults, engine.Fault{Detail: "send exactly one of " + names})
	}
}

// field removes a field from o and decodes it. It reports false if the field is
// absent or has the wrong type. A wrong type is also recorded as a fault.
func field[T any](o *object, name, wanted string, decode func(jsontext.Value) (T, bool)) (result T, ok bool) {
	o.known = append(o.known, name)
	i := o.index(name)
	if i < 0 {
		return result, false
	}
	value := o.fields[i].value
	o.fields = slices.Delete(o.fields, i, i+1)
	if result, ok = decode(value); !ok {
		o.fault(name, "must be "+wanted)
	}
	return result, ok
}

func (o *object) text(name string) (string, bool) { return field(o, name, "a string", plain[string]) }

func (o *object) flag(name string) (bool, bool) { return field(o, name, "true or false", plain[bool]) }

func (o *object) integer(name string) (int, bool) { return field(o, name, "a whole number", whole) }

func (o *object) board() ([]string, bool) {
	return field(o, "board", "an array of row strings, or one multi-line string", rows)
}

// plain decodes any value but null.
func plain[T any](value jsontext.Value) (result T, ok bool) {
	ok = value.Kind() != 'n' && json.Unmarshal(value, &result) == nil
	return result, ok
}

// whole decodes an integer. It accepts 3.0 for 3, as JSON Schema does. A huge number
// is clamped, so that it is later refused as out of range, and not as the wrong type.
func whole(value jsontext.Value) (int, bool) {
	if value.Kind() != '0' {
		return 0, false
	}
	n, _ := strconv.ParseFloat(string(value), 64)
	return int(max(-1e9, min(n, 1e9))), n == math.Trunc(n)
}

func rows(value jsontext.Value) ([]string, bool) {
	if text, ok := plain[string](value); ok {
		return []string{text}, true
	}
	return listOf(plain[string])(value)
}

func listOf[T any](decode func(jsontext.Value) (T, bool)) func(jsontext.Value) ([]T, bool) {
	return func(value jsontext.Value) ([]T, bool) {
		items, ok := plain[[]jsontext.Value](value)
		list := make([]T, len(items))
		for i := 0; ok && i < len(items); i++ {
			list[i], ok = decode(items[i])
		}
		return list, ok
	}
}
