package wire

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"periscope/ai"
	"periscope/engine"
	"periscope/engine/submarine"
	"periscope/internal/record"
	"periscope/internal/session"
)

func TestWritingByHandMatchesReflection(t *testing.T) {
	type message struct {
		Player    int    `json:"player"`
		AfterShot int    `json:"after_shot"`
		Text      string `json:"text"`
	}
	type history struct {
		Shots    []Shot    `json:"shots"`
		Messages []message `json:"messages"`
	}
	rng := rand.New(rand.NewPCG(1, 2))
	variant, _ := ai.Games().New("submarine", nil)
	d := record.New(&record.Header{Variant: variant, Seats: [2]string{record.Human, "llm:local"}})
	plain := history{[]Shot{}, []message{}}
	add := func(e record.Event) {
		if err := d.Add(e); err != nil {
			t.Fatal(err)
		}
	}
	add(record.Event{Type: record.Ready})
	for _, p := range players {
		place := engine.Move{Kind: engine.Place, Player: p, Board: submarine.RandomFleet(rng)}
		add(record.Event{Move: place, Salt: []string{"", "salt"}[p-1], Fallback: []ai.Reason{"", ai.Illegal}[p-1]})
	}
	for d.State.Phase == engine.Battle {
		text, err := Append(nil, NewGame(session.Seat{Game: d.Game}))
		var fast history
		if err != nil || json.Unmarshal(text, &fast) != nil || !cmp.Equal(plain, fast) {
			t.Fatalf("%v\n%s\n%s", err, text, cmp.Diff(plain, fast))
		}
		p := d.State.Turn
		open := d.State.Side(p).Seen.Open()
		shot := record.Event{Move: engine.Move{Kind: engine.Shoot, Player: p, Cell: open.Nth(rng.IntN(open.Len()))}}
		if p == engine.Player2 && rng.IntN(3) == 0 {
			shot.Fallback = ai.Timeout
		}
		add(shot)
		plain.Shots = append(plain.Shots, newShot(d.Game, d.Log[d.Version()-1]))
		said := []string{"plain,", `"],\`, "改行\n\x00", "broken \xff"}[rng.IntN(4)]
		add(record.Event{Type: record.Talk, Move: engine.Move{Player: p}, Text: said, AfterShot: d.Shots()})
		plain.Messages = append(plain.Messages, message{int(p), d.Shots(), strings.ToValidUTF8(said, "\uFFFD")})
	}
}
