package llm

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"periscope/ai"
)

// A reader stores one value of the models file, or says how to correct it. It
// never repeats the value, which may be a key pasted in the wrong place.
type reader func(*yaml.Node) error

// settings returns the keys of a model, each with a reader that fills in m.
func settings(m *Model, folder string) map[string]reader {
	return map[string]reader{
		"model": text(func(s string) error { m.ID = s; return nil }),
		"base_url": text(func(s string) (err error) {
			m.BaseURL, err = ParseBaseURL(s)
			return err
		}),
		"api_key_env": text(func(s string) (err error) {
			m.KeyVariable, err = ParseKeyVariable(s)
			return err
		}),
		"prompt": text(func(s string) error { return m.Prompt.UnmarshalText([]byte(s)) }),
		"locale": text(func(s string) error {
			if m.Locale = ai.Locale(keyword(s)); m.Locale != ai.English && m.Locale != ai.Japanese {
				return errors.New("use en or ja")
			}
			return nil
		}),
		"rules_file":   file(&m.Rules, folder, ReadRules),
		"request_file": file(&m.Request, folder, ReadRequest),
		"answer":       text(func(s string) error { return m.Answer.UnmarshalText([]byte(s)) }),
		"history":      text(func(s string) error { return m.History.UnmarshalText([]byte(s)) }),
		"stream":       flag(&m.Stream),
		"temperature": func(node *yaml.Node) error {
			m.Temperature = new(float64)
			return number(m.Temperature, 2)(node)
		},
		"max_tokens":        count(&m.MaxTokens, HighestCap),
		"reasoning_effort":  text(func(s string) error { m.ReasoningEffort = keyword(s); return nil }),
		"extra":             extra(&m.Extra),
		"tries":             count(&m.Tries, 10),
		"concurrency":       count(&m.Concurrency, 1000),
		"timeout":           duration(&m.Timeout),
		"price_per_million": price(&m.Price),
	}
}

var variableName = regexp.MustCompile(`^[A-Z_][A-Z0-9_]*$`)

// ParseKeyVariable checks that text names a variable and is not itself a key,
// since advice to the operator repeats the name.
func ParseKeyVariable(text string) (string, error) {
	if _, set := os.LookupEnv(text); set || variableName.MatchString(text) {
		return text, nil
	}
	return "", errors.New("give the bare name of the environment variable that holds the key, such as OPENAI_API_KEY")
}

func text(store func(string) error) reader {
	return func(node *yaml.Node) error {
		value := strings.TrimSpace(node.Value)
		if node.Kind != yaml.ScalarNode || value == "" || strings.Contains(value, "\n") {
			return errors.New("give one line of text")
		}
		if strings.ContainsAny(value, "“”‘’") {
			return errors.New("remove the curly quotes")
		}
		return store(value)
	}
}

func file(to *string, folder string, read func(path string) (string, error)) reader {
	return text(func(path string) (err error) {
		if !filepath.IsAbs(path) {
			path = filepath.Join(folder, path)
		}
		*to, err = read(path)
		return err
	})
}

func command(to *[]string) reader {
	return func(node *yaml.Node) error {
		if node.Decode(to) != nil || len(*to) == 0 || (*to)[0] == "" {
			return errors.New("give the program and its arguments as a list, such as [python3, bot.py]: no shell is used")
		}
		return nil
	}
}

func variables(to *[]string) reader {
	return func(node *yaml.Node) error {
		if node.Decode(to) != nil {
			return errors.New("give a list of variables' names, such as [OPENAI_API_KEY]")
		}
		for _, name := range *to {
			if _, err := ParseKeyVariable(name); err != nil {
				return err
			}
		}
		return nil
	}
}

func flag(to *bool) reader {
	return func(node *yaml.Node) error {
		if node.Decode(to) != nil {
			return errors.New("use true or false")
		}
		return nil
	}
}

func number(to *float64, most float64) reader {
	return text(func(s string) (err error) {
		if *to, err = strconv.ParseFloat(s, 64); err == nil && *to >= 0 && *to <= most {
			return nil
		}
		return fmt.Errorf("give a number from 0 to %.0f, such as 0.5", most)
	})
}

func count(to *int, most int) reader {
	return text(func(s string) (err error) {
		if *to, err = strconv.Atoi(strings.ReplaceAll(s, "_", "")); err != nil || *to < 1 || *to > most {
			return fmt.Errorf("give a whole number from 1 to %d, in digits alone", most)
		}
		return nil
	})
}

func duration(to *time.Duration) reader {
	return text(func(s string) (err error) {
		if *to, err = time.ParseDuration(strings.ReplaceAll(s, " ", "")); err != nil || *to <= 0 {
			return errors.New("give a length of time with its unit, such as 90s or 5m")
		}
		return nil
	})
}

func price(to *Price) reader {
	return func(node *yaml.Node) error {
		const most = 1e6
		wrong := errors.New("give both prices as plain numbers, as in {input: 1.25, output: 10}, and cached_input if it differs")
		var given map[string]yaml.Node
		if node.Decode(&given) != nil || given["input"].Kind == 0 || given["output"].Kind == 0 {
			return wrong
		}
		*to = Price{}
		fields := map[string]*float64{"input": &to.Input, "cached_input": &to.CachedInput, "cache_write": &to.CacheWrite, "output": &to.Output}
		for key, value := range given {
			if fields[key] == nil || number(fields[key], most)(&value) != nil {
				return wrong
			}
		}
		if given["cached_input"].Kind != 0 && to.CachedInput == 0 {
			to.CachedInput = math.SmallestNonzeroFloat64 // Free, where zero would mean the price of input.
		}
		return nil
	}
}

func extra(to *map[string]any) reader {
	return func(node *yaml.Node) error {
		var fields map[string]any
		if node.Decode(&fields) != nil {
			return errors.New("give request fields, each once, as in {top_p: 0.9}")
		}
		if _, err := json.Marshal(fields); err != nil {
			return errors.New("give only what JSON can hold, and put numbers used as keys in quotes")
		}
		if _, set := fields["stream"]; set {
			return errors.New("remove stream, and give it as a key of the model")
		}
		for _, own := range []string{"model", "messages"} {
			if _, set := fields[own]; set {
				return fmt.Errorf("remove %s, which Periscope sets itself", own)
			}
		}
		*to = fields
		return nil
	}
}
