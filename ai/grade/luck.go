package grade

import "math"

// randomRegret is roughly the mean regret of a shot chosen at random.
const randomRegret = 0.4

// luckInBits is the information in an answer, minus the information that was expected of it.
func luckInBits(chanceOfHit float64, hit bool) float64 {
	if chanceOfHit <= 0 || chanceOfHit >= 1 {
		return 0
	}
	chance := chanceOfHit
	if !hit {
		chance = 1 - chanceOfHit
	}
	return (1 - chance) * math.Log2((1-chance)/chance)
}

// LuckFor returns the shots that luck saved a player with the given mean regret, in a game that is won by
// sinking. shipCells is the number of cells that the whole fleet covers.
//
// Shot.Luck assumes that the player follows up a hit, which makes it noisy for one who shoots at random. So
// LuckFor blends it with the luck of a random shooter, in proportion to the regret. The proportion does not
// depend on the shot's result, so the mean of luck stays zero.
func (s Shot) LuckFor(meanRegret float64, shipCells int) float64 {
	weight := min(1, meanRegret/randomRegret)
	return (1-weight)*s.Luck + weight*s.randomShootersLuck(shipCells)
}

// randomShootersLuck follows from the r(n+1)/(r+1) random shots that it takes to find r ship cells among n.
func (s Shot) randomShootersLuck(shipCells int) float64 {
	r := shipCells - s.Before.Seen.Hits.Len()
	n := s.Before.Seen.Open().Len()
	savedByHit := float64(n) / float64(r*(r+1))
	if s.Hit {
		return (1 - s.Chance) * savedByHit
	}
	return -s.Chance * savedByHit
}
