package llm

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"periscope/ai"
	"periscope/internal/bot"
	"periscope/internal/textfile"
	"periscope/llm/internal/prompt"
)

const (
	maxModelsFile = 256 << 10
	maxPromptFile = 64 << 10
)

// ReadRules reads a rule prompt.
func ReadRules(path string) (string, error) { return readPrompt(path, "rule prompt") }

var placeholder = regexp.MustCompile(`\{\{ *\.?\w{1,30} *\}\}`)

// ReadRequest reads a request for a move. It may hold {{state}}, {{format}},
// {{open_cells}} and {{player}}. Without {{state}}, it follows the state.
func ReadRequest(path string) (string, error) {
	text, err := readPrompt(path, "request for a move")
	for _, name := range placeholder.FindAllString(text, -1) {
		if !slices.Contains(prompt.Placeholders, name) {
			known := strings.Join(prompt.Placeholders, ", ")
			return "", fmt.Errorf("%s: %s is not a placeholder: use %s", path, name, known)
		}
	}
	return strings.ReplaceAll(text, "\r\n", "\n"), err
}

func readPrompt(path, what string) (string, error) {
	text, err := readText(path, maxPromptFile)
	if err != nil {
		return "", err
	}
	if text = bytes.TrimSpace(text); len(text) == 0 {
		return "", fmt.Errorf("%s is empty: write the %s in it", path, what)
	}
	return string(text), nil
}

// A File is what a models file lists.
type File struct {
	Models []Model
	Bots   []bot.Config
}

// ReadFile reads a models file. Each model starts from base, but takes base's
// key only together with base's address.
func ReadFile(path string, base Model) (File, error) {
	text, err := readText(path, maxModelsFile)
	if err != nil {
		return File{}, err
	}
	file, err := parseFile(text, filepath.Dir(path), base)
	if err != nil {
		return File{}, fmt.Errorf("%s: %w", path, err)
	}
	return file, nil
}

func readText(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := textfile.Read(file, limit)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0 {
		return nil, fmt.Errorf("%s is not UTF-8 text: save it as UTF-8", path)
	}
	return text, nil
}

// A document is the models file as it is written. The types of its values, in
// values.go, check them.
type document struct {
	Models map[string]modelEntry `yaml:"models"`
	Bots   map[string]botEntry   `yaml:"bots"`
}

type modelEntry struct {
	Model           line         `yaml:"model"`
	BaseURL         address      `yaml:"base_url"`
	KeyVariable     variable     `yaml:"api_key_env"`
	Prompt          PromptStyle  `yaml:"prompt"`
	Locale          locale       `yaml:"locale"`
	RulesFile       line         `yaml:"rules_file"`
	RequestFile     line         `yaml:"request_file"`
	Answer          AnswerStyle  `yaml:"answer"`
	Wording         Wording      `yaml:"wording"`
	History         *History     `yaml:"history"`
	Stream          *bool        `yaml:"stream"`
	Temperature     *temperature `yaml:"temperature"`
	MaxTokens       tokenCap     `yaml:"max_tokens"`
	ReasoningEffort line         `yaml:"reasoning_effort"`
	Extra           extra        `yaml:"extra"`
	Tries           tries        `yaml:"tries"`
	Concurrency     concurrency  `yaml:"concurrency"`
	Timeout         duration     `yaml:"timeout"`
	Price           prices       `yaml:"price_per_million"`
}

type botEntry struct {
	Command command    `yaml:"command"`
	Timeout duration   `yaml:"timeout"`
	Env     []variable `yaml:"env"`
	Games   gameNames  `yaml:"games"`
}

func parseFile(text []byte, folder string, base Model) (file File, err error) {
	doc, root, err := decode(text)
	if err != nil {
		return File{}, err
	}
	for _, entry := range root.child("models").entries(maps.Keys(doc.Models)) {
		m, err := doc.Models[entry.name].model(entry, folder, base)
		if err != nil {
			return File{}, err
		}
		file.Models = append(file.Models, m)
	}
	for _, entry := range root.child("bots").entries(maps.Keys(doc.Bots)) {
		b, err := doc.Bots[entry.name].bot(entry, folder)
		if err != nil {
			return File{}, err
		}
		file.Bots = append(file.Bots, b)
	}
	if len(file.Models)+len(file.Bots) == 0 {
		return File{}, errors.New(`there are no models: name at least one below "models:", or a bot below "bots:"`)
	}
	return file, nil
}

// model returns m with the entry's settings in place of its own.
func (e modelEntry) model(at *key, folder string, m Model) (_ Model, err error) {
	if e.Model == "" {
		return m, at.errorf(`model %s needs a "model:" line with the endpoint's name for it`, at.name)
	}
	m.Name = "llm:" + at.name
	m.ID = string(e.Model)
	if e.BaseURL != "" {
		m.BaseURL = string(e.BaseURL)
		m.KeyVariable = "" // The base's key is for the base's address.
	}
	m.KeyVariable = cmp.Or(string(e.KeyVariable), m.KeyVariable)
	m.Prompt = cmp.Or(e.Prompt, m.Prompt)
	m.Locale = cmp.Or(ai.Locale(e.Locale), m.Locale)
	m.Answer = cmp.Or(e.Answer, m.Answer)
	m.Wording = cmp.Or(e.Wording, m.Wording)
	m.History = *cmp.Or(e.History, &m.History)
	m.Stream = *cmp.Or(e.Stream, &m.Stream)
	m.Temperature = cmp.Or((*float64)(e.Temperature), m.Temperature)
	m.MaxTokens = cmp.Or(int(e.MaxTokens), m.MaxTokens)
	m.ReasoningEffort = cmp.Or(keyword(string(e.ReasoningEffort)), m.ReasoningEffort)
	m.Tries = cmp.Or(int(e.Tries), m.Tries)
	m.Concurrency = cmp.Or(int(e.Concurrency), m.Concurrency)
	m.Timeout = cmp.Or(time.Duration(e.Timeout), m.Timeout)
	m.Price = cmp.Or(Price(e.Price), m.Price)
	if e.Extra != nil {
		m.Extra = e.Extra
	}
	if e.RulesFile != "" {
		if m.Rules, err = ReadRules(e.RulesFile.pathFrom(folder)); err != nil {
			return m, at.child("rules_file").errorf("rules_file: %w", err)
		}
	}
	if e.RequestFile != "" {
		if m.Request, err = ReadRequest(e.RequestFile.pathFrom(folder)); err != nil {
			return m, at.child("request_file").errorf("request_file: %w", err)
		}
	}
	return m, nil
}

func (e botEntry) bot(at *key, folder string) (bot.Config, error) {
	b := bot.Config{Name: "bot:" + at.name, Command: e.Command, Dir: folder, Timeout: time.Duration(e.Timeout)}
	b.Games = e.Games
	for _, name := range e.Env {
		b.Env = append(b.Env, string(name))
	}
	if b.Command == nil {
		return b, at.errorf(`bot %s needs a "command:" line, such as command: [python3, bot.py]`, at.name)
	}
	return b, nil
}
