package deduce

// headStart is how many later levels' worth of steps the next level gets. The
// first ships have the longest lists, and every later board descends from them.
const headStart = 1.5

// plan shares one level's steps among its particles by their promise, given
// the steps and levels that are left. It returns the steps shared out.
func plan(level []particle, steps, levels int) (planned float64) {
	budget, whole := float64(steps+1)*headStart/(headStart+float64(levels-1)), 0.0
	for i := range level {
		p := &level[i]
		p.quota = float64(p.width)
		whole += float64(p.cost * p.quota)
	}
	// Staying exact is worth more than a fair share.
	if whole <= max(budget, float64(steps/2)) {
		return whole
	}
	// Raise the moves for each unit of promise until the steps are used up.
	const rounds = 6
	rate := 0.0
	for range rounds {
		full, rest := 0.0, 0.0
		for i := range level {
			if p := &level[i]; rate*softened(p.promise) >= float64(p.width) {
				full += float64(p.cost * float64(p.width))
			} else {
				rest += float64(p.cost * softened(p.promise))
			}
		}
		if rest > 0 {
			rate = max(rate, (budget-full)/rest)
		}
	}
	for i := range level {
		level[i].quota = rate * softened(level[i].promise)
	}
	return budget
}

// moveCost estimates the steps for one of a node's moves.
func (t *table) moveCost(n *node) float64 {
	size := n.size()
	if lead := &n.pools[n.lead]; n.pivot == 0 && !lead.chosen {
		size -= len(lead.list) - t.runEnd(lead.list, 0)
	}
	if n.left > 2 {
		size *= 3
	}
	return float64(nodeSteps + size)
}
