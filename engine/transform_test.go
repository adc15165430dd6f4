package engine

import "testing"

func TestATransformMovesAShipWithItsCells(t *testing.T) {
	board := Size{Width: 5, Height: 4}
	ships := board.Ships(Size{Width: 3, Height: 1})
	if len(ships) != 3*4+5*2 {
		t.Fatalf("a 3x1 has %d positions on %v, want 22", len(ships), board)
	}
	for transform := range Transforms {
		for _, ship := range ships {
			if got := transform.Ship(ship, board); got.Cells() != transform.Cells(ship.Cells(), board) {
				t.Errorf("transform %d takes %v to %v, away from its cells", transform, ship, got)
			}
		}
	}
}
