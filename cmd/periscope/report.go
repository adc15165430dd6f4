package main

import (
	"os"

	"periscope/bench"
)

type reportCommand struct {
	Runs []string `arg:"" name:"dir" help:"Folders of runs on the same boards or positions."`
	Out  string   `required:"" placeholder:"DIR" help:"The folder for the joined summary and report."`

	resultFlags
}

func (c *reportCommand) Run() error {
	return withExitStatus(bench.Report(bench.ReportConfig{
		Runs: c.Runs, Out: c.Out, Replay: c.Replay, FailIf: c.FailIf, Version: version(), Stdout: os.Stdout,
	}))
}
