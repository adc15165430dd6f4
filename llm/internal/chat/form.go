package chat

import (
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"github.com/sashabaranov/go-openai"
)

type format uint8

const (
	jsonSchema format = iota
	jsonObject
	plainText
)

const (
	oldCapField = "max_tokens"
	newCapField = "max_completion_tokens"
)

// A form is the kind of request that an endpoint accepts. Each field changes
// in one direction only, so adapting always ends.
type form struct {
	format format
	// noSystem folds the system message into the first user message.
	noSystem    bool
	capField    string
	capSwitched bool
	// refusedCap is the least token cap that was too high, or 0. The endpoint's
	// own limit is lower, so no cap at all is sent in its place.
	refusedCap int
}

// firstForm prefers the old cap field, because Ollama ignores the new one
// without a word, while OpenAI's reasoning models refuse the old one.
func firstForm(config Config) form {
	probe := openai.ChatCompletionRequest{Model: config.Model, MaxTokens: 1} //nolint:staticcheck,nolintlint // The old field is what is being asked about.
	base, err := url.Parse(config.BaseURL)
	if err == nil && base.Hostname() == "api.openai.com" || openai.NewReasoningValidator().Validate(probe) != nil {
		return form{capField: newCapField}
	}
	return form{capField: oldCapField}
}

func (d form) sendsCap(tokens int) bool { return d.refusedCap == 0 || tokens < d.refusedCap }

var (
	aboutFormat = regexp.MustCompile(`response_?format|response_?schema|json[_ ](schema|object|mode)|structured output|grammar`)
	aboutSystem = regexp.MustCompile(`(system|developer)[ _'"\\]+(role|message|instruction|prompt)|role.{0,60}system|roles must alternate`)
	aboutCap    = regexp.MustCompile(`max_?(completion_|output_?|new_)?tokens`)
	capTooHigh  = regexp.MustCompile(`too (large|high|big|long)|less than|at most|exceed|maximum|valid range|<=|context (length|size|window)`)
	// aboutContext covers servers that count the cap against the context.
	aboutContext = regexp.MustCompile(`context[ _](length|size|window)`)
)

// adapt returns a form that may get round a refusal.
func (d form) adapt(p *problem, request Request) (form, bool) {
	if p.cause != refused && p.cause != serverError {
		return d, false
	}
	canStepDown := request.Schema != nil && d.format != plainText
	switch capSent := d.sendsCap(request.MaxTokens); {
	case p.matches(aboutFormat) && canStepDown:
		d.format++
	case p.matches(aboutSystem) && !d.noSystem:
		d.noSystem = true
	case capSent && (p.matches(aboutCap) && p.matches(capTooHigh) || p.matches(aboutContext) || p.status == http.StatusRequestEntityTooLarge):
		d.refusedCap = request.MaxTokens
	case capSent && p.matches(aboutCap) && !d.capSwitched:
		d.capSwitched = true
		d.capField = map[string]string{oldCapField: newCapField, newCapField: oldCapField}[d.capField]
	case p.cause == serverError || p.setting != "" || p.matches(aboutContext):
		return d, false
	// The refusal names nothing, so try the likeliest causes in turn.
	case canStepDown:
		d.format++
	case !d.noSystem:
		d.noSystem = true
	default:
		return d, false
	}
	return d, true
}

func (d form) String() string {
	parts := []string{[]string{"a JSON schema", "JSON mode", "no response format"}[d.format], d.capField}
	if d.refusedCap != 0 {
		parts[1] = "the endpoint's own token limit"
	}
	if d.noSystem {
		return strings.Join(parts, ", ") + " and no system message"
	}
	return strings.Join(parts, ", ") + " and a system message"
}
