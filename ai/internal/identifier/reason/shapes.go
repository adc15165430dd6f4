package reason

import (
	"slices"

	"periscope/engine/polyomino"
)

// withFittingShapes returns the position in which kinds[i] has only the shapes of which all its copies fit, and the
// number of shapes that a person would try to find that out. ok is false unless that leaves a few shapes.
func (p position) withFittingShapes(i int) (narrowed position, tried int, ok bool) {
	k := p.kinds[i]
	if len(k.shapes) > 0 || k.groups > 1 || k.missing < 2 {
		return p, 0, false
	}
	shapes, placesOf := p.byShape(k.places)
	tried = len(shapes)
	// The shape must be one of those in any occupied area, so a person would start from the tightest.
	for _, area := range p.occupiedAreas(k) {
		inArea, _ := p.byShape(area)
		tried = min(tried, len(inArea))
	}
	k.places = nil
	for _, shape := range shapes {
		if p.room(placesOf[shape], k.missing) < k.missing {
			continue
		}
		k.shapes = append(k.shapes, shape)
		k.places = append(k.places, placesOf[shape]...)
		if len(k.shapes) > mostShapesShown {
			return p, 0, false
		}
	}
	p.kinds = slices.Clone(p.kinds)
	p.kinds[i] = k
	return p, tried, len(k.shapes) > 0 && len(k.shapes) < len(shapes)
}

// byShape sorts places by their shape. It lists the shapes in order of first appearance.
func (p position) byShape(places []place) (shapes []polyomino.Shape, placesOf map[polyomino.Shape][]place) {
	placesOf = map[polyomino.Shape][]place{}
	for _, q := range places {
		shape := p.work.canonical(polyomino.Of(q.cells), p.rules.Symmetry)
		if placesOf[shape] == nil {
			shapes = append(shapes, shape)
		}
		placesOf[shape] = append(placesOf[shape], q)
	}
	return shapes, placesOf
}
