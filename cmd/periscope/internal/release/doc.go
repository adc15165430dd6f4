// Package release holds only tests. They check that programs written against
// the last release still work, and that what it stored still opens.
//
// The tests use nothing but released Go names and HTTP, because
// scripts/record-release.sh runs them in a copy of the release to make
// testdata and names_test.go. Never edit those by hand.
package release
