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

// features says which parts of a request are left out. Zero is the full request.
type features struct {
	format format
	// noSystem folds the system message into the first user message.
	noSystem bool
	// noUsage does not ask for token counts at the end of a stream.
	noUsage bool
}

// A form is the kind of request that an endpoint accepts. Each field changes
// in one direction only, so adapting always ends.
type form struct {
	features
	capField    string
	capSwitched bool
	// maxCap is the highest token cap that the endpoint may take, or 0.
	maxCap int
	// overContext is the least cap that did not fit beside the prompt, or 0. No
	// cap is sent in its place, which leaves the model all the room that there is.
	overContext int
}

// firstForm prefers the old cap field, because Ollama ignores the new one
// without a word, while OpenAI's reasoning models refuse the old one.
func firstForm(config Config) form {
	d := form{capField: oldCapField, features: features{noUsage: !config.Stream}}
	probe := openai.ChatCompletionRequest{Model: config.Model, MaxTokens: 1} //nolint:staticcheck,nolintlint // The old field is what is being asked about.
	base, err := url.Parse(config.BaseURL)
	if err == nil && base.Hostname() == "api.openai.com" || openai.NewReasoningValidator().Validate(probe) != nil {
		d.capField = newCapField
	}
	if _, own := config.Extra["response_format"]; own {
		d.format = plainText
	}
	return d
}

// cap returns the cap to send in place of the one wanted, or 0 for none.
func (d form) cap(wanted int) int {
	if d.maxCap != 0 {
		wanted = min(wanted, d.maxCap)
	}
	if d.overContext != 0 && wanted >= d.overContext {
		return 0
	}
	return wanted
}

func (d form) sendsFormat(request Request) bool {
	return request.Schema != nil && d.format != plainText
}

func (d form) without(f features) form {
	d.features = features{max(d.format, f.format), d.noSystem || f.noSystem, d.noUsage || f.noUsage}
	return d
}

// simpler lists what a request could do without, the smallest loss first.
func (d form) simpler(request Request) (all []features) {
	for _, f := range []features{
		{noUsage: true}, {format: jsonObject}, {format: plainText}, {noSystem: true}, {jsonObject, true, false}, {plainText, true, true},
	} {
		if request.Schema == nil {
			f.format = jsonSchema
		}
		if f = d.without(f).features; f != d.features && !slices.Contains(all, f) {
			all = append(all, f)
		}
	}
	return all
}

var (
	aboutFormat  = regexp.MustCompile(`response_?format|response_?schema|json[_ ](schema|object|mode)|structured output|grammar`)
	aboutSystem  = regexp.MustCompile(`(system|developer)[ _'"\\]+(role|message|instruction|prompt)|role.{0,60}system|roles must alternate`)
	aboutUsage   = regexp.MustCompile(`stream_options|include_usage`)
	aboutCap     = regexp.MustCompile(`max_?(completion_|output_?|new_)?tokens`)
	capTooHigh   = regexp.MustCompile(`too (large|high|big|long)|(less|lower|greater|more) than|at most|exceed|maximum|range|between|<=|\\u003c=`)
	aboutContext = regexp.MustCompile(`context[ _](length|size|window)`)
	aboutPrompt  = regexp.MustCompile(`prompt|input|messages`)
	aboutTokens  = regexp.MustCompile(`tokens`)
	aboutParams  = regexp.MustCompile(`parameter`)
)

// adapt returns a form without the feature that an error names, if it names one.
// Taken is the highest token cap that the endpoint has answered under, or 0.
func (d form) adapt(p *problem, request Request, taken int) (form, bool) {
	if !slices.Contains([]cause{unexplained, serverError, tooLong, badSetting, noRoute}, p.cause) {
		return d, false
	}
	sent := d.cap(request.MaxTokens)
	// If a lower cap was taken, a refusal that speaks of tokens is about this one, in whatever words.
	raised := taken > 0 && sent > taken && p.status < http.StatusInternalServerError && p.matches(aboutTokens) && !p.matches(aboutRate)
	// A limit on the cap alone may mention the context too.
	noRoom := p.matches(aboutContext) && (!p.matches(aboutCap) || p.matches(aboutPrompt))
	switch {
	case d.sendsFormat(request) && (p.matches(aboutFormat) || p.cause == noRoute && p.matches(aboutParams)):
		d.format++
	case !d.noSystem && p.matches(aboutSystem):
		d.noSystem = true
	case !d.noUsage && p.matches(aboutUsage):
		d.noUsage = true
	case sent > 0 && (noRoom || p.status == http.StatusRequestEntityTooLarge):
		d.overContext = sent
	case raised:
		d.maxCap = max(taken, lowerCap(p, sent))
	case sent > leastCap && p.matches(aboutCap) && p.matches(capTooHigh):
		d.maxCap = lowerCap(p, sent)
	case sent > 0 && !d.capSwitched && p.matches(aboutCap):
		d.capSwitched = true
		d.capField = map[string]string{oldCapField: newCapField, newCapField: oldCapField}[d.capField]
	default:
		return d, false
	}
	return d, true
}

// leastCap is too few tokens for an answer, so a lower number is no limit.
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
	case strings.Contains(p.head(), strconv.Itoa(limit)+" (exclusive)"):
		return limit - 1
	}
	return limit
}
