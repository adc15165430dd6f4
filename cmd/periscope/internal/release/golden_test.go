package release

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

var recording = flag.Bool("record", false, "write the golden files; only for scripts/record-release.sh")

type object = map[string]any

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return data
}

// golden returns the named golden file. When recording, it first writes got there.
func golden(t *testing.T, name string, got []byte) []byte {
	t.Helper()
	path := filepath.Join("testdata", name)
	if *recording {
		check(t, os.MkdirAll(filepath.Dir(path), 0o777))
		check(t, os.WriteFile(path, got, 0o666))
	}
	return readFile(t, path)
}

func decodeLines(t *testing.T, data []byte) []any {
	t.Helper()
	var values []any
	for decoder := json.NewDecoder(bytes.NewReader(data)); decoder.More(); {
		var value any
		check(t, decoder.Decode(&value))
		values = append(values, value)
	}
	return values
}

// wantReleased compares values with a golden file of JSON Lines, and stops at
// the first line that differs, since the later ones follow from it.
func wantReleased(t *testing.T, name string, values []any) {
	t.Helper()
	var lines bytes.Buffer
	encoder := json.NewEncoder(&lines)
	encoder.SetEscapeHTML(false)
	for _, value := range values {
		check(t, encoder.Encode(value))
	}
	want, got := decodeLines(t, golden(t, name, lines.Bytes())), decodeLines(t, lines.Bytes())
	for i := range min(len(want), len(got)) {
		released := withoutPrivateTalk(withoutKnownBug(want[i]))
		if found := differences("", withoutGrades(released), withoutGrades(got[i])); found != nil {
			for _, difference := range found[:min(len(found), 10)] {
				t.Errorf("testdata/%s:%d: %.600s", name, i+1, difference)
			}
			return
		}
	}
	if len(got) != len(want) {
		t.Errorf("testdata/%s has %d lines, got %d", name, len(want), len(got))
	}
}

// withoutKnownBug removes what the first release had wrong: it showed a puzzle's spectators no clues.
func withoutKnownBug(line any) any {
	exchange, _ := line.(object)
	view, _ := exchange["reply"].(object)
	if view["mode"] == "puzzle" && view["you"] == nil && view["opponent_board"] == nil {
		delete(view, "opponent_board")
	}
	return line
}

// withoutPrivateTalk removes what two people said from a spectator's view. The changelog gives the upgrade step.
func withoutPrivateTalk(line any) any {
	exchange, _ := line.(object)
	view, _ := exchange["reply"].(object)
	players, _ := view["players"].([]any)
	isPerson := func(player any) bool { return player.(object)["kind"] == "human" }
	if view["you"] == nil && len(players) == 2 && isPerson(players[0]) && isPerson(players[1]) {
		view["messages"] = []any{}
	}
	return line
}

// withoutGrades keeps only the type of the figures that come from the estimate of the shots still needed,
// which has improved since the release. The changelog lists them.
func withoutGrades(line any) any {
	if exchange, _ := line.(object); exchange["call"] == "GET /v1/games/{id}/review" {
		return masked(line, "accuracy", "best_moves", "grade", "grades", "luck")
	}
	return masked(line, "luck", "adjusted_shots", "adjusted_shots_low", "adjusted_shots_high",
		"vs_solver_adjusted_shots", "vs_solver_adjusted_shots_low", "vs_solver_adjusted_shots_high")
}

// differences lists the released values that got lacks. An object may gain
// fields, and a number may differ by rounding.
func differences(path string, want, got any) (found []string) {
	switch want := want.(type) {
	case object:
		if got, ok := got.(object); ok {
			for _, key := range slices.Sorted(maps.Keys(want)) {
				if value, ok := got[key]; ok {
					found = append(found, differences(path+"/"+key, want[key], value)...)
				} else {
					found = append(found, path+"/"+key+" is missing")
				}
			}
			return found
		}
	case []any:
		if got, ok := got.([]any); ok && len(got) == len(want) {
			for i := range want {
				found = append(found, differences(fmt.Sprint(path, "/", i), want[i], got[i])...)
			}
			return found
		}
	case float64:
		if got, ok := got.(float64); ok && math.Abs(got-want) <= 1e-9 {
			return nil
		}
	default:
		if want == got {
			return nil
		}
	}
	return []string{fmt.Sprintf("%s is %#v, but was released as %#v", path, got, want)}
}

// masked copies a JSON value, and keeps only the type of the named fields.
func masked(value any, fields ...string) any {
	switch value := value.(type) {
	case object:
		out := object{}
		for key, member := range value {
			if slices.Contains(fields, key) {
				out[key] = fmt.Sprintf("any %T", member)
			} else {
				out[key] = masked(member, fields...)
			}
		}
		return out
	case []any:
		out := []any{}
		for _, item := range value {
			out = append(out, masked(item, fields...))
		}
		return out
	}
	return value
}

func TestOnlyAddedFieldsPassTheComparison(t *testing.T) {
	const released = `{"a":[1,{"b":null}],"c":"x"}`
	for now, want := range map[string]int{
		released: 0,
		`{"a":[1,{"b":null,"new":1}],"c":"x","new":1}`: 0,
		`{"a":[1,{}],"c":"x"}`:                         1,
		`{"a":[1,{"b":null},2],"c":"x"}`:               1,
		`{"a":[1.001,{"b":0}],"c":["x"]}`:              3,
		`{"a":["1",null],"c":"y"}`:                     3,
	} {
		pair := decodeLines(t, []byte(released+now))
		if found := differences("", pair[0], pair[1]); len(found) != want {
			t.Errorf("%s: got %q, want %d differences", now, found, want)
		}
	}
}
