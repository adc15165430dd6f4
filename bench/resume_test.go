package bench

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"periscope/ai"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/report"
	"periscope/llm"
)

// A sloppy endpoint gives replies of every quality, each decided by the request.
type sloppy struct {
	// refuseEvery, if not zero, makes one request in so many fail.
	refuseEvery        int64
	requests, answered atomic.Int64
}

func (s *sloppy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if n := s.requests.Add(1); s.refuseEvery != 0 && n%s.refuseEvery == 0 {
		w.WriteHeader(http.StatusPaymentRequired)
		return
	}
	s.answered.Add(1)
	request, _ := io.ReadAll(r.Body)
	n := crc32.ChecksumIEEE(request)
	cell := fmt.Sprintf(`{"x":%d,"y":%d}`, n/8%7, n/56%7)
	content, finish := cell, "stop"
	switch n % 8 {
	case 0:
		content, finish = "Perhaps", "length"
	case 1:
		content = `{"x":0,"y":9} or ` + cell
	case 2:
		w.WriteHeader(http.StatusBadRequest)
		fmt.Fprintf(w, `{"error":{"code":"json_validate_failed","failed_generation":%q}}`, cell)
		return
	}
	_ = json.NewEncoder(w).Encode(map[string]any{"choices": []any{
		map[string]any{"message": map[string]any{"content": content}, "finish_reason": finish},
	}})
}

// against returns a game in which the real adapter calls an endpoint.
func against(t *testing.T, endpoint http.Handler) Config {
	server := httptest.NewServer(endpoint)
	t.Cleanup(server.Close)
	c := newConfig(t, 1, nil, "llm")
	c.Models = []llm.Model{{Name: "llm", ID: "scripted", BaseURL: server.URL}}
	c.Roster = append(ai.Builtins(), llm.Entries(c.Models)...)
	return c
}

func TestTurnThatWasInterruptedIsNeitherPaidForAgainNorForgiven(t *testing.T) {
	whole := &sloppy{}
	smooth := against(t, whole)
	mustRun(t, smooth)
	saved := read(t, smooth, journal.FileName)
	wantAnswers := func(t *testing.T, c Config, endpoint *sloppy, want int64) {
		t.Helper()
		wantSame(t, c, smooth, report.GamesFile)
		if got := endpoint.answered.Load(); got != want {
			t.Errorf("%d replies were paid for, want %d", got, want)
		}
	}

	t.Run("by the endpoint", func(t *testing.T) {
		endpoint := &sloppy{refuseEvery: 14}
		c := against(t, endpoint)
		for session := 0; Run(t.Context(), c) != nil; session++ {
			if session > 100 {
				t.Fatal("the run makes no progress")
			}
		}
		wantAnswers(t, c, endpoint, whole.answered.Load())
	})
	t.Run("by a torn step", func(t *testing.T) {
		endpoint := &sloppy{}
		c := against(t, endpoint)
		write(t, c.Out, journal.FileName, saved[:strings.LastIndex(saved, `{"step"`)+9])
		mustRun(t, c)
		wantAnswers(t, c, endpoint, 0)
	})
}

func TestRepliesOfAnotherModelAreNotRecalled(t *testing.T) {
	c := against(t, &sloppy{refuseEvery: 2})
	mustFail(t, c, "llm stopped")
	c.Models[0].ID = "another"
	mustFail(t, c, "llm stopped")
	saved, err := journal.Open(c.Out)
	if err != nil {
		t.Fatal(err)
	}
	defer saved.Close()
	if replies := saved.Replies(journal.Key{Player: "llm", Number: 1}); len(replies) != 1 {
		t.Errorf("%d replies are kept, want the second model's alone", len(replies))
	}
}

func TestEndpointThatAsksForALongerPauseThanTheRunsIsLeftAlone(t *testing.T) {
	var requests atomic.Int64
	c := against(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		w.Header().Set("Retry-After", "3600")
		w.WriteHeader(http.StatusTooManyRequests)
	}))
	c.OutageWait = 5 * time.Second
	if mustFail(t, c, "a pause of 1h"); requests.Load() != 1 {
		t.Errorf("%d requests, want 1", requests.Load())
	}
}
