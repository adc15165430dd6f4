package identifier

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"periscope/engine"
	"periscope/engine/internal/text"
	"periscope/engine/polyomino"
)

const (
	// MinSide is the fewest cells along a side of the board.
	MinSide = 3
	// maxConfigBytes allows the longest config that can fit a board, with extra spaces.
	maxConfigBytes = 1000
)

// A Spec is a game's parameters as typed. Zero values take the defaults.
type Spec struct {
	Mode, Fleet, Symmetry, Config string
	Width, Height                 int
	Difficulty                    string
}

// Params validates s and fills in the defaults, or returns an error with every fault.
// It does not check that the fleet fits the board: that takes a search, which package ai runs.
func (s Spec) Params() (Params, error) {
	var f engine.Faults
	mode := keyword(&f, "mode", s.Mode, Duel, Single, Puzzle)
	presets := Presets()
	p := presets[slices.IndexFunc(presets, func(p Params) bool { return p.Mode == mode })]
	p.Fleet = keyword(&f, "fleet", s.Fleet, Unknown, Random, Standard)
	p.Symmetry = keyword(&f, "symmetry", s.Symmetry, polyomino.All, polyomino.Rotate, polyomino.Mirror, polyomino.None)
	p.Difficulty = difficulty(&f, mode, s.Difficulty)
	p.Width = side(&f, "width", cmp.Or(s.Width, p.Width))
	p.Height = side(&f, "height", cmp.Or(s.Height, p.Height))
	if strings.TrimSpace(s.Config) != "" {
		p.Groups = parseConfig(&f, s.Config)
	}
	if room := p.Size().Area() / 2; len(f) == 0 && p.ShipCells() > room {
		f.Add("config", "fleet_too_large", "%s has %d ship cells, and ships may fill at most half the board "+
			"(%d cells of %v): use a larger board or a smaller fleet", p.Config(), p.ShipCells(), room, p.Size())
	}
	if len(f) > 0 {
		return Params{}, engine.Faulty(engine.InvalidParameters, f)
	}
	return p, nil
}

// keyword returns the choice that was typed. The first choice is the default.
func keyword[K ~string](f *engine.Faults, field, typed string, choices ...K) K {
	word := K(strings.ToLower(strings.TrimSpace(typed)))
	if slices.Contains(choices, word) {
		return word
	}
	if word != "" {
		f.Add(field, "unknown_choice", "%s is %.20q: use %s", field, typed, text.List(choices, "or"))
	}
	return choices[0]
}

func difficulty(f *engine.Faults, mode Mode, typed string) Difficulty {
	if strings.TrimSpace(typed) == "" {
		return ""
	}
	if mode != Puzzle {
		f.Add("difficulty", "unknown_choice", `only a puzzle has a difficulty: set mode to "puzzle", or leave it out`)
	}
	return keyword(f, "difficulty", typed, Easy, Medium, Hard)
}

func side(f *engine.Faults, field string, n int) int {
	if n < MinSide || n > engine.MaxSide {
		f.Add(field, "side", "%s is %d: a side has %d to %d cells", field, n, MinSide, engine.MaxSide)
	}
	return n
}

var nextGroup = regexp.MustCompile(`^(\d{1,9})\s*[*xX×]\s*(\d{1,9})(?:\s*[,;、]\s*|\s+|$)`)

func parseConfig(f *engine.Faults, config string) []Group {
	if len(config) > maxConfigBytes {
		f.Add("config", "config_syntax", "config is longer than %d bytes", maxConfigBytes)
		return nil
	}
	var groups []Group
	for rest := strings.TrimSpace(engine.PlainText(config)); rest != "" || groups == nil; {
		match := nextGroup.FindStringSubmatch(rest)
		if match == nil {
			f.Add("config", "config_syntax",
				`config cannot be read at %.20q: list groups as copies*size, as in "2*6,3*4"`, rest)
			return nil
		}
		// Nine digits always fit an int.
		copies, _ := strconv.Atoi(match[1])
		cells, _ := strconv.Atoi(match[2])
		g := Group{copies, cells}
		switch {
		case cells < 1 || cells > polyomino.MaxCells:
			f.Add("config", "shape_size",
				"group %v has shapes of %d cells: a shape has 1 to %d, and a group is copies*size",
				g, cells, polyomino.MaxCells)
		case copies < 1:
			f.Add("config", "no_copies", "group %v has no copies: leave it out", g)
		case copies > engine.MaxSide*engine.MaxSide:
			f.Add("config", "fleet_too_large", "group %v has more copies than any board has cells", g)
		}
		groups = append(groups, g)
		rest = rest[len(match[0]):]
	}
	return groups
}
