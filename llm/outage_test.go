package llm

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"periscope/ai"
)

func TestWhatMayPassIsWaitedOut(t *testing.T) {
	for name, step := range map[string]http.HandlerFunc{
		"rate limit": sends(429, `{"error":{"code":"rate_limit_exceeded"}}`),
		"quota by the minute": sends(429,
			`[{"error":{"code":429,"message":"You exceeded your current quota, check your billing"}}]`),
		"spending in flight": sends(402, `{"error":{"code":402}}`, "Retry-After", "1"),
		"server error":       sends(500, `{"error":{"message":"oops"}}`),
		"gateway page":       sends(502, "<html>Bad Gateway</html>"),
		"error in a 200":     sends(200, `{"error":{"code":502,"message":"Provider returned error"}}`),
		"error with no code": sends(200, `{"error":{"message":"Overloaded"}}`),
		"error in the choice": sends(200,
			`{"choices":[{"error":{"code":429},"message":{"content":"{\"x\":1,\"y\":1}"}}]}`),
		"finish is error":  choice(`{"content":"{\"x\":1,\"y\":1}"}`, "error"),
		"aborted":          choice(`{"content":"{\"x\":"}`, "abort"),
		"a hollow choice":  sends(200, `{"choices":[{"message":{"content":null},"finish_reason":null}]}`),
		"warming up":       sends(200, `{"choices":[]}`),
		"only blank lines": sends(200, "\n\n\n"),
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s, start := scripted(step, step, shootsWell), time.Now()
				s.mustShoot(t, s.player(Model{Tries: 1}))
				equal(t, "calls", s.outcomes(), "provider_error provider_error used")
				equal(t, "backed off", time.Since(start) >= 600*time.Millisecond, true)

				s = scripted(step)
				equal(t, "permanent", s.mustFail(t, s.player(Model{}), ai.ProviderError).Permanent, false)
				equal(t, "requests", len(s.requests), 5)
			})
		})
	}
}

func TestWhatWillNotPassIsExplainedAtOnce(t *testing.T) {
	for name, c := range map[string]struct {
		step   http.HandlerFunc
		advice string
	}{
		"no key": {refuses(401, "PRIVATE"), "OPENAI_API_KEY goes only to OpenAI"},
		"key refused in 400": {sends(400, `[{"error":{"code":400,"message":"API key not valid. PRIVATE"}}]`),
			"wants a key"},
		"key refused in 200": {sends(200, `{"error":{"code":401,"message":"PRIVATE"}}`), "wants a key"},
		"quota": {sends(429, `{"error":{"code":"insufficient_quota","message":"PRIVATE"}}`),
			"out of credit"},
		"credit": {sends(402, `{"error":{"code":402}}`), "out of credit"},
		"usage limit": {refuses(400, "You have reached your specified workspace API usage limits."),
			"spend limit"},
		"tier's cap": {sends(429, `{"error":{"details":{"error_code":"enforced_spend_limit_reached"}}}`),
			"spend limit"},
		"spend limit": {refuses(429, "This request would exceed your account's monthly spend limit."),
			"spend limit"},
		"key's limit":      {refuses(403, "Key limit exceeded (monthly limit). PRIVATE"), "spend limit"},
		"responses only":   {refuses(404, "This model is only supported in v1/responses"), "Responses API"},
		"unknown model":    {sends(404, `{"error":{"code":"model_not_found"}}`), `no chat model called "small"`},
		"model not pulled": {refuses(404, "model 'small' not found"), `no chat model called "small"`},
		"model with 400":   {refuses(400, "Model Not Exist"), `no chat model called "small"`},
		"not for chat":     {refuses(404, "This is not a chat model"), `no chat model called "small"`},
		"no /v1, 404":      {sends(404, "404 page not found"), "try http://model.test/v1"},
		"no /v1, a page":   {sends(200, "<!doctype html>PRIVATE"), "try http://model.test/v1"},
		"no /v1, a 200":    {sends(200, `{"error":"Unexpected endpoint or method."}`), "try http://model.test/v1"},
		"budget with 400":  {sends(400, `{"error":{"type":"budget_exceeded","message":"PRIVATE"}}`), "out of credit"},
		"budget with 429":  {sends(429, `{"error":{"message":"Budget has been exceeded! PRIVATE"}}`), "out of credit"},
		"data policy": {refuses(404, "No endpoints found matching your data policy. PRIVATE"),
			"data policy and routing"},
		"thinks only in a stream": {refuses(400,
			"parameter.enable_thinking must be set to false for non-streaming calls"), "stream: true"},
		"seed":         {sends(400, `[{"error":{"code":400,"message":"Unknown name \"seed\""}}]`), "extra.seed"},
		"temperature":  {refuses(400, "'temperature' does not support 0 with this model"), "setting temperature"},
		"endless body": {sends(200, strings.Repeat(" ", 3<<20)), "over 2 MiB"},
	} {
		t.Run(name, func(t *testing.T) {
			s := scripted(c.step)
			m := Model{ID: "small", BaseURL: "http://model.test", Temperature: new(0.0),
				Extra: map[string]any{"seed": 1}}
			failure := s.mustFail(t, s.player(m), ai.ProviderError)
			contains(t, failure.Advice, c.advice)
			lacks(t, fmt.Sprint(failure, s.calls), "PRIVATE")
			equal(t, "permanent", failure.Permanent, true)
			equal(t, "requests", len(s.requests), 1)
		})
	}
}

func TestRetryAfterIsHonouredInsideTheDeadline(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		date := start.Add(50 * time.Second).UTC().Format(http.TimeFormat)
		s := scripted(sends(429, "", "Retry-After", "20"), sends(503, "", "Retry-After", date), shootsWell)
		s.mustShoot(t, s.player(Model{}))
		equal(t, "wait", time.Since(start), 50*time.Second)

		start = time.Now()
		s = scripted(sends(429, "", "Retry-After-Ms", "50000"), shootsWell)
		s.mustShoot(t, s.player(Model{}))
		equal(t, "wait in milliseconds", time.Since(start), 50*time.Second)

		s = scripted(sends(429, "", "Retry-After", "3600"))
		s.mustFail(t, s.player(Model{}), ai.ProviderError)
		equal(t, "wait for a hopeless retry", time.Since(start), 50*time.Second)
	})
}

func TestTheDeadlineCoversAllTries(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		s := scripted(func(w http.ResponseWriter, r *http.Request) {
			time.Sleep(20 * time.Second)
			says("Hmm.")(w, r)
		}, hangs)
		s.mustFail(t, s.player(Model{Timeout: time.Minute}), ai.Timeout)
		equal(t, "wait", time.Since(start), time.Minute)
		equal(t, "calls", s.outcomes(), "unreadable timeout")
		equal(t, "latency", s.calls[0].Latency, 20*time.Second)
	})
}

func TestBlankLinesDoNotKeepAMoveAlive(t *testing.T) {
	s := scripted(func(w http.ResponseWriter, r *http.Request) {
		for r.Context().Err() == nil {
			_, _ = io.WriteString(w, "\n")
			_ = http.NewResponseController(w).Flush()
			time.Sleep(time.Millisecond)
		}
	})
	m := s.listen(t)
	m.Timeout = 50 * time.Millisecond
	s.mustFail(t, Entries([]Model{m})[0].Player, ai.Timeout)
}

func TestTheCallersCancellationIsNoFailure(t *testing.T) {
	for _, step := range []http.HandlerFunc{hangs, sends(429, "", "Retry-After", "60")} {
		synctest.Test(t, func(t *testing.T) {
			s := scripted(step)
			ctx, cancel := context.WithCancel(t.Context())
			time.AfterFunc(time.Second, cancel)
			_, err := s.player(Model{}).Move(ctx, s.turn(t))
			equal(t, "error", err, context.Canceled)
			equal(t, "calls recorded", len(s.calls), s.admitted)
		})
	}
}

func TestAResetConnectionIsTriedAgain(t *testing.T) {
	s := scripted(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }, shootsWell)
	s.mustShoot(t, Entries([]Model{s.listen(t)})[0].Player)
	equal(t, "calls", s.outcomes(), "provider_error used")
}

func TestAnUntrustedCertificateIsExplained(t *testing.T) {
	s := scripted(shootsWell)
	server := httptest.NewUnstartedServer(s)
	server.Config.ErrorLog = slog.NewLogLogger(slog.DiscardHandler, slog.LevelError)
	server.StartTLS()
	defer server.Close()
	contains(t, s.mustFail(t, Entries([]Model{{BaseURL: server.URL}})[0].Player, ai.ProviderError).Advice,
		"certificate")
}

func TestTheKeyGoesOnlyToTheEndpoint(t *testing.T) {
	const key = "sk-very-secret"
	t.Setenv("TEST_KEY", key+"\r\n")
	elsewhere := scripted(shootsWell)
	s := scripted(says("Your key is "+key), sends(307, "", "Location", elsewhere.listen(t).BaseURL),
		refuses(401, "Wrong key: "+key))
	m := s.listen(t)
	m.KeyVariable = "TEST_KEY"

	failure := s.mustFail(t, Entries([]Model{m})[0].Player, ai.ProviderError)
	equal(t, "header", s.requests[0].header.Get("Authorization"), "Bearer "+key)
	equal(t, "requests elsewhere", len(elsewhere.requests), 0)
	contains(t, failure.Advice, "redirect")

	var out strings.Builder
	Check(t.Context(), m, &out)
	contains(t, out.String(), "the key in TEST_KEY was not accepted", "Wrong key: [key]")
	lacks(t, fmt.Sprint(failure, s.calls, m, out.String()), key)
}
