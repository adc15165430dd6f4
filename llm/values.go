package llm

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v4"

	"periscope/ai"
)

// The values of the models file. Each checks itself as it is decoded, and says how
// to correct it without repeating it.
type (
	line        string
	address     string
	variable    string
	locale      ai.Locale
	temperature float64
	tokenCap    int
	tries       int
	concurrency int
	duration    time.Duration
	prices      Price
	extra       map[string]any
	command     []string
)

func (l *line) UnmarshalText(text []byte) error {
	value := strings.TrimSpace(string(text))
	if value == "" || strings.Contains(value, "\n") {
		return errors.New("give one line of text")
	}
	if strings.ContainsAny(value, "“”‘’") {
		return errors.New("remove the curly quotes")
	}
	*l = line(value)
	return nil
}

func (l *line) pathFrom(folder string) string {
	if filepath.IsAbs(string(*l)) {
		return string(*l)
	}
	return filepath.Join(folder, string(*l))
}

func (a *address) UnmarshalText(text []byte) error {
	url, err := ParseBaseURL(string(text))
	*a = address(url)
	return err
}

func (v *variable) UnmarshalText(text []byte) error {
	name, err := ParseKeyVariable(strings.TrimSpace(string(text)))
	*v = variable(name)
	return err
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

func (l *locale) UnmarshalText(text []byte) error {
	name := ai.Locale(keyword(string(text)))
	if name != ai.English && name != ai.Japanese {
		return errors.New("use en or ja")
	}
	*l = locale(name)
	return nil
}

func (t *temperature) UnmarshalText(text []byte) error {
	if !parseNumber((*float64)(t), string(text), 2) {
		return errors.New("give a number from 0 to 2, such as 0.5")
	}
	return nil
}

func parseNumber(to *float64, text string, most float64) (ok bool) {
	n, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	*to = n
	return err == nil && n >= 0 && n <= most
}

func (n *tokenCap) UnmarshalText(text []byte) error    { return parseCount(n, text, HighestCap) }
func (n *tries) UnmarshalText(text []byte) error       { return parseCount(n, text, 10) }
func (n *concurrency) UnmarshalText(text []byte) error { return parseCount(n, text, 1000) }

func parseCount[N ~int](to *N, text []byte, most int) error {
	n, err := strconv.Atoi(strings.ReplaceAll(strings.TrimSpace(string(text)), "_", ""))
	if err != nil || n < 1 || n > most {
		return fmt.Errorf("give a whole number from 1 to %d, in digits alone", most)
	}
	*to = N(n)
	return nil
}

func (d *duration) UnmarshalText(text []byte) error {
	length, err := time.ParseDuration(strings.ReplaceAll(string(text), " ", ""))
	if err != nil || length <= 0 {
		return errors.New("give a length of time with its unit, such as 90s or 5m")
	}
	*d = duration(length)
	return nil
}

func (p *prices) UnmarshalYAML(node *yaml.Node) error {
	wrong := errors.New("give both prices as plain numbers, as in {input: 1.25, output: 10}, " +
		"and cached_input and cache_write if they differ")
	var given map[string]string
	if node.Decode(&given) != nil || given["input"] == "" || given["output"] == "" {
		return wrong
	}
	fields := map[string]*float64{
		"input": &p.Input, "output": &p.Output, "cached_input": &p.CachedInput, "cache_write": &p.CacheWrite,
	}
	for name, text := range given {
		field := fields[name]
		if field == nil || !parseNumber(field, text, 1e6) {
			return wrong
		}
		if *field == 0 && strings.HasPrefix(name, "cache") {
			*field = math.SmallestNonzeroFloat64 // Free. Zero would mean the price of input.
		}
	}
	return nil
}

func (e *extra) UnmarshalYAML(node *yaml.Node) error {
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
	*e = fields
	return nil
}

func (c *command) UnmarshalYAML(node *yaml.Node) error {
	if node.Decode((*[]string)(c)) != nil || len(*c) == 0 || (*c)[0] == "" {
		return errors.New("give the program and its arguments as a list, such as [python3, bot.py]: no shell is used")
	}
	return nil
}

// gameNames lists games in the order in which the server offers them.
type gameNames []string

func (g *gameNames) UnmarshalYAML(node *yaml.Node) error {
	known := ai.Games().Names()
	wrong := fmt.Errorf("give a list of one or more of %s, such as [%s]", strings.Join(known, ", "), known[0])
	var typed []string
	if node.Decode(&typed) != nil || len(typed) == 0 {
		return wrong
	}
	for i, name := range typed {
		typed[i] = strings.ToLower(strings.TrimSpace(name))
		if !slices.Contains(known, typed[i]) {
			return wrong
		}
	}
	*g = slices.DeleteFunc(known, func(name string) bool { return !slices.Contains(typed, name) })
	return nil
}
