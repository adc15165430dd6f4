package main

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"strings"
	"testing"

	"periscope/engine"
	"periscope/engine/battleship"
	"periscope/engine/submarine"
)

const cornerHits = "XXo....\nX......\no......\n.......\n....o..\n.......\n.......\n"

func analyzed(t *testing.T, c analyzeCommand, input string, colour bool) string {
	t.Helper()
	var out strings.Builder
	if err := c.analyze(t.Context(), strings.NewReader(input), &out, colour); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestHeatMapMarksTheBestCellWithOrWithoutColour(t *testing.T) {
	plain := analyzed(t, analyzeCommand{}, cornerHits, false)
	for _, want := range []string{"Exactly 57,344,786 layouts", " 1    X [ 94]  17 ", "Best shot (x,y): (1,1)"} {
		if !strings.Contains(plain, want) {
			t.Errorf("no %q in\n%s", want, plain)
		}
	}
	coloured := analyzed(t, analyzeCommand{}, cornerHits, true)
	if coloured == plain || regexp.MustCompile("\x1b[^m]*m").ReplaceAllString(coloured, "") != plain {
		t.Errorf("colour should change nothing else:\n%s", coloured)
	}
}

func TestAnalyzeReadsEveryFormOfOnePosition(t *testing.T) {
	d, err := engine.ParseDrawing(cornerHits)
	if err != nil {
		t.Fatal(err)
	}
	view := engine.View{PublicView: engine.PublicView{Seen: d.Seen, Incoming: engine.Seen{Size: d.Size}}}
	want := analyzed(t, analyzeCommand{JSON: true}, cornerHits, false)
	if !json.Valid([]byte(want)) {
		t.Fatalf("not JSON: %s", want)
	}
	for name, input := range map[string]string{
		"a request":    ` {"board":["` + strings.Join(d.Rows(), `","`) + `"]}`,
		"a text state": submarine.Rules{}.TextState(view),
		"UTF-16":       "\xFF\xFE" + strings.Join(strings.Split(cornerHits, ""), "\x00") + "\x00",
	} {
		if got := analyzed(t, analyzeCommand{JSON: true}, input, false); got != want {
			t.Errorf("%s gives %s", name, got)
		}
	}
}

func flagsOf(t *testing.T, flags ...string) positionFlags {
	t.Helper()
	var line commandLine
	if _, err := newParser(t.Context(), &line).Parse(append([]string{"analyze"}, flags...)); err != nil {
		t.Fatal(err)
	}
	return line.Analyze.positionFlags
}

func TestAnalyzeReadsBattleshipFromFlagsOrItsTextState(t *testing.T) {
	const board = "##o...\n..X...\n......\n......\n......\n"
	flags := flagsOf(t, "--ships=3,2", "--afloat=3")
	want := analyzed(t, analyzeCommand{positionFlags: flags}, board, false)
	for _, part := range []string{"ships 3,2, afloat 3", "Exactly 4 layouts", " 0    #    #    o "} {
		if !strings.Contains(want, part) {
			t.Errorf("no %q in\n%s", part, want)
		}
	}
	rules, _ := battleship.New(battleship.Params{Width: 6, Height: 5, Ships: []int{3, 2}, Touching: true})
	d, _ := engine.ParseDrawing(board)
	d.Hits, d.Sunk = d.Hits.Union(d.Ships), engine.Fleet{}.With(engine.Ship{Size: engine.Size{Width: 2, Height: 1}})
	view := engine.PublicView{Seen: d.Seen, Incoming: engine.Seen{Size: d.Size}}
	state := rules.TextState(engine.View{PublicView: view})
	if got := analyzed(t, analyzeCommand{}, state, false); got != want {
		t.Errorf("the text state gives\n%s", got)
	}
}

func TestAnalyzeGivesNoCountWhereItFoundNoBoard(t *testing.T) {
	empty := func(side int) string { return strings.Repeat(strings.Repeat(".", side)+"\n", side) }
	c := analyzeCommand{positionFlags: flagsOf(t, "--config=17*1")}
	err := c.analyze(t.Context(), strings.NewReader(empty(8)), io.Discard, false)
	if err == nil || !strings.Contains(err.Error(), "does not fit") {
		t.Errorf("a fleet that cannot exist gives %v", err)
	}
	c.positionFlags = flagsOf(t, "--config="+strings.Repeat("1*12,", 9))
	if got := analyzed(t, c, empty(15), false); !strings.Contains(got, "there is no count") {
		t.Errorf("a fleet too tight to sample gives\n%s", got)
	}
}

func TestShapesAsFlagsLeadToTheSolution(t *testing.T) {
	c := analyzeCommand{positionFlags: flagsOf(t, "--config=1*3,1*1", "--shapes=##/#.,#")}
	const want = "Only one board fits:\n\n##.\n#..\n..#\n"
	if got := analyzed(t, c, "XX.\nX..\n...", false); !strings.Contains(got, want) {
		t.Errorf("no %q in\n%s", want, got)
	}
}

func TestAnalyzeSaysWhatIsWrongAndPrintsNothing(t *testing.T) {
	for _, c := range []struct {
		flags       positionFlags
		input, want string
	}{
		{positionFlags{}, "", "no rows"},
		{positionFlags{}, "..?", "line 1: cell 3"},
		{positionFlags{}, "...\n...\n...", "3x3"},
		{positionFlags{}, strings.Repeat(" ", maxPositionBytes+1), "too large"},
		{positionFlags{}, "IdentifierGameState\nOPPONENT_BOARD_KNOWLEDGE", "parameters as flags"},
		{flagsOf(t, "--config=1*2"), `{"board":[]}`, "names its own game"},
		{flagsOf(t, "--fleet=random"), cornerHits, "one shape for each group"},
	} {
		var out strings.Builder
		err := (&analyzeCommand{positionFlags: c.flags}).analyze(t.Context(), strings.NewReader(c.input), &out, false)
		if err == nil || !strings.Contains(err.Error(), c.want) || out.Len() > 0 {
			t.Errorf("%.20q: got %v and %q, want %q", c.input, err, out.String(), c.want)
		}
	}
}

func TestAnInterruptEndsTheWaitForABoard(t *testing.T) {
	silent, keyboard := io.Pipe()
	defer keyboard.Close()
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	if err := (&analyzeCommand{}).analyze(ctx, silent, io.Discard, false); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
