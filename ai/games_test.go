package ai_test

import (
	"encoding/json"
	"reflect"
	"testing"

	"periscope/ai"
	"periscope/ai/game"
)

// Help and schemas are written from the definitions, while the rules do the checking. The two must agree.
func TestDefinitionsTellTheTruthAboutParameters(t *testing.T) {
	for _, d := range ai.Games() {
		usual, err := d.New(nil)
		if err != nil {
			t.Fatal(err)
		}
		defaults := game.Params{}
		for _, p := range d.Parameters {
			if p.Help == "" {
				t.Errorf("%s: %s has no help", d.Name, p.Name)
			}
			// A duel's Params leave the generic mode out.
			if !p.PositionOnly && !p.Generic && p.Default != nil {
				defaults[p.Name] = p.Default
			}
			for value, want := range examplesOf(p) {
				if got := accepts(d, p.Name, value); got != want {
					t.Errorf("%s: %s = %v: accepted is %v", d.Name, p.Name, value, got)
				}
			}
		}
		if got := usual.Params(); len(got)+len(defaults) > 0 && !reflect.DeepEqual(got, defaults) {
			t.Errorf("%s: the defaults are %v, and the definition says %v", d.Name, got, defaults)
		}
	}
}

// examplesOf maps values at and just beyond a parameter's limits to whether each is allowed.
func examplesOf(p game.Parameter) map[any]bool {
	examples := map[any]bool{}
	for _, choice := range p.Choices {
		examples[choice], examples[choice+"x"] = true, false
	}
	if p.Limits() != "" {
		examples = map[any]bool{p.Min - 1: false, p.Min: true, p.Max: true, p.Max + 1: false}
	}
	return examples
}

// accepts reports whether a game takes a value, when its fleet is small enough for any board.
// Only a puzzle takes a difficulty.
func accepts(d *game.Definition, name string, value any) bool {
	params := game.Params{}
	for fleet, small := range (game.Params{"ships": []int{2}, "config": "1*2"}) {
		if _, found := d.Parameter(fleet); found {
			params[fleet] = small
		}
	}
	if name == "difficulty" {
		params["mode"] = "puzzle"
	}
	params[name] = value
	if p, _ := d.Parameter(name); p.Kind == game.Integers {
		params[name] = []any{value}
	}
	_, err := d.New(params)
	return err == nil
}

func TestGamesAgreeOnSharedParametersAndPlayers(t *testing.T) {
	for _, d := range ai.Games() {
		for _, shared := range ai.Games().Parameters() {
			if own, found := d.Parameter(shared.Name); found && (own.Kind != shared.Kind || own.Help != shared.Help) {
				t.Errorf("%s: %s differs from another game's", d.Name, own.Name)
			}
		}
		if d.Strategy(game.Solver) == nil {
			t.Errorf("%s has no solver", d.Name)
		}
	}
	for _, entry := range ai.Builtins() {
		if entry.Description == "" {
			t.Errorf("%s has no description", entry.Name)
		}
	}
}

func TestStoredParamsRegainTheirTypes(t *testing.T) {
	var got ai.StoredParams
	err := json.Unmarshal([]byte(`{"width":8,"ships":[3,2],"touching":false,"mode":"duel","shapes":[["##"]]}`), &got)
	want := ai.StoredParams{
		"width": 8, "ships": []int{3, 2}, "touching": false, "mode": "duel", "shapes": [][]string{{"##"}},
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %#v, %v", got, err)
	}
	for _, bad := range []string{
		`{"width":8.5}`, `{"width":"8"}`, `{"width":1e300}`, `{"width":null}`, `{"mode":65}`,
		`{"ships":3}`, `{"ships":[3,null]}`, `{"touching":0}`, `{"depth":3}`, `[]`,
	} {
		if err := json.Unmarshal([]byte(bad), &got); err == nil {
			t.Errorf("%s was accepted", bad)
		}
	}
}

func TestAModeAloneStillImpliesIdentifier(t *testing.T) {
	for want, params := range map[string]game.Params{
		"submarine":  {},
		"identifier": {"mode": "single"},
		"battleship": {"mode": "single", "ships": []int{3}},
	} {
		if got := ai.Games().Infer(params).Name; got != want {
			t.Errorf("%v implies %s, want %s", params, got, want)
		}
	}
}
