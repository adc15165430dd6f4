package battleship

import (
	"fmt"
	"slices"

	"periscope/engine"
	"periscope/engine/internal/fleet"
)

// The limits of the parameters, beside engine.MaxSide and engine.MaxShips.
const (
	MinSide   = 5
	MaxLength = 7
)

// Params choose a variant. No field has a default: start from a preset.
type Params struct {
	Width, Height int
	// Ships has each ship's length.
	Ships []int
	// Touching lets ships meet. Without it they do not, even at a corner.
	Touching bool
	// ShootAgain gives another shot for each hit.
	ShootAgain bool
}

// A Preset is a variant with a name.
type Preset struct {
	Name string
	Params
}

// Presets returns the usual variants. The first, classic, is the default.
func Presets() []Preset {
	return []Preset{
		{"classic", Params{Width: 10, Height: 10, Ships: []int{5, 4, 3, 3, 2}, Touching: true}},
		{"sea battle", Params{Width: 10, Height: 10, Ships: []int{4, 3, 3, 2, 2, 2, 1, 1, 1, 1}, ShootAgain: true}},
		{"quick", Params{Width: 8, Height: 8, Ships: []int{4, 3, 2, 2}, Touching: true}},
	}
}

// New checks the limits of p, and reports every fault. Whether a fleet within
// them fits the board takes a search, which is left to package ai.
func New(p Params) (Rules, error) {
	if err := engine.Faulty(engine.InvalidParameters, p.faults()); err != nil {
		return Rules{}, err
	}
	p.Ships = slices.SortedFunc(slices.Values(p.Ships), func(a, b int) int { return b - a })
	spec := fleet.Spec{Size: engine.Size{Width: p.Width, Height: p.Height}, Apart: !p.Touching}
	for _, length := range p.Ships {
		spec.Pieces = append(spec.Pieces, engine.Size{Width: length, Height: 1})
	}
	return Rules{p, spec}, nil
}

func (p Params) faults() (faults []engine.Fault) {
	add := func(path, code, format string, args ...any) {
		faults = append(faults, engine.Fault{Path: path, Code: code, Detail: fmt.Sprintf(format, args...)})
	}
	for i, side := range []int{p.Width, p.Height} {
		if name := []string{"width", "height"}[i]; side < MinSide || side > engine.MaxSide {
			add(name, "side", "%s is %d: a side has %d to %d cells", name, side, MinSide, engine.MaxSide)
		}
	}
	if len(p.Ships) < 1 || len(p.Ships) > engine.MaxShips {
		add("ships", "ship_count", "ships lists %d lengths: a fleet has 1 to %d ships", len(p.Ships), engine.MaxShips)
		return faults
	}
	cells := 0
	for i, length := range p.Ships {
		if cells += length; length < 1 || length > MaxLength {
			add(fmt.Sprintf("ships/%d", i), "ship_length", "ship %d has length %d: a ship has 1 to %d cells", i, length, MaxLength)
		}
	}
	size := engine.Size{Width: p.Width, Height: p.Height}
	switch longest := slices.Max(p.Ships); {
	case faults != nil:
	case longest > max(p.Width, p.Height):
		add("ships", "ship_too_long", "a ship of length %d cannot lie on a %v board: use a larger board or a shorter ship", longest, size)
	case cells > size.Area()/3:
		add("ships", "fleet_too_large", "the ships have %d cells, and may fill at most a third of the board (%d cells of %v): use a larger board or a smaller fleet",
			cells, size.Area()/3, size)
	}
	return faults
}
