package tactics

import (
	_ "embed" // for the weights
	"encoding/binary"
	"math"
	"sync"
)

// The width of each layer. All are multiples of outputs, the number of sums that combine keeps in registers.
const (
	firstHidden  = 48
	secondHidden = 16
	outputs      = 8
)

// A vector holds one number for each of a cell's measures.
type vector [outputs]float32

// An input is one nonzero input to a layer. Inputs are sparse.
type input struct {
	index int32
	value float32
}

// A layer has a row of width weights for each of its inputs.
type layer struct {
	width   int
	weights []float32
}

// A network is two ReLU layers and a linear one. In each layer after the first, the last row is the bias.
type network [3]layer

// masterWeights holds each layer's weights in turn, as little-endian float32.
//
//go:embed master.weights
var masterWeights []byte

var masterNetwork = sync.OnceValue(func() *network {
	net := &network{
		{firstHidden, make([]float32, featureCount*firstHidden)},
		{secondHidden, make([]float32, (firstHidden+1)*secondHidden)},
		{outputs, make([]float32, (secondHidden+1)*outputs)},
	}
	rest := masterWeights
	for _, layer := range net {
		n, err := binary.Decode(rest, binary.LittleEndian, layer.weights)
		if err != nil {
			panic("master.weights does not fit the network")
		}
		rest = rest[n:]
	}
	return net
})

// forward returns the network's outputs.
func (n *network) forward(inputs []input) vector {
	var sums [firstHidden]float32
	var active [firstHidden + 1]input
	for _, layer := range n[:2] {
		layer.combine(inputs, sums[:])
		count := 0
		for j, sum := range sums[:layer.width] {
			// Keep the positive sums. Using the sign bit avoids a branch that cannot be predicted.
			active[count] = input{int32(j), sum}
			count += int(^math.Float32bits(sum) >> 31)
		}
		active[count] = input{int32(layer.width), 1}
		inputs = active[:count+1]
	}
	n[2].combine(inputs, sums[:])
	return vector(sums[:outputs])
}

// combine multiplies the inputs by the layer's weights.
func (l layer) combine(inputs []input, sums []float32) {
	for at := 0; at < l.width; at += outputs {
		var a, b, c, d, e, f, g, h float32
		for _, in := range inputs {
			from, v := int(in.index)*l.width+at, in.value
			w := l.weights[from : from+outputs : from+outputs]
			a, b, c, d = a+v*w[0], b+v*w[1], c+v*w[2], d+v*w[3]
			e, f, g, h = e+v*w[4], f+v*w[5], g+v*w[6], h+v*w[7]
		}
		*(*vector)(sums[at:]) = vector{a, b, c, d, e, f, g, h}
	}
}

// dot adds in a fixed order, since another would round differently and change master's play.
func dot(x, y *vector) float32 {
	var sums [4]float32
	for i := range x {
		sums[i%4] += x[i] * y[i]
	}
	return sums[0] + sums[1] + sums[2] + sums[3]
}
