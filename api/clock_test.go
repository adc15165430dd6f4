package api

import (
	"testing"
	"testing/synctest"
	"time"
)

// timed runs a test in simulated time.
func timed(t *testing.T, config Config, test func(*testing.T, testServer)) {
	synctest.Test(t, func(t *testing.T) { test(t, newTestServer(t, config)) })
}

func (s seat) wantTimeLeft(left time.Duration) {
	s.Helper()
	want(s, "time left", time.Until(*s.view().Deadline), left)
}

func TestTheClockRunsFromWhenBothSeatsAreFilled(t *testing.T) {
	timed(t, Config{}, func(t *testing.T, c testServer) {
		one := c.create(`{"opponent":"human","move_seconds":10}`)
		time.Sleep(time.Hour)
		want(t, "a clock runs", one.view().Deadline != nil, false)
		two := one.join()
		one.wantTimeLeft(50 * time.Second)
		time.Sleep(49 * time.Second)
		one.place(fleet...).wantTimeLeft(50 * time.Second)
		two.place(fleet...).wantTimeLeft(10 * time.Second)

		time.Sleep(9 * time.Second)
		one.post("/messages", `{"text":"Let me think"}`).game()
		one.post("/locale", `{"locale":"ja"}`).game()
		one.post("/attacks", cellBody(9, 9)).refused(422, "out_of_bounds")
		one.wantTimeLeft(time.Second)
		one.attack(0, 0)
		two.spectator().wantTimeLeft(10 * time.Second)
	})
}

func TestATimeoutFiresOnceThoughNobodyAsks(t *testing.T) {
	timed(t, Config{}, func(t *testing.T, c testServer) {
		one := c.create(`{"opponent":"human","move_seconds":10}`).place(fleet...)
		one.join().place(fleet...)
		deadline := one.view().Deadline
		time.Sleep(time.Minute)

		events := one.get("/events").events()
		want(t, "events", names(events), "ready placed joined placed finished")
		want(t, "its time", events[4].Data["at"], any(deadline.Format(time.RFC3339)))
		g := one.view()
		want(t, "winner", *g.Winner, 2)
		want(t, "end_reason", *g.EndReason, "timeout")
		want(t, "a clock runs", g.Deadline != nil, false)
	})
}

func TestAMoveAfterTheDeadlineIsTooLate(t *testing.T) {
	timed(t, Config{}, func(t *testing.T, c testServer) {
		time.Sleep(100 * time.Millisecond) // Between two of the server's own checks.
		s := c.create(`{"move_seconds":1}`).place(fleet...)
		time.Sleep(time.Second)
		s.post("/attacks", cellBody(0, 0)).refused(409, "wrong_phase")
		want(t, "end_reason", *s.view().EndReason, "timeout")
	})
}

func TestAComputerHasNoClock(t *testing.T) {
	timed(t, withModel(&fakeModel{think: 20 * time.Second}, Config{}), func(t *testing.T, c testServer) {
		s := c.create(`{"opponent":"llm","move_seconds":5}`).place(fleet...)
		want(t, "source", s.attack(0, 0).Reply.Source, "llm")
		s.wantTimeLeft(5 * time.Second)
	})
}

var smallBoard = []string{"##...", "#....", ".....", "...##", "....."}

const smallDuel = `"game":"identifier","width":5,"height":5,"config":"1*3,1*2"`

func TestRunningOutAfterTheResultOnlyStopsThePlay(t *testing.T) {
	timed(t, Config{}, func(t *testing.T, c testServer) {
		one := c.create(`{` + smallDuel + `,"opponent":"human","move_seconds":10}`).place(smallBoard...)
		two := one.join().place(smallBoard...)
		one.attack(0, 0)
		two.attack(0, 0)
		one.attack(1, 0)
		two.attack(1, 0)
		time.Sleep(4 * time.Second)
		two.post("/guess", boardBody([]string{"##...", ".#...", ".....", "...##", "....."}))
		one.wantTimeLeft(6 * time.Second)
		time.Sleep(6 * time.Second)
		g := one.view()
		want(t, "phase", g.Phase, "finished")
		want(t, "winner", *g.Winner, 1)
		want(t, "end_reason", *g.EndReason, "wrong_guess")
	})
}

func TestAGameIsKeptUntilItsClockDecidesItAndThenForTheIdleTime(t *testing.T) {
	timed(t, Config{Limits: Limits{GameTTL: time.Minute}}, func(t *testing.T, c testServer) {
		one := c.create(`{"opponent":"human","move_seconds":600}`).place(fleet...)
		two := one.join().place(fleet...)
		time.Sleep(600*time.Second + 55*time.Second)
		g := two.view()
		want(t, "winner", *g.Winner, 2)
		want(t, "end_reason", *g.EndReason, "timeout")
		time.Sleep(61 * time.Second)
		two.get("").refused(404, "not_found")
	})
}

func TestMoveSecondsRunFromOneToFourteenDays(t *testing.T) {
	c := newTestServer(t, Config{Limits: Limits{GameTTL: time.Minute}})
	want(t, "move_seconds", c.create(`{"move_seconds":1209600}`).view().MoveSeconds, 1209600)
	for _, seconds := range []string{"0", "-1", "1209601", "1e30"} {
		refusal := c.send("POST", "/v1/games", `{"move_seconds":`+seconds+`}`).refused(422, "invalid_parameters")
		want(t, seconds, refusal.Errors[0].Pointer, "/move_seconds")
	}
	c.send("POST", "/v1/games", `{"move_seconds":1.5}`).refused(400, "malformed_request")
}
