package packing

import (
	"cmp"
	"fmt"
	"slices"

	"periscope/engine"
	"periscope/engine/identifier"
	"periscope/engine/polyomino"
)

// A slot is a group whose shape is to be chosen from a list. Slots that share a
// list take different shapes. A known shape is a list of one.
type slot struct {
	identifier.Group
	// position is the group's index in the config.
	position  int
	shapeList *shapeList
}

// A problem is a fleet to be laid out, whether or not its shapes are known.
type problem struct {
	identifier.Params
	// slots has the largest shapes first, and then the most copies.
	slots []slot
}

// A choice holds, for each slot so far, an index into its list's candidates.
type choice []int

// newProblem returns an error for a fleet that is ruled out by counting alone, without a search.
func newProblem(r identifier.Rules) (*problem, error) {
	p := &problem{Params: r.Params}
	bySize := map[int]*shapeList{}
	for i, g := range r.Groups {
		var list *shapeList
		switch {
		case r.Fleet == identifier.Standard:
			if j := slices.IndexFunc(p.slots, func(s slot) bool { return s.Cells == g.Cells }); j >= 0 {
				p.slots[j].Copies += g.Copies
				continue
			}
			list = newShapeList([]polyomino.Shape{polyomino.Line(g.Cells)}).on(p.Size(), p.Symmetry)
		case len(r.Shapes) > 0:
			list = newShapeList(r.Shapes[i:i+1]).on(p.Size(), p.Symmetry)
		default:
			if bySize[g.Cells] == nil {
				bySize[g.Cells] = allShapes(shapeListKey{g.Cells, p.Symmetry}).on(p.Size(), p.Symmetry)
			}
			list = bySize[g.Cells]
		}
		p.slots = append(p.slots, slot{g, i, list})
	}
	slices.SortStableFunc(p.slots, func(a, b slot) int { return cmp.Or(b.Cells-a.Cells, b.Copies-a.Copies) })
	for _, s := range p.slots {
		if err := p.checkShapeList(s, len(r.Shapes) > 0); err != nil {
			return nil, err
		}
	}
	return p, p.checkRoom()
}

func (p *problem) checkShapeList(s slot, given bool) error {
	sharing := 0
	for _, other := range p.slots {
		if other.shapeList == s.shapeList {
			sharing++
		}
	}
	switch have := len(s.shapeList.candidates); {
	case have >= sharing:
		return nil
	case p.Fleet == identifier.Standard && s.Cells <= p.Height:
		return refuse("no_fit", "a line of %d cells does not fit across the %v board, and symmetry %s does not "+
			"turn it: use a wider board, or symmetry all", s.Cells, p.Size(), p.Symmetry)
	case p.Fleet == identifier.Standard:
		return refuse("no_fit", "a line of %d cells does not fit on the %v board: use a larger board or shorter lines",
			s.Cells, p.Size())
	case given:
		return refuse("no_fit", "shape %d does not fit on the %v board under symmetry %s: use a larger board",
			s.position, p.Size(), p.Symmetry)
	default:
		return refuse("too_few_shapes", "%s has %d groups of size %d, and each needs a different shape, but the "+
			"number of such shapes under symmetry %s on the %v board is only %d: join groups, or change a size",
			p.Config(), sharing, s.Cells, p.Symmetry, p.Size(), have)
	}
}

func (p *problem) checkRoom() error {
	need, room := p.least(nil), roomOn(p.Size())
	ships := 0
	for _, s := range p.slots {
		ships += s.Copies
	}
	switch {
	case ships > room.points:
		return p.tooFull("at most %d shapes can lie there without touching, and it has %d", room.points, ships)
	case need.area > room.area:
		return p.tooFull("with the gaps between them its shapes take at least %d cells, and there is room for %d",
			need.area, room.area)
	}
	return nil
}

func (p *problem) tooFull(reason string, args ...any) error {
	return refuse("no_fit", "%s does not fit on the %v board: "+reason+"; use a larger board or a smaller fleet",
		append([]any{p.Config(), p.Size()}, args...)...)
}

func refuse(code, format string, args ...any) error {
	fault := engine.Fault{Path: "config", Code: code, Detail: fmt.Sprintf(format, args...)}
	return engine.Faulty(engine.InvalidParameters, []engine.Fault{fault})
}

// taken reports whether c has already given this candidate of the list to a slot.
func (p *problem) taken(c choice, list *shapeList, candidate int) bool {
	for i, chosen := range c {
		if chosen == candidate && p.slots[i].shapeList == list {
			return true
		}
	}
	return false
}

// least returns a lower bound on the cost of any whole choice that begins with c.
func (p *problem) least(c choice) (total cost) {
	next := 0
	for i, s := range p.slots {
		if i < len(c) {
			total = total.plus(s.shapeList.candidates[c[i]].cost(), s.Copies)
			continue
		}
		if i > 0 && p.slots[i-1].shapeList != s.shapeList {
			next = 0
		}
		for p.taken(c, s.shapeList, next) {
			next++
		}
		total = total.plus(cost{int(s.shapeList.candidates[next].area), s.shapeList.fewestPoints}, s.Copies)
		next++
	}
	return total
}

func (p *problem) shape(c choice, slot int) polyomino.Shape {
	list := p.slots[slot].shapeList
	return list.shapes[list.candidates[c[slot]].index]
}

func (p *problem) fleet(c choice, b *budget) fleet {
	const stepsPerPlacement = 12
	f := fleet{size: p.Size()}
	for i, s := range p.slots {
		g := newGroup(f.size, s.Copies, p.shape(c, i).Orientations(p.Symmetry))
		f.groups = append(f.groups, g)
		b.steps -= stepsPerSearch + stepsPerPlacement*len(g.placements)
	}
	return f
}
