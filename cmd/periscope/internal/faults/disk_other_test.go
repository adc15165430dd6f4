//go:build unix && !linux

package faults

import "testing"

func diskRefuses(t *testing.T, _ string) { t.Skip("only Linux can change a running process's limits") }
