// Package release holds only tests. They check that programs which follow the
// last release's docs still work, and that what any release stored still opens.
// Start at golden_test.go, which compares today's output with a release's.
//
// scripts/record-release.sh makes testdata by running these same tests in a copy
// of the release. So they use only documented Go names, HTTP and the command
// line, and testdata is never edited by hand.
package release
