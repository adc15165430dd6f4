package main

import (
	"math"

	"gonum.org/v1/gonum/mat"

	"periscope/ai/internal/submarine/tactics"
)

// An optimiser is Adam, applied in the eigenbasis of each layer's past gradients,
// because the features are strongly correlated.
type optimiser struct {
	network *tactics.Network
	// averaged is an exponential moving average of the network, with rate share.
	averaged *tactics.Network
	share    float32
	// gradients accumulates the gradient for the next step.
	gradients *tactics.Network
	layers    [len(tactics.Network{})]layerHistory
	steps     int
}

type layerHistory struct {
	rows, columns axes
	// squares is a running mean of the gradient's squares, along those axes.
	squares *mat.Dense
}

// axes are the eigenvectors of a running sum of products.
type axes struct {
	products *mat.SymDense
	vectors  mat.Dense
}

func (a *axes) observe(gradient mat.Matrix, renew bool) {
	a.products.ScaleSym(0.99, a.products)
	a.products.SymRankK(a.products, 1, gradient)
	var eigen mat.EigenSym
	if renew && eigen.Factorize(a.products, true) {
		eigen.VectorsTo(&a.vectors)
	}
}

func newOptimiser(network *tactics.Network, share float32) *optimiser {
	o := &optimiser{network: network, averaged: network.ZeroCopy(), share: share, gradients: network.ZeroCopy()}
	for i, layer := range network {
		copy(o.averaged[i].Weights, layer.Weights)
		rows, h := len(layer.Weights)/layer.Width, &o.layers[i]
		h.rows.products, h.columns.products = mat.NewSymDense(rows, nil), mat.NewSymDense(layer.Width, nil)
		h.squares = mat.NewDense(rows, layer.Width, nil)
	}
	return o
}

// step applies and clears the gradients, with weight decay.
func (o *optimiser) step(rate, decay float64) {
	const memory, warmUp = 0.98, 30
	// Finding the axes is slow, and they soon settle.
	renew := o.steps%40 == 0 || o.steps < warmUp && o.steps%4 == 0
	o.steps++
	rate *= min(1, float64(o.steps)/warmUp)
	filled := 1 - math.Pow(memory, float64(o.steps))
	for i, layer := range o.network {
		h := &o.layers[i]
		gradient := mat.NewDense(len(layer.Weights)/layer.Width, layer.Width, nil)
		cells := gradient.RawMatrix().Data
		for j, g := range o.gradients[i].Weights {
			cells[j] = float64(g)
		}
		clear(o.gradients[i].Weights)
		h.rows.observe(gradient, renew)
		h.columns.observe(gradient.T(), renew)
		var half mat.Dense
		half.Mul(h.rows.vectors.T(), gradient)
		gradient.Mul(&half, &h.columns.vectors)
		squares, total := h.squares.RawMatrix().Data, 0.0
		for j, g := range cells {
			squares[j] = memory*squares[j] + (1-memory)*g*g
			total += squares[j]
		}
		// The floor keeps an axis that has hardly been seen from taking full steps.
		floor := 0.01*total/float64(len(cells)) + 1e-20
		for j := range cells {
			cells[j] /= math.Sqrt((squares[j] + floor) / filled)
		}
		half.Mul(&h.rows.vectors, gradient)
		gradient.Mul(&half, h.columns.vectors.T())
		for j, w := range layer.Weights {
			layer.Weights[j] -= float32(rate * (cells[j] + decay*float64(w)))
			o.averaged[i].Weights[j] += o.share * (layer.Weights[j] - o.averaged[i].Weights[j])
		}
	}
}
