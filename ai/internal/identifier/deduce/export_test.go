package deduce

// Forget empties the caches of results, and keeps the lists of shapes.
func Forget() {
	posteriors.Purge()
	censuses.Purge()
}
