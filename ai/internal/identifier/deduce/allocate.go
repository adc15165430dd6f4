package deduce

// firstLevelShare is the current level's share of the steps, where each later level has 1.
// It gets more because the first ships have the longest lists, and all later boards descend from them.
const firstLevelShare = 1.5

// allocateSteps divides one level's steps among its particles by priority, given
// the steps and levels that are left. It returns the steps allocated.
func allocateSteps(level []particle, steps, levels int) (planned float64) {
	budget := float64(steps+1) * firstLevelShare / (firstLevelShare + float64(levels-1))
	allMoves := 0.0
	for i := range level {
		p := &level[i]
		p.quota = float64(p.width)
		allMoves += float64(p.cost * p.quota)
	}
	// A level may exceed its share if that keeps the result exact.
	if allMoves <= max(budget, float64(steps/2)) {
		return allMoves
	}
	// Raise the moves per unit of priority until the steps are used up.
	const rounds = 6
	rate := 0.0
	for range rounds {
		full, rest := 0.0, 0.0
		for i := range level {
			if p := &level[i]; rate*damped(p.priority) >= float64(p.width) {
				full += float64(p.cost * float64(p.width))
			} else {
				rest += float64(p.cost * damped(p.priority))
			}
		}
		if rest > 0 {
			rate = max(rate, (budget-full)/rest)
		}
	}
	for i := range level {
		level[i].quota = rate * damped(level[i].priority)
	}
	return budget
}

// moveCost estimates the steps for one of a node's moves.
func (t *table) moveCost(n *node) float64 {
	size := n.size()
	if branchGroup := &n.domains[n.branchGroup]; n.branchCluster == 0 && !branchGroup.chosen {
		size -= len(branchGroup.list) - t.runEnd(branchGroup.list, 0)
	}
	if n.left > 2 {
		size *= 3
	}
	return float64(nodeSteps + size)
}
