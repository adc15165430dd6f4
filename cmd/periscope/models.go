package main

import (
	"cmp"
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
	LLMModel       string          `name:"llm-model" group:"Models" placeholder:"NAME" help:"The endpoint's name for that model. At OpenAI, defaults to gpt-4.1-mini."`
	LLMKeyVariable string          `name:"llm-api-key-env" group:"Models" default:"OPENAI_API_KEY" help:"Variable that holds that endpoint's key. Empty sends none."`
	LLMPrompt      llm.PromptStyle `name:"llm-prompt" group:"Models" default:"plain" help:"Prompt style: plain, open-cells or hinted."`
	LLMAnswer      llm.AnswerStyle `name:"llm-answer" group:"Models" default:"json" help:"json, or reason-first to let a model reason before it answers."`
	LLMHistory     llm.History     `name:"llm-history" group:"Models" default:"0" help:"Earlier turns kept in the conversation: a number, or all."`
	LLMStream      bool            `name:"llm-stream" group:"Models" help:"Ask for replies as streams, which keeps long calls open."`
	LLMTimeout     time.Duration   `name:"llm-timeout" group:"Models" default:"2m" help:"Longest that one move may take, retries included."`
	LLMConcurrency int             `name:"llm-concurrency" group:"Models" default:"4" help:"Moves that each model may work on at once."`
	ModelsFile     string          `name:"models" group:"Models" placeholder:"FILE" help:"YAML file of more models and of bots: the players llm:NAME and bot:NAME."`
	RulesFile      string          `name:"rules-file" group:"Models" placeholder:"FILE" help:"Text that replaces the built-in rule prompt."`
	RequestFile    string          `name:"request-file" group:"Models" placeholder:"FILE" help:"Text that replaces the built-in request for a move."`
}

// The model asked for when none is named. Servers that hold one model, such as
// llama.cpp, accept any name; the others answer that they need one.
const (
	defaultOpenAIModel = "gpt-4.1-mini"
	defaultOtherModel  = "default"
)

// players returns every player on offer, the models among them, and a function
// that ends the bots' programs.
func (f modelFlags) players(logger *slog.Logger) (roster ai.Roster, models []llm.Model, stop func(), err error) {
	file, err := f.configured()
	if err != nil {
		return nil, nil, nil, err
	}
	keyVariables := []string{f.LLMKeyVariable}
	for _, m := range file.Models {
		keyVariables = append(keyVariables, m.KeyVariable)
	}
	bots, stop := bot.Entries(file.Bots, keyVariables, logger)
	return slices.Concat(ai.Builtins(), llm.Entries(file.Models), bots), file.Models, stop, nil
}

// models returns every configured model, with defaults filled in.
func (f modelFlags) models() ([]llm.Model, error) {
	file, err := f.configured()
	return file.Models, err
}

// configured returns the models file, with the flags' own model first.
func (f modelFlags) configured() (llm.File, error) {
	base, err := f.baseModel()
	if err != nil {
		return llm.File{}, err
	}
	var models []llm.Model
	if f.LLMModel != "" || base.BaseURL != "" || os.Getenv(base.KeyVariable) != "" {
		m := base.WithDefaults()
		m.Name, m.ID = "llm", defaultOtherModel
		if strings.HasPrefix(m.BaseURL, "https://api.openai.com/") {
			m.ID = defaultOpenAIModel
		}
		m.ID = cmp.Or(strings.TrimSpace(f.LLMModel), m.ID)
		models = append(models, m)
	}
	if f.ModelsFile == "" {
		return llm.File{Models: models}, nil
	}
	// The file means the same whatever endpoint the flags give to llm.
	base.KeyVariable = "OPENAI_API_KEY"
	if base.BaseURL, err = baseURL("OPENAI_BASE_URL", os.Getenv("OPENAI_BASE_URL")); err != nil {
		return llm.File{}, err
	}
	file, err := llm.ReadFile(f.ModelsFile, base)
	file.Models = append(models, file.Models...)
	return file, err
}

// baseModel holds all that the flags say, except the model's name.
func (f modelFlags) baseModel() (m llm.Model, err error) {
	m = llm.Model{
		Prompt: f.LLMPrompt, Answer: f.LLMAnswer, History: f.LLMHistory, Stream: f.LLMStream,
		Timeout: f.LLMTimeout, Concurrency: f.LLMConcurrency,
	}
	if m.Timeout < 0 || m.Concurrency < 0 {
		return m, errors.New("--llm-timeout and --llm-concurrency cannot be negative")
	}
	if f.LLMBaseURL != "" {
		m.BaseURL, err = baseURL("--llm-base-url", f.LLMBaseURL)
	} else {
		m.BaseURL, err = baseURL("OPENAI_BASE_URL", os.Getenv("OPENAI_BASE_URL"))
	}
	if err != nil {
		return m, err
	}
	if f.LLMKeyVariable != "" {
		if m.KeyVariable, err = llm.ParseKeyVariable(f.LLMKeyVariable); err != nil {
			return m, fmt.Errorf("--llm-api-key-env: %w", err)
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

func baseURL(setting, text string) (string, error) {
	if text == "" {
		return "", nil
	}
	url, err := llm.ParseBaseURL(text)
	if err != nil {
		return "", fmt.Errorf("%s: %w", setting, err)
	}
	return url, nil
}
