package identifier

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"periscope/engine"
	"periscope/engine/internal/text"
	"periscope/engine/polyomino"
)

const (
	minSide = 3
	// maxConfigBytes leaves room for the longest fleet that can fit, typed loosely.
	maxConfigBytes = 1000
)

// A Spec is a game's parameters as typed. Zero values take the defaults.
type Spec struct {
	Mode, Fleet, Symmetry, Config string
	Width, Height                 int
}

// Params checks the form and the limits of s, and reports every fault. Whether
// the fleet can exist and fit takes a search, which is left to package ai.
func (s Spec) Params() (Params, error) {
	var f faults
	mode := keyword(&f, "mode", s.Mode, Duel, Single, Puzzle)
	presets := Presets()
	p := presets[slices.IndexFunc(presets, func(p Params) bool { return p.Mode == mode })]
	p.Fleet = keyword(&f, "fleet", s.Fleet, Unknown, Random, Standard)
	p.Symmetry = keyword(&f, "symmetry", s.Symmetry, polyomino.All, polyomino.Rotate, polyomino.Mirror, polyomino.None)
	p.Width, p.Height = side(&f, "width", cmp.Or(s.Width, p.Width)), side(&f, "height", cmp.Or(s.Height, p.Height))
	if strings.TrimSpace(s.Config) != "" {
		p.Groups = parseConfig(&f, s.Config)
	}
	if room := p.Size().Area() / 2; len(f) == 0 && p.ShipCells() > room {
		f.add("config", "fleet_too_large", "%s has %d ship cells, and ships may fill at most half the board (%d cells of %v): use a larger board or a smaller fleet",
			p.Config(), p.ShipCells(), room, p.Size())
	}
	if len(f) > 0 {
		return Params{}, engine.Faulty(engine.InvalidParameters, f)
	}
	return p, nil
}

type faults []engine.Fault

func (f *faults) add(path, code, format string, args ...any) {
	*f = append(*f, engine.Fault{Path: path, Code: code, Detail: fmt.Sprintf(format, args...)})
}

// keyword returns the choice typed, or else the first, which is the default.
func keyword[K ~string](f *faults, field, typed string, choices ...K) K {
	word := K(strings.ToLower(strings.TrimSpace(typed)))
	if slices.Contains(choices, word) {
		return word
	}
	if word != "" {
		f.add(field, "unknown_choice", "%s is %.20q: use %s", field, typed, text.List(choices, "or"))
	}
	return choices[0]
}

func side(f *faults, field string, n int) int {
	if n < minSide || n > engine.MaxSide {
		f.add(field, "side", "%s is %d: a side has %d to %d cells", field, n, minSide, engine.MaxSide)
	}
	return n
}

var nextGroup = regexp.MustCompile(`^(\d{1,9})\s*[*xX×]\s*(\d{1,9})(?:\s*[,;、]\s*|\s+|$)`)

func parseConfig(f *faults, config string) []Group {
	if len(config) > maxConfigBytes {
		f.add("config", "config_syntax", "config is longer than %d bytes", maxConfigBytes)
		return nil
	}
	var groups []Group
	for rest := strings.TrimSpace(engine.PlainText(config)); rest != "" || groups == nil; {
		match := nextGroup.FindStringSubmatch(rest)
		if match == nil {
			f.add("config", "config_syntax", `config cannot be read at %.20q: list groups as copies*size, as in "2*6,3*4"`, rest)
			return nil
		}
		// Nine digits always convert.
		copies, _ := strconv.Atoi(match[1])
		cells, _ := strconv.Atoi(match[2])
		g := Group{copies, cells}
		switch {
		case cells < 1 || cells > polyomino.MaxCells:
			f.add("config", "shape_size", "group %v has shapes of %d cells: a shape has 1 to %d, and a group is copies*size", g, cells, polyomino.MaxCells)
		case copies < 1:
			f.add("config", "no_copies", "group %v has no copies: leave it out", g)
		case copies > engine.MaxSide*engine.MaxSide:
			f.add("config", "fleet_too_large", "group %v has more copies than any board has cells", g)
		}
		groups, rest = append(groups, g), rest[len(match[0]):]
	}
	return groups
}
