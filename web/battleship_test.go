package web_test

import (
	"fmt"
	"testing"

	"periscope/engine"
	"periscope/engine/battleship"
)

func battleshipGame(t *testing.T, p battleship.Params) string {
	return marshal(t, map[string]any{
		"game": "battleship", "opponent": "random", "seed": 1,
		"width": p.Width, "height": p.Height, "ships": p.Ships, "touching": p.Touching, "shoot_again": p.ShootAgain,
	})
}

// hiddenFleet learns where a seeded game's computer hides, by resigning a copy of that game.
func hiddenFleet(s server, request string) engine.CellSet {
	game := s.post("/games", "", request)
	s.move(game, "placement?wait=30", `{"random":true}`)
	return drawn(s.t, s.move(game, "resignation", "").Revealed.Boards[1].Board...)
}

func TestEachBattleshipPresetIsPlayedToItsEnd(t *testing.T) {
	t.Parallel()
	for _, preset := range battleship.Presets() {
		t.Run(preset.Name, func(t *testing.T) {
			t.Parallel()
			s := serve(t)
			request := battleshipGame(t, preset.Params)
			p := openTab(t, s.seat(s.post("/games", "", request)))
			p.asPhone()
			p.read(".dock", "Destroyer")
			p.tap("#random")
			p.tap("#start")
			p.count("#board1 .ship", len(preset.Ships))

			fleet, shots := hiddenFleet(s, request), 0
			for c := range fleet.All() {
				p.myTurn()
				if preset.ShootAgain && shots > 0 {
					p.read("#headline", "Fire again")
				}
				p.tap(cell(2, c))
				shots++
				p.count("#board2 .cell.hit", shots)
				if p.has(cell(2, c)+".sunk") && shots < fleet.Len() {
					p.read("#detail", "sank")
					p.read("#announcer", "You sank a")
					p.await(`$$("#board2 .ship").length === $$("#board2 .roster .sunk").length`)
					if p.has("#board2 .clear") == preset.Touching {
						t.Errorf("cells beside a sunk ship are shown as empty: %t", preset.Touching)
					}
				}
			}
			p.read("#headline", "Victory")
			p.count("#board2 .ship.sunk", len(preset.Ships))
			p.count("#board2 .roster .sunk", len(preset.Ships))
			p.see("#commitments .verified")
		})
	}
}

func TestOnTheLargestBoardShipsAreKeptApartAndAFingerAimsFirst(t *testing.T) {
	t.Parallel()
	s := serve(t)
	largest := battleship.Params{Width: 15, Height: 15, Ships: []int{7, 7, 7, 6, 6, 6, 5, 5, 4, 3, 2, 1}}
	request := battleshipGame(t, largest)
	p := openTab(t, s.seat(s.post("/games", "", request)))
	p.asPhone()
	p.tap(cell(1, at(0, 0)))
	p.tap(cell(1, at(7, 1)))
	p.read("#notice", "may not touch")
	p.count("#board1 .ship-cell", 7)
	p.tap("#dismiss")
	p.tap("#random")
	p.tap("#start")

	p.tap(cell(2, at(13, 14)))
	p.tap(cell(2, at(14, 14)))
	p.read("#fire", "O15")
	p.count("#board2 .latest", 0)
	p.tap("#fire")
	p.see(cell(2, at(14, 14)) + ".latest")
}

func TestRandomPlacesEvenTheDensestFleets(t *testing.T) {
	t.Parallel()
	p := openTab(t, serve(t).URL)
	for _, params := range []battleship.Params{
		{Width: 5, Height: 5, Ships: []int{1, 1, 1, 1, 1, 1, 1, 1}},
		{Width: 7, Height: 7, Ships: []int{2, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1}},
		{Width: 5, Height: 15, Ships: []int{7, 7, 7, 4}},
		{Width: 15, Height: 15, Ships: []int{7, 7, 7, 7, 7, 7, 7, 7, 7, 6, 5, 1}},
	} {
		rules, err := battleship.New(params)
		if err != nil {
			t.Fatal(err)
		}
		var pieces []string
		for _, length := range params.Ships {
			pieces = append(pieces, fmt.Sprintf("%dx1", length))
		}
		var placements []engine.Placement
		for _, ship := range eval[[]struct {
			Piece string `json:"piece"`
			O     string `json:"o"`
			X     int    `json:"x"`
			Y     int    `json:"y"`
		}](p, `(await import("./assets/fleet/random.js")).randomFleet(%s, { width: %d, height: %d, touching: false })`,
			marshal(t, pieces), params.Width, params.Height) {
			placement := engine.Placement{Piece: ship.Piece, Corner: at(ship.X, ship.Y), Orientation: ship.O}
			placements = append(placements, placement)
		}
		if _, err := rules.List(placements); err != nil {
			t.Errorf("%v: %v", params, err)
		}
	}
}
