package bench

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"periscope/ai"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/position"
	"periscope/engine"
	"periscope/llm"
)

// exportFormat is the version of an exported position.
const exportFormat = 1

// An exported position is one line of WritePositions.
type exported struct {
	Format   int               `json:"format"`
	ID       int               `json:"id"`
	Game     string            `json:"game"`
	Kind     string            `json:"kind"`
	Board    []string          `json:"board"`
	Messages []journal.Message `json:"messages"`
	Best     []exportedCell    `json:"best"`
	// Rewards is nil on a used cell. Worst is the reward for any illegal answer.
	Rewards [][]*float64 `json:"rewards"`
	Worst   float64      `json:"worst"`
	// Solution is the guess that scores 100, where the board is to be declared.
	Solution []string `json:"solution,omitempty"`
}

type exportedCell struct {
	X int `json:"x"`
	Y int `json:"y"`
}

// WritePositions writes to config.Stdout, as JSON Lines, the positions that Run
// would ask: each with the messages that a model gets, and every cell's reward.
// Only the model's prompt settings count, and it is never called.
func WritePositions(ctx context.Context, config Config, model llm.Model) error {
	if config.Positions < 1 || config.Positions > maxGames {
		return fmt.Errorf("--count must be from 1 to %d", maxGames)
	}
	p, err := newPlan(ctx, config)
	if err != nil {
		return err
	}
	out := bufio.NewWriterSize(cmp.Or(config.Stdout, io.Discard), 64<<10)
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	id := 0
	err = p.DrawPositions(ctx, 1, p.Length, func(each *position.Position) error {
		id++
		line := export(each)
		line.ID = id
		line.Game = p.Game
		messages, err := model.Messages(ctx, ai.Turn{View: each.View(), Setting: ai.Setting{Locale: ai.English}})
		if err != nil {
			return err
		}
		for _, message := range messages {
			line.Messages = append(line.Messages, journal.Message(message))
		}
		return encoder.Encode(line)
	})
	return errors.Join(err, out.Flush())
}

func export(p *position.Position) exported {
	seen := p.Duel.Seen()
	line := exported{
		Format: exportFormat, Kind: p.Saved.Kind, Board: seen.Rows(), Best: []exportedCell{}, Worst: p.Worst(),
	}
	for range seen.Size.Height {
		line.Rewards = append(line.Rewards, make([]*float64, seen.Size.Width))
	}
	for c := range seen.Open().All() {
		line.Rewards[c.Y][c.X] = new(p.Skill(c))
		if p.Skill(c) == 100 {
			line.Best = append(line.Best, exportedCell(c))
		}
	}
	if p.Saved.Kind == position.Declare {
		line.Solution = engine.SolutionRows(seen.Size, p.Duel.Hidden())
	}
	return line
}
