package reply

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"periscope/engine"
	"periscope/engine/submarine"
	"periscope/internal/answer"
)

// A sample is a reply and the cell or fleet that it means, or nil if it must be
// asked again.
type sample struct {
	Name, Kind, Content string
	Want                []any
	MayAskAgain         bool `json:"may_ask_again"`
}

// open is a 7x7 board on which only (3,0) has been shot.
var open = engine.Seen{Size: submarine.Rules{}.Size()}.With(engine.Cell{X: 3}, true).Open()

func samples(t testing.TB, name string) []sample {
	text, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	var all []sample
	for line := range strings.Lines(string(text)) {
		var s sample
		if err := json.Unmarshal([]byte(line), &s); err != nil {
			t.Fatal(err)
		}
		all = append(all, s)
	}
	return all
}

func (s sample) check(t *testing.T) {
	var got []any
	if s.Kind == "fleet" {
		for row := range strings.FieldsSeq(fleetIn(s.Content)) {
			got = append(got, row)
		}
	} else if a, err := Read(s.Content, answer.Cell, open); err == nil && (submarine.Rules{}).Size().Contains(a.Cell) {
		got = []any{a.Cell.X, a.Cell.Y}
	}
	if fmt.Sprint(got) != fmt.Sprint(s.Want) && (got != nil || !s.MayAskAgain) {
		t.Errorf("%q reads as %v, want %v", s.Content, got, s.Want)
	}
}

// Both files are model-written and model-labelled.
func TestEveryKindOfReply(t *testing.T) {
	for _, s := range samples(t, "replies.jsonl") {
		t.Run(s.Name, s.check)
	}
	for _, s := range samples(t, "variations.jsonl") {
		s.check(t)
	}
}

// HuggingFaceTB/SmolLM2-135M-Instruct wrote these, served by Ollama. Those with
// no schema stop at 50 tokens, and are model-labelled.
func TestRepliesOfARealModel(t *testing.T) {
	for _, s := range samples(t, "smollm2-135m-instruct.jsonl") {
		t.Run(s.Name, s.check)
	}
}

func TestOtherWaysToChooseACell(t *testing.T) {
	for _, content := range []string{
		`{"x":"4","y":"2"}`,
		`{"y":2,"x":4,"x":4}`,
		`{"column":4,"row":2}`,
		`{x=4, y=2}`,
		`{“x”: 4, “y”: 2}`,
		`{"x":4, /* not 5 */ "y":2}`,
		`{"x":4,"y":2,"previous":{"x":1,"y":1}}`,
		`{"last_shot":{"x":1,"y":1},"next":{"x":4,"y":2}}`,
		`{"considered":[{"x":1,"y":1},{"x":4,"y":2}],"move":{"x":4,"y":2}}`,
		`{"name":"fire","arguments":"{\"x\":4,\"y\":2}"}`,
		`The format is {"x":<column>,"y":<row>}. Here: {"x":4,"y":2}`,
		`{"x":4,"y":2} Again, {"x":4,"y":2}`,
		`{"x":1,"y":1} is tempting. Final answer: {"x":4,"y":2}`,
		`Your turn is over. {"x":4,"y":2}`,
		`[THINK]{"x":1,"y":1}[/THINK]{"x":4,"y":2}`,
		`{"x":4,"y":2}<|im_end|><|im_start|>user {"x":1,"y":1}`,
		`{"x":1,"y":1} 訂正します。{"x":4,"y":2}`,
		"I'll shoot at (4, 2).",
		"**(4,2)**",
		"y: 2, x: 4",
		"Answer: x=4, y=2",
		"(4,2)を攻撃します。",
		"答え：（４、２）",
		"Row 2, column 4",
		"Thought: (1,1) is thin.\nAction: (4,2)",
		"**Action:** [4, 2]",
		`{"action":[4,2]}`,
		`{"x":4,"y":2,"next_move":{"x":5,"y":2}}`,
		`Alternative: {"x":4,"y":2}`,
		`{"x":3,"y":0} is used. Alternative: {"x":4,"y":2}`,
		"Your last shot: {\"x\":1,\"y\":1}\nMy next move: {\"x\":4,\"y\":2}",
		"A ship may lie at x=1, y=1.\nNext move: (4,2)",
		`{"x":1,"y":1} Backup: {"x":2,"y":2}. Final answer: {"x":4,"y":2}`,
		"x-coordinate: 4, y-coordinate: 2",
		"The best cell to shoot is (4, 2).",
		"So <|begin_of_box|>(4,2)<|end_of_box|>",
		`<parameter name="x">4</parameter><parameter name="y">2</parameter>`,
		`{"x":1,"y":1} Hmm, that is used. Let's try {"x":4,"y":2}.`,
		`{"x":1,"y":1} is thin. Few ships fit there, so I fire at (4, 2).`,
		"{\"x\":1,\"y\":1}\nActually, I'll fire at (4, 2).",
		"{\"x\":1,\"y\":1}\n中央が有力なので、(4, 2)を攻撃します。",
		"x and y lie in [0, 7)\n{\"x\":4,\"y\":2}",
		"Column (x): 4\nRow (y): 2",
		"I will take row 2 (y=2), column 4 (x=4).",
		"<x>4</x><y>2</y>",
		"<answer>\n[4, 2]\n</answer>",
		`\[ \boxed{\left(4,\ 2\right)} \]`,
		`\boxed{4, 2}`,
		"### Answer\n`(4, 2)`",
		"The centre is best. (4, 2)",
		"Next to (3,0) is thin, so I'm going to shoot at cell (4, 2) this turn.",
		"My move is (x, y) = (4, 2).",
		`{"move":[4,2]}`,
		`{"reasoning":"(1,1) or (2,2)?","answer":"(4, 2)"}`,
		"{\"reasoning\": \"Row 1 is thin.\nTry x=1, y=1? No.\", \"x\": 4, \"y\": 2}",
		`"{\n  \"x\": 4,\n  \"y\": 2\n}"`,
		`[I'm sure] {"x":4,"y":2}`,
		`<think effort="high">{"x":1,"y":1}</think>{"x":4,"y":2}`,
		`<answer>(4,2)</answer><reasoning>(1,1) is worse.</reasoning>`,
		`<|START_THINKING|>(1,1)<|END_THINKING|><|START_RESPONSE|>{"x":4,"y":2}<|END_RESPONSE|>`,
		"<|channel>thought\n(1,1)<channel|>(4,2)<eos>",
		strings.Repeat("Perhaps (1,1). ", 6000) + `{"x":4,"y":2}`,
	} {
		sample{Content: content, Want: []any{4, 2}}.check(t)
	}
}

func TestWordsNeverVetoAnAnswer(t *testing.T) {
	for _, words := range []string{
		"I will not repeat my last shot.", "Your turn was clever, but wait!",
		"Instead of the edge, I could try the middle:",
		"For example, if you don't mind:", "That is next to my hit at (3,0).", "It adjoins x=3, y=0.",
		"前回は外れでした。やはり中央です。",
	} {
		for _, reply := range []string{`{"x":4,"y":2}`, `\boxed{(4, 2)}`, "Answer: (4, 2)"} {
			sample{Content: words + "\n" + reply, Want: []any{4, 2}}.check(t)
			sample{Content: reply + "\n" + words, Want: []any{4, 2}}.check(t)
		}
		if got := fleetIn(words + " " + listed + " " + words); got != rows {
			t.Errorf("%q changes the fleet to\n%s", words, got)
		}
	}
}

func TestAnAsideNeverReplacesTheAnswer(t *testing.T) {
	for _, lead := range []string{
		"Alternative: ", "**Alternative:**\n", "Alternatively, I fire at ", "Backup: ", "As a backup: ",
		"Backup move: ",
		"Fallback answer: ", "Second choice: ", "Another option: ", "### Plan B\n", "Alternatives:\n1. (6,6)\n2. ",
		"Next move: ", "My next shot will be ", "Next turn: ", "Next: ", "After that: ", "If that misses: ",
		"If it hits, I'll try ", "It is central. Runner-up: ", "代案：", "次の手：",
	} {
		for _, first := range []string{`{"x":4,"y":2}`, "Answer: (4, 2)", "I fire at (4,2).", "```{x:4,y:2}```"} {
			for _, second := range []string{`{"x":5,"y":2}`, "(5,2)"} {
				sample{Content: first + "\n" + lead + second, Want: []any{4, 2}}.check(t)
			}
		}
	}
	other := strings.Replace(listed, `"x":2,"y":6`, `"x":3,"y":6`, 1)
	if got := fleetIn(listed + "\nAlternative: " + other); got != rows {
		t.Errorf("an alternative changes the fleet to\n%s", got)
	}
}

func TestASecondChoiceIsNoSecondTry(t *testing.T) {
	const used, alternative = `{"x":3,"y":0}`, `Alternative: {"x":4,"y":2}`
	sample{Content: used + "\n" + alternative, Want: []any{3, 0}}.check(t)
	sample{Content: "Answer: (3,0). Backup: (4,2)", Want: []any{3, 0}}.check(t)
	sample{Content: used + "\nThat one is taken.\n" + alternative, Want: []any{4, 2}}.check(t)
	sample{Content: "Last shot: " + used + "\n" + alternative, Want: []any{4, 2}}.check(t)
}

func TestAReplyThatSettlesOnNothingIsAskedAgain(t *testing.T) {
	for why, replies := range map[string][]string{
		"thinking never closes": {
			`{"x":3,"y":4}<think>or is that used`, `<|START_THINKING|>try {"x":1,"y":2}`,
			`analysisWe try {"x":1,"y":2}`,
			`<think><reasoning>Hm.</reasoning>{"x":1,"y":2}`, `<scratchpad>try {"x":1,"y":2}</scratchpad>`,
		},
		"no answer": {
			`{"x":null,"y":4}`, `{"x":[3,4],"y":4}`, `{"talk":"I fire at (3,4)"}`, `{"shots":[{"x":3,"y":4},{"x":`,
			"(3,4)は外れでした。", "Ouch! Shot at (4,1) hit me.", "Your shot: (3,4)",
			"(7x7, y=0..6 top to bottom, x=0..6 left to right)",
		},
		"the last answer has no sentence of its own": {
			`{"x":1,"y":2} instead of {"x":3,"y":4}`, `{"x":3,"y":4} No, this: {"x":2}`,
			`{"x":3,"y":4} No, this: {"x":2,"y":`,
			`{"x":1,"y":2}. Or maybe {"x":3,"y":4}?`,
			"{\"x\":1,\"y\":2}\nPerhaps {\"x\":3,\"y\":4} may do.",
		},
		"an aside may be a correction": {
			`{"x":1,"y":2} Wait, that is thin. Next move: {"x":3,"y":4}`,
			`{"x":1,"y":2} is thin. Next move: {"x":3,"y":4}`,
			`The best seems (1,2). Alternative: {"x":3,"y":4}`,
		},
		"another open cell follows": {
			`{"x":3,"y":4} or (2,2)`, `{"x":3,"y":4} Scratch that, (2,2).`, "I fire at (3,4) or (2,2).",
			"{\"x\":3,\"y\":4}\nMake it x=2, y=2.",
		},
		"a list": {
			"{\"x\":3,\"y\":4}\n{\"x\":2,\"y\":2}", "1. (2, 2)\n2. (3, 3)", "- (2, 2)\n- (3, 3)", "(2,2)\nor\n(3,3)",
			"[[1,2],[3,4]]",
			"1. {x:2,y:2} (centre)\n2. {x:3,y:3}", "Option A: {x:2,y:2}\nOption B: {x:3,y:3}",
			"1. x=1, y=2\n2. x=3, y=4", `{"x":3,"y":4,"col":2}`, `{"x":1,"y":2,"final_answer":{"x":3,"y":4}}`,
		},
		"row first": {"As (row, col):\n(2, 5)", `In (y, x) order: {"move":[2,5]}`},
	} {
		t.Run(why, func(t *testing.T) {
			for _, content := range replies {
				sample{Content: content}.check(t)
			}
		})
	}
}

const (
	listed = `{"placements":[{"piece":"2x2","x":0,"y":0},{"piece":"3x1","x":4,"y":0,"o":"H"},` +
		`{"piece":"2x1","x":0,"y":3,"o":"V"},{"piece":"2x1","x":3,"y":3,"o":"H"},` +
		`{"piece":"1x1","x":6,"y":4},{"piece":"1x1","x":2,"y":6}]}`
	rows = "SS..SSS\nSS.....\n.......\nS..SS..\nS.....S\n.......\n..S...."
)

var drawnAsJSON = `{"board":["` + strings.ReplaceAll(rows, "\n", `","`) + `"]}`

// fleetIn returns the legal fleet that a reply places, drawn, or "".
func fleetIn(content string) string {
	rules := submarine.Rules{}
	a, err := Read(content, answer.Ships|answer.Board, open)
	if err == nil && a.Kind == answer.Ships {
		var fleet engine.Fleet
		fleet, err = rules.List(a.Ships)
		a.Board = fleet.Cells()
	}
	if err != nil || rules.CheckBoard(a.Board) != nil {
		return ""
	}
	return engine.Drawing{Seen: engine.Seen{Size: rules.Size()}, Ships: a.Board}.String()
}

func TestEveryKindOfReplyToAPlacement(t *testing.T) {
	for reply, other := range map[string]string{
		listed:      strings.Replace(listed, `"x":2,"y":6`, `"x":3,"y":6`, 1),
		drawnAsJSON: strings.Replace(drawnAsJSON, "..S....", "...S...", 1),
	} {
		encoded, _ := json.Marshal(reply)
		for _, content := range []string{
			reply,
			"\uFEFF\r\n" + strings.ReplaceAll(reply, ",", ",\r\n") + "\r\n",
			strings.ToUpper(reply),
			`{"talk":"Find me at (1,1) :}",` + reply[1:],
			`{"action":"place","fleet":` + reply + `}`,
			"[" + reply + "]",
			string(encoded),
			"<tool_call>\n{\"name\":\"place\",\"arguments\":" + reply + "}\n</tool_call>",
			reply + "<|im_end|>",
			reply + "\nGood luck finding the 2x2 at (5,5).",
			"A 2x2 at (3,3) is too obvious, so: " + reply,
			other + "\nHold on, use this one:\n" + reply,
			strings.Repeat(".......\n", 7) + reply,
			"```json\n" + reply + "\n```",
			"```json\n" + reply,
			strings.ReplaceAll(reply, `"`, "'"),
			strings.NewReplacer(`"placements"`, "placements", `"board"`, "board", "]", ", // done\n]").Replace(reply),
			width.Widen.String(reply),
			"<think>" + other + "</think>" + reply,
			other + "\n</think>\n" + reply,
			"<|channel|>analysis<|message|>" + other + "<|end|><|start|>assistant<|channel|>final<|message|>" + reply,
		} {
			if got := fleetIn(content); got != rows {
				t.Errorf("%q places\n%s", content, got)
			}
		}
		for _, content := range []string{
			"<think>" + reply + ", though",
			"<|channel|>analysis<|message|>" + reply + "<|end|>",
			reply[:len(reply)-9],
			reply + "\nScratch that. Final answer:\n" +
				strings.NewReplacer(`"x":2`, `"x":9`, "..S....", "..S.S..").Replace(reply),
			"[" + reply + "," + other + "]",
			"Either " + reply + " or " + other,
			reply[:len(reply)-1] + "," + other[1:],
		} {
			if got := fleetIn(content); got != "" {
				t.Errorf("%q places\n%s", content, got)
			}
		}
	}
}

func TestOtherWaysToPlaceAFleet(t *testing.T) {
	ships := strings.TrimSuffix(strings.TrimPrefix(listed, `{"placements":[`), "]}")
	for _, content := range []string{
		"[" + ships + "]",
		strings.ReplaceAll(ships, "},", "}\n"),
		strings.NewReplacer(`"x"`, `"col"`, `"y"`, `"row"`, `"o":"H"`, `"orientation":"horizontal"`, `:0`, `:0.0`).
			Replace(listed),
		"My fleet:\n- 2x2 at (0,0)\n- 3x1 at (4,0), across\n- 2x1 at (0,3), vertical\n" +
			"- 2x1 x=3, y=3 H\n- 1x1 (6,4)\n- 1x1 (2,6)",
		"２ｘ２：（０，０）\n3x1：ｘ＝４、ｙ＝０ 横\n2x1：(0,3) 縦\n2x1：(3,3) 横\n1x1：(6,4)\n1x1：(2,6)",
		"Here it is:\n```\n" + rows + "\n```",
		"  0 1 2 3 4 5 6\n0 # # . . # # #\n1 # # . . . . .\n2 . . . . . . .\n" +
			"3 # . . # # . .\n4 # . . . . . #\n5 . . . . . . .\n6 . . # . . . .",
		"row0: XX..XXX\nrow1: XX.....\nrow2: .......\nrow3: X..XX..\nrow4: X.....X\nrow5: .......\nrow6: ..X....",
		`{"board":"` + strings.ReplaceAll(rows, "\n", `\n`) + `"}`,
		"[[" + strings.NewReplacer("S", "1,", ".", "0,", "\n", "],[").Replace(rows) + "]]",
	} {
		if got := fleetIn(content); got != rows {
			t.Errorf("%q places\n%s", content, got)
		}
	}
	for _, content := range []string{
		"",
		`{"error":"no"}`,
		"I would rather not.",
		strings.Replace(listed, `"x":0,"y":0`, `"x":0`, 1),
		strings.Replace(listed, `"x":0,"y":0`, `"x":int,"y":int`, 1),
		strings.Replace(listed, `"x":2,`, `"x":2.5,`, 1),
		strings.Replace(listed, `"x":2,`, `"x":3,"x":2,`, 1),
		strings.Replace(listed, `,"o":"V"`, "", 1),
		"2x2 A1\n3x1 E1 H\n2x1 A4 V\n2x1 D4 H\n1x1 G5\n1x1 C7",
	} {
		if got := fleetIn(content); got != "" {
			t.Errorf("%q places\n%s", content, got)
		}
	}
}

func TestOnlyAnExplicitGuessIsAGuess(t *testing.T) {
	const board = `["#X.","o..","..#"]`
	for content, want := range map[string]answer.Kind{
		`{"move":{"guess":` + board + `}}`:                               answer.Guess,
		`{"guess":{"board":` + board + `}}`:                              answer.Guess,
		`{"action":"guess","board":` + board + `}`:                       answer.Guess,
		`{"move":{"x":1,"y":1}}`:                                         answer.Cell,
		`{"x":1,"y":1,"guess":null}`:                                     answer.Cell,
		`{"x":1,"y":1,"board":` + board + `}`:                            answer.Cell,
		`{"x":1,"y":1,"guess":` + board + `}`:                            0,
		`{"board":` + board + `}`:                                        0,
		"It might be:\n##.\n...\n..#":                                    0,
		`{"guess":` + board + `} or {"x":1,"y":1}`:                       0,
		`{"guess":` + board + `}. Not sure yet. {"x":1,"y":1}`:           answer.Cell,
		`{"guess":` + board + `}. First check (1,1).`:                    0,
		`{"x":1,"y":1}. No need. {"guess":` + board + `}`:                answer.Guess,
		`{"x":1,"y":1}. If it hits, my guess is {"guess":` + board + `}`: answer.Cell,
		`{"x":1,"y":1}. Then {"guess":` + board + `} may follow.`:        0,
	} {
		a, err := Read(content, answer.Cell|answer.Guess, open)
		if a.Kind != want || (err != nil) != (want == 0) {
			t.Errorf("%q reads as kind %d (%v), want %d", content, a.Kind, err, want)
		}
		got := strings.Join(engine.SolutionRows(a.Size, a.Board), "/")
		if want == answer.Guess && got != "##./.../..#" {
			t.Errorf("%q guesses %s", content, got)
		}
	}
}

func TestWordsAreFitToShow(t *testing.T) {
	for _, c := range []struct {
		raw    string
		cutOff bool
		want   string
	}{
		{"<think>Tease them.</think>\nNice\nshot!<|im_end|>", false, "Nice shot!"},
		{"<think>Tease", true, ""},
		{"<bos>**Well** hit!<eos><eos>", false, "Well hit!"},
		{"<mm:think>Hm.</mm:think>Ow!<｜end▁of▁sentence｜>", false, "Ow!"},
		{"## **Why**\n- a\n  * b - c", false, "Why: • a • b - c"},
		{"(3, 4), (x=1, y=2)!", false, "(3,4), (1,2)!"},
		{"\x1b[31mRed\x07 \u202Ealert\xff", false, "Red alert"},
		{`"Well played."`, false, "Well played."},
		{`"Close," I say.`, false, `"Close," I say.`},
		{"```json\n{\"talk\":\"Ouch.\"}\n```", false, "Ouch."},
		{`{"x":1,"y":2}`, false, ""},
		{"Good one. Now I wi", true, "Good one."},
		{"A fine shot. And a second sentence.", false, "A fine shot."},
		{strings.Repeat("あ", 30), false, strings.Repeat("あ", 19) + "…"},
	} {
		if got := Words(c.raw, 20, c.cutOff); got != c.want {
			t.Errorf("Words(%q) = %q, want %q", c.raw, got, c.want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, s := range samples(f, "replies.jsonl") {
		f.Add(s.Content)
	}
	f.Add(listed)
	f.Add(drawnAsJSON)
	f.Add(rows)
	f.Add("2x2 at (0,0)\n3x1 x=4 y=0 H")
	f.Fuzz(func(t *testing.T, raw string) {
		for _, want := range []answer.Kind{answer.Cell, answer.Ships | answer.Board, answer.Cell | answer.Guess} {
			a, err := Read(raw, want, open)
			if err == nil && a.Kind&want == 0 {
				t.Errorf("asked for kind %d, got %d", want, a.Kind)
			}
			if err == nil && a.Kind == answer.Cell && !strings.ContainsFunc(raw, unicode.IsDigit) {
				t.Errorf("a reply with no digit reads as %v", a.Cell)
			}
			if _, err := Read("<think>"+raw, want, open); err == nil && !closesThinking(raw) {
				t.Error("unfinished thinking was played")
			}
		}
		a, err := Read("<think>"+raw+`</think>{"x":4,"y":2}`, answer.Cell, open)
		if !closesThinking(raw) && (err != nil || a.Cell != engine.Cell{X: 4, Y: 2}) {
			t.Errorf("thinking changed the answer to %v, %v", a.Cell, err)
		}
		words := Words(raw, 50, false)
		if utf8.RuneCountInString(words) > 50 || strings.ContainsFunc(words, unicode.IsControl) {
			t.Errorf("words = %q", words)
		}
	})
}

func closesThinking(raw string) bool {
	text := otherSpellings.Replace(raw)
	return thinkingTag.MatchString(text) || finalChannel.MatchString(text)
}

// The speed should not fall as a repetitive reply grows.
func BenchmarkRead(b *testing.B) {
	for _, unit := range []string{
		`{"x":1,"y":2} `, "(1,2)", "x=1 y=2 ", "{", `{"a`, "[[1,", "<think></think>", "<", "/*", "2x1 (1,2) H\n",
		"S.S\n",
	} {
		for _, size := range []int{18_000, 1_800_000} {
			text := strings.Repeat(unit, size/len(unit))
			b.Run(fmt.Sprintf("%q/%d", unit, size), func(b *testing.B) {
				b.SetBytes(int64(size))
				for b.Loop() {
					_, _ = Read(text, answer.Cell|answer.Guess, open)
					_, _ = Read(text, answer.Ships|answer.Board, open)
				}
			})
		}
	}
}
