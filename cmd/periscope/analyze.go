package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"strings"

	"golang.org/x/term"

	"periscope/ai"
	"periscope/api"
	"periscope/engine"
	"periscope/engine/identifier"
	"periscope/internal/textfile"
)

const maxPositionBytes = 64 << 10

type analyzeCommand struct {
	File  string `arg:"" optional:"" help:"A board drawn with '.', 'X' and 'o', Submarine's text state, or the JSON body of POST /v1/analysis (default: standard input)."`
	Exact bool   `help:"Count every board, even where that takes seconds."`
	JSON  bool   `help:"Print the response of POST /v1/analysis instead of a heat map."`

	positionFlags
}

// positionFlags are named as the fields of an analysis request are, so a drawn
// board gets exactly the checks that the route makes.
type positionFlags struct {
	Game string `json:"game,omitempty" placeholder:"NAME" help:"submarine or identifier (default: submarine, unless one of Identifier's flags is given)."`
	gameFlags
	Shapes []string `json:"-" group:"Identifier" placeholder:"ROWS" help:"The shapes of a random fleet, which they imply, in the order of --config, with '/' between rows, as in '##/#.,###'."`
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
		fmt.Fprintln(os.Stderr, "Type the board's rows with '.', 'X' and 'o', then press Ctrl-D (Ctrl-Z and Enter on Windows).")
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
		effort = ai.Thorough
	}
	analysis, err := ai.Analyze(ctx, rules, seen, effort)
	if err != nil {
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

// readUntilDone lets Ctrl-C end a wait for typing, as main has taken the signal.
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

// request returns the body of an analysis request for what was read.
func (f positionFlags) request(text []byte) ([]byte, error) {
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		if !reflect.ValueOf(f).IsZero() {
			return nil, errors.New("a JSON request names its own game and parameters: leave those flags out, or give a drawn board")
		}
		return text, nil
	}
	board := string(text)
	if _, known, found := strings.Cut(board, "OPPONENT_BOARD_KNOWLEDGE"); found && strings.Contains(board, "SubmarineGameState") {
		board, _, _ = strings.Cut(known[max(0, strings.Index(known, "row0:")):], "total_shots")
	} else if found {
		return nil, errors.New("only Submarine's text state is read whole: give the rows under OPPONENT_BOARD_KNOWLEDGE, and the parameters as flags")
	}
	drawing, err := engine.ParseDrawing(board)
	if err != nil {
		return nil, err
	}
	if f.Game == "" && !reflect.ValueOf(f).IsZero() {
		f.Game = identifier.Name
	}
	var shapes [][]string
	for _, shape := range f.Shapes {
		shapes = append(shapes, strings.Split(shape, "/"))
	}
	if f.Fleet == "" && shapes != nil {
		f.Fleet = string(identifier.Random)
	}
	return json.Marshal(struct {
		positionFlags
		Board  []string   `json:"board"`
		Shapes [][]string `json:"shapes,omitempty"`
	}{f, drawing.Rows(), shapes})
}
