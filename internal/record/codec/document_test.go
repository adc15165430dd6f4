package codec

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"periscope/engine"
	"periscope/internal/record"
	"periscope/internal/store/storetest"
)

// finishedSamples returns the samples' games, with ids as a server gives them.
func finishedSamples(t testing.TB) map[string]*record.Game {
	games := map[string]*record.Game{}
	for name, s := range samples(t) {
		s.header.ID = sampleID
		if g, _ := s.play(t, version); !g.Closed() {
			s.commits = append(s.commits, []record.Event{move(g.State.Turn, engine.Resign, engine.CellSet{})})
		}
		games[name], _ = s.play(t, version)
	}
	return games
}

func documentPath(version int, name string) string {
	return fmt.Sprintf("testdata/document%d-%s.json", version, name)
}

func goldenDocument(t testing.TB, version int, name string) string {
	t.Helper()
	text, err := os.ReadFile(documentPath(version, name))
	storetest.Want(t, err, nil)
	return strings.ReplaceAll(string(text), "\r", "")
}

func TestGoldenDocumentsAreWrittenAndOpenAsTheirGames(t *testing.T) {
	for name, g := range finishedSamples(t) {
		t.Run(name, func(t *testing.T) {
			if _, err := os.Stat(documentPath(documentVersion, name)); err != nil && *add {
				storetest.Want(t, os.WriteFile(documentPath(documentVersion, name), Document(g, true), 0o644), nil)
			}
			if diff := cmp.Diff(goldenDocument(t, documentVersion, name), string(Document(g, true))); diff != "" {
				t.Errorf("raise the document's version, and run with -add:\n%s", diff)
			}
			// Document 2 came with record 3.
			for version := max(1, firstFormat[name]-1); version <= documentVersion; version++ {
				opened, err := ReadDocument([]byte(goldenDocument(t, version, name)))
				storetest.Want(t, err, nil)
				diff := cmp.Diff(string(Document(g, true)), string(Document(opened.Game, true)))
				if diff != "" || opened.State != g.State {
					t.Errorf("version %d opens as another game:\n%s", version, diff)
				}
			}
		})
	}
}

func TestADocumentHoldsNoTokenKeyOrAddress(t *testing.T) {
	for name, g := range finishedSamples(t) {
		for _, secret := range []string{"creator", "invite", "token", "receipt", "client", g.Client, "fleets", "account"} {
			if bytes.Contains(Document(g, true), []byte(secret)) {
				t.Errorf("%s has %q", name, secret)
			}
		}
	}
}

func TestAChangedDocumentSaysWhatIsWrong(t *testing.T) {
	manyEvents := strings.Repeat(`{"do":"talk","by":1},`, maxEvents)
	longText, longName := strings.Repeat("a", maxText+1), strings.Repeat("a", 41)
	for _, test := range []struct{ sample, was, now, want string }{
		{"submarine", `"version":1`, `"version":3,"novelty":7,"events":7`, "version 3, and this server reads up to 2"},
		{"submarine", `"format":"periscope-game",`, ``, "not a saved game"},
		{"submarine", `"seats"`, `"chairs"`, `unknown field "chairs"`},
		{"submarine", sampleID, "../x", "not a UUID"},
		{"submarine", `"locale":"ja"`, `"locale":"xx"`, "locale is unknown"},
		{"submarine", `"at":[0,0]`, `"at":[0,70]`, "event 4 breaks the rules: (0,70) is off the board"},
		{"submarine", `"at":[0,0]`, `"at":[2,0]`, "event 4 breaks the rules: the result of the shot at (2,0)"},
		{"submarine", `"do":"shoot","by":1`, `"do":"shoot","by":2`, "event 4 breaks the rules: it is Player 1's turn"},
		{"submarine", `[3,0,3,1]`, `[1,0,3,1]`, "overlaps"},
		{"submarine", `"after":1`, `"after":9`, "no shot 9"},
		{"submarine", `"fallback":"timeout"`, `"fallback":"boredom"`, "its fallback"},
		{"foresight", `"basis":"habit"`, `"basis":"hunch"`, "has a basis"},
		{"foresight", `"do":"shoot","by":1`, `"do":"shoot","by":1,"basis":"habit"`, "has a basis"},
		{"submarine", `"winner":2`, `"winner":1`, "do not follow from its events"},
		{"submarine", `"do":"resign"`, `"do":"talk"`, "not finished"},
		{"submarine", `"do":"resign"`, `"do":"resign","timed_out":true`, "no clock"},
		{"submarine", `"events":[`, `"events":[` + manyEvents, "more than 4000 events"},
		{"submarine", `"events":[`, `"events":[{"do":"talk","by":1,"text":"` + longText + `"},`, "too long"},
		{"submarine", `"events":[`, `"profiles":[{"name":"` + longName + `"},{}],"events":[`, "than 40 characters"},
		{"duel", `"do":"join","by":2`, `"do":"talk","by":2`, "nobody has joined as Player 2"},
		{"duel", `"do":"join","by":2`, `"do":"join","by":1`, "not vacant"},
	} {
		text := goldenDocument(t, max(1, firstFormat[test.sample]-1), test.sample)
		if !strings.Contains(text, test.was) {
			t.Fatalf("%s has no %s", test.sample, test.was)
		}
		_, err := ReadDocument([]byte(strings.Replace(text, test.was, test.now, 1)))
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("with %.60s for %s the error is %v, want %q", test.now, test.was, err, test.want)
		}
	}
}
