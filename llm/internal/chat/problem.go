package chat

import (
	"crypto/tls"
	"errors"
	"fmt"
	"maps"
	"net"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sashabaranov/go-openai"

	"periscope/ai"
)

type cause uint8

// The causes up to noChoices may pass if we wait.
const (
	unreachable cause = iota
	connectionLost
	rateLimited
	serverError
	noChoices
	refused
	badKey
	noCredit
	unknownModel
	wrongAddress
	redirected
	filtered
	badTLS
	tooLarge
)

// A problem is why a request brought no reply.
type problem struct {
	cause  cause
	status int
	// message is the endpoint's own. It may quote the key or the prompt.
	message    string
	retryAfter time.Duration
	// setting is the operator's setting that the message names, if any.
	setting string
}

func (p *problem) matches(pattern *regexp.Regexp) bool {
	const enough = 4 << 10
	return pattern.MatchString(strings.ToLower(p.message[:min(len(p.message), enough)]))
}

// transient includes OpenRouter's 402 for too much spending in flight, which
// it marks with Retry-After.
func (p *problem) transient() bool {
	return p.cause <= noChoices || p.status == http.StatusPaymentRequired && p.retryAfter > 0
}

func noResponse(err error) *problem {
	p := &problem{cause: connectionLost, message: err.Error()}
	dial, _ := errors.AsType[*net.OpError](err)
	_, badCertificate := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case errors.Is(err, errBodyTooLarge):
		p.cause = tooLarge
	case errors.Is(err, openai.ErrChatCompletionInvalidModel):
		p.cause = unknownModel
	case badCertificate || errors.Is(err, http.ErrSchemeMismatch):
		p.cause = badTLS
	case dial != nil && dial.Op == "dial":
		p.cause = unreachable
	case strings.Contains(p.message, "invalid header field value"):
		p.cause = badKey
	}
	return p
}

var (
	aboutFilter = regexp.MustCompile(`content_filter|content_policy|responsibleaipolicy|moderation|flagged`)
	// Gemini's passing rate limit also speaks of quota and billing, so those words are not enough.
	aboutCredit = regexp.MustCompile(`insufficient[_ ](quota|credit|balance)|credit balance|billing_hard_limit`)
	aboutKey    = regexp.MustCompile(`invalid[_ ](x-)?api[_ -]key|api[_ ]key (is )?(not valid|invalid)|a valid api key|authentication_error`)
	aboutModel  = regexp.MustCompile(`model_not_found|model_decommissioned|(invalid|unknown|no such|not a valid)[_ ]model|` +
		`\bmodels?\b.{0,100}(not found|not exist)|"model: |not a chat model|only supported in v1/responses|deploymentnotfound`)
	aboutRate  = regexp.MustCompile(`rate.?limit`)
	aboutRoute = regexp.MustCompile(`unexpected endpoint|not found|unknown (route|path|url)|invalid url`)
	aboutInput = regexp.MustCompile(`invalid_request|invalid_argument`)
)

func classify(p *problem) cause {
	switch status := p.status; {
	case status >= 300 && status < 400:
		return redirected
	case p.matches(aboutCredit) || status == http.StatusPaymentRequired:
		return noCredit
	case status == http.StatusTooManyRequests:
		return rateLimited
	case status >= 500 || status == http.StatusRequestTimeout || status == http.StatusConflict:
		return serverError
	case p.matches(aboutFilter):
		return filtered
	case p.matches(aboutModel) && !p.matches(aboutFormat) && status != http.StatusUnauthorized:
		return unknownModel
	case p.matches(aboutKey) || status == http.StatusUnauthorized || status == http.StatusForbidden:
		return badKey
	case status == http.StatusNotFound || status == http.StatusMethodNotAllowed:
		return wrongAddress
	case status >= 400 || p.matches(aboutInput) || p.matches(aboutFormat):
		return refused
	// What remains came with status 200 and no code.
	case p.matches(aboutRate):
		return rateLimited
	case p.matches(aboutRoute):
		return wrongAddress
	}
	return serverError
}

// embeddedStatus returns the HTTP status that an error's code stands for.
func embeddedStatus(code any, otherwise int) int {
	if status, err := strconv.Atoi(fmt.Sprint(code)); err == nil && status >= 400 && status < 600 {
		return status
	}
	return otherwise
}

func retryAfter(header http.Header) time.Duration {
	text := header.Get("Retry-After")
	if wait, err := time.ParseDuration(text + "s"); err == nil {
		return wait
	}
	if when, err := http.ParseTime(text); err == nil {
		return time.Until(when)
	}
	return 0
}

// settingNamed finds the operator's setting that a refusal is about. We never
// drop one ourselves, as a benchmark would then measure something else.
func (c *Client) settingNamed(p *problem) string {
	for _, field := range slices.Sorted(maps.Keys(c.config.Extra)) {
		if c.config.Extra[field] != nil && p.matches(regexp.MustCompile(`\b`+regexp.QuoteMeta(strings.ToLower(field))+`\b`)) {
			return "extra." + field
		}
	}
	switch {
	case c.config.Temperature != nil && p.matches(aboutTemperature):
		return "temperature"
	case c.config.ReasoningEffort != "" && p.matches(aboutEffort):
		return "reasoning_effort"
	}
	return ""
}

var (
	aboutTemperature = regexp.MustCompile(`temperature`)
	aboutEffort      = regexp.MustCompile(`reasoning.?effort|thinking`)
)

// A busy error is a failure with which the endpoint named a time to wait.
type busy struct {
	*ai.Failure
	wait time.Duration
}

func (b busy) Unwrap() error { return b.Failure }

// RetryAfter is for callers who can wait longer than one move may take.
func (b busy) RetryAfter() time.Duration { return b.wait }

func (c *Client) failure(p *problem) error {
	advice := c.advice(p)
	if p.status != 0 {
		advice += fmt.Sprintf(" (status %d)", p.status)
	}
	failure := &ai.Failure{Reason: ai.ProviderError, Advice: advice, Permanent: !p.transient()}
	if p.retryAfter > 0 && p.transient() {
		failure.Advice += fmt.Sprintf("; it asks for a pause of %v", p.retryAfter.Round(time.Second))
		return busy{failure, p.retryAfter}
	}
	return failure
}
