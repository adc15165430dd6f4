package main

import (
	"context"
	"fmt"
	"io"
	"os"

	"golang.org/x/term"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/api"
	"periscope/engine"
	"periscope/internal/textfile"
)

const maxPositionBytes = 64 << 10

type analyzeCommand struct {
	File  string `arg:"" optional:"" help:"A board, text state or JSON request (default: standard input)."`
	Exact bool   `help:"Count every board, even where that takes seconds."`
	JSON  bool   `help:"Print the response of POST /v1/analysis instead of a heat map."`

	positionFlags
}

// Help is the long description in "analyze --help".
func (*analyzeCommand) Help() string {
	return "Give a board drawn with '.', 'X' (hit), 'o' (miss) and '#' (sunk), the text state of Submarine or " +
		"Battleship, or the JSON body of POST /v1/analysis. A game's flags choose that game. With no flags, " +
		"a 7x7 board is Submarine and a 10x10 board is Battleship."
}

func (c *analyzeCommand) Run(ctx context.Context) error {
	colour := term.IsTerminal(int(os.Stdout.Fd())) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	if c.File != "" && c.File != "-" {
		file, err := os.Open(c.File)
		if err != nil {
			return err
		}
		defer file.Close()
		return c.analyze(ctx, file, os.Stdout, colour)
	}
	if term.IsTerminal(int(os.Stdin.Fd())) {
		fmt.Fprintln(os.Stderr, "Type the board's rows with '.', 'X' and 'o', "+
			"then press Ctrl-D (Ctrl-Z and Enter on Windows).")
	}
	return c.analyze(ctx, os.Stdin, os.Stdout, colour)
}

func (c *analyzeCommand) analyze(ctx context.Context, in io.Reader, out io.Writer, colour bool) error {
	text, err := readUntilDone(ctx, in)
	if err != nil {
		return fmt.Errorf("cannot read the board: %w", err)
	}
	request, err := c.request(text)
	if err != nil {
		return err
	}
	rules, seen, effort, err := api.ParsePosition(request)
	if err != nil {
		return err
	}
	if c.Exact {
		effort = game.Thorough
	}
	analysis, err := ai.Analyze(ctx, rules, seen, effort)
	if note := afloatNote(rules, seen); note != "" && engine.CodeOf(err) == engine.InconsistentBoard {
		return fmt.Errorf("%w\n%s", err, note)
	} else if err != nil {
		return err
	}
	var report []byte
	if !c.JSON {
		report = heatMap{rules, analysis, effort, colour}.draw()
	} else if report, err = api.MarshalAnalysis(analysis); err != nil {
		return err
	}
	_, err = out.Write(report)
	return err
}

// readUntilDone reads until ctx ends. main catches Ctrl-C, which would otherwise not stop a wait for typing.
func readUntilDone(ctx context.Context, in io.Reader) ([]byte, error) {
	var (
		text []byte
		err  error
		read = make(chan struct{})
	)
	go func() {
		defer close(read)
		text, err = textfile.Read(in, maxPositionBytes)
	}()
	select {
	case <-read:
		return text, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
