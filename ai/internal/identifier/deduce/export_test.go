package deduce

// ClearCaches empties the caches of results, and keeps the lists of shapes.
func ClearCaches() {
	posteriorCache.Purge()
	shapeCountCache.Purge()
}
