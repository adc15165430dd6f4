// Package identifier connects Identifier's rules and solver to the shared code. Start at [Definition].
//
// Below it, deduce computes the posterior and makes puzzles with few clues, reason gives hints and makes graded
// puzzles, and packing finds and draws legal boards.
package identifier

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"

	"periscope/ai/game"
	"periscope/ai/internal/identifier/packing"
	"periscope/engine"
	"periscope/engine/identifier"
)

// Definition describes the game.
var Definition = &game.Definition{
	Name:  identifier.Name,
	Title: title,
	Parameters: []game.Parameter{
		game.Mode("duel", "single", "puzzle"),
		game.Width(usual.Width, identifier.MinSide),
		game.Height(usual.Height, identifier.MinSide),
		{
			Name: "fleet", Default: string(usual.Fleet), Choices: []string{"unknown", "random", "standard"},
			Help: "Shapes of each player's own design, drawn and shown, or straight lines.", Placeholder: "NAME",
		},
		{
			Name: "symmetry", Default: string(usual.Symmetry), Choices: []string{"all", "rotate", "mirror", "none"},
			Help: "How a copy of a shape may be turned.", Placeholder: "NAME",
		},
		{
			Name: "config", Default: usual.Config(),
			Help: "Groups of shapes, as copies*size. A puzzle has 3*9 unless this is given.", Placeholder: "GROUPS",
		},
		{
			Name: "difficulty", Choices: []string{"easy", "medium", "hard"},
			Help:        "The reasoning that a puzzle needs. Without it, a puzzle has as few clues as possible.",
			Placeholder: "NAME",
		},
		{
			Name: "shapes", Kind: game.Drawings, PositionOnly: true, Implies: game.Params{"fleet": "random"},
			Help: "The shapes of a random fleet, which they imply, in the order of config.", Placeholder: "ROWS",
		},
	},
	Presets:      presets(),
	Players:      players,
	NewVariant:   newVariant,
	ReadPosition: readPosition,
	VariantOf: func(r engine.Rules) game.Variant {
		if rules, ok := r.(identifier.Rules); ok {
			return variant{rules}
		}
		return nil
	},
}

const title = "Identifier"

// usual holds the defaults.
var usual = identifier.Presets()[0]

func newVariant(p game.Params) (game.Variant, error) {
	params, err := parse(p, engine.Size{})
	return variant{identifier.Rules{Params: params}}, err
}

// readPosition treats a cell drawn as a ship as a hit.
func readPosition(p game.Params, board engine.Drawing) (game.Variant, engine.Seen, error) {
	params, err := parse(p, board.Size)
	if err != nil {
		return nil, engine.Seen{}, err
	}
	board.Hits = board.Hits.Union(board.Ships)
	v, err := withShapes(params, game.Get[[][]string](p, "shapes", nil))
	return v, board.Seen, err
}

// parse takes from size any side that p leaves out. The engine fills in the other defaults.
func parse(p game.Params, size engine.Size) (identifier.Params, error) {
	return identifier.Spec{
		Mode:       game.Get(p, "mode", ""),
		Width:      game.Get(p, "width", size.Width),
		Height:     game.Get(p, "height", size.Height),
		Fleet:      game.Get(p, "fleet", ""),
		Symmetry:   game.Get(p, "symmetry", ""),
		Config:     game.Get(p, "config", ""),
		Difficulty: game.Get(p, "difficulty", ""),
	}.Params()
}

func presets() (all []game.Preset) {
	for _, p := range identifier.Presets() {
		all = append(all, game.Preset{Params: variant{identifier.Rules{Params: p}}.Params()})
	}
	return all
}

// A variant is a game.Variant. Its rules have no shapes until Start has been given a deal.
type variant struct{ rules identifier.Rules }

var (
	_ game.Deducer    = variant{}
	_ game.Counter    = variant{}
	_ game.Hinter     = variant{}
	_ game.Dealer     = variant{}
	_ game.Normalizer = variant{}
)

func (v variant) Rules() engine.Rules                 { return v.rules }
func (v variant) Duel() bool                          { return v.rules.Mode == identifier.Duel }
func (v variant) Check(pacer game.Pacer) error        { return packing.Check(pacer, v.rules) }
func (v variant) Contradiction(s engine.State) string { return v.rules.Contradiction(s) }

func (v variant) Describe(engine.Seen) string {
	r := v.rules
	return fmt.Sprintf("%s, %v, %s fleet %s, symmetry %s", title, r.Size(), r.Fleet, r.Config(), r.Symmetry)
}

func (v variant) Params() game.Params {
	p := v.rules.Params
	params := game.Params{
		"mode": string(p.Mode), "width": p.Width, "height": p.Height,
		"fleet": string(p.Fleet), "symmetry": string(p.Symmetry), "config": p.Config(),
	}
	// Stored games and benchmark runs identify an ungraded puzzle by its parameters without a difficulty.
	if p.Difficulty != "" {
		params["difficulty"] = string(p.Difficulty)
	}
	return params
}

func (v variant) NormalParams() game.Params {
	v.rules.Groups = slices.SortedFunc(slices.Values(v.rules.Groups), func(a, b identifier.Group) int {
		return cmp.Or(b.Cells-a.Cells, b.Copies-a.Copies)
	})
	return v.Params()
}

func (v variant) CanQuery(seen engine.Seen) bool {
	return v.rules.Mode != identifier.Puzzle && !seen.Open().Empty()
}

// RandomPlacement chooses shapes first and positions second, as people do.
func (v variant) RandomPlacement(pacer game.Pacer, rng *rand.Rand) (engine.Move, error) {
	board, err := packing.Board(pacer, v.rules, rng)
	return engine.Move{Kind: engine.Place, Board: board}, err
}

// Cost is Long for a game larger than the 8x8 and 9x9 presets, for a full count, and for dealing a puzzle or a goal.
func (v variant) Cost(work game.Work) game.Cost {
	switch {
	case work == game.Checking:
		// A request waits for the check even with ?wait=0, so it must not queue behind long work.
		return game.Short
	case v.large(), work == game.Counting, work == game.Dealing && !v.Duel():
		return game.Long
	}
	return game.Short
}

func (v variant) large() bool {
	const area, shipCells, shapeCells = 81, 27, 9
	return v.rules.Size().Area() > area || v.rules.ShipCells() > shipCells ||
		slices.ContainsFunc(v.rules.Groups, func(g identifier.Group) bool { return g.Cells > shapeCells })
}
