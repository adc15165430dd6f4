package memory

import (
	"slices"

	"periscope/engine"
)

// imagesOf returns a fleet and, if turned, its turns and flips that keep the
// board's shape.
func imagesOf(fleet engine.Fleet, size engine.Size, turned bool) []engine.Fleet {
	if !turned {
		return []engine.Fleet{fleet}
	}
	images := make([]engine.Fleet, 4, 8)
	if size.Width == size.Height {
		images = images[:8]
	}
	for symmetry := range images {
		for ship := range fleet.All() {
			if symmetry&1 != 0 {
				ship.Corner.X = size.Width - ship.Corner.X - ship.Size.Width
			}
			if symmetry&2 != 0 {
				ship.Corner.Y = size.Height - ship.Corner.Y - ship.Size.Height
			}
			if symmetry&4 != 0 {
				ship = engine.Ship{Corner: engine.Cell{X: ship.Corner.Y, Y: ship.Corner.X}, Size: transposed(ship.Size)}
			}
			images[symmetry] = images[symmetry].With(ship)
		}
	}
	return images
}

// placesOf returns every way for a piece to lie on an empty board.
func placesOf(piece, board engine.Size) (places []engine.Ship) {
	for _, lying := range slices.Compact([]engine.Size{piece, transposed(piece)}) {
		for y := 0; y+lying.Height <= board.Height; y++ {
			for x := 0; x+lying.Width <= board.Width; x++ {
				places = append(places, engine.Ship{Corner: engine.Cell{X: x, Y: y}, Size: lying})
			}
		}
	}
	return places
}

func transposed(s engine.Size) engine.Size { return engine.Size{Width: s.Height, Height: s.Width} }
