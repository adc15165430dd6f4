package llm

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"periscope/ai"
)

// A run whose fingerprint is an oldFingerprint can be resumed only while these
// requests stay the same.
func TestRequestsForMovesAndFleetsAreAsReleased(t *testing.T) {
	for locale, want := range map[ai.Locale]string{ai.English: "ea54f8a255f63684", ai.Japanese: "40938407efe4f447"} {
		sum := sha256.New()
		for _, style := range []PromptStyle{Plain, OpenCells, Hinted} {
			for _, answer := range []string{
				"?", `{"x":9,"y":9}`, `{"x":2,"y":2}`, `[{"x":1,"y":1},{"x":1,"y":2}]`,
				`{"guess":["...","...","..."]}`, `{"guess":["#...","....","...."]}`,
				`[{"piece":"3x1","x":6,"y":0,"o":"H"}]`,
			} {
				s := scripted(says(answer))
				p := s.player(Model{Prompt: style, Locale: locale, Tries: 2})
				for _, turn := range []ai.Turn{
					s.turn(t), s.identifierTurn(t, "duel", "X...\n....\n..o."),
					s.identifierTurn(t, "puzzle", "..oo\noooo\noo.."),
				} {
					_, _ = p.Move(t.Context(), turn)
					_, _ = p.Place(t.Context(), turn)
				}
				for _, r := range s.requests {
					sum.Write(r.body)
				}
			}
		}
		equal(t, "hash of the requests in "+string(locale), fmt.Sprintf("%x", sum.Sum(nil)[:8]), want)
	}
}

func TestFingerprintsAreAsReleased(t *testing.T) {
	equal(t, "defaults", Model{ID: "m"}.oldFingerprint(), "85cc268eabeffc3b")
	equal(t, "every setting", Model{
		ID: "m", Prompt: Hinted, Locale: ai.Japanese, Rules: "Win.", Temperature: new(0.5),
		MaxTokens: 99, ReasoningEffort: "low", Extra: map[string]any{"top_p": 0.9}, Tries: 1,
	}.oldFingerprint(), "f741cecd2ad84ab2")
}
