// Package prompt writes the messages and the JSON schemas that are sent to a language
// model. The wording is in the templates under text/, in each language. Start with
// Rules and Move. Text that is the same every turn comes first, so that prefix caches work.
package prompt

import (
	"embed"
	"fmt"
	"strings"
	"sync"
	"text/template"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/engine"
	"periscope/internal/answer"
)

// files holds requests.LOCALE.txt and tests.LOCALE.txt, which all games share, and
// GAME.LOCALE.txt, with one game's rules and its request for a placement.
//
//go:embed text
var files embed.FS

type templateKey struct {
	game   string
	locale ai.Locale
}

var templates = sync.OnceValue(func() map[templateKey]*template.Template {
	all := map[templateKey]*template.Template{}
	for _, name := range ai.Games().Names() {
		for _, locale := range []ai.Locale{ai.English, ai.Japanese} {
			suffix := "." + string(locale) + ".txt"
			t, err := template.ParseFS(files, "text/requests"+suffix, "text/tests"+suffix, "text/"+name+suffix)
			if err == nil {
				all[templateKey{name, locale}] = t
			}
		}
	}
	return all
})

// Knows reports whether there are prompts for a game.
func Knows(name string) bool { return templates()[templateKey{name, ai.English}] != nil }

// A Style is how a placement or a move is asked for.
type Style struct {
	Locale ai.Locale
	// ReasonFirst asks for reasoning before the answer.
	ReasonFirst bool
	// Test is the benchmark's test that the prompt explains: "games", "shot" or "chances". It is empty in a live game.
	Test string
}

// facts are the templates' data.
type facts struct {
	rules                       engine.Rules
	You, Other                  engine.Player
	Guesses, Placing, MustGuess bool
	Style
	Size                        engine.Size
	ShipCells, Hits, TheirHits  int
	State, Open, Best, Solution string
	// Asked lists the cells whose chances are wanted.
	Asked   []engine.Cell
	Cell    engine.Cell
	Hit     bool
	Try     int
	Mistake answer.Mistake
	talkFacts
}

// Last is the bottom-right cell.
func (f facts) Last() engine.Cell { return engine.Cell{X: f.Size.Width - 1, Y: f.Size.Height - 1} }

// Pieces lists the ships of a game that has them.
func (f facts) Pieces() []engine.Size { return answer.Sinker(f.rules).Pieces() }

// Params holds the game's parameters, by their names in a request.
func (f facts) Params() (game.Params, error) {
	v, err := ai.Games().Of(f.rules)
	if err != nil {
		return nil, err
	}
	return v.Params(), nil
}

func factsOf(v engine.PublicView) facts {
	return facts{
		rules: v.Rules, Size: v.Rules.Size(), ShipCells: v.Rules.ShipCells(),
		You: v.You, Other: v.You.Other(),
		Guesses: answer.Guesses(v.Rules), MustGuess: answer.MustGuess(v),
		Hits: v.Seen.Hits.Len(), TheirHits: v.Incoming.Hits.Len(),
	}
}

func render(locale ai.Locale, name string, f facts) string {
	if locale != ai.Japanese {
		locale = ai.English
	}
	var b strings.Builder
	if err := templates()[templateKey{f.rules.Game(), locale}].ExecuteTemplate(&b, name, f); err != nil {
		panic(err) // The templates are embedded, and the tests render each one.
	}
	return strings.TrimSpace(b.String())
}

// Rules returns the rule prompt for a seat.
func Rules(style Style, rules engine.Rules, you engine.Player) string {
	f := facts{rules: rules, You: you, Other: you.Other(), Size: rules.Size(), ShipCells: rules.ShipCells()}
	f.Style = style
	f.Guesses = answer.Guesses(rules)
	return render(style.Locale, "rules", f)
}

// Place asks for a placement.
func Place(style Style, v engine.View) string {
	f := factsOf(v.PublicView)
	f.Style = style
	f.State = v.Rules.TextState(v)
	return render(style.Locale, "place", f)
}

// Help is what a prompt style adds to the text state.
type Help struct{ Open, Best, Solution engine.CellSet }

// Move asks for a shot, a query or a guess, or for the chances of any cells that are asked. own, if
// set, is the operator's template for the request. The position goes at its {{state}}, or else before it.
func Move(style Style, v engine.View, asked []engine.Cell, help Help, own string) string {
	f := factsOf(v.PublicView)
	f.Asked = asked
	f.Style = style
	f.State = v.Rules.TextState(v)
	f.Open = list(help.Open)
	f.Best = list(help.Best)
	if !help.Solution.Empty() {
		f.Solution = strings.Join(engine.SolutionRows(f.Size, help.Solution), "\n")
	}
	if own == "" {
		return render(style.Locale, "move", f)
	}
	if !strings.Contains(own, "{{state}}") {
		own = "{{state}}\n\n" + own
	}
	return strings.NewReplacer(
		"{{state}}", render(style.Locale, "position", f), "{{format}}", render(style.Locale, "move format", f),
		"{{open_cells}}", list(v.Seen.Open()), "{{player}}", fmt.Sprint(v.You),
	).Replace(own)
}

// Placeholders are what Move fills in, in the operator's own request.
var Placeholders = []string{"{{state}}", "{{format}}", "{{open_cells}}", "{{player}}"}

// Shot writes a shot or a query in the form that Move asks for.
func Shot(rules engine.Rules, c engine.Cell) string {
	shot := fmt.Sprintf(`{"x":%d,"y":%d}`, c.X, c.Y)
	if answer.Guesses(rules) {
		return `{"move":` + shot + `}`
	}
	return shot
}

// Retry names the mistake in answer number try, and asks again.
func Retry(style Style, v engine.PublicView, placing bool, try int, mistake answer.Mistake) string {
	f := factsOf(v)
	f.Style = style
	f.Placing = placing
	f.Try = try
	f.Mistake = mistake
	if mistake.Kind == answer.UsedCell || mistake.Kind == answer.OffBoard {
		f.Open = list(v.Seen.Open())
	}
	return render(style.Locale, "retry", f)
}

func list(cells engine.CellSet) string {
	var names []string
	for c := range cells.All() {
		names = append(names, c.String())
	}
	return strings.Join(names, " ")
}
