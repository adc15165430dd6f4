package main

import (
	"math"
	"slices"
)

// The size of a fitted model. Features take whole values below featureValues.
const (
	trees, treeDepth = 150, 5
	learningRate     = 0.1
	leastInLeaf      = 20
	featureValues    = 32
)

// A sample is one cell's features and its exact chance.
type sample struct {
	features []uint8
	chance   float64
}

// A tree is a regression tree. A leaf has no branches.
type tree struct {
	feature      int
	threshold    uint8
	below, above *tree
	value        float64
}

func (t *tree) predict(features []uint8) float64 {
	switch {
	case t.below == nil:
		return t.value
	case features[t.feature] < t.threshold:
		return t.below.predict(features)
	}
	return t.above.predict(features)
}

// A forest is gradient-boosted trees, fitted by least squares.
type forest []*tree

func (f forest) predict(features []uint8) (chance float64) {
	for _, t := range f {
		chance += learningRate * t.predict(features)
	}
	return min(1, max(0, chance))
}

func fitForest(samples []sample) (f forest) {
	residuals := slices.Clone(samples)
	for range trees {
		t := fitTree(residuals, treeDepth)
		for i, s := range residuals {
			residuals[i].chance -= learningRate * t.predict(s.features)
		}
		f = append(f, t)
	}
	return f
}

// fitTree takes, at each depth, the split that most lowers the squared error.
func fitTree(samples []sample, depth int) *tree {
	total := 0.0
	for _, s := range samples {
		total += s.chance
	}
	t := &tree{value: total / float64(len(samples))}
	if depth == 0 {
		return t
	}
	best := math.Inf(-1)
	for feature := range samples[0].features {
		var sums, counts [featureValues]float64
		for _, s := range samples {
			sums[s.features[feature]] += s.chance
			counts[s.features[feature]]++
		}
		var sum, count float64
		for value := range uint8(featureValues) {
			rest := float64(len(samples)) - count
			gain := sum*sum/count + (total-sum)*(total-sum)/rest
			if min(count, rest) >= leastInLeaf && gain > best {
				best, t.feature, t.threshold = gain, feature, value
			}
			sum += sums[value]
			count += counts[value]
		}
	}
	if math.IsInf(best, -1) {
		return t
	}
	var below, above []sample
	for _, s := range samples {
		if s.features[t.feature] < t.threshold {
			below = append(below, s)
		} else {
			above = append(above, s)
		}
	}
	t.below, t.above = fitTree(below, depth-1), fitTree(above, depth-1)
	return t
}
