package bench

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/position"
	"periscope/engine"
	"periscope/llm"
)

// exportFormat is the version of an exported position.
const exportFormat = 2

// A Position is a line of an export: a question, the messages that ask it, and all that scoring needs.
type Position struct {
	Format int    `json:"format"`
	ID     int    `json:"id"`
	Task   string `json:"task"`
	Split  string `json:"split"`
	Seed   string `json:"seed"`
	Game   string `json:"game"`
	// Parameters and Shapes are as in a request for an analysis.
	Parameters ai.StoredParams `json:"parameters,omitempty"`
	Shapes     [][]string      `json:"shapes,omitempty"`

	Kind     string   `json:"kind"`
	Level    int      `json:"level"`
	Layouts  float64  `json:"layouts"`
	Board    []string `json:"board"`
	Afloat   []int    `json:"afloat,omitempty"`
	OwnBoard []string `json:"own_board"`

	PromptVersion int       `json:"prompt_version"`
	Messages      []Message `json:"messages"`

	// Cells and Chances are set in the task "chances".
	Cells   []Cell    `json:"cells,omitzero"`
	Chances []float64 `json:"chances,omitzero"`

	// Best, Rewards and Worst are set in the task "shot". Rewards is nil on a
	// used cell, and Worst is the reward for any illegal answer.
	Best    []Cell       `json:"best,omitzero"`
	Rewards [][]*float64 `json:"rewards,omitzero"`
	Worst   *float64     `json:"worst,omitzero"`
	// Solution is the guess that scores 100, where the board is to be declared.
	Solution []string `json:"solution,omitempty"`

	// Checksum covers every other field, so that a changed position is noticed.
	Checksum string `json:"checksum"`
}

// A Message is one part of a chat prompt.
type Message = journal.Message

// A Cell is a column and a row, counted from 0.
type Cell struct {
	X int `json:"x"`
	Y int `json:"y"`
}

var errStopped = errors.New("the caller wants no more positions")

// Positions yields, as they are drawn, the config.Positions positions that Run would ask. The split is "train"
// unless the Config names one. Only the model's prompt settings count, and it is never called. An error comes last.
func Positions(ctx context.Context, config Config, model llm.Model) iter.Seq2[*Position, error] {
	return func(yield func(*Position, error) bool) {
		err := visitPositions(ctx, config, model, func(p *Position) error {
			if !yield(p, nil) {
				return errStopped
			}
			return nil
		})
		if err != nil && !errors.Is(err, errStopped) {
			yield(nil, err)
		}
	}
}

// WritePositions writes Positions to config.Stdout, as JSON Lines.
func WritePositions(ctx context.Context, config Config, model llm.Model) error {
	out := bufio.NewWriterSize(cmp.Or(config.Stdout, io.Discard), 64<<10)
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	err := visitPositions(ctx, config, model, func(p *Position) error { return encoder.Encode(p) })
	return errors.Join(err, out.Flush())
}

func visitPositions(ctx context.Context, config Config, model llm.Model, visit func(*Position) error) error {
	if config.Positions < 1 || config.Positions > maxGames {
		return fmt.Errorf("--count must be from 1 to %d", maxGames)
	}
	config.Split = cmp.Or(config.Split, journal.Train)
	p, err := newPlan(ctx, config, false)
	if err != nil {
		return err
	}
	model = p.Prompted(model)
	if model.Wording == llm.LiveWording {
		p.PromptVersion = journal.LivePromptVersion
	}
	id := 0
	return p.DrawPositions(ctx, nil, p.Length, func(each *position.Position) error {
		id++
		line := export(p.Run, each)
		line.ID = id
		turn := ai.Turn{View: each.View(), Setting: ai.Setting{Locale: ai.English}}
		messages, err := model.Messages(ctx, turn, each.Cells()...)
		if err != nil {
			return err
		}
		for _, message := range messages {
			line.Messages = append(line.Messages, Message(message))
		}
		line.Checksum = line.checksum()
		return visit(line)
	})
}

func (p Position) checksum() string {
	p.Checksum = ""
	return shortHash(p)
}

func export(run journal.Run, p *position.Position) *Position {
	seen := p.Duel.Seen()
	line := &Position{
		Format: exportFormat, Task: run.Task, Split: run.Split, Seed: run.Seed, PromptVersion: run.PromptVersion,
		Game: run.Game, Parameters: ai.StoredParams(p.Duel.Variant.Params()), Shapes: p.Saved.Shapes,
		Kind: p.Saved.Kind, Level: p.Level(), Layouts: p.Saved.Layouts,
		Board: seen.Rows(), Afloat: p.Afloat(), OwnBoard: p.View().OwnBoard().Rows(), Chances: p.Saved.Chances,
	}
	delete(line.Parameters, "mode")
	if run.Task == journal.Chances {
		for _, c := range p.Cells() {
			line.Cells = append(line.Cells, Cell(c))
		}
		return line
	}
	line.Best = []Cell{}
	line.Worst = new(p.Worst())
	for range seen.Size.Height {
		line.Rewards = append(line.Rewards, make([]*float64, seen.Size.Width))
	}
	for c := range seen.Open().All() {
		line.Rewards[c.Y][c.X] = new(p.Skill(c))
		if p.Skill(c) == 100 {
			line.Best = append(line.Best, Cell(c))
		}
	}
	if p.Saved.Kind == position.Declare {
		line.Solution = engine.SolutionRows(seen.Size, p.Duel.Hidden())
	}
	return line
}

// open sets up an exported position, with the figures that the line gives.
func (p *Position) open() (*position.Position, error) {
	board, err := engine.ParseDrawing(p.Board...)
	if err != nil {
		return nil, fmt.Errorf(`its "board" cannot be read: %w`, err)
	}
	board.Hits = board.Hits.Union(board.Ships)
	open := board.Open()
	hidden := journal.Layout{Rows: p.Solution}
	if len(p.Solution) == 0 {
		hidden.Rows = engine.SolutionRows(board.Size, engine.CellSet{})
	}
	saved := journal.Position{
		Source: p.ID, Kind: p.Kind, Layouts: p.Layouts, Shots: journal.CellsOf(board.Known()),
		Board: journal.NewBoard(hidden, game.Params(p.Parameters)),
		Shown: &journal.Shown{Board: p.Board, Own: p.OwnBoard, Afloat: p.Afloat},
	}
	saved.Shapes = p.Shapes
	if p.Task == journal.Chances {
		isUsed := func(c Cell) bool { return !open.Has(engine.Cell(c)) }
		if len(p.Cells) == 0 || slices.ContainsFunc(p.Cells, isUsed) || !game.AreChances(p.Chances, len(p.Cells)) {
			return nil, errors.New(`it needs open "cells", and "chances" for them`)
		}
		for _, c := range p.Cells {
			saved.Cells = append(saved.Cells, journal.Cell{c.X, c.Y})
		}
		saved.Chances = p.Chances
		return position.Open(p.Game, saved)
	}
	for c := range open.All() {
		if c.Y >= len(p.Rewards) || c.X >= len(p.Rewards[c.Y]) || p.Rewards[c.Y][c.X] == nil {
			return nil, fmt.Errorf(`its "rewards" lack the open cell %v`, c)
		}
		saved.Rewards = append(saved.Rewards, *p.Rewards[c.Y][c.X])
	}
	if saved.Rewards == nil {
		return nil, errors.New(`its "board" has no open cell`)
	}
	return position.Open(p.Game, saved)
}
