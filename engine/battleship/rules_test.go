package battleship_test

import (
	"slices"
	"strings"
	"testing"

	"periscope/engine"
	"periscope/engine/battleship"
	"periscope/engine/internal/enginetest"
)

var shoot = enginetest.Shoot

func rulesOf(t *testing.T, p battleship.Params) battleship.Rules {
	t.Helper()
	rules, err := battleship.New(p)
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

func small(ships ...int) battleship.Params {
	return battleship.Params{Width: 6, Height: 5, Ships: ships, Touching: true}
}

func ship(piece string, x, y int, o string) engine.Placement {
	return engine.Placement{Piece: piece, Corner: engine.Cell{X: x, Y: y}, Orientation: o}
}

// inLine starts a battle in which each has a 3x1 and then a 2x1 along row 0.
func inLine(t *testing.T, rules battleship.Rules) engine.State {
	fleet, err := rules.List([]engine.Placement{ship("3x1", 0, 0, "H"), ship("2x1", 3, 0, "H")})
	if err != nil {
		t.Fatal(err)
	}
	return enginetest.Play(t, rules, engine.NewState(rules.Size()),
		engine.Move{Kind: engine.Place, Player: 1, Fleet: fleet},
		engine.Move{Kind: engine.Place, Player: 2, Fleet: fleet})
}

func TestOnlyAShipsLastCellSinksIt(t *testing.T) {
	rules := rulesOf(t, small(2, 3))
	s := enginetest.Play(t, rules, inLine(t, rules), shoot(1, 2, 0), shoot(2, 0, 4), shoot(1, 3, 0), shoot(2, 3, 0))
	if seen := s.Side(1).Seen; seen.Rows()[0] != "..XX.." || !slices.Equal(rules.Afloat(seen), []int{3, 2}) {
		t.Errorf("two hits on two ships gave\n%v", seen)
	}
	s = enginetest.Play(t, rules, s, shoot(1, 4, 0))
	want := `BattleshipGameState
phase: battle
current_player: 2
size: 6x5
ships: 3,2
touching: true
shoot_again: false
own_ships_afloat: 3,2
opponent_ships_afloat: 3

[PLAYER 1 PERSPECTIVE]

SELF_BOARD_TRUE (6x5, y=0..4 top to bottom, x=0..5 left to right)
legend: '.'=empty, 'S'=ship, 'X'=hit ship, 'o'=miss
row0: SSSXS.
row1: ......
row2: ......
row3: ......
row4: o.....

OPPONENT_BOARD_KNOWLEDGE (6x5, y=0..4 top to bottom, x=0..5 left to right)
legend: '.'=unknown, 'X'=hit, 'o'=miss, '#'=sunk ship
row0: ..X##.
row1: ......
row2: ......
row3: ......
row4: ......

total_shots_fired_by_self: 3
total_hits_on_opponent: 3`
	if got := rules.TextState(s.View(rules, 1)); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestAHitEarnsAnotherShotOnlyIfAskedFor(t *testing.T) {
	p := small(3, 2)
	p.ShootAgain = true
	rules := rulesOf(t, p)
	s := enginetest.Play(t, rules, inLine(t, rules),
		shoot(1, 3, 0), shoot(1, 4, 0), shoot(1, 5, 0), shoot(2, 5, 0), shoot(1, 0, 0), shoot(1, 1, 0), shoot(1, 2, 0))
	won := engine.Status{Phase: engine.Finished, Winner: 1, End: engine.FleetDestroyed}
	if s.Status != won || s.Side(1).Seen.Sunk.Len() != 2 {
		t.Errorf("got %+v", s.Status)
	}
	rules = rulesOf(t, small(3, 2))
	s = enginetest.Play(t, rules, inLine(t, rules), shoot(1, 3, 0))
	if _, err := rules.Apply(s, shoot(1, 4, 0)); engine.CodeOf(err) != engine.NotYourTurn {
		t.Errorf("a second shot gives %v", err)
	}
}

func TestADrawingMustSplitInExactlyOneWay(t *testing.T) {
	for _, test := range []struct {
		rows     string
		touching bool
		fault    string
	}{
		{"###... ##....", true, ""},
		{"###... ...##.", true, ""},
		{"#####.", true, "ambiguous"},
		{"###... #..... #.....", true, "ambiguous"},
		{"####.. .....#", true, "no_split"},
		{"####..", true, "cell_count"},
		{"###.##", false, ""},
		{"#####.", false, "no_split"},
		{"###... ...##.", false, "no_split"},
	} {
		p := small(3, 2)
		p.Touching = test.touching
		rules := rulesOf(t, p)
		board := enginetest.Ships(t, strings.Fields(test.rows)...)
		s, err := rules.Apply(engine.NewState(rules.Size()), enginetest.Place(1, board))
		if test.fault == "" && (err != nil || s.Side(1).Fleet.Len() != 2) ||
			test.fault != "" && enginetest.Faults(t, err, engine.InvalidPlacement)[0].Code != test.fault {
			t.Errorf("%+v: %v", test, err)
		}
	}
}

func TestListedShipsThatMayNotTouchAreRefusedAtACorner(t *testing.T) {
	rules := rulesOf(t, battleship.Params{Width: 6, Height: 5, Ships: []int{3, 1}})
	_, err := rules.List([]engine.Placement{ship("3x1", 0, 0, "H"), ship("1x1", 3, 1, "")})
	fault := enginetest.Faults(t, err, engine.InvalidPlacement)[0]
	if fault.Code != "touching" || fault.Path != "placements/1" || fault.Cells.Len() != 4 {
		t.Errorf("got %+v", fault)
	}
	if _, err := rules.List([]engine.Placement{ship("3x1", 0, 0, "H"), ship("1x1", 4, 1, "")}); err != nil {
		t.Error(err)
	}
}

func TestParametersBeyondTheLimitsAreNamed(t *testing.T) {
	for code, p := range map[string]battleship.Params{
		"side":            {Width: 4, Height: 10, Ships: []int{2}},
		"ship_count":      {Width: 15, Height: 15, Ships: slices.Repeat([]int{1}, 13)},
		"ship_length":     {Width: 15, Height: 15, Ships: []int{2, 8}},
		"ship_too_long":   small(7),
		"fleet_too_large": small(5, 4, 2),
	} {
		_, err := battleship.New(p)
		if faults := enginetest.Faults(t, err, engine.InvalidParameters); len(faults) != 1 || faults[0].Code != code {
			t.Errorf("%s: got %+v", code, faults)
		}
	}
	for _, preset := range battleship.Presets() {
		rulesOf(t, preset.Params)
	}
}
