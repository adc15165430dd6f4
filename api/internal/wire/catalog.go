package wire

import (
	"maps"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/internal/record"
)

// An Opponent is a name that a game can be created with.
type Opponent struct {
	Name        string   `json:"name"`
	Kind        string   `json:"kind"`
	Games       []string `json:"games"`
	Description string   `json:"description"`
	Model       string   `json:"model,omitzero"`
}

// Opponents lists the roster, followed by the entry for a human opponent.
func Opponents(roster ai.Roster) map[string][]Opponent {
	var list []Opponent
	for _, e := range roster {
		list = append(list, Opponent{e.Name, e.Kind(), e.Games, e.Description, e.Title})
	}
	person := Opponent{
		Name: record.Human, Kind: record.Human, Games: ai.Games().Names(),
		Description: "A person or a program, who joins with the invite.",
	}
	return map[string][]Opponent{"opponents": append(list, person)}
}

// Presets lists a game's presets, each as a request to create it.
func Presets(d *game.Definition) map[string][]game.Params {
	var list []game.Params
	for _, p := range d.Presets {
		request := game.Params{"game": d.Name}
		maps.Copy(request, p.Params)
		list = append(list, request)
	}
	return map[string][]game.Params{"presets": list}
}
