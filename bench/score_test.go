package bench

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"periscope/bench/internal/journal"
	"periscope/bench/internal/report"
	"periscope/bench/internal/summary"
)

func replyTo(p Position, player, reply string) string {
	return fmt.Sprintf(`{"id":%d,"player":%q,"reply":%q}`, p.ID, player, reply)
}

func bestReplies(positions []Position) (lines []string) {
	for _, p := range positions {
		var best any = map[string]any{"chances": p.Chances}
		if p.Solution != nil {
			best = map[string]any{"guess": p.Solution}
		} else if p.Task == journal.Shot {
			best = p.Best[0]
		}
		text, _ := json.Marshal(best)
		lines = append(lines, replyTo(p, "mine", "I have counted.\n"+string(text)))
	}
	return lines
}

// score saves its files as Windows would.
func score(t *testing.T, out string, positions []Position, replies []string) error {
	var lines []string
	for _, p := range positions {
		line, _ := json.Marshal(p)
		lines = append(lines, string(line))
	}
	save := func(lines []string) string {
		return write(t, t.TempDir(), "lines.jsonl", "\uFEFF"+strings.Join(lines, "\r\n")+"\r\n\r\n")
	}
	return ScoreReplies(t.Context(), ScoreConfig{Positions: save(lines), Replies: save(replies), Out: out})
}

func TestRepliesFromElsewhereGiveTheUsualFolder(t *testing.T) {
	for _, c := range []Config{
		{Task: journal.Chances},
		{Task: journal.Shot, Parameters: smallBattleship, Game: "battleship"},
		{Task: journal.Shot, Parameters: smallIdentifier},
	} {
		c.Positions, c.Out = 8, t.TempDir()
		positions, scored := exportOf(t, c), Config{Out: t.TempDir()}
		replies := bestReplies(positions)
		for _, p := range positions {
			replies = append(replies, fmt.Sprintf(`{"id":"%d","player":" mute ","reply":null,`+
				`"usage":{"prompt_tokens":90.0,"completion_tokens":10,"cost":0.25}}`, p.ID))
		}
		slices.Reverse(replies)
		slices.Reverse(positions)
		if err := score(t, scored.Out, positions, replies); err != nil {
			t.Fatal(err)
		}
		s := readSummary(t, scored)
		figure := func(name string) float64 { return s.Find(name).Figure(string(s.RankedBy)) }
		mute := s.Find("mute")
		if figure("mine") != figure("solver") || mute.UnreadableReplies != 8 ||
			mute.Usage.InputTokens != 720 || *mute.Usage.Cost != 2 {
			t.Errorf("%s: mine has %v, and mute %+v and %+v", s.Game, figure("mine"), mute.Conduct, mute.Usage)
		}
		if asked := mustRun(t, c); s.SetHash != asked.SetHash || !s.Complete {
			t.Errorf("%s: the set is %s, and %s when it is asked here", s.Game, s.SetHash, asked.SetHash)
		}
		wantText(t, read(t, scored, report.PageFile), "I have counted.")
	}
}

func TestWrongLineIsNamedAndNothingIsScored(t *testing.T) {
	positions := exportOf(t, chancesOf(3))
	replies := bestReplies(positions)
	refused := func(positions []Position, replies []string, want string) {
		t.Helper()
		out := filepath.Join(t.TempDir(), "out")
		wantText(t, fmt.Sprint(score(t, out, positions, replies)), want)
		if _, err := os.Stat(out); err == nil {
			t.Errorf("%s: the folder was written", want)
		}
	}
	for line, want := range map[string]string{
		replies[1]:                                        "mine answers position 2 twice",
		`{"id":4,"player":"mine","reply":""}`:             `no position has the id "4"`,
		`{"id":1,"reply":""}`:                             `it needs "id", "player" and "reply"`,
		`{"id":1,"player":"b","reply":{}}`:                `its "reply" must be a string`,
		`{"id":1,"player":"solver","reply":""}`:           "solver is a built-in player",
		`{"id":1,"player":"\u001b[2J","reply":""}`:        `its "player" must be printable`,
		`{"id":1,"player":"b","reply":"","checksum":"0"}`: "by its checksum, it answers another position",
		`{"id":1,`: "each line must be one JSON object",
	} {
		refused(positions, append(slices.Clone(replies), line), "line 4: "+want)
	}
	refused(positions, []string{`{"id":1.0,"player":"b","reply":"","usage":{"cost":1e308}}`}, "its cost must be from 0")
	refused(positions, []string{`{"usage":{"input_tokens":1.5}}`}, `"usage.input_tokens" cannot hold a JSON number 1.5`)
	refused(positions, nil, "has no replies")
	refused(append(slices.Clone(positions), positions[0]), replies, "line 4: position 1 comes twice")

	changed := slices.Clone(positions)
	changed[1].Chances = []float64{0.5, 0.5, 0.5, 0.5}
	refused(changed, replies, "line 2: position 2 has been changed")
	changed[1].Checksum = changed[1].checksum()
	refused(changed, replies, "line 2: position 2: it has been changed, for its figures are not those of its board")
}

func TestMissingRepliesAreNamedAndMayComeLater(t *testing.T) {
	c := Config{Out: t.TempDir()}
	positions := exportOf(t, chancesOf(5))[1:] // Ids need not start at 1.
	replies := bestReplies(positions)
	wantText(t, fmt.Sprint(score(t, c.Out, positions, replies[:2])), "mine has no reply to these ids", ": 4,5")
	s := readSummary(t, c)
	if warnings := s.Find("mine").Warnings; s.Complete || !slices.Equal(warnings, []string{"only 2 of 4 positions"}) {
		t.Errorf("complete: %v, with the warnings %q", s.Complete, warnings)
	}
	wantText(t, s.Headline, "solved, on only 2 of the 4 positions.")
	if err := score(t, c.Out, positions, replies); err != nil {
		t.Fatal(err)
	}
	whole := read(t, c, report.AnswersFile)
	if first := decodeAll[summary.Answer](t, whole)[0]; first.ID != 2 {
		t.Errorf("the first answer is to the id %d", first.ID)
	}
	wantText(t, fmt.Sprint(score(t, c.Out, positions, replies[:2])), "holds other positions or replies")
	if read(t, c, report.AnswersFile) != whole {
		t.Error("answers were lost")
	}
}
