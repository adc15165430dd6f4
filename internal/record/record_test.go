package record

import (
	"testing"

	"periscope/ai"
	"periscope/engine"
)

func placed(t *testing.T) *Draft {
	t.Helper()
	fleet, _ := engine.ParseDrawing(`
		SS..SSS
		SS.....
		.......
		S..SS..
		S.....S
		.......
		..S....`)
	variant, _ := ai.Games().New("submarine", nil)
	d := New(&Header{Variant: variant, Seats: [2]string{Human, "solver"}})
	const salt = "00112233445566778899aabbccddeeff"
	for _, e := range []Event{
		{Type: Ready},
		{Move: engine.Move{Kind: engine.Place, Player: engine.Player1, Board: fleet.Ships}},
		{Move: engine.Move{Kind: engine.Place, Player: engine.Player2, Board: fleet.Ships}, Salt: salt},
	} {
		if err := d.Add(e); err != nil {
			t.Fatal(err)
		}
	}
	return d
}

func TestTheCommitmentMatchesTheDocumentedExample(t *testing.T) {
	const want = "b85f87207ef2bf9c35b85a69c580ffa04cb3c621d5dd5008dbf3a371e3bd3020"
	if got := placed(t).Commitments[1]; got != want {
		t.Errorf("commitment = %s, want %s", got, want)
	}
}

func TestRivalDraftsDoNotTouchEachOther(t *testing.T) {
	g := placed(t).Game
	drafts := []*Draft{g.Draft(), g.Draft()}
	for x, d := range drafts {
		shot := engine.Move{Kind: engine.Shoot, Player: engine.Player1, Cell: engine.Cell{X: x}}
		if err := d.Add(Event{Move: shot}); err != nil {
			t.Fatal(err)
		}
	}
	if g.Version() != 3 || g.Shots() != 0 || drafts[0].Log[3].Cell().X != 0 || drafts[1].Log[3].Cell().X != 1 {
		t.Errorf("logs: %v, %v and %v", g.Log, drafts[0].Log, drafts[1].Log)
	}
}
