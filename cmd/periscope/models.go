package main

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"strings"
	"time"

	"periscope/ai"
	"periscope/internal/bot"
	"periscope/llm"
)

// modelFlags configure the language models, in every command that uses them.
type modelFlags struct {
	LLMBaseURL     string          `name:"llm-base-url" group:"Models" placeholder:"URL" help:"OpenAI-compatible endpoint of the player llm. Defaults to OPENAI_BASE_URL, then to OpenAI."`
	LLMModel       string          `name:"llm-model" group:"Models" placeholder:"NAME" help:"The endpoint's name for that model. Required at OpenAI."`
	LLMKeyVariable *string         `name:"llm-api-key-env" group:"Models" placeholder:"NAME" help:"Variable that holds that endpoint's key; empty sends none (default: OPENAI_API_KEY, for OpenAI and OPENAI_BASE_URL only)."`
	LLMPrompt      llm.PromptStyle `name:"llm-prompt" group:"Models" default:"plain" help:"Prompt style: plain, open-cells or hinted."`
	LLMAnswer      llm.AnswerStyle `name:"llm-answer" group:"Models" default:"json" help:"json, or reason-first to let a model reason before it answers."`
	LLMWording     *llm.Wording    `name:"llm-wording" group:"Models" placeholder:"NAME" help:"live gives a benchmark's models the live game's prompt (default: benchmark, which says what is scored)."`
	LLMHistory     llm.History     `name:"llm-history" group:"Models" default:"0" help:"Earlier turns kept in the conversation: a number, or all."`
	LLMStream      bool            `name:"llm-stream" group:"Models" help:"Ask for replies as streams, which keeps long calls open."`
	LLMMaxTokens   *int            `name:"llm-max-tokens" group:"Models" placeholder:"N" help:"Cap on one reply, thinking included (default: 4096 in a live game, 65536 in a benchmark)."`
	LLMTimeout     time.Duration   `name:"llm-timeout" group:"Models" placeholder:"TIME" help:"Longest that one move may take, retries included (default: 2m in a live game, 30m in a benchmark)."`
	LLMConcurrency int             `name:"llm-concurrency" group:"Models" default:"4" help:"Moves that each model may work on at once."`
	ModelsFile     string          `name:"models" group:"Models" placeholder:"FILE" help:"YAML file of more models and of bots: the players llm:NAME and bot:NAME."`
	RulesFile      string          `name:"rules-file" group:"Models" placeholder:"FILE" help:"Text that replaces the built-in rule prompt."`
	RequestFile    string          `name:"request-file" group:"Models" placeholder:"FILE" help:"Text that replaces the built-in request for a move."`
}

const (
	openAIKeyVariable = "OPENAI_API_KEY"
	howToNameAModel   = "OpenAI has no default model: name one with --llm-model or PERISCOPE_LLM_MODEL"
)

// players returns every player on offer, the models among them, and a function
// that ends the bots' programs.
func (f modelFlags) players(logger *slog.Logger) (roster ai.Roster, models []llm.Model, stop func(), err error) {
	file, err := f.configured()
	if err != nil {
		return nil, nil, nil, err
	}
	if len(file.Models) == 0 && (f.LLMBaseURL != "" || os.Getenv(openAIKeyVariable) != "") {
		logger.Info("no language model is playing. " + howToNameAModel)
	}
	keyVariables := []string{openAIKeyVariable}
	if f.LLMKeyVariable != nil {
		keyVariables = append(keyVariables, *f.LLMKeyVariable)
	}
	for _, m := range file.Models {
		keyVariables = append(keyVariables, m.KeyVariable)
	}
	bots, stop := bot.Entries(file.Bots, keyVariables, logger)
	return slices.Concat(ai.Builtins(), llm.Entries(file.Models), bots), file.Models, stop, nil
}

// configured returns the models file, with the flags' own model first. Defaults
// are left unset, because a benchmark's differ from a live game's.
func (f modelFlags) configured() (llm.File, error) {
	base, err := f.baseModel()
	if err != nil {
		return llm.File{}, err
	}
	var file llm.File
	if f.ModelsFile != "" {
		if file, err = llm.ReadFile(f.ModelsFile, base); err != nil {
			return llm.File{}, err
		}
	}
	own, err := f.ownModel(base)
	if err != nil {
		return llm.File{}, err
	}
	if own.ID != "" {
		file.Models = slices.Insert(file.Models, 0, own)
	}
	return file, nil
}

// ownModel returns the player llm. Its ID is empty if there is no such player.
func (f modelFlags) ownModel(base llm.Model) (m llm.Model, err error) {
	m = base
	m.Name = "llm"
	if f.LLMBaseURL != "" {
		if m.BaseURL, err = llm.ParseBaseURL(f.LLMBaseURL); err != nil {
			return m, fmt.Errorf("--llm-base-url: %w", err)
		}
	}
	switch {
	case f.LLMKeyVariable != nil && *f.LLMKeyVariable != "":
		if m.KeyVariable, err = llm.ParseKeyVariable(*f.LLMKeyVariable); err != nil {
			return m, fmt.Errorf("--llm-api-key-env: %w", err)
		}
	case f.LLMKeyVariable != nil, m.BaseURL != base.BaseURL && !m.AtOpenAI():
		m.KeyVariable = ""
	}
	m.ID = strings.TrimSpace(f.LLMModel)
	if m.ID == "" && !m.AtOpenAI() {
		m.ID = llm.Unnamed
	}
	return m, nil
}

// baseModel holds the settings that the player llm and the models file start from.
func (f modelFlags) baseModel() (m llm.Model, err error) {
	m = llm.Model{
		KeyVariable: openAIKeyVariable,
		Prompt:      f.LLMPrompt,
		Answer:      f.LLMAnswer,
		History:     f.LLMHistory,
		Stream:      f.LLMStream,
		Timeout:     f.LLMTimeout,
		Concurrency: f.LLMConcurrency,
	}
	if m.Timeout < 0 || m.Concurrency < 0 {
		return m, errors.New("--llm-timeout and --llm-concurrency cannot be negative")
	}
	if f.LLMWording != nil {
		m.Wording = *f.LLMWording
	}
	if f.LLMMaxTokens != nil {
		if m.MaxTokens = *f.LLMMaxTokens; m.MaxTokens < 1 || m.MaxTokens > llm.HighestCap {
			return m, fmt.Errorf("--llm-max-tokens must be from 1 to %d", llm.HighestCap)
		}
	}
	if address := os.Getenv("OPENAI_BASE_URL"); address != "" {
		m.BaseURL, err = llm.ParseBaseURL(address)
		// A bad address does no harm if no model would use it.
		if err != nil && (f.LLMBaseURL == "" || f.ModelsFile != "") {
			return m, fmt.Errorf("OPENAI_BASE_URL: %w", err)
		}
	}
	if f.RulesFile != "" {
		if m.Rules, err = llm.ReadRules(f.RulesFile); err != nil {
			return m, fmt.Errorf("--rules-file: %w", err)
		}
	}
	if f.RequestFile != "" {
		if m.Request, err = llm.ReadRequest(f.RequestFile); err != nil {
			return m, fmt.Errorf("--request-file: %w", err)
		}
	}
	return m, nil
}
