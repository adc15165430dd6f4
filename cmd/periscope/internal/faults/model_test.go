//go:build unix

package faults

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

// A scriptedModel is an OpenAI-compatible endpoint that plays Submarine by
// shooting the first open cell.
type scriptedModel struct {
	url string
	// stalled leaves every call open, until it is unset or the caller hangs up.
	stalled atomic.Bool
	// open counts the calls in progress, calls all of them, and moves those that asked for a shot.
	open, calls, moves atomic.Int32
}

const tokensPerCall = 11

const scriptedFleet = `{"placements":[{"piece":"2x2","x":0,"y":0,"o":"H"},{"piece":"3x1","x":3,"y":0,"o":"H"},
	{"piece":"2x1","x":0,"y":3,"o":"H"},{"piece":"2x1","x":4,"y":3,"o":"V"},
	{"piece":"1x1","x":0,"y":6,"o":"H"},{"piece":"1x1","x":6,"y":6,"o":"H"}]}`

var firstOpenCell = regexp.MustCompile(`(?s)\nOPPONENT_BOARD_KNOWLEDGE.*?\nrow(\d): ([Xo]*)\.`)

func startModel(t *testing.T) *scriptedModel {
	m := &scriptedModel{}
	server := httptest.NewUnstartedServer(m)
	// An idle connection would count among the replica's goroutines.
	server.Config.SetKeepAlivesEnabled(false)
	server.Start()
	t.Cleanup(server.Close)
	m.url = server.URL + "/v1"
	return m
}

func (m *scriptedModel) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var chat struct{ Messages []struct{ Content string } }
	if err := json.NewDecoder(r.Body).Decode(&chat); err != nil || len(chat.Messages) < 2 {
		http.Error(w, "not a chat", http.StatusBadRequest)
		return
	}
	answer := "Scripted words."
	prompt := chat.Messages[1].Content
	if cell := firstOpenCell.FindStringSubmatch(prompt); strings.Contains(prompt, "phase: placement") {
		answer = scriptedFleet
	} else if cell != nil {
		answer = fmt.Sprintf(`{"x":%d,"y":%s}`, len(cell[2]), cell[1])
		m.moves.Add(1)
	}
	m.calls.Add(1)
	m.open.Add(1)
	defer m.open.Add(-1)
	for m.stalled.Load() && r.Context().Err() == nil {
		time.Sleep(pollInterval)
	}
	w.Header().Set("Content-Type", "application/json")
	fmt.Fprintf(w, `{"choices":[{"message":{"role":"assistant","content":%q},"finish_reason":"stop"}],
		"usage":{"prompt_tokens":%d,"completion_tokens":1}}`, answer, tokensPerCall-1)
}

func (m *scriptedModel) awaitOpen(t *testing.T, calls int32) {
	t.Helper()
	eventually(t, fmt.Sprint(calls, " model calls are open"), func() bool { return m.open.Load() == calls })
}
