package llm

import (
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"periscope/ai"
	"periscope/engine"
	"periscope/internal/queue"
)

// Nobody waits for a benchmark's move, so its defaults leave a model room to think.
const (
	benchmarkMaxTokens = 65536
	benchmarkTimeout   = 30 * time.Minute
)

// Unnamed is the ID of a model whose name was not given. A server that holds one
// model, such as llama.cpp, accepts any name.
const Unnamed = "default"

// ForBenchmark fills in m's unset fields for a benchmark. Saved is the model's
// Settings in the run that is being resumed, or nil. An unset token cap or timeout
// is taken from there, so that a run finishes as it began.
func (m Model) ForBenchmark(saved map[string]string) Model {
	maxTokens, timeout := benchmarkMaxTokens, benchmarkTimeout
	if saved != nil {
		// Older runs saved neither, and had a live game's defaults.
		maxTokens, _ = strconv.Atoi(saved["max_tokens"])
		timeout, _ = time.ParseDuration(saved["timeout"])
	}
	m.MaxTokens = cmp.Or(m.MaxTokens, maxTokens)
	m.Timeout = cmp.Or(m.Timeout, timeout)
	return m.WithDefaults()
}

// Endpoints holds what one benchmark run has learned of its endpoints' queues,
// which models at the same address share. The zero value is ready to use.
type Endpoints struct{ queues map[string]*queue.Remote }

// Entry rebuilds one of Entries with m's settings, and with a timeout that leaves
// out the wait in the endpoint's own queue. Any other entry is returned unchanged.
func (e *Endpoints) Entry(entry ai.Entry, m Model) ai.Entry {
	if _, ours := entry.Player.(*player); !ours {
		return entry
	}
	m = m.WithDefaults()
	if e.queues == nil {
		e.queues = map[string]*queue.Remote{}
	}
	if e.queues[m.BaseURL] == nil {
		e.queues[m.BaseURL] = new(queue.Remote)
	}
	config := m.endpoint()
	config.Queue = e.queues[m.BaseURL]
	entry.Player = newPlayer(m, config)
	entry.Timeout = 365 * 24 * time.Hour // Only the player knows how long its calls were queued.
	return entry
}

// Settings returns every setting that affects how the model plays under some
// rules, by its key in the models file. It holds no secret. The "fingerprint"
// covers the prompts and schemas that are sent, and the whole of Extra.
func (m Model) Settings(rules engine.Rules) map[string]string {
	m = m.WithDefaults()
	settings := map[string]string{
		"model":       m.ID,
		"prompt":      string(m.Prompt),
		"locale":      string(cmp.Or(m.Locale, ai.English)),
		"rules":       builtInOrCustom(m.Rules),
		"request":     builtInOrCustom(m.Request),
		"answer":      string(m.Answer),
		"wording":     string(m.wording()),
		"history":     m.History.String(),
		"tries":       strconv.Itoa(m.Tries),
		"max_tokens":  strconv.Itoa(m.MaxTokens),
		"timeout":     m.Timeout.String(),
		"fingerprint": hash([]any{m.samplePrompts(rules), m.Extra}),
	}
	if m.Temperature != nil {
		settings["temperature"] = fmt.Sprint(*m.Temperature)
	}
	if m.ReasoningEffort != "" {
		settings["reasoning_effort"] = m.ReasoningEffort
	}
	if len(m.Extra) > 0 {
		extra, _ := json.Marshal(m.withoutSecrets("", m.Extra)) // It was checked when it was read.
		settings["extra"] = string(extra)
	}
	if m.ID == Unnamed {
		// Only its address identifies such a model. Reports get published, so it is hashed.
		settings["base_url_hash"] = hash(m.BaseURL)
	}
	return settings
}

// Changes lists how m differs from the model whose Settings a run saved, each as a
// phrase that follows "llm's". The timeout may differ, so that a run which stopped
// for lack of time can be finished.
func (m Model) Changes(rules engine.Rules, saved map[string]string) []string {
	now := m.Settings(rules)
	saved = maps.Clone(saved)
	saved["wording"] = cmp.Or(saved["wording"], string(LiveWording)) // Older runs had no other.
	keys := maps.Clone(saved)
	if _, complete := saved["max_tokens"]; complete {
		maps.Copy(keys, now)
	} else {
		now["fingerprint"] = m.oldFingerprint()
	}
	var changes []string
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		if saved[key] != now[key] && !slices.Contains([]string{"timeout", "fingerprint", "base_url_hash"}, key) {
			changes = append(changes, fmt.Sprintf("%s: %q there, %q here", key, saved[key], now[key]))
		}
	}
	switch {
	case changes != nil:
		return changes
	case saved["base_url_hash"] != "" && saved["base_url_hash"] != now["base_url_hash"]:
		return []string{"address has changed, and without --llm-model it may be another model"}
	case saved["fingerprint"] == now["fingerprint"]:
		return nil
	case saved["max_tokens"] != "":
		return []string{"rule prompt, request or extra fields have changed"}
	}
	return []string{"rule prompt, request, answer form, history, temperature, token cap, reasoning effort, " +
		"number of tries or extra fields have changed"}
}

func (m Model) wording() Wording {
	if m.Test == "" {
		return LiveWording
	}
	return cmp.Or(m.Wording, BenchmarkWording)
}

func builtInOrCustom(text string) string {
	if text == "" {
		return "built-in"
	}
	return "custom"
}

var secretName = regexp.MustCompile(`(?i)key|token$|secret|passw|auth|credential|cookie|header`)

// withoutSecrets copies a value of Extra, hiding any text that is named like a
// secret or holds the key.
func (m Model) withoutSecrets(name string, value any) any {
	switch value := value.(type) {
	case map[string]any:
		fields := map[string]any{}
		for key, field := range value {
			if secretName.MatchString(name) {
				fields[key] = m.withoutSecrets(name, field)
			} else {
				fields[key] = m.withoutSecrets(key, field)
			}
		}
		return fields
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = m.withoutSecrets(name, item)
		}
		return items
	case string:
		key := strings.TrimSpace(os.Getenv(m.KeyVariable))
		if secretName.MatchString(name) || key != "" && strings.Contains(value, key) {
			return "[hidden]"
		}
	}
	return value
}

// releasedWording is a frozen copy of the first release's prompt files. It is never
// sent: the fingerprints in older runs are hashes of it.
//
//go:embed released-wording.txt
var releasedWording string

// oldFingerprint is the fingerprint of a run that saved only some of its settings.
func (m Model) oldFingerprint() string {
	m = m.WithDefaults()
	play := []any{
		m.ID, m.Prompt, m.Locale, m.Rules, m.Temperature, m.MaxTokens, m.ReasoningEffort, m.Extra, m.Tries,
		releasedWording,
	}
	if m.Answer != JSON || m.History != 0 || m.Request != "" {
		play = append(play, m.Answer, m.History, m.Request)
	}
	return hash(play)
}

func hash(value any) string {
	sum := sha256.New()
	_ = json.NewEncoder(sum).Encode(value) // Extra was checked when it was read, and the rest always encodes.
	return fmt.Sprintf("%.8x", sum.Sum(nil))
}
