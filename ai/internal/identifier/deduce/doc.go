// Package deduce works out what follows from the answers in a game of Identifier: how many
// boards fit, each cell's chance of holding a ship, and whether only one board is left.
// Start at [Quick]. [Clues] uses the same searches to make puzzles.
//
// # The search
//
//  1. A table (table.go) lists each placement that lies on no miss and touches no hit that it
//     leaves uncovered. Bitboards find all the positions of one orientation at once.
//  2. A tree of nodes (node.go, propagate.go) places one ship at a time. It branches on the
//     cluster of hits that the fewest placements cover, or on a group. It prunes a shape whose
//     copies have no room left, and a node whose hits need more ships than remain. Each board has
//     exactly one path, even where groups have equal sizes.
//  3. A sample (sample.go) descends the tree level by level. Where its budget covers a whole level
//     it takes every move, so an easy position comes out exact. Elsewhere it draws moves from a
//     proposal distribution in which ships are independent (proposal.go).
//  4. An exhaustive search (count.go) walks the tree depth first. It follows a sample that found
//     fewer than two different boards, and stops at the second board or at the end of its budget.
//     If it runs out, the chances come from the sample's unfinished boards, so the solver always
//     has a cell to ask.
//
// budget.go lists the limits on each, and what happens when one is reached.
//
// # The prior
//
// [Posterior.Boards] counts each distinct board once. The chances weight the boards as if shapes
// were chosen first and positions second, so a board of awkward shapes, which fit in few ways,
// weighs more than a board of compact ones. The weight of a board is:
//
//   - the same for all boards, if the shapes are given;
//   - 1 / the number of boards with the same shapes, if the empty board can be counted within
//     shapeCountSteps, which makes every choice of shapes that fits equally likely;
//   - otherwise an estimate of that, the product over its ships of 1 / room(shape). The default
//     game and all larger ones use this.
//
// room(shape) is the sum of k^n over the shape's placements on the empty board. n is the number of
// cells that touch the placement, less one for each edge of the board that such a cell lies beyond.
// k = max(3/4, 1 - d/2), where d is roughly the fraction of the board that the other ships take:
//
//	d = 2(cells + ships)(ships - 1) / (ships (width + 1)(height + 1))
//
// A lone ship has k = 1, which makes the estimate exact.
//
// # Reproducibility
//
// A result depends only on the rules and the answers. Samples are seeded by the position, budgets
// are in steps and not in time, and each search is split into two fixed shards whether or not they
// run in parallel. A product that is then added to something is wrapped in float64(), which stops
// the compiler from using a fused multiply-add on some machines.
package deduce
