package llm

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"periscope/ai"
)

func TestTheModelsFileAsEditorsSaveIt(t *testing.T) {
	local := Model{Name: "llm:local", ID: "some-small-model", BaseURL: "http://127.0.0.1:11434/v1",
		Timeout: time.Second}
	hinted := local
	hinted.Name, hinted.Prompt, hinted.Locale = "llm:local-hinted", Hinted, ai.Japanese
	hinted.Rules = "Sink the fleet. 艦隊を沈めてください。"
	hinted.Temperature, hinted.Tries, hinted.Timeout = new(0.0), 2, 5*time.Minute
	want := []Model{local, hinted, {
		Name: "llm:hosted", ID: "some-large-model", KeyVariable: "OTHER_KEY", MaxTokens: 4000, ReasoningEffort: "low",
		Extra:       map[string]any{"top_p": 0.9, "provider": map[string]any{"order": []any{"a", "b"}}},
		Concurrency: 8, Timeout: time.Second, Price: Price{Input: 1.25, Output: 10},
	}}

	for name, save := range map[string]func(string) string{
		"UTF-8":   func(s string) string { return s },
		"Notepad": func(s string) string { return "\uFEFF" + strings.ReplaceAll(s, "\n", "\r\n") },
		"PowerShell": func(s string) string {
			s, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s)
			return s
		},
	} {
		folder := t.TempDir()
		for _, file := range []string{"models.yaml", "rules.txt"} {
			text, _ := os.ReadFile(filepath.Join("testdata", file))
			equal(t, "error", os.WriteFile(filepath.Join(folder, file), []byte(save(string(text))), 0o600), nil)
		}
		got, err := ReadFile(filepath.Join(folder, "models.yaml"),
			Model{KeyVariable: "OPENAI_API_KEY", Timeout: time.Second})
		if diff := cmp.Diff(want, got.Models); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

const oneModel = "models:\n  a:\n    model: m\n"

var badFiles = []struct{ text, want string }{
	{"", "the file is empty"},
	{"models:", "there are no models"},
	{"models: {}", "there are no models"},
	{"models:\n  - model: m", "line 1: models needs"},
	{"modles:\n  a: {model: m}", `line 1: unknown key "modles"`},
	{"models:\n\ta: {model: m}", "line 2: indent with plain spaces"},
	{"models:\n  a:\n    model:m", "line 2: a needs"},
	{"models:\n  a: {prompt: plain}", `line 2: model a needs a "model:" line`},
	{"models:\n  a,b: {model: m}", `line 2: "a,b" cannot name a model`},
	{"models: &m\n  <<: *m", "line 2: merge-key: cyclic"},
	{oneModel + "  A: {model: m}", "line 4: A differs"},
	{oneModel + "  a: {model: m}", "line 4: mapping key \"a\" already defined"},
	{oneModel + "---\n" + oneModel, "line 4: a second document"},
	{oneModel + "    temprature: 1", `line 4: unknown key "temprature" in model a: the keys are answer, api_key_env,`},
	{oneModel + "    prompt: helpful", "line 4: prompt: use plain, open-cells or hinted"},
	{oneModel + "    prompt:", "line 4: prompt has no value"},
	{oneModel + "    locale: jp", "line 4: locale: use en or ja"},
	{oneModel + "    timeout: 30", "line 4: timeout: give a length of time with its unit"},
	{oneModel + "    concurrency: 0", "line 4: concurrency: give a whole number from 1"},
	{oneModel + "    temperature: 0,5", "line 4: temperature: give a number"},
	{oneModel + "    temperature: nan", "line 4: temperature: give a number"},
	{oneModel + "    max_tokens: 4,000", "line 4: max_tokens: give a whole number"},
	{oneModel + "    reasoning_effort: “low”", "line 4: reasoning_effort: remove the curly quotes"},
	{oneModel + "    base_url: localhost:11434", "line 4: base_url: give an address that starts with http://"},
	{oneModel + "    base_url: http://u:SECRET@h/v1", "line 4: base_url: leave out any user"},
	{oneModel + "    base_url: https://h/openai/deployments/d?api-version=1", "ends in /openai/v1"},
	{oneModel + "    answer: think", "line 4: answer: use json or reason-first"},
	{oneModel + "    history: -1", "line 4: history: give the number of earlier turns"},
	{oneModel + "    stream: sometimes", "line 4: stream: use true or false"},
	{oneModel + "    price_per_million: {input: 1, output: 1, cached: 1}",
		"line 4: price_per_million: give both prices"},
	{oneModel + "bot: {}", `line 4: unknown key "bot"`},
	{"bots:\n  a: {timeout: 1s}", `line 2: bot a needs a "command:" line`},
	{"bots:\n  a: {command: python3 bot.py}", "line 2: command: give the program and its arguments as a list"},
	{"bots:\n  a: {command: [x], games: [Submarine, chess]}", "line 2: games: give a list of one or more of"},
	{"bots:\n  a: {command: [x], games: []}", "line 2: games: give a list of one or more"},
	{"bots:\n  a: {command: []}", "line 2: command: give the program"},
	{"bots:\n  a: {command: [x], model: m}",
		`line 2: unknown key "model" in bot a: the keys are command, env, games, timeout`},
	{"bots:\n  a: {command: [x]}\n  A: {command: [x]}", "line 3: A differs"},
	{oneModel + "    model: n", `line 4: mapping key "model" already defined`},
	{oneModel + "    stream: SECRET", "line 4: stream: use true or false"},
	{"models:\n  a: {model: [SECRET], tries: 2}", "line 2: model: give one line of text"},
	{"models:\n  a: {model: m, tries: 11}", "line 2: tries: give a whole number from 1 to 10"},
	{"bots:\n  a: {command: [x], env: SECRET}", "line 2: env: give a list"},
	{oneModel + "    api_key: SECRET", "line 4: a key does not belong in this file"},
	{oneModel + "    api_key_env: gsk_SECRET", "line 4: api_key_env: give the bare name"},
	{oneModel + "    price_per_million: {input: 1}", "line 4: price_per_million: give both prices"},
	{oneModel + "    extra: {stream: true}", "line 4: extra: remove stream"},
	{oneModel + "    extra: {logit_bias: {1: 2}}", "line 4: extra: give only what JSON can hold"},
	{oneModel + "    rules_file: missing.txt", "line 4: rules_file: open"},
	{oneModel + `    rules_file: "C:\Users\me\own.txt"`, "'single quotes'"},
}

func TestABadModelsFileIsExplained(t *testing.T) {
	for _, c := range badFiles {
		_, err := parseFile([]byte(c.text), t.TempDir(), Model{})
		if err == nil {
			t.Errorf("accepted:\n%s", c.text)
			continue
		}
		contains(t, err.Error(), c.want)
		lacks(t, err.Error(), "SECRET")
	}
}

func FuzzModelsFile(f *testing.F) {
	whole, _ := os.ReadFile("testdata/models.yaml")
	f.Add(strings.Replace(string(whole), "    rules_file: rules.txt\n", "", 1))
	for _, c := range badFiles {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if strings.Contains(text, "_file") {
			return // A made-up path must not be opened.
		}
		file, err := parseFile([]byte(text), "testdata", Model{})
		models := file.Models
		if (err == nil) == (len(models)+len(file.Bots) == 0) {
			t.Fatalf("%d models, and error %v", len(models), err)
		}
		for _, m := range models {
			m = m.WithDefaults()
			if m.ID == "" || m.Concurrency < 1 || m.Tries < 1 || m.Timeout <= 0 ||
				!strings.HasPrefix(m.BaseURL, "http") {
				t.Errorf("accepted %+v", m)
			}
		}
	})
}
