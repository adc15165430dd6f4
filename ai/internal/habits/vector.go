package habits

// A vector holds one number for each habit, so that one search serves them all.
type vector [len(habits)]float64

func ones() (v vector) {
	for h := range v {
		v[h] = 1
	}
	return v
}

func (v *vector) add(w *vector) {
	for h := range v {
		v[h] += w[h]
	}
}

// addProduct adds a times b to v.
func (v *vector) addProduct(a, b *vector) {
	for h := range v {
		v[h] += a[h] * b[h]
	}
}

func (v *vector) multiply(w *vector) {
	for h := range v {
		v[h] *= w[h]
	}
}

func (v *vector) divide(w *vector) {
	for h := range v {
		v[h] /= w[h]
	}
}

func (v *vector) scale(x float64) {
	for h := range v {
		v[h] *= x
	}
}

func (v *vector) dot(w *vector) (sum float64) {
	for h := range v {
		sum += v[h] * w[h]
	}
	return sum
}
