// Package faults tests the built binary under failure: replicas and Redis are
// real processes, which its tests kill, stall and restart. It has only tests,
// and they need Unix signals. Start with TestFaults, which lists the scenarios.
package faults
