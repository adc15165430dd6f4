package chat

import (
	"cmp"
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

const (
	// These may pass, and are retried.
	unreachable cause = iota
	connectionLost
	rateLimited
	serverError
	gatewayTimeout
	noChoices
	filtered
	sharedContextFull
	unexplained

	// These last until the operator changes something.
	badSetting
	tooLong
	promptCut
	contextFull
	responsesOnly
	spendLimit
	needsStream
	noRoute
	badKey
	noCredit
	unknownModel
	wrongAddress
	redirected
	badTLS
	tooLarge

	// These are the model's own failures, which some endpoints report as errors.
	outOfTokens
	unparsed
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
	// slow marks a long call that a gateway cut, and would cut again.
	slow bool
	// persistent marks a problem that usually passes, but has lasted too long.
	persistent bool
}

// head is as much of the message as is worth searching, in lower case.
func (p *problem) head() string {
	const enough = 8 << 10
	return strings.ToLower(p.message[:min(len(p.message), enough)])
}

func (p *problem) matches(pattern *regexp.Regexp) bool { return pattern.MatchString(p.head()) }

func (p *problem) mentions(text string) bool { return strings.Contains(p.head(), text) }

// transient reports whether a retry may help. That includes OpenRouter's 402 for
// too much spending in flight, which it marks with Retry-After.
func (p *problem) transient() bool {
	return p.cause <= unexplained && !p.persistent || p.status == http.StatusPaymentRequired && p.retryAfter > 0
}

func noResponse(err error) *problem {
	p := &problem{cause: connectionLost, message: err.Error()}
	dial, _ := errors.AsType[*net.OpError](err)
	_, badCertificate := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case errors.Is(err, errTooLarge):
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
	aboutFilter = anyOf(`content_filter`, `content_policy`, `responsibleaipolicy`, `moderation`, `flagged`)
	// Gemini's passing rate limit also mentions quota and billing, so those words are not enough.
	aboutCredit = anyOf(`insufficient[_ ](quota|credit|balance)`, `credit balance`, `billing_hard_limit`,
		`budget(_| has been | )exceeded`, `exceeded ?budget`)
	// Anthropic sends these as a 400 or a 429, and OpenRouter as a 403.
	aboutSpending = anyOf(`api usage limits`, `spend[_ ]limit`, `key limit exceeded`)
	aboutKey      = anyOf(`invalid[_ ](x-)?api[_ -]key`, `api[_ ]key (is )?(not valid|invalid)`, `a valid api key`,
		`authentication_error`)
	aboutModel = anyOf(`model_not_found`, `model_decommissioned`, `(invalid|unknown|no such|not a valid)[_ ]model`,
		`\bmodels?\b.{0,100}(not found|not exist)`, `"model: `, `not a chat model`, `deploymentnotfound`)
	aboutResponses = anyOf(`(only|use) .{0,30}(v1/responses|responses (api|endpoint))`)
	aboutRate      = anyOf(`rate.?limit`)
	aboutRoute     = anyOf(`unexpected endpoint`, `not found`, `unknown (route|path|url)`, `invalid url`)
	aboutInput     = anyOf(`invalid_request`, `invalid_argument`)
	aboutLoading   = anyOf(`\bloading\b`, `to load`, `unloaded`, `not loaded`)
	aboutProviders = anyOf(`no (allowed )?(endpoints|providers)`)
	aboutStream    = anyOf(`non-?stream`, `only .{0,20}stream`, `(enable|requires?|use) (the )?stream`,
		`stream.{0,20}(must be (set to )?true|is required)`)
	aboutCutOff = anyOf(`could not finish.{0,60}tokens`, `max.{0,12}tokens.{0,40}reached`)
	aboutOutput = anyOf(`json_validate_failed`, `output_parse_failed`, `failed to parse input at`,
		`error parsing tool call`, `model.{0,20}output.{0,40}(not match|pars)`, `pars.{0,20}model.{0,3} output`)
)

// classify goes by the status, unless the message gives a cause that endpoints
// report under many statuses.
func classify(p *problem) cause {
	switch status := p.status; {
	case status >= 300 && status < 400:
		return redirected
	case p.matches(aboutCredit) || status == http.StatusPaymentRequired:
		return noCredit
	case p.matches(aboutSpending):
		return spendLimit
	case status == http.StatusTooManyRequests:
		return rateLimited
	case p.matches(aboutCutOff) && !p.matches(aboutRate):
		return outOfTokens
	case p.matches(aboutOutput):
		return unparsed
	case p.mentions("context size has been exceeded"):
		return sharedContextFull // llama.cpp fails every call in progress when together they fill it.
	case p.matches(aboutResponses) && !p.mentions("tools"):
		return responsesOnly
	case status == http.StatusGatewayTimeout || status == statusOriginTimeout:
		return gatewayTimeout
	case status >= 500:
		return serverError
	case p.matches(aboutFilter):
		return filtered
	case p.matches(aboutProviders):
		return noRoute
	case p.matches(aboutModel) && !p.matches(aboutFormat) && status != http.StatusUnauthorized:
		return unknownModel
	case p.matches(aboutKey) || status == http.StatusUnauthorized || status == http.StatusForbidden:
		return badKey
	case status == http.StatusNotFound || status == http.StatusMethodNotAllowed || status == http.StatusGone:
		return wrongAddress
	case p.matches(aboutContext) || status == http.StatusRequestEntityTooLarge:
		return tooLong
	case p.matches(aboutLoading):
		return serverError
	case status == http.StatusBadRequest || status == http.StatusUnprocessableEntity:
		return unexplained
	case status >= 400:
		return serverError // Such as 408, 409 and Groq's 498, none of which faults the request.
	// What remains came with status 200 and no code.
	case p.matches(aboutInput) || p.matches(aboutFormat):
		return unexplained
	case p.matches(aboutRate):
		return rateLimited
	case p.matches(aboutRoute):
		return wrongAddress
	}
	return serverError
}

// statusOriginTimeout is Cloudflare's own 504.
const statusOriginTimeout = 524

// embeddedStatus returns the HTTP status that an error's code stands for.
func embeddedStatus(code any, otherwise int) int {
	if status, err := strconv.Atoi(fmt.Sprint(code)); err == nil && status >= 400 && status < 600 {
		return status
	}
	return otherwise
}

// delayInBody matches "retryDelay": "39s", "retry_after": 12, "try again in
// 1m2.5s" and "retry after 12 seconds".
var delayInBody = regexp.MustCompile(`(?:retry|try again)[ _-]?(?:delay|after|in)(_ms)?(?:_seconds)?[\\": ]+` +
	`((?:\d+[hm])*\d+(?:\.\d+)?) ?(ms|milli|m|h)?`)

// retryAfter returns the pause that a response asks for, or 0.
func retryAfter(header http.Header, p *problem) time.Duration {
	if wait, err := time.ParseDuration(header.Get("Retry-After-Ms") + "ms"); err == nil {
		return wait
	}
	text := header.Get("Retry-After")
	if wait, err := time.ParseDuration(text + "s"); err == nil {
		return wait
	}
	if when, err := http.ParseTime(text); err == nil {
		return time.Until(when)
	}
	m := delayInBody.FindStringSubmatch(p.head())
	if m == nil {
		return 0
	}
	unit := cmp.Or(m[3], "s")
	if m[1] != "" || unit == "milli" {
		unit = "ms"
	}
	wait, _ := time.ParseDuration(m[2] + unit)
	return wait
}

// blameSetting traces an unexplained refusal to one of the operator's settings, if it can.
func (c *Client) blameSetting(p *problem) {
	if p.cause != unexplained {
		return
	}
	if !c.config.Stream && p.matches(aboutStream) {
		p.cause = needsStream
	} else if p.setting = c.settingNamed(p); p.setting != "" {
		p.cause = badSetting
	}
}

// settingNamed finds the operator's setting that a refusal is about. None is ever
// dropped, because a benchmark would then measure something else.
func (c *Client) settingNamed(p *problem) string {
	for _, field := range slices.Sorted(maps.Keys(c.config.Extra)) {
		word := regexp.MustCompile(`\b` + regexp.QuoteMeta(strings.ToLower(field)) + `\b`)
		if c.config.Extra[field] != nil && p.matches(word) {
			return "extra." + field
		}
	}
	switch {
	case c.config.Temperature != nil && p.mentions("temperature"):
		return "temperature"
	case c.config.ReasoningEffort != "" && p.matches(aboutEffort):
		return "reasoning_effort"
	case c.config.Stream && p.matches(streamWord):
		return "stream"
	}
	return ""
}

var (
	streamWord  = regexp.MustCompile(`\bstream(ing)?\b`)
	aboutEffort = regexp.MustCompile(`reasoning.?effort|thinking`)
)

// A busy error is a failure for which the endpoint asked for a pause.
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
