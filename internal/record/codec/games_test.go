package codec

import (
	"strings"
	"testing"
	"time"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/engine"
	"periscope/internal/record"
)

// A sample is a game spelled out commit by commit. Its golden file was
// stored by the first release to use that format, and must never change.
type sample struct {
	header  record.Header
	commits []events
}

type events = []record.Event

const sampleID = "0c7d3a52-6f0e-4b1c-9d57-3e8a41f2b690"

// firstFormat names the samples that format 1 could not hold.
var firstFormat = map[string]int{
	"rematch": 2, "explained": 2, "abandoned": 3, "aborted": 3, "practice": 3, "site": 3, "foresight": 3,
}

func cells(t testing.TB, rows string) engine.CellSet {
	t.Helper()
	drawing, err := engine.ParseDrawing(strings.Fields(rows)...)
	if err != nil {
		t.Fatal(err)
	}
	return drawing.Ships
}

func variant(t testing.TB, name string, params game.Params) game.Variant {
	t.Helper()
	v, err := ai.Games().New(name, params)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func move(p engine.Player, kind engine.MoveKind, board engine.CellSet) record.Event {
	return record.Event{Move: engine.Move{Kind: kind, Player: p, Board: board}}
}

func shot(p engine.Player, x, y int) record.Event {
	return record.Event{Move: engine.Move{Kind: engine.Shoot, Player: p, Cell: engine.Cell{X: x, Y: y}}}
}

func said(p engine.Player, t record.Type, text string, afterShot int) record.Event {
	return record.Event{Type: t, Move: engine.Move{Player: p}, Text: text, AfterShot: afterShot}
}

func samples(t testing.TB) map[string]sample {
	const p1, p2 = engine.Player1, engine.Player2
	var (
		none    engine.CellSet
		fleet   = cells(t, "##.###. ##..... ....##. #...... #...... ....... ..#...#")
		board   = cells(t, "##... #.... ...#. ...#.")
		another = cells(t, "...## ...#. ..... ##...")
	)
	headerFor := func(name, opponent string) record.Header {
		return record.Header{
			ID: name, Variant: variant(t, "submarine", nil), Seats: [2]string{record.Human, opponent},
			Locale: ai.English, Seed: "seed of " + name, Creator: record.DigestOf("token"), Client: "192.0.2.1",
		}
	}
	identifier := func(name, opponent string, params game.Params, deal game.Deal, commits ...events) sample {
		params["width"], params["height"], params["config"] = 5, 4, "1*3,1*2"
		h := headerFor(name, opponent)
		h.Variant = variant(t, "identifier", params)
		return sample{h, append([]events{{{Type: record.Ready, Deal: &deal, Salt: "5a17"}}}, commits...)}
	}
	salted := func(e record.Event) record.Event { e.Salt = "00ff"; return e }
	answer := func(hit bool) record.Event {
		return record.Event{Move: engine.Move{Kind: engine.Answer, Player: p1, Hit: hit}}
	}

	withModel := headerFor("submarine", "llm:large")
	withModel.Locale, withModel.Seeded, withModel.Talk = ai.Japanese, true, true
	keyed, fallback, proved := shot(p1, 0, 0), shot(p2, 6, 5), move(p2, engine.Guess, board)
	keyed.Key = record.IdempotencyKey{Key: 0xfedcba9876543210, Move: 0x0000002a}
	fallback.Fallback = ai.Timeout
	proved.Move.Proved = true
	habitual, remembered := shot(p2, 6, 5), shot(p2, 0, 0)
	habitual.Move.Basis, remembered.Move.Basis = engine.FromHabit, engine.FromMemory

	duel := identifier("duel", record.Human, game.Params{"fleet": "random", "symmetry": "rotate"},
		game.Deal{Shapes: [][]string{{"##", "#."}, {"#", "#"}}},
		events{{Type: record.Joined, Move: engine.Move{Player: p2}, Token: record.DigestOf("guest")}},
		events{move(p1, engine.Place, board)}, events{move(p2, engine.Place, another)},
		events{shot(p1, 4, 0)}, events{shot(p2, 4, 3)},
		events{move(p1, engine.Guess, another)}, events{move(p2, engine.Guess, another)})
	duel.header.Invite = record.DigestOf("invite")

	unmade := identifier("unmade", "solver", game.Params{"mode": "puzzle"}, game.Deal{})
	unmade.commits = []events{{{Type: record.Finished, Text: "no clues were found"}}}

	secret := func(name string, ending ...events) sample {
		return identifier(name, "solver", game.Params{}, game.Deal{}, append([]events{
			{move(p1, engine.PlaceSecret, none)}, {salted(move(p2, engine.Place, another))},
			{shot(p1, 1, 1)}, {shot(p2, 0, 0)}, {answer(true)}, {shot(p1, 2, 1)}, {shot(p2, 2, 2)}, {answer(false)},
		}, ending...)...)
	}
	rematch := headerFor("rematch", record.Human)
	rematch.Public, rematch.Swapped, rematch.MoveSeconds = true, true, 30
	rematch.Profiles = &[2]record.Profile{{}, {Name: "Ada"}}
	ship := engine.Ship{Corner: engine.Cell{X: 1, Y: 2}, Size: engine.Size{Width: 3, Height: 1}}
	rematch.Series = &record.Series{Previous: sampleID, Played: 3, Wins: [2]int{1, 2}}
	rematch.Series.Fleets = []engine.Fleet{engine.Fleet{}.With(ship)}
	guest, timedOut := said(p1, record.Joined, "<Bo>", 0), move(p1, engine.Resign, none)
	guest.Token, guest.Assistant, timedOut.Move.TimedOut = record.DigestOf("guest"), true, true

	practice := headerFor("practice", "solver")
	practice.Variant = variant(t, "battleship", game.Params{"mode": "single", "ships": []int{3}})
	dealt := game.Deal{Hidden: ship.Cells(), Fleet: engine.FleetOf(ship)}

	site := headerFor("site", record.Human)
	site.Keyed, site.Profiles = true, &[2]record.Profile{{Ref: "account 1"}, {}}
	member := said(p2, record.Joined, "", 0)
	member.Token, member.Ref = record.DigestOf("guest"), "account 2"

	people := headerFor("people", record.Human)
	people.MoveSeconds, people.PublicTalk = 30, true
	joined, left := said(p2, record.Joined, "", 0), move(p1, engine.Resign, none)
	left.Move.Abandoned = true
	extended := record.Event{Type: record.Extended, Move: engine.Move{Player: p1}, Extension: 33 * time.Second}

	return map[string]sample{
		"site": {site, []events{{{Type: record.Ready}}, {member}, {move(p1, engine.Resign, none)}}},
		"abandoned": {people, []events{
			{{Type: record.Ready}, joined}, {move(p2, engine.Place, fleet)}, {move(p1, engine.Place, fleet)},
			{extended}, {left}, {said(p2, record.Rematched, "", 0)}, {{Type: record.RematchCancelled}},
			{said(p1, record.Rematched, "", 0)}, {said(p2, record.Rematched, sampleID, 0)},
		}},
		"aborted": {people, []events{
			{{Type: record.Ready}, joined}, {move(p2, engine.Place, fleet)}, {{Type: record.Finished}},
		}},
		"foresight": {headerFor("submarine", "master"), []events{
			{{Type: record.Ready}}, {move(p1, engine.Place, fleet)}, {move(p2, engine.Place, fleet)},
			{shot(p1, 0, 0), habitual}, {shot(p1, 1, 0), remembered}, {move(p1, engine.Resign, engine.CellSet{})},
		}},
		"practice": {practice, []events{
			{{Type: record.Ready, Deal: &dealt, Salt: "5a17"}},
			{shot(p1, 1, 2)}, {shot(p1, 0, 0)}, {shot(p1, 2, 2)}, {shot(p1, 3, 2)},
		}},
		"rematch": {rematch, []events{
			{{Type: record.Ready}, guest}, {timedOut}, {said(p2, record.Talk, "Again?", 0)},
			{said(p2, record.Rematched, "", 0)}, {said(p1, record.Rematched, sampleID, 0)},
		}},
		"explained": {headerFor("explained", "llm"), []events{
			{{Type: record.Ready}}, {move(p1, engine.Place, fleet)}, {salted(move(p2, engine.Place, fleet))},
			{shot(p1, 0, 0)}, {shot(p2, 1, 1)}, {said(p1, record.LocaleSet, "ja", 0)},
			{said(p2, record.Explained, "勘です。", 2)}, {move(p1, engine.Resign, none)},
		}},
		"submarine": {withModel, []events{
			{{Type: record.Ready}}, {move(p1, engine.Place, fleet)}, {salted(move(p2, engine.Place, fleet))}, {keyed},
			{{Type: record.Talk, Move: engine.Move{Player: p2}, Text: "被弾! \"<b>\"\n", AfterShot: 1}, fallback},
			{move(p1, engine.Resign, none)},
		}},
		"duel": duel,
		"single": identifier("single", "solver", game.Params{"mode": "single", "fleet": "standard"},
			game.Deal{Hidden: cells(t, "###.. ..... ....# ....#"), Goal: 9},
			events{shot(p1, 2, 0)}, events{move(p1, engine.Guess, board)}),
		"puzzle": identifier("puzzle", "solver", game.Params{"mode": "puzzle", "symmetry": "none"},
			game.Deal{Hidden: board, Clues: cells(t, "..#.# .#... #.#.. .#..#")},
			events{move(p1, engine.Guess, board)}),
		"unmade": unmade,
		"secret-disclosed": secret("secret-disclosed", events{move(p1, engine.Guess, another)},
			events{move(p2, engine.Guess, board)}, events{move(p1, engine.Disclose, board)}),
		"secret-proved":     secret("secret-proved", events{proved}),
		"secret-challenged": secret("secret-challenged", events{move(p2, engine.Challenge, none)}),
	}
}

// play returns a sample's game, and the lines that this release stores for it.
// Its events have times unless the format is 1.
func (s sample) play(t testing.TB, format int) (*record.Game, []string) {
	t.Helper()
	g, lines := record.New(&s.header).Game, []string{Header(&s.header)}
	for i, added := range s.commits {
		d := g.Draft()
		if format > 1 {
			d.Now = time.UnixMilli(1_800_000_000_000 + 1500*int64(i))
		}
		for _, e := range added {
			if err := d.Add(e); err != nil {
				t.Fatalf("event %d: %v", d.Version()+1, err)
			}
		}
		if d.State.Phase == engine.Finished && !d.Closed() {
			if err := d.Add(record.Event{Type: record.Finished}); err != nil {
				t.Fatal(err)
			}
		}
		g, lines = d.Game, append(lines, Commit(d))
	}
	return g, lines
}
