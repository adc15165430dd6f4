// Package layouts counts, samples and draws the layouts of a Battleship fleet that fit
// the shots so far. Start at [Position] and [Count].
//
// A placement is one position of one ship, and a layout is a placement for every ship
// afloat. Ships of one length are interchangeable, so the empty classic board has
// 15,046,987,768 layouts. A slot is the index of a cell, 16y+x.
//
// # Counting
//
// Count finds how many layouts fit, and how many of them cover each cell, by one of three
// methods. Each has a budget in steps and not in time, so a result does not depend on the
// machine or its load. Tests compare the first two with a plain enumerator over random
// sizes, fleets and rules, and classic with recorded counts.
//
// Listing (listing.go) is exact. It suits ships that may touch, or a few that may not.
//
//  1. While a hit is uncovered, try each ship that could cover it. With a single hit, count
//     all layouts instead, and subtract those that avoid it.
//  2. Split the other ships into horizontal and vertical ones. One direction has at most half
//     of them, so at most two of classic's five. Enumerate the placements of these "crossing"
//     ships (parallel.go).
//  3. The rest are parallel, so they can collide only within a run: a stretch of free cells in
//     one line. Their generating function is a product over the runs, and its logarithm is a
//     sum of table entries (cumulants.go). Sliding a crossing ship changes that sum by a few
//     additions, and a short polynomial turns it back into a count (packed.go, wide.go).
//  4. For each run, add up the counts in which it occurs. One pass at the end distributes them
//     among its cells.
//
// One-cell ships that may touch contribute a binomial coefficient. If ships may not touch,
// step 2 enumerates all of them.
//
// A sweep (sweep.go) is exact too. It is dynamic programming over the cells in reading order,
// and merges partial layouts that leave the same cells free. It suits many short ships on a
// crowded board.
//
// A sample (sample.go) is taken when both exceed their budgets. It is sequential Monte Carlo,
// which places one ship at a time, those over hits first. Its counts are unbiased, and a
// chance is the ratio of two of them. It is seeded by the position, so it is repeatable.
//
// # Time and memory
//
// count.go has the budgets. Two caches hold 4,096 positions (10 MB) and 64 tables of runs (under
// 10 MB), and play depends on neither. These are the most that one search took and allocated on
// an AMD EPYC, over a game of random shots, whose scattered hits are the hardest to count:
//
//	go test ./ai/internal/battleship/layouts -run '^$' -bench Corners -benchtime 1x
//
//	fleet                                     a move       exact analysis  random fleet
//	classic                                   6 ms, 3 MB   as a move       0.04 ms
//	sea battle                                9 ms, 3 MB   97 ms, 33 MB    0.5 ms
//	12 ships on 15x15                         44 ms, 3 MB  440 ms, 58 MB   0.1 ms
//	12 that may not touch, a third of 10x10   11 ms, 8 MB  104 ms, 29 MB   115 ms, 12 MB
//	the same on 15x15                         14 ms, 3 MB  116 ms, 51 MB   134 ms, 12 MB
//
// # Drawing a random fleet
//
// [Draw] uses rejection sampling, or if that takes too long draws from a sweep. Both are exactly
// uniform. The densest fleets that may not touch, on boards of about 9x9 and larger, can defeat
// both. They are picked from a weighted sample of 50,000 layouts and then shuffled by 25,000
// moves of one ship, which is close to uniform.
//
// [Fit] decides by exhaustive search whether a fleet fits at all. Of the 3,868,196 allowed
// boards and fleets, 58 do not:
//
//	go test ./ai/internal/battleship/layouts -run Fit -v -every-fleet
package layouts
