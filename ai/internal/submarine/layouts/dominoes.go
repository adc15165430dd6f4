package layouts

func dominoesWithin(cells Bits) int {
	return (cells & (cells >> 1)).Len() + (cells & (cells >> Stride)).Len()
}

// An overlap is two 2x1 placements that share one cell, its middle. A cell with 2, 3 or 4
// neighbours is the middle of 1, 3 or 6 overlaps. overlaps holds that number for every
// cell in bit-sliced form: one word for each binary digit.
type overlaps struct{ ones, twos, fours Bits }

func overlapsEndingIn(ends Bits) overlaps {
	left, right, up, down := ends<<1, ends>>1, ends<<Stride, ends>>Stride
	straight, bent := left&right|up&down, (left|right)&(up|down)
	four := left & right & up & down
	return overlaps{(straight | bent) &^ four, straight & bent, four}
}

func (e overlaps) at(middles Bits) int {
	return (e.ones & middles).Len() + 2*(e.twos&middles).Len() + 4*(e.fours&middles).Len()
}

// coverByDominoes adds the 2x1 ships' part of covered. It first credits each placement as if the
// second 2x1 could lie anywhere clear of the square and the line, and then subtracts the cases
// in which the two overlap.
func (c *counter) coverByDominoes() {
	free := Board &^ c.Misses
	for middles := free; middles != 0; middles &= middles - 1 {
		middle := middles.First()
		for ends := Bits(1<<middle).Neighbours() & free; ends != 0; {
			end := ends.First()
			ends &= ends - 1
			hits := c.hit(middle) + c.hit(end)
			if end > middle && hits < 2 {
				weight := c.pairs.dominoWeight(middle, end, hits)
				c.covered[middle] += weight
				c.covered[end] += weight
			}
			for others := ends; others != 0; others &= others - 1 {
				other := others.First()
				if both := hits + c.hit(middle) + c.hit(other); both < 4 {
					weight := c.pairs.overlapWeight(middle, end, other, both)
					c.covered[middle] -= 2 * weight
					c.covered[end] -= weight
					c.covered[other] -= weight
				}
			}
		}
	}
}

func (c *counter) hit(slot int) uint { return uint(c.Hits >> (slot & 63) & 1) }
