package battleship

import (
	"fmt"
	"slices"

	"periscope/engine"
	"periscope/engine/internal/fleet"
)

// Limits on the parameters. engine.MaxSide and engine.MaxShips apply too.
const (
	MinSide   = 5
	MaxLength = 7
)

// Params choose a variant. No field has a default, so start from a preset.
type Params struct {
	Width, Height int
	// Ships has each ship's length.
	Ships []int
	// Touching lets ships touch. Without it they may not, even at a corner.
	Touching bool
	// ShootAgain gives another shot for each hit.
	ShootAgain bool
	// Single is the game for one player, which begins at Rules.StartSingle. Nobody shoots back.
	Single bool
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

// New returns the rules for p, or an error that lists every parameter out of range.
// It does not check that the fleet fits the board: that takes a search, which package ai runs.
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

func (p Params) faults() (faults engine.Faults) {
	checkSide := func(name string, side int) {
		if side < MinSide || side > engine.MaxSide {
			faults.Add(name, "side", "%s is %d: a side has %d to %d cells", name, side, MinSide, engine.MaxSide)
		}
	}
	checkSide("width", p.Width)
	checkSide("height", p.Height)
	if n := len(p.Ships); n < 1 || n > engine.MaxShips {
		faults.Add("ships", "ship_count", "ships lists %d lengths: a fleet has 1 to %d ships", n, engine.MaxShips)
		return faults
	}
	cells := 0
	for i, length := range p.Ships {
		cells += length
		if length < 1 || length > MaxLength {
			faults.Add(fmt.Sprintf("ships/%d", i), "ship_length",
				"ship %d has length %d: a ship has 1 to %d cells", i, length, MaxLength)
		}
	}
	if faults != nil {
		return faults
	}
	size := engine.Size{Width: p.Width, Height: p.Height}
	if longest := slices.Max(p.Ships); longest > max(p.Width, p.Height) {
		faults.Add("ships", "ship_too_long",
			"a ship of length %d cannot lie on a %v board: use a larger board or a shorter ship", longest, size)
	} else if cells > size.Area()/3 {
		faults.Add("ships", "fleet_too_large", "the ships have %d cells, and may fill at most a third of the board "+
			"(%d cells of %v): use a larger board or a smaller fleet", cells, size.Area()/3, size)
	}
	return faults
}
