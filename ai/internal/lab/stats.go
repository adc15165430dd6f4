package main

import (
	"errors"
	"fmt"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
)

// A sample is one number from each of many games.
type sample []float64

func (s *sample) add(x float64) { *s = append(*s, x) }

func (s sample) mean() float64 { return stat.Mean(s, nil) }

func (s sample) deviation() float64 { return stat.StdDev(s, nil) }

// String gives the mean and its 95% interval, for samples of hundreds or more.
func (s sample) String() string {
	return fmt.Sprintf("%.2f ± %.2f", s.mean(), 1.96*stat.StdErr(s.deviation(), float64(len(s))))
}

// A regression fits a number as a weighted sum of terms, by least squares.
type regression struct {
	squares  *mat.SymDense
	products *mat.VecDense
}

func newRegression(terms int) *regression {
	return &regression{mat.NewSymDense(terms, nil), mat.NewVecDense(terms, nil)}
}

func (r *regression) add(terms []float64, y float64) {
	x := mat.NewVecDense(len(terms), terms)
	r.squares.SymRankOne(r.squares, 1, x)
	r.products.AddScaledVec(r.products, y, x)
}

// solve returns the weights. The ridge penalty pulls those with little evidence towards zero.
func (r *regression) solve(ridge float64) ([]float64, error) {
	n := r.products.Len()
	damped := mat.NewSymDense(n, nil)
	damped.CopySym(r.squares)
	for i := range n {
		damped.SetSym(i, i, damped.At(i, i)+ridge)
	}
	var factors mat.Cholesky
	if !factors.Factorize(damped) {
		return nil, errors.New("the regression has no solution: play more games")
	}
	weights := mat.NewVecDense(n, nil)
	return weights.RawVector().Data, factors.SolveVecTo(weights, r.products)
}

// solveNear is solve with a ridge penalty that pulls the weights towards near.
func (r *regression) solveNear(near []float64, ridge float64) ([]float64, error) {
	drawn := regression{r.squares, mat.NewVecDense(len(near), nil)}
	drawn.products.AddScaledVec(r.products, ridge, mat.NewVecDense(len(near), near))
	return drawn.solve(ridge)
}
