//go:build unix

package solvertest

import "syscall"

// CPUSeconds runs work and returns the CPU time that it took. Unlike wall time,
// that is not distorted by other processes.
func CPUSeconds(work func()) float64 {
	start := cpuNanoseconds()
	work()
	return float64(cpuNanoseconds()-start) / 1e9
}

func cpuNanoseconds() int64 {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		panic(err)
	}
	return usage.Utime.Nano() + usage.Stime.Nano()
}
