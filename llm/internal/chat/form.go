package chat

import (
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sashabaranov/go-openai"
)

// A format is how strictly a reply is held to JSON, from most to least.
type format uint8

const (
	jsonSchema      format = iota
	unboundedSchema        // without the keywords that Claude refuses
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
	noSystem bool
	// noUsage does not ask for token counts at the end of a stream.
	noUsage     bool
	capField    string
	capSwitched bool
	// maxCap is the highest token cap that the endpoint accepts, or 0 if that is unknown.
	maxCap int
	// overContext is the lowest cap that did not fit beside the prompt, or 0. No
	// cap is sent in its place, which gives the model the rest of the context.
	overContext int
}

// firstForm prefers the old cap field, because Ollama silently ignores the new
// one. OpenAI's reasoning models refuse the old one.
func firstForm(config Config) form {
	f := form{capField: oldCapField, noUsage: !config.Stream}
	probe := openai.ChatCompletionRequest{Model: config.Model}
	probe.MaxTokens = 1 //nolint:staticcheck,nolintlint // The deprecated field is what is being asked about.
	refusesOldField := openai.NewReasoningValidator().Validate(probe) != nil
	if base, err := url.Parse(config.BaseURL); refusesOldField || err == nil && base.Hostname() == "api.openai.com" {
		f.capField = newCapField
	}
	if _, own := config.Extra["response_format"]; own {
		f.format = plainText
	}
	return f
}

// cap returns the cap to send in place of the one wanted, or 0 for none.
func (f form) cap(wanted int) int {
	if f.maxCap != 0 {
		wanted = min(wanted, f.maxCap)
	}
	if f.overContext != 0 && wanted >= f.overContext {
		return 0
	}
	return wanted
}

func (f form) sendsFormat(request *Request) bool {
	return request.Schema != nil && f.format != plainText
}

var (
	aboutFormat = anyOf(`response_?format`, `response_?schema`, `json[_ ](schema|object|mode)`, `structured output`,
		`grammar`, `output_(config\.)?format`)
	aboutBounds = anyOf(`\b(minimum|maximum|minitems|maxitems)\b.{0,60}(not supported|unsupported)`)
	aboutSystem = anyOf(`(system|developer)[ _'"\\]+(role|message|instruction|prompt)`, `role.{0,60}system`,
		`roles must alternate`)
	aboutUsage = anyOf(`stream_options`, `include_usage`)
	aboutCap   = anyOf(`max_?(completion_|output_?|new_)?tokens`)
	capTooHigh = anyOf(`too (large|high|big|long)`, `(less|lower|greater|more) than`, `at most`, `exceed`, `maximum`,
		`range`, `between`, `<=`, `\\u003c=`)
	aboutContext = anyOf(`context[ _](length|size|window)`)
	aboutPrompt  = anyOf(`prompt`, `input`, `messages`)
)

// adapt returns a form without the feature that an error names, if it names one.
// Taken is the highest token cap that the endpoint has answered under, or 0.
func (f form) adapt(p *problem, request *Request, taken int) (form, bool) {
	if !slices.Contains([]cause{unexplained, serverError, tooLong, badSetting, noRoute}, p.cause) {
		return f, false
	}
	sent := f.cap(request.MaxTokens)
	// If a lower cap was accepted, a refusal that mentions tokens is about this one.
	raisedTooFar := taken > 0 && sent > taken && p.status < http.StatusInternalServerError &&
		p.mentions("tokens") && !p.matches(aboutRate)
	// A limit on the cap alone may mention the context too.
	noRoom := p.matches(aboutContext) && (!p.matches(aboutCap) || p.matches(aboutPrompt))
	formatted := f.sendsFormat(request)
	switch {
	case formatted && f.format == jsonSchema && p.matches(aboutBounds):
		f.format = unboundedSchema
	case formatted && (p.matches(aboutFormat) || p.cause == noRoute && p.mentions("parameter")):
		f.format = max(f.format+1, jsonObject)
	case !f.noSystem && p.matches(aboutSystem):
		f.noSystem = true
	case !f.noUsage && p.matches(aboutUsage):
		f.noUsage = true
	case sent > 0 && (noRoom || p.status == http.StatusRequestEntityTooLarge):
		f.overContext = sent
	case raisedTooFar:
		f.maxCap = max(taken, lowerCap(p, sent))
	case sent > leastCap && p.matches(aboutCap) && p.matches(capTooHigh):
		f.maxCap = lowerCap(p, sent)
	case sent > 0 && !f.capSwitched && p.matches(aboutCap):
		f.capSwitched = true
		f.capField = map[string]string{oldCapField: newCapField, newCapField: oldCapField}[f.capField]
	default:
		return f, false
	}
	return f, true
}

// leastCap is too few tokens for an answer, so a lower number in an error is not a limit.
const leastCap = 32

var wholeNumber = regexp.MustCompile(`\b\d+\b`)

// lowerCap returns the limit that an error names, or else half the refused cap.
func lowerCap(p *problem, refused int) (limit int) {
	for _, digits := range wholeNumber.FindAllString(p.head(), -1) {
		if n, _ := strconv.Atoi(digits); n < refused && n > leastCap && n != p.status {
			limit = max(limit, n)
		}
	}
	switch {
	case limit == 0:
		return refused / 2
	case p.mentions(strconv.Itoa(limit) + " (exclusive)"):
		return limit - 1
	}
	return limit
}

func anyOf(patterns ...string) *regexp.Regexp { return regexp.MustCompile(strings.Join(patterns, "|")) }
