// Package reason solves Identifier as a person does, by one short argument at a time. Start at [Next],
// which gives a hint. [Puzzle] makes puzzles that need arguments of a given difficulty. Package deduce is the
// exhaustive solver.
//
// # Arguments
//
// A ship is finished once it cannot grow. A place is a position for a missing ship that lies on no empty cell,
// and touches no ship cell that it leaves uncovered (position.go). An area is a patch of places that no other
// place touches (room.go).
//
// Most arguments find a set of places of which the board must use one. A cell that they all cover is then a ship,
// and a cell that they all touch is empty. Each argument has a cost, which is roughly the number of things that a
// person must check (arguments.go):
//
//	apart    the cells around a finished ship are empty                          0
//	exit     an unfinished ship has one open neighbour                           1
//	no_room  no place covers these cells                                         1
//	grow     the places through an unfinished ship                               places
//	cover    all the places of a kind of ship                                    places
//	area     the places in one area, as the others cannot hold every copy        places + other places/3
//	needed   if this cell were empty, the copies would not all fit               5 + places that avoid it
//	blocks   each place over this cell leaves no room for the other ships        5 + 2 places + all places/4
//
// Where shapes are unknown, an argument may first keep only the shapes of which all copies fit. That adds 4, and
// the number of shapes to try.
//
// # Difficulty
//
// A puzzle is solved by always taking the cheapest argument, and its cost is that of its costliest step: up to 4
// is easy, up to 12 medium, and up to 28 hard. So an easy puzzle never needs a supposition, or
// shapes to be compared. Since each step is a proof, a puzzle that can be solved has one solution.
//
// Budgets are counted in steps, so results are the same on every machine.
package reason
