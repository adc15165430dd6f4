package llm

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"periscope/ai"
)

// forms lists the response format of each request, with "+user" if it had no system message.
func (s *script) forms() string {
	var all []string
	for _, r := range s.requests {
		form := strings.TrimPrefix(r.ResponseFormat.Type, "json_")
		if form == "" {
			form = "none"
		}
		if r.Messages[0].Role == "user" {
			form += "+user"
		}
		all = append(all, form)
	}
	return strings.Join(all, " ")
}

// picky answers the requests that it likes, and gives the others a refusal.
func picky(likes func(request) bool, refusal http.HandlerFunc) *script {
	s := scripted()
	s.steps = []http.HandlerFunc{func(w http.ResponseWriter, r *http.Request) {
		if likes(s.requests[len(s.requests)-1]) {
			shootsWell(w, r)
		} else {
			refusal(w, r)
		}
	}}
	return s
}

func unformatted(r request) bool { return r.ResponseFormat.Type == "" }

func takes(d time.Duration, step http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-time.After(d):
			step(w, r)
		case <-r.Context().Done():
		}
	}
}

func TestAPassingErrorIsRetriedUnchanged(t *testing.T) {
	for _, step := range []http.HandlerFunc{
		sends(498, `{"error":{"code":"capacity_exceeded"}}`), sends(424, ""),
		refuses(400, `Failed to load model "small". Error: Operation canceled.`), refuses(400, "Bad request"),
	} {
		synctest.Test(t, func(t *testing.T) {
			s := scripted(step, step, step, shootsWell)
			p := s.player(Model{})
			s.mustShoot(t, p)
			s.mustShoot(t, p)
			equal(t, "forms", s.forms(), "schema schema schema schema schema")
		})
	}
}

func TestTheSchemaIsDroppedOnlyIfItKeepsFailingAndHasNeverWorked(t *testing.T) {
	no := refuses(400, "Bad request")
	const tried = "schema schema schema schema none "
	for want, s := range map[string]*script{
		tried + "schema schema":      scripted(no, no, no, no, shootsWell),
		tried + tried + "none":       picky(unformatted, no),
		"schema " + tried + "schema": scripted(shootsWell, no, no, no, no, shootsWell),
	} {
		synctest.Test(t, func(t *testing.T) {
			p := s.player(Model{})
			for range 3 {
				s.mustShoot(t, p)
			}
			equal(t, "forms", s.forms(), want)
		})
	}
}

func TestAnUnexplainedRefusalIsPermanentOnceItLasts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := scripted(refuses(400, "Bad request"))
		p := s.player(Model{})
		equal(t, "permanent at first", s.mustFail(t, p, ai.ProviderError).Permanent, false)
		time.Sleep(time.Minute)
		equal(t, "permanent later", s.mustFail(t, p, ai.ProviderError).Permanent, true)
	})
}

func TestRunningOutOfTokensIsATruncationWhateverItsStatus(t *testing.T) {
	full := refuses(400, "Could not finish the message because max_tokens or model output limit was reached. "+
		"Please try again with higher max_tokens.")
	s := scripted(full, shootsWell, says("Well hit."))
	p := s.player(Model{MaxTokens: 500})
	s.mustShoot(t, p)
	words, _ := p.Talk(t.Context(), s.scene(t))
	equal(t, "talk", words, "Well hit.")
	equal(t, "calls", s.outcomes(), "truncated used used")
	equal(t, "caps", s.caps(), "500 2000 500")
	equal(t, "tokens charged", s.calls[0].OutputTokens, 500)

	s = scripted(full, says("Well hit."))
	words, _ = s.player(Model{MaxTokens: 500}).Talk(t.Context(), s.scene(t))
	equal(t, "first talk", words+" "+s.caps(), "Well hit. 80 500")
}

func (s *script) caps() string {
	var all []string
	for _, r := range s.requests {
		all = append(all, fmt.Sprint(r.fields["max_tokens"]))
	}
	return strings.Join(all, " ")
}

func TestARefusedCapIsLoweredToOneThatIsTaken(t *testing.T) {
	for message, want := range map[string]string{
		"Invalid max_tokens value, the valid range of max_tokens is [1, 8192]":    "8192",
		"max_tokens is too large: 16384. This model supports at most 6000 tokens": "6000",
		"max_tokens is too large":                                                                    "8192",
		"Invalid value for max_tokens: limit is 6000":                                                "6000",
		"The maximum tokens you requested exceeds the model limit of 6000":                           "6000",
		"maxOutputTokens is 16384 but the supported range is from 1 (inclusive) to 8193 (exclusive)": "8192",
		"`max_tokens` must be less than or equal to `6000`, which is less than the `context_window`": "6000",
	} {
		s := scripted(cutOff, refuses(400, message), cutOff)
		contains(t, s.mustFail(t, s.player(Model{}), ai.Truncated).Advice, want+" tokens, the endpoint's limit")
		equal(t, "caps", s.caps(), "4096 16384 "+want)
		equal(t, "form", s.calls[2].Form, s.calls[0].Form)
	}
}

func TestTalkGetsAsMuchRoomToThinkAsAMove(t *testing.T) {
	s := scripted(cutOff, cutOff, says("Well shot."))
	words, _ := s.player(Model{MaxTokens: 200}).Talk(t.Context(), ai.Scene{View: s.turn(t).View.PublicView})
	equal(t, "words", words, "Well shot.")
	equal(t, "caps", s.caps(), "80 200 800")
}

var unparsable = refuses(500, "The model produced output that does not match the expected peg-native format")

func TestOutputThatTheEndpointCannotParseCountsAgainstTheModel(t *testing.T) {
	s := scripted(shootsWell, unparsable)
	p := s.player(Model{})
	s.mustShoot(t, p)
	s.mustFail(t, p, ai.Unreadable)
	equal(t, "calls", s.outcomes(), "used unreadable unreadable unreadable")
	equal(t, "forms", s.forms(), "schema schema schema schema")
}

func TestAFormatThatIsNeverParsedIsDropped(t *testing.T) {
	s := picky(unformatted, unparsable)
	p := s.player(Model{})
	for range 3 {
		s.mustShoot(t, p)
	}
	equal(t, "forms", s.forms(), "schema schema none none none")
}

func TestALongCallThatIsCutIsChargedAndNotRepeated(t *testing.T) {
	for _, status := range []int{504, 524} {
		synctest.Test(t, func(t *testing.T) {
			s := scripted(takes(time.Minute, sends(status, "<html>timeout</html>")))
			contains(t, s.mustFail(t, s.player(Model{Timeout: time.Hour}), ai.ProviderError).Advice, "stream: true")
			call := s.calls[0]
			equal(t, "calls, estimate",
				fmt.Sprint(len(s.calls), call.Estimated, call.InputTokens > 500, call.OutputTokens), "1 true true 3000")
		})
	}
}

func TestADelayGivenOnlyInTheBodyIsHonoured(t *testing.T) {
	for body, want := range map[string]time.Duration{
		`[{"error":{"code":429,"details":[{"retryDelay": "12s"}]}}]`:  12 * time.Second,
		`{"error":{"message":"Please retry in 12.5s."}}`:              12500 * time.Millisecond,
		`{"error":{"message":"Please try again in 1m2.5s. Upgrade"}}`: 62500 * time.Millisecond,
		`{"error":{"message":"Please try again in 900ms."}}`:          900 * time.Millisecond,
		`{"error":{"message":"Retry after 12 seconds."}}`:             12 * time.Second,
		`{"error":"Slow down. Try again in 1 minute"}`:                time.Minute,
		`{"error":"Slow down","retry_after":12}`:                      12 * time.Second,
	} {
		synctest.Test(t, func(t *testing.T) {
			s, start := scripted(sends(429, body), shootsWell), time.Now()
			s.mustShoot(t, s.player(Model{}))
			equal(t, body, time.Since(start), want)
		})
	}
}

func TestARouterWithNoProviderForTheParametersGetsFewer(t *testing.T) {
	s := picky(unformatted, refuses(404, "No endpoints found that can handle the requested parameters."))
	s.mustShoot(t, s.player(Model{}))
	equal(t, "forms", s.forms(), "schema object none")
}

func TestAFlaggedPromptStopsNothingUnlessItKeepsHappening(t *testing.T) {
	for _, flagged := range []http.HandlerFunc{
		refuses(400, "Invalid prompt: your prompt was flagged"), sends(400, `{"error":{"code":"content_filter"}}`),
		refuses(403, "Your input was flagged"), choice(`{"content":""}`, "content_filter"),
	} {
		synctest.Test(t, func(t *testing.T) {
			s := scripted(flagged, shootsWell, flagged)
			p := s.player(Model{Tries: 1})
			s.mustShoot(t, p)
			for range 3 {
				contains(t, s.mustFail(t, p, ai.Unreadable).Advice, "content filter")
			}
			equal(t, "permanent", s.mustFail(t, p, ai.ProviderError).Permanent, true)
		})
	}
}

func TestCheckNoticesThatASchemaStopsThinking(t *testing.T) {
	for shot, warns := range map[string]bool{
		`{"x":4,"y":2}`: true, `<think></think>(4,2)`: true, `<think>Hm.</think>(4,2)`: false,
	} {
		s := scripted(says(shot), says(fleet), says("<think>Be kind.</think>Hello."))
		var out strings.Builder
		m := s.listen(t)
		m.Tries = 1
		Check(t.Context(), m, &out)
		equal(t, "warning after "+shot, strings.Contains(out.String(), "answer: reason-first"), warns)
	}
}

func TestCheckReportsWhatWasSent(t *testing.T) {
	m := scripted(shootsWell).listen(t)
	m.Extra = map[string]any{"response_format": nil, "max_tokens": nil}
	var out strings.Builder
	Check(t.Context(), m, &out)
	contains(t, out.String(), "sent with no response format, no token cap and a system message")
}

func streams(events ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream; charset=utf-8")
		for _, event := range events {
			_, _ = io.WriteString(w, ": keep-alive\r\n\r\ndata: "+event+"\r\n\r\n")
		}
	}
}

func delta(field, text string) string {
	return fmt.Sprintf(`{"model":"served","choices":[{"delta":{%q:%q}}]}`, field, text)
}

func TestAStreamIsJoined(t *testing.T) {
	// More events than a whole response may have bytes for.
	thinking := slices.Repeat([]string{delta("reasoning_content", "a") + strings.Repeat(" ", 3000)}, 1000)
	s := scripted(streams(append(thinking, delta("content", `{"x":4,`), delta("content", `"y":2}`),
		`{"choices":[{"delta":{},"finish_reason":"stop"}]}`,
		`{"choices":[],"usage":{"prompt_tokens":9,"completion_tokens":8}}`, "[DONE]")...))
	m := s.listen(t)
	m.Stream = true
	s.mustShoot(t, Entries([]Model{m})[0].Player)
	call := s.calls[0]
	equal(t, "call", fmt.Sprintln(call.Model, len(call.Reasoning), call.InputTokens, call.OutputTokens),
		"served 1000 9 8\n")
	contains(t, string(s.requests[0].body), `"stream":true`, `"stream_options":{"include_usage":true}`)
	contains(t, call.Form, "streamed")
}

func TestAStreamThatFailsIsNeverPlayed(t *testing.T) {
	draft := delta("content", `{"x":1,"y":1}`)
	for want, step := range map[string]http.HandlerFunc{
		"provider_error used":   streams(draft),
		"provider_error used ":  streams(draft, `{"error":{"code":502,"message":"Provider disconnected"}}`, "[DONE]"),
		"provider_error used  ": streams("[DONE]"),
		"truncated used": streams(draft, delta("content", " or else"),
			`{"choices":[{"finish_reason":"length"}]}`, "[DONE]"),
	} {
		synctest.Test(t, func(t *testing.T) {
			s := scripted(step, shootsWell) // The second reply ignores stream, and is read all the same.
			s.mustShoot(t, s.player(Model{Stream: true}))
			equal(t, "calls", s.outcomes(), strings.TrimSpace(want))
			equal(t, "estimated", s.calls[0].Estimated, s.calls[0].Reply != "")
		})
	}
}

func TestAStreamGoesWithoutCountsIfTheyAreRefused(t *testing.T) {
	s := scripted(refuses(422, "Extra inputs are not permitted: stream_options"),
		streams(delta("content", "(4,2)"), "[DONE]"))
	s.mustShoot(t, s.player(Model{Stream: true}))
	lacks(t, string(s.requests[1].body), "stream_options")
}

func TestAStreamThatOutlastsTheDeadlineIsLate(t *testing.T) {
	s := scripted(func(w http.ResponseWriter, r *http.Request) {
		streams(delta("content", "Let me see"))(w, r)
		_ = http.NewResponseController(w).Flush()
		hangs(w, r)
	})
	m := s.listen(t)
	m.Stream, m.Timeout = true, 500*time.Millisecond
	_, err := Entries([]Model{m})[0].Player.Move(t.Context(), s.turn(t))
	failure, _ := errors.AsType[*ai.Failure](err)
	equal(t, "outcome", fmt.Sprintln(failure.Reason, s.calls[0].Late, s.calls[0].Reply), "timeout true Let me see\n")
}
