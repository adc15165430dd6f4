// Package llm is a player backed by a language model, behind any OpenAI-compatible
// endpoint.
//
// Start with Model, which holds the settings, and Entries, which turns models into
// players. question.go asks for a move, and asks again after a mistake; file.go reads
// the models file; benchmark.go has what a benchmark adds. Below this package, prompt
// writes the messages, chat sends them, and reply reads the answers.
package llm

import (
	"cmp"
	"errors"
	"net/url"
	"strings"
	"time"

	"periscope/ai"
	"periscope/llm/internal/chat"
)

// A PromptStyle says how much help comes with the text state.
type PromptStyle string

// Plain is the rule prompt and the text state alone. OpenCells adds the cells
// not yet shot, and Hinted the solver's best cells.
const (
	Plain     PromptStyle = "plain"
	OpenCells PromptStyle = "open-cells"
	Hinted    PromptStyle = "hinted"
)

// UnmarshalText accepts a style's name in any case.
func (s *PromptStyle) UnmarshalText(text []byte) error {
	switch style := PromptStyle(keyword(string(text))); style {
	case Plain, OpenCells, Hinted:
		*s = style
		return nil
	}
	return errors.New("use plain, open-cells or hinted")
}

// An AnswerStyle says whether the model may write anything before its answer.
type AnswerStyle string

// JSON asks for the answer alone, under a schema. ReasonFirst asks for reasoning
// and then the answer, and sends no schema.
const (
	JSON        AnswerStyle = "json"
	ReasonFirst AnswerStyle = "reason-first"
)

// UnmarshalText accepts a style's name in any case.
func (s *AnswerStyle) UnmarshalText(text []byte) error {
	switch style := AnswerStyle(keyword(string(text))); style {
	case JSON, ReasonFirst:
		*s = style
		return nil
	}
	return errors.New("use json or reason-first")
}

// A Wording says which prompts a benchmark sends. A live game ignores it.
type Wording string

// BenchmarkWording says what is scored and how the hidden board was drawn. LiveWording is a live game's.
const (
	BenchmarkWording Wording = "benchmark"
	LiveWording      Wording = "live"
)

// UnmarshalText accepts a wording's name in any case.
func (w *Wording) UnmarshalText(text []byte) error {
	switch wording := Wording(keyword(string(text))); wording {
	case BenchmarkWording, LiveWording:
		*w = wording
		return nil
	}
	return errors.New("use benchmark or live")
}

func keyword(text string) string {
	return strings.NewReplacer("_", "-", " ", "-").Replace(strings.ToLower(strings.TrimSpace(text)))
}

// The defaults for a live game. ForBenchmark has a benchmark's.
const (
	defaultBaseURL     = "https://api.openai.com/v1"
	defaultMaxTokens   = 4096
	defaultConcurrency = 4
	defaultTries       = 3
	defaultTimeout     = 2 * time.Minute
)

// HighestCap is the most that a model's MaxTokens may be set to.
const HighestCap = 1_000_000

// A Price is the cost of a million tokens.
type Price struct {
	Input, Output float64
	// CachedInput is for input that was read from the endpoint's cache, and
	// CacheWrite for input that was written to it. Zero means the same as Input.
	CachedInput, CacheWrite float64
}

// CostOf is the price of one call, with its cached tokens at their own prices.
func (p Price) CostOf(call ai.Call) float64 {
	uncached := call.InputTokens - call.CachedTokens - call.CacheWriteTokens
	read := cmp.Or(p.CachedInput, p.Input) * float64(call.CachedTokens)
	written := cmp.Or(p.CacheWrite, p.Input) * float64(call.CacheWriteTokens)
	return p.Cost(uncached, call.OutputTokens) + (read+written)/1e6
}

// Cost is the price of some tokens, none of them cached.
func (p Price) Cost(inputTokens, outputTokens int) float64 {
	return (p.Input*float64(inputTokens) + p.Output*float64(outputTokens)) / 1e6
}

// A Model is one configured language model. It names the variable that holds
// its key, never the key, so it is safe to print.
type Model struct {
	// Name is the player's name: "llm" or "llm:NAME".
	Name string
	// ID is the endpoint's name for the model.
	ID      string
	BaseURL string
	// KeyVariable is the environment variable that holds the key, if any.
	KeyVariable string

	Prompt PromptStyle
	// Locale is the language of play. If it is empty, the game's is used.
	Locale ai.Locale
	// Rules, if set, replaces the rule prompt.
	Rules string
	// Request, if set, replaces the request for a move. See ReadRequest.
	Request string
	Answer  AnswerStyle
	History History
	Wording Wording
	// Test is the benchmark's test that the model is taking: "games", "shot" or "chances". The benchmark sets it.
	Test string

	// Temperature is sent only if it is set.
	Temperature     *float64
	MaxTokens       int
	ReasoningEffort string
	// Extra holds more fields for each request. A nil value removes a field.
	Extra map[string]any
	// Stream asks for each reply as a stream, which keeps a long call open.
	Stream bool
	// Tries is how many answers the model may give in one turn.
	Tries int

	// Concurrency limits the moves in progress, and Timeout the length of one.
	Concurrency int
	Timeout     time.Duration
	Price       Price
}

// WithDefaults returns m with its unset fields filled in.
func (m Model) WithDefaults() Model {
	m.BaseURL = cmp.Or(m.BaseURL, defaultBaseURL)
	m.Prompt = cmp.Or(m.Prompt, Plain)
	m.Answer = cmp.Or(m.Answer, JSON)
	m.MaxTokens = cmp.Or(m.MaxTokens, defaultMaxTokens)
	m.Tries = cmp.Or(m.Tries, defaultTries)
	m.Concurrency = cmp.Or(m.Concurrency, defaultConcurrency)
	m.Timeout = cmp.Or(m.Timeout, defaultTimeout)
	return m
}

// AtOpenAI reports whether the model's address is OpenAI's own.
func (m Model) AtOpenAI() bool {
	u, err := url.Parse(cmp.Or(m.BaseURL, defaultBaseURL))
	return err == nil && u.Scheme == "https" && strings.HasSuffix("."+strings.ToLower(u.Hostname()), ".api.openai.com")
}

// title is the name that the operator gave the model, or else the endpoint's,
// without its maker or folder.
func (m Model) title() string {
	if _, name, named := strings.Cut(m.Name, ":"); named {
		return name
	}
	return m.ID[strings.LastIndexAny(m.ID, `/\`)+1:]
}

func (m Model) endpoint() chat.Config {
	return chat.Config{
		BaseURL:         m.BaseURL,
		Model:           m.ID,
		KeyVariable:     m.KeyVariable,
		Temperature:     m.Temperature,
		ReasoningEffort: m.ReasoningEffort,
		Stream:          m.Stream,
		Extra:           m.Extra,
	}
}

// ParseBaseURL checks an endpoint's address and tidies it. Its errors do not
// repeat the text, which may hold a password.
func ParseBaseURL(text string) (string, error) {
	u, err := url.Parse(strings.TrimSpace(text))
	switch {
	case err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "":
		return "", errors.New("give an address that starts with http:// or https://, " +
			"such as http://127.0.0.1:11434/v1")
	case u.Query().Has("api-version"):
		return "", errors.New("for Azure, give the address that ends in /openai/v1, with no api-version, " +
			"and the deployment's name as the model")
	case u.User != nil || u.RawQuery != "" || u.ForceQuery || u.Fragment != "":
		return "", errors.New("leave out any user, password, query or fragment: " +
			"a key belongs in an environment variable")
	}
	return strings.TrimSuffix(strings.TrimRight(u.String(), "/"), "/chat/completions"), nil
}
