package main

import (
	"context"
	"os"
	"runtime/debug"
	"time"

	"periscope/cmd/periscope/internal/pipe"
)

// pipeCommand is the child process of the Python package. Its protocol is private to the two.
type pipeCommand struct{}

func (pipeCommand) Run(ctx context.Context) error {
	// The heap is a few megabytes, so by default it would be collected every few hundred steps.
	debug.SetGCPercent(400)
	go exitWithParent(ctx, os.Getppid())
	return pipe.Serve(ctx, os.Stdin, os.Stdout)
}

// exitWithParent ends the process on a signal, or once its parent has gone. The end of standard input is not
// enough: it goes unnoticed during a long count, and never comes while another process holds the pipe.
func exitWithParent(ctx context.Context, parent int) {
	for os.Getppid() == parent && ctx.Err() == nil {
		time.Sleep(250 * time.Millisecond)
	}
	os.Exit(1)
}
