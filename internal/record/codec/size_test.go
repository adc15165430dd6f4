package codec

import (
	"strings"
	"testing"
	"time"

	"periscope/ai/game"
	"periscope/engine"
	"periscope/internal/record"
	"periscope/internal/store/storetest"
)

// The docs size Redis by this game: the largest board, shot to the last cell,
// with a key on each request and all the words that a game may hold.
func TestTheLargestGameIsWithinItsStatedSize(t *testing.T) {
	const side, messages, talk, explanations, stated = 15, 250, 16 << 10, 20 << 10, 200_000
	h := &record.Header{ID: sampleID, Seats: [2]string{record.Human, "llm"}, Locale: "en",
		Client:  "2001:db8:1234:5678::/64",
		Variant: variant(t, "battleship", game.Params{"width": side, "height": side, "ships": []int{1}})}
	g, size := record.New(h).Game, len(Header(h))
	commit := func(e record.Event) {
		d := g.Draft()
		if d.Now = time.UnixMilli(1_800_000_000_000); e.Type != record.Explained {
			e.Key = record.IdempotencyKey{Key: 1}
		}
		storetest.Want(t, d.Add(e), nil)
		g, size = d.Game, size+len(Commit(d))
	}
	commit(record.Event{Type: record.Ready})
	for _, p := range players[1:] {
		commit(move(p, engine.Place, engine.SetOf(engine.Cell{X: side - 1, Y: side - 1})))
	}
	for i := 0; g.State.Phase == engine.Battle; i++ {
		commit(shot(g.State.Turn, i/2%side, i/2/side))
	}
	for i := range 2 * messages {
		commit(said(players[1+i%2], record.Talk, strings.Repeat("<", talk/messages), g.Shots()))
	}
	for shot := 2; shot <= g.Shots(); shot += 2 {
		commit(said(engine.Player2, record.Explained, strings.Repeat("<", explanations/side/side), shot))
	}
	t.Logf("the record has %d bytes in %d events, and its document %d", size, g.Version(), len(Document(g, true)))
	if size > stated || 3*len(Document(g, true)) > MaxDocument || g.Version() > maxEvents/2 {
		t.Error("that is more than is stated, or too near the limits on a document")
	}
}
