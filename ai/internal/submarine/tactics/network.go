package tactics

import "math"

// An Input is one nonzero input to a layer. Inputs are sparse.
type Input struct {
	Index int32
	Value float32
}

// A Layer has a row of Width weights for each of its inputs.
type Layer struct {
	Width   int
	Weights []float32
}

// unroll divides every layer's width: that many sums stay in registers.
const unroll = 8

func (l Layer) combine(inputs []Input, sums []float32) {
	for at := 0; at < l.Width; at += unroll {
		var a, b, c, d, e, f, g, h float32
		for _, s := range inputs {
			from, v := int(s.Index)*l.Width+at, s.Value
			w := l.Weights[from : from+unroll : from+unroll]
			a, b, c, d = a+v*w[0], b+v*w[1], c+v*w[2], d+v*w[3]
			e, f, g, h = e+v*w[4], f+v*w[5], g+v*w[6], h+v*w[7]
		}
		*(*[unroll]float32)(sums[at:]) = [unroll]float32{a, b, c, d, e, f, g, h}
	}
}

const (
	depth  = 3
	widest = 128
)

// A Network is two layers of rectified units and a linear one. Each layer after
// the first has a last row for its bias.
type Network [depth]Layer

// Outputs is what a network gives.
type Outputs [unroll]float32

// NewNetwork returns a network whose weights are all zero.
func NewNetwork(inputs, first, second int) *Network {
	return &Network{
		{first, make([]float32, inputs*first)},
		{second, make([]float32, (first+1)*second)},
		{unroll, make([]float32, (second+1)*unroll)},
	}
}

// A Pass is the scratch space of a forward pass.
type Pass struct {
	given  [depth][]Input
	hidden [depth - 1][widest + 1]Input
}

// Forward returns a network's outputs.
func (p *Pass) Forward(n *Network, inputs []Input) Outputs {
	var sums [widest]float32
	p.given[0] = inputs
	for i, layer := range n[:depth-1] {
		layer.combine(p.given[i], sums[:])
		next, count := &p.hidden[i], 0
		for j, sum := range sums[:layer.Width] {
			// Counting by the sign bit spares a branch that cannot be predicted.
			next[count] = Input{int32(j), sum}
			count += int(^math.Float32bits(sum) >> 31)
		}
		next[count] = Input{int32(layer.Width), 1}
		p.given[i+1] = next[:count+1]
	}
	n[depth-1].combine(p.given[depth-1], sums[:])
	return Outputs(sums[:unroll])
}

func dot(xs, ys []float32) float32 {
	var a, b, c, d float32
	for at := 0; at+4 <= len(xs); at += 4 {
		x, y := xs[at:at+4:at+4], ys[at:at+4:at+4]
		a, b, c, d = a+x[0]*y[0], b+x[1]*y[1], c+x[2]*y[2], d+x[3]*y[3]
	}
	return a + b + c + d
}
