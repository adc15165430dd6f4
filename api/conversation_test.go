package api

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"periscope/ai"
	"periscope/api/internal/wire"
)

// A listener is a fakeModel that repeats, in its talk, what it was told.
type listener struct {
	*fakeModel
	mu    sync.Mutex
	turns []ai.Turn
}

func (l *listener) Move(ctx context.Context, turn ai.Turn) (ai.Decision, error) {
	l.mu.Lock()
	l.turns = append(l.turns, turn)
	l.mu.Unlock()
	return l.fakeModel.Move(ctx, turn)
}

func (l *listener) Talk(ctx context.Context, scene ai.Scene) (string, error) {
	words := fmt.Sprintf("%s shot %v", scene.Locale, scene.Cell)
	if lines := scene.Conversation.Lines; scene.Conversation.Reply {
		words = fmt.Sprintf("%s %s, %d lines, %s", scene.Locale, scene.View.Phase, len(lines), lines[len(lines)-1].Text)
	}
	return words, l.call(ctx, scene.Meter, l.chat)
}

func withListener(t *testing.T, limits Limits, test func(*testing.T, testServer, *listener)) {
	model := &listener{fakeModel: &fakeModel{think: time.Second, chat: time.Second}}
	roster := append(ai.Builtins(), ai.Entry{
		Name: "llm", Title: "small-1b", Games: []string{"submarine", "identifier"}, Player: model,
	})
	timed(t, Config{Roster: roster, Limits: limits}, func(t *testing.T, c testServer) { test(t, c, model) })
}

// say returns the last message after saying something.
func (s seat) say(text string) string {
	s.Helper()
	messages := s.post("/messages", fmt.Sprintf(`{"text":%q}`, text)).game().Messages
	return messages[len(messages)-1].Text
}

func TestAModelAnswersDuringAndAfterTheGame(t *testing.T) {
	withListener(t, Limits{}, func(t *testing.T, c testServer, model *listener) {
		s := c.create(`{"opponent":"llm"}`)
		want(t, "model", s.view().Players[1].Model, "small-1b")
		want(t, "answer", s.say("Hello"), "en placementP1, 1 lines, Hello")
		s.place(fleet...).attack(0, 0)
		want(t, "answer", s.say("Shoot at 6,6"), "en battle, 4 lines, Shoot at 6,6")
		want(t, "locale", s.post("/locale", `{"locale":"JA"}`).game().Locale, "ja")
		want(t, "talk", *s.attack(1, 0).Talk, "ja shot (1,0)")
		s.post("/resignation", "")
		want(t, "answer", s.say("Well played"), "ja finished, 7 lines, Well played")
		want(t, "answer", s.say("Bye"), "ja finished, 8 lines, Bye")

		turn := model.turns[1]
		want(t, "game and client", turn.GameID+" "+turn.Client, s.id+" 192.0.2.1")
		want(t, "history", fmt.Sprint(turn.History.Shots),
			"[{1 (0,0) true false} {2 (0,0) true false} {1 (1,0) true false}]")
		given, _ := json.Marshal(turn.History)
		leaked := strings.Contains(fmt.Sprintf("%+v%s", turn, given), "Shoot at")
		want(t, "a move is given the person's words", leaked, false)
	})
}

func TestARepeatedOrSilencedMessageCostsNoCall(t *testing.T) {
	withListener(t, Limits{}, func(t *testing.T, c testServer, model *listener) {
		s := c.create(`{"opponent":"llm"}`)
		for range 2 {
			want(t, "messages", len(s.post("/messages", `{"text":"Hi"}`, "Idempotency-Key", "k").game().Messages), 2)
		}
		want(t, "with talk off", c.create(`{"opponent":"llm","talk":false}`).say("Hi"), "Hi")
		want(t, "against the solver", c.create("").say("Hi"), "Hi")
		want(t, "calls", model.calls.Load(), 1)
	})
}

func TestAModelInSeat1TalksAndExplains(t *testing.T) {
	withListener(t, Limits{}, func(t *testing.T, c testServer, _ *listener) {
		two := c.create(`{"player1":"llm","opponent":"human"}`).join().place(fleet...)
		want(t, "talk", *two.attack(3, 3).Talk, "en shot (3,3)")
		want(t, "answer", two.say("Why?"), "en battle, 2 lines, Why?")
		explained := func(s seat, body string) string {
			e := into[wire.Explanation](s.post("/explanation", body), 200)
			return fmt.Sprint(e.Player, " ", e.Shot, " ", e.Source)
		}
		want(t, "its last shot", explained(two, ""), "1 3 llm")
		want(t, "its first", explained(two, `{"shot":1}`), "1 1 llm")
		two.post("/explanation", `{"shot":2}`).refused(409, "wrong_phase")
		two.post("/explanation", `{"shot":4}`).refused(409, "wrong_phase")
		two.post("/explanation", `{"player":3}`).refused(422, "invalid_parameters")
		two.post("/explanation", `{"player":1,"shot":1}`).refused(400, "malformed_request")

		watched := c.create(`{"player1":"llm","opponent":"hunt"}`)
		time.Sleep(2500 * time.Millisecond)
		want(t, "Player 1 of two computers", explained(watched, `{"player":1}`), "1 3 llm")
		want(t, "Player 2", explained(watched, ""), "2 4 hunt")
	})
}

func TestAnExplanationIsPaidForOnceInEachLanguage(t *testing.T) {
	withListener(t, Limits{}, func(t *testing.T, c testServer, model *listener) {
		s := c.create(`{"opponent":"llm","talk":false}`).place(fleet...)
		s.attack(0, 0)
		s.post("/resignation", "")
		before := model.calls.Load()
		for _, locale := range []string{"en", "ja", "en"} {
			s.post("/locale", `{"locale":"`+locale+`"}`)
			for range 3 {
				want(t, "locale", into[wire.Explanation](s.post("/explanation", ""), 200).Locale, ai.Locale(locale))
			}
		}
		want(t, "calls", model.calls.Load()-before, 2)
		want(t, "kept", fmt.Sprint(s.spectator().view().Explanations),
			"[{2 2 en Because of (0,0) llm} {2 2 ja Because of (0,0) llm}]")
	})
}

func TestAClientsTokensRunOutForThatClientAlone(t *testing.T) {
	withListener(t, Limits{ModelTokensPerClient: 200}, func(t *testing.T, c testServer, _ *listener) {
		const body = `{"opponent":"llm","talk":false}`
		s := c.create(body).place(fleet...)
		want(t, "within them", s.attack(0, 0).Reply.Source, "llm")
		want(t, "past them", s.attack(1, 0).Reply.FallbackReason, ai.Budget)
		refused := c.send("POST", "/v1/games", body)
		refused.refused(429, "rate_limited")
		want(t, "Retry-After", refused.Header().Get("Retry-After"), "86399")
		s.post("/resignation", "")
		s.post("/rematch", "").refused(429, "rate_limited")

		other := c.seatFrom(c.send("POST", "/v1/games", body, "From", "198.51.100.7:1")).place(fleet...)
		want(t, "another client", other.attack(0, 0).Reply.Source, "llm")
	})
}

func TestASeatsTalkIsBoundedInBytes(t *testing.T) {
	one, two := newTestServer(t, Config{}).pair()
	said, longest := 0, `{"text":"`+strings.Repeat("🚢", 280)+`"}`
	for one.post("/messages", longest).Code == 200 {
		said++
	}
	want(t, "longest messages", said, (16<<10)/(280*4))
	want(t, "fault", one.post("/messages", longest).refused(422, "invalid_parameters").Errors[0].Code, "talk_limit")
	want(t, "a short one", one.say("gg"), "gg")
	want(t, "the other seat", two.post("/messages", longest).Code, 200)
}

// A windbag takes a second to say far more than a game can store.
type windbag struct{ *fakeModel }

func (w windbag) Talk(ctx context.Context, scene ai.Scene) (string, error) {
	return strings.Repeat("波", 5000), w.call(ctx, scene.Meter, time.Second)
}

func (w windbag) Explain(ctx context.Context, scene ai.Scene) (string, error) {
	return w.Talk(ctx, scene)
}

func TestAModelThatHasSaidAllItMayIsNotCalledForWords(t *testing.T) {
	model := windbag{&fakeModel{}}
	roster := ai.Roster{{Name: "llm", Games: []string{"submarine"}, Player: model}}
	timed(t, Config{Roster: roster}, func(t *testing.T, c testServer) {
		s := c.create(`{"opponent":"llm"}`)
		for range 20 {
			s.say("Go on")
		}
		want(t, "answers of 1200 bytes", model.calls.Load(), (16<<10)/1200)

		s.place(fleet...)
		for x := range 6 {
			s.attack(x, 6)
		}
		before := model.calls.Load()
		for shot := 2; shot <= 10; shot += 2 {
			explanation := into[wire.Explanation](s.post("/explanation", fmt.Sprintf(`{"shot":%d}`, shot)), 200)
			want(t, "bytes", len(explanation.Text), 4095)
		}
		s.post("/explanation", "").refused(422, "invalid_parameters")
		want(t, "one that is kept", s.post("/explanation", `{"shot":2}`).Code, 200)
		want(t, "calls", model.calls.Load()-before, 5)
	})
}

func TestRacingOrAbandonedQuestionsShareOneCall(t *testing.T) {
	model := windbag{&fakeModel{}}
	roster := ai.Roster{{Name: "llm", Games: []string{"submarine"}, Player: model}}
	timed(t, Config{Roster: roster}, func(t *testing.T, c testServer) {
		s := c.create(`{"opponent":"llm","talk":false}`).place(fleet...)
		s.attack(0, 0)
		before := model.calls.Load()
		var askers sync.WaitGroup
		ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		for range 5 {
			r := httptest.NewRequestWithContext(ctx, "POST", "/v1/games/"+s.id+"/explanation", nil)
			r.Header.Set("Authorization", "Bearer "+s.token)
			askers.Go(func() { c.server.ServeHTTP(httptest.NewRecorder(), r) })
		}
		askers.Wait()
		want(t, "kept", len(s.view().Explanations), 1)
		want(t, "calls", model.calls.Load()-before, 1)
	})
}

func TestTheLanguageChangesOnlySoOften(t *testing.T) {
	s := newTestServer(t, Config{}).create("")
	s.post("/locale", `{"locale":"fr"}`).refused(422, "invalid_parameters")
	for range 10 {
		s.post("/locale", `{"locale":"ja"}`).game()
		s.post("/locale", `{"locale":"en"}`).game()
	}
	s.post("/locale", `{"locale":"en"}`).game()
	s.post("/locale", `{"locale":"ja"}`).refused(422, "invalid_parameters")
}
