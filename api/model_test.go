package api

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"periscope/ai"
	"periscope/api/internal/wire"
	"periscope/engine"
)

// A fakeModel hides the usual fleet and shoots in
// reading order, and each call that it answers costs 100 tokens.
type fakeModel struct {
	think, chat time.Duration
	// fail, if set, is the outcome of every call.
	fail error
	// repeats shoots at (0,0) for ever.
	repeats bool
	calls   atomic.Int32
}

func (s *fakeModel) call(ctx context.Context, meter ai.Meter, takes time.Duration) error {
	if err := meter.Admit(ctx); err != nil {
		return &ai.Failure{Reason: ai.Budget, Advice: err.Error()}
	}
	s.calls.Add(1)
	select {
	case <-time.After(takes):
		meter.Record(ctx, ai.Call{InputTokens: 90, OutputTokens: 10})
		return s.fail
	case <-ctx.Done():
		meter.Record(ctx, ai.Call{Rejected: ai.Timeout})
		return ctx.Err()
	}
}

func (s *fakeModel) Place(ctx context.Context, turn ai.Turn) (ai.Decision, error) {
	drawing, _ := engine.ParseDrawing(fleet...)
	return ai.Decision{Move: engine.Move{Kind: engine.Place, Board: drawing.Ships}}, s.call(ctx, turn.Meter, 0)
}

func (s *fakeModel) Move(ctx context.Context, turn ai.Turn) (ai.Decision, error) {
	move := engine.Move{Kind: engine.Shoot}
	if !s.repeats {
		move.Cell = turn.View.Seen.Open().Nth(0)
	}
	return ai.Decision{Move: move}, s.call(ctx, turn.Meter, s.think)
}

func (s *fakeModel) Talk(ctx context.Context, scene ai.Scene) (string, error) {
	return "About " + scene.Cell.String(), s.call(ctx, scene.Meter, s.chat)
}

func (s *fakeModel) Explain(ctx context.Context, scene ai.Scene) (string, error) {
	return "Because of " + scene.Cell.String(), s.call(ctx, scene.Meter, 0)
}

func withModel(model *fakeModel, config Config) Config {
	config.Roster = append(ai.Builtins(), ai.Entry{
		Name: "llm", Games: []string{"submarine", "identifier"}, Player: model, Timeout: 2 * time.Hour,
	})
	return config
}

// againstModel runs a test in simulated time, at the start of the battle.
func againstModel(t *testing.T, model *fakeModel, config Config, test func(*testing.T, seat)) {
	synctest.Test(t, func(t *testing.T) {
		test(t, newTestServer(t, withModel(model, config)).create(`{"opponent":"llm"}`).place(fleet...))
	})
}

func TestAModelPlacesShootsTalksAndExplains(t *testing.T) {
	model := &fakeModel{think: 2 * time.Second, chat: 2 * time.Second}
	againstModel(t, model, Config{}, func(t *testing.T, s seat) {
		start := time.Now()
		outcome := s.attack(3, 3)
		want(t, "time, with talk beside the move", time.Since(start), 2*time.Second)
		want(t, "source", outcome.Reply.Source, "llm")
		want(t, "placement_source", outcome.Game.Players[1].PlacementSource, "llm")
		want(t, "talk", *outcome.Talk, "About (3,3)")
		want(t, "calls, with nothing explained unasked", model.calls.Load(), 3)
		want(t, "explanation", into[wire.Explanation](s.post("/explanation", ""), 200),
			wire.Explanation{Player: 2, Shot: 2, Locale: "en", Text: "Because of (0,0)", Source: "llm"})
	})
}

func TestTheSolverStandsInForAModelThatFails(t *testing.T) {
	model := &fakeModel{fail: &ai.Failure{Reason: ai.Timeout, Advice: "the provider's own words"}}
	againstModel(t, model, Config{}, func(t *testing.T, s seat) {
		g := s.sweep()
		want(t, "placement", [2]string{g.Players[1].PlacementSource, string(g.Players[1].FallbackReason)},
			[2]string{"fallback", "timeout"})
		want(t, "shot", [2]string{g.Shots[1].Source, string(g.Shots[1].FallbackReason)},
			[2]string{"fallback", "timeout"})
		want(t, "messages", len(g.Messages), 0)
		want(t, "who explains", into[wire.Explanation](s.post("/explanation", ""), 200).Source, "fallback")
		shown := s.get("").Body.String() + s.get("/events").Body.String()
		want(t, "the provider's words are shown", strings.Contains(shown, "provider's"), false)
	})
}

func TestAModelIsNotTrustedToKeepTheRules(t *testing.T) {
	againstModel(t, &fakeModel{repeats: true}, Config{}, func(t *testing.T, s seat) {
		want(t, "first reply", s.attack(0, 0).Reply.Source, "llm")
		want(t, "second reply", s.attack(1, 0).Reply.FallbackReason, ai.Illegal)
	})
}

func TestALateMoveArrivesInTheView(t *testing.T) {
	againstModel(t, &fakeModel{think: time.Minute}, Config{}, func(t *testing.T, s seat) {
		start := time.Now()
		outcome := into[attackOutcome](s.post("/attacks?wait=1.5", cellBody(0, 0)), 200)
		want(t, "time", time.Since(start), 1500*time.Millisecond)
		want(t, "reply", outcome.Reply, nil)
		s.post("/attacks", cellBody(1, 0)).refused(409, "not_your_turn")

		want(t, "shots after the default wait", len(s.get("?after=5").game().Shots), 1)
		want(t, "shots after another", len(s.get("?after=5").game().Shots), 2)
		want(t, "time", time.Since(start), time.Minute)
	})
}

func TestTheMoveGoesOnWhenTheClientHangsUp(t *testing.T) {
	againstModel(t, &fakeModel{think: 5 * time.Second}, Config{}, func(t *testing.T, s seat) {
		ctx, hangUp := context.WithTimeout(t.Context(), time.Second)
		defer hangUp()
		body := strings.NewReader(cellBody(0, 0))
		r := httptest.NewRequestWithContext(ctx, http.MethodPost, "/v1/games/"+s.id+"/attacks", body)
		r.Header.Set("Authorization", "Bearer "+s.token)
		s.server.ServeHTTP(httptest.NewRecorder(), r)
		time.Sleep(5 * time.Second)
		want(t, "source", s.view().Shots[1].Source, "llm")
	})
}

func TestSlowTalkHoldsNothingUp(t *testing.T) {
	againstModel(t, &fakeModel{chat: 3 * time.Second}, Config{}, func(t *testing.T, s seat) {
		start := time.Now()
		want(t, "talk", s.attack(0, 0).Talk, nil)
		want(t, "quick", time.Since(start) < time.Second, true)
		s.attack(1, 0)
		time.Sleep(4 * time.Second)
		want(t, "late talk", s.view().Messages[0], message{Player: 2, AfterShot: 1, Text: "About (0,0)"})
	})
}

func TestSlowTalkDoesNotHoldUpTheLastShot(t *testing.T) {
	againstModel(t, &fakeModel{chat: time.Hour}, Config{}, func(t *testing.T, s seat) {
		start := time.Now()
		s.sweep()
		want(t, "a whole game is quick", time.Since(start) < 2*time.Second, true)
	})
}

func TestPartingWordsComeBeforeTheLastEventOrNever(t *testing.T) {
	for chat, ending := range map[time.Duration]string{
		time.Second: "shot talk finished", time.Hour: "shot shot finished",
	} {
		againstModel(t, &fakeModel{think: 2 * time.Second, chat: chat}, Config{}, func(t *testing.T, s seat) {
			want(t, "winner", *s.sweep().Winner, 1)
			time.Sleep(90 * time.Minute)
			if got := names(s.get("/events").events()); !strings.HasSuffix(got, ending) {
				t.Errorf("with talk taking %v, events end %q, want %q", chat, got[len(got)-30:], ending)
			}
		})
	}
}

func TestResigningStopsAModelThinking(t *testing.T) {
	againstModel(t, &fakeModel{think: time.Hour}, Config{Limits: Limits{ModelCalls: 1}}, func(t *testing.T, s seat) {
		s.post("/attacks?wait=0", cellBody(0, 0))
		synctest.Wait()
		s.post("/resignation", "").game()
		another := s.create(`{"opponent":"llm"}`).place(fleet...)
		want(t, "another game gets the one call", another.view().Phase, engine.Battle)
	})
}

func TestASilentGameMakesNoTalkCalls(t *testing.T) {
	model := &fakeModel{}
	newTestServer(t, withModel(model, Config{})).create(`{"opponent":"llm","talk":false}`).place(fleet...).attack(0, 0)
	want(t, "calls", model.calls.Load(), 2)
}

func TestAGameHasOnlySoManyCalls(t *testing.T) {
	model := &fakeModel{}
	againstModel(t, model, Config{Limits: Limits{ModelCallsPerGame: 3}}, func(t *testing.T, s seat) {
		want(t, "first reply", s.attack(0, 0).Reply.Source, "llm")
		want(t, "explanation", into[wire.Explanation](s.post("/explanation", ""), 200).Source, "fallback")
		want(t, "second reply", s.attack(1, 0).Reply.FallbackReason, ai.Budget)
		want(t, "calls", model.calls.Load(), 3)
	})
}

func TestADayHasOnlySoManyTokens(t *testing.T) {
	againstModel(t, &fakeModel{}, Config{Limits: Limits{ModelTokensPerDay: 100}}, func(t *testing.T, s seat) {
		want(t, "reply", s.attack(0, 0).Reply.FallbackReason, ai.Budget)
		time.Sleep(time.Until(time.Date(2000, 1, 1, 22, 0, 0, 0, time.UTC)))
		r := s.send("POST", "/v1/games", `{"opponent":"llm"}`)
		r.refused(503, "at_capacity")
		want(t, "Retry-After", r.Header().Get("Retry-After"), "7200")
		s.create(`{"opponent":"solver"}`)
		time.Sleep(7200 * time.Second)
		want(t, "next day", s.create(`{"opponent":"llm"}`).place(fleet...).view().Players[1].PlacementSource, "llm")
	})
}

func TestACallThatIsAbandonedStillCostsTokens(t *testing.T) {
	config := Config{Limits: Limits{ModelTokensPerDay: 300}}
	againstModel(t, &fakeModel{think: time.Hour}, config, func(_ *testing.T, s seat) {
		s.post("/attacks?wait=0", cellBody(0, 0))
		synctest.Wait()
		s.do("DELETE", "", "")
		synctest.Wait()
		s.send("POST", "/v1/games", `{"opponent":"llm"}`).refused(503, "at_capacity")
	})
}

func TestAQueuedCallFindsTheTokensSpent(t *testing.T) {
	model := &fakeModel{think: time.Second, chat: time.Second}
	againstModel(t, model, Config{Limits: Limits{ModelCalls: 1, ModelTokensPerDay: 200}}, func(t *testing.T, s seat) {
		s.attack(0, 0)
		time.Sleep(time.Minute)
		want(t, "calls: the placement, and then the move or the talk", model.calls.Load(), 2)
	})
}
