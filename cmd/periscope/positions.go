package main

import (
	"context"
	"fmt"
	"os"

	"periscope/ai"
	"periscope/bench"
	"periscope/llm"
)

type positionsCommand struct {
	Count  int    `default:"100" placeholder:"N" help:"How many positions to write (default: 100)."`
	Game   string `placeholder:"NAME" help:"One of ${game_names} (default: ${default_game})."`
	Seed   string `default:"1" help:"Any text. bench --positions asks the same positions for the same seed and split."`
	Boards string `placeholder:"FILE" help:"Take the positions from games on the boards in this JSON Lines file."`

	selectionFlags

	LLMAnswer  llm.AnswerStyle `name:"llm-answer" group:"Messages" default:"json" help:"json, or reason-first to let a model reason before it answers."`
	LLMWording llm.Wording     `name:"llm-wording" group:"Messages" default:"benchmark" help:"benchmark, which says what is scored, or live for the live game's prompt."`
	LLMPrompt  llm.PromptStyle `name:"llm-prompt" group:"Messages" default:"plain" help:"plain, open-cells or hinted."`
	Locale     string          `group:"Messages" default:"en" enum:"en,ja" help:"Language of the messages: en or ja."`
	RulesFile  string          `group:"Messages" placeholder:"FILE" help:"Text that replaces the built-in rule prompt."`

	gameFlags
}

func (c *positionsCommand) Run(ctx context.Context) (err error) {
	model := llm.Model{Prompt: c.LLMPrompt, Answer: c.LLMAnswer, Wording: c.LLMWording, Locale: ai.Locale(c.Locale)}
	if c.RulesFile != "" {
		if model.Rules, err = llm.ReadRules(c.RulesFile); err != nil {
			return fmt.Errorf("--rules-file: %w", err)
		}
	}
	return bench.WritePositions(ctx, bench.Config{
		Game: c.Game, Parameters: c.params(), Positions: c.Count, Seed: c.Seed, Boards: c.Boards, Stdout: os.Stdout,
		Task: c.Task, Split: c.Split, Kinds: c.Kind, Levels: c.Level,
	}, model)
}
