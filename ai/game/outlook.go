package game

import "periscope/engine"

// An Outlook values a Sinker's position in shots. It assumes a uniform fleet, and best known play from here on.
type Outlook struct {
	// Needed is the mean number of shots still needed. On the empty board it is the game's par.
	Needed float64
	// Best holds the cells that best known play would shoot. It is empty once the fleet is sunk.
	Best engine.CellSet
	// Cost returns the mean number of shots that an open cell loses against those: from 0 to 1.
	Cost func(engine.Cell) float64
	// OffPattern holds the cells that leave a search pattern which the earlier shots have set up.
	OffPattern engine.CellSet
	// ShootAgain reports whether a hit earns another shot.
	ShootAgain bool
}
