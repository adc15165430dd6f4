package main

import (
	"context"
	"os"

	"periscope/bench"
)

type scoreCommand struct {
	Positions string `arg:"" help:"A file from periscope positions."`
	Replies   string `arg:"" help:"JSON Lines, each with id, player, reply and optionally usage and checksum."`
	Out       string `required:"" placeholder:"DIR" help:"The folder for the summary and report."`

	resultFlags
}

func (c *scoreCommand) Run(ctx context.Context) error {
	return withExitStatus(bench.ScoreReplies(ctx, bench.ScoreConfig{
		Positions: c.Positions, Replies: c.Replies, Out: c.Out,
		Replay: c.Replay, FailIf: c.FailIf, Version: version(), Stdout: os.Stdout,
	}))
}
