package reply

import (
	"slices"
	"testing"

	"periscope/engine"
)

var asked = []engine.Cell{{X: 1, Y: 2}, {X: 3, Y: 4}, {X: 0, Y: 6}, {X: 5, Y: 5}}

func TestChancesAreReadInEveryUsualForm(t *testing.T) {
	for _, text := range []string{
		`{"chances":[0.5,0.25,0.1,1]}`,
		`{"chances": ["50%", "25%", "10%", "100%"]}`,
		`{"chances": [1/2, 1/4, 1/10, 1]}`,
		`{"chances": ["1/2", "25 %", 1e-1, 1.0]}`,
		`{"chances": [50, 25, 10, 100]}`,
		"```json\n{\n  \"chances\": [\n    0.5,\n    .25,\n    0.10,\n    1,\n  ]\n}\n```",
		`{'probabilities': [0.5, 0.25, 0.1, 1]}`,
		`{"reasoning":"The ships are 5, 4, 3, 2 long.","chances":[0.5,0.25,0.1,1]}`,
		`<think>Perhaps {"chances":[0.1,0.1,0.1,0.1]}.</think>[0.5, 0.25, 0.1, 1]`,
		"First I thought {\"chances\":[0.1,0.1,0.1,0.1]}, but no.\n\n{\"chances\":[0.5,0.25,0.1,1]}",
		"The chances are 50%, 25%, 10% and 100%.",
		"**Answer:** 1/2, 1/4, 1/10, 1",
		`\boxed{[\frac{1}{2}, \frac{1}{4}, \frac{1}{10}, 1]}`,
		"答え：50％、25％、10％、100％",
		"- (5,5): 100%\n- (1,2): 1/2\n- (3,4): 0.25\n- (0,6): about 10%",
		"| cell | chance |\n|---|---|\n| (1,2) | 0.5 |\n| (3,4) | 0.25 |\n| (0,6) | 0.1 |\n| (5,5) | 1 |",
		`{"(1,2)": 0.5, "(3,4)": 0.25, "(0,6)": 0.1, "(5,5)": 1}`,
		"{\"chances\": [ // in order\n  0.5, // (1,2): 3 of 6\n  \"25%\", # (3,4)\n  0.1,\n  1 // certain\n]}",
		"1. 50%\n2. 25%\n3. 10%\n4. 100%",
		"The chances are:\n- 0.5\n- 1/4\n- 0.1\n- 1",
		"50 percent, 25 percent, 10 percent and 100 percent",
		`{"chances":[~0.5, ~0.25, 0.1, 1]}`,
		"Cell (1,2) - 50%\nCell (3,4) – ~25%\nCell (0,6) - 10 percent\nCell (5,5) - 1",
	} {
		got, err := ReadChances(text, asked)
		if want := []float64{0.5, 0.25, 0.1, 1}; err != nil || !slices.Equal(got.Chances, want) {
			t.Errorf("%q gives %v, %v", text, got.Chances, err)
		}
	}
}

func TestChancesAreNotMadeUp(t *testing.T) {
	for _, text := range []string{
		"",
		"I cannot count these.",
		"The cells are (1,2) (3,4) (0,6) (5,5).",
		"The ships afloat are 5, 4, 3, 2 long, and so I give up.",
		"The ships afloat:\n- 5\n- 4\n- 3\n- 2",
		`{"chances":[<first>,<second>,<third>,<fourth>]}`,
		`{"chances":[0.5,0.25,0.1,0.`,
		`<think>{"chances":[0.5,0.25,0.1,1]}`,
		"(1,2): 0.5\n(3,4): 0.25\n(0,6): 0.1",
	} {
		if got, err := ReadChances(text, asked); err == nil {
			t.Errorf("%q gives %v", text, got.Chances)
		}
	}
}
