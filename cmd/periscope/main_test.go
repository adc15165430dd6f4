package main

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestAnEmptyVariableCountsAsUnset(t *testing.T) {
	parse := func() (line commandLine) {
		if _, err := newParser(t.Context(), &line).Parse(nil); err != nil {
			t.Fatal(err)
		}
		return line
	}
	want := parse().Serve
	want.MaxStreams, want.LLMKeyVariable = 7, new("")
	t.Setenv("PERISCOPE_MAX_STREAMS", "7")
	for _, name := range []string{
		"MAX_GAMES", "RATE_LIMIT", "GAME_TTL", "ADDR", "LOG_LEVEL", "LOG_FORMAT", "GAMES", "LLM_API_KEY_ENV",
	} {
		t.Setenv("PERISCOPE_"+name, "")
	}
	if diff := cmp.Diff(want, parse().Serve, cmp.AllowUnexported(serveCommand{}, serverFlags{})); diff != "" {
		t.Errorf("flags (-want +got):\n%s", diff)
	}
}
