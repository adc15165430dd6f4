// Package prompt writes the messages for a model, in each language. What stays
// the same from turn to turn comes first, so that prefix caches work.
package prompt

import (
	"embed"
	"strings"
	"sync"
	"text/template"

	"periscope/ai"
	"periscope/engine"
	"periscope/internal/game"
)

// files holds requests.LOCALE.txt, which all games share, and GAME.LOCALE.txt,
// with one game's rules and its request for a placement.
//
//go:embed text
var files embed.FS

type templateKey struct {
	game   string
	locale ai.Locale
}

var templates = sync.OnceValue(func() map[templateKey]*template.Template {
	all := map[templateKey]*template.Template{}
	for _, name := range game.Names() {
		for _, locale := range []ai.Locale{ai.English, ai.Japanese} {
			suffix := "." + string(locale) + ".txt"
			if t, err := template.ParseFS(files, "text/requests"+suffix, "text/"+name+suffix); err == nil {
				all[templateKey{name, locale}] = t
			}
		}
	}
	return all
})

// Knows reports whether there are prompts for a game.
func Knows(name string) bool { return templates()[templateKey{name, ai.English}] != nil }

// facts are the templates' data.
type facts struct {
	game                        string
	You, Other                  engine.Player
	Guesses, Placing, MustGuess bool
	Size                        engine.Size
	ShipCells, Hits, TheirHits  int
	State, Open, Best, Solution string
	Cell                        engine.Cell
	Hit                         bool
	Try                         int
	Mistake                     Mistake
}

func factsOf(v engine.PublicView) facts {
	return facts{
		game: v.Rules.Game(), You: v.You, Other: v.You.Other(), Guesses: Guesses(v.Rules), MustGuess: MustGuess(v),
		Size: v.Rules.Size(), ShipCells: v.Rules.ShipCells(), Hits: v.Seen.Hits.Len(), TheirHits: v.Incoming.Hits.Len(),
	}
}

func render(locale ai.Locale, name string, f facts) string {
	if locale != ai.Japanese {
		locale = ai.English
	}
	var b strings.Builder
	if err := templates()[templateKey{f.game, locale}].ExecuteTemplate(&b, name, f); err != nil {
		panic(err) // The templates are embedded, and the tests render each one.
	}
	return strings.TrimSpace(b.String())
}

// Rules returns the rule prompt for a seat.
func Rules(name string, locale ai.Locale, you engine.Player) string {
	return render(locale, "rules", facts{game: name, You: you, Other: you.Other()})
}

// Sinker returns the variant of a game whose ships are listed, or nil.
func Sinker(rules engine.Rules) game.Sinker {
	v, _ := game.Of(rules)
	sinker, _ := v.(game.Sinker)
	return sinker
}

// Guesses reports whether a game is won by guessing the board.
func Guesses(rules engine.Rules) bool { return Sinker(rules) == nil }

// MustGuess reports whether a guess is the only move.
func MustGuess(view engine.PublicView) bool {
	v, _ := game.Of(view.Rules)
	deducer, ok := v.(game.Deducer)
	return ok && !deducer.CanQuery(view.Seen)
}

// Place asks for a placement.
func Place(locale ai.Locale, v engine.View) string {
	f := factsOf(v.PublicView)
	f.State = v.Rules.TextState(v)
	return render(locale, "place", f)
}

// Help is what a prompt style adds to the text state.
type Help struct{ Open, Best, Solution engine.CellSet }

// Move asks for a shot, a query or a guess.
func Move(locale ai.Locale, v engine.View, help Help) string {
	f := factsOf(v.PublicView)
	f.State, f.Open, f.Best = v.Rules.TextState(v), list(help.Open), list(help.Best)
	if !help.Solution.Empty() {
		f.Solution = strings.Join(engine.SolutionRows(f.Size, help.Solution), "\n")
	}
	return render(locale, "move", f)
}

// A Mistake is what was wrong with an answer. Its kind says which fields count.
type Mistake struct {
	Kind   MistakeKind
	Cell   engine.Cell
	Count  int
	Detail string
}

// A MistakeKind chooses the wording of a retry.
type MistakeKind string

// The first two make a reply unreadable, and the rest make it illegal.
const (
	NoAnswer     MistakeKind = "no answer"
	Undecided    MistakeKind = "undecided"
	UsedCell     MistakeKind = "used"
	OffBoard     MistakeKind = "off board"
	WrongSize    MistakeKind = "size"
	WrongCount   MistakeKind = "count"
	BadPlacement MistakeKind = "placement"
)

// Retry names the mistake in answer number try, and asks again.
func Retry(locale ai.Locale, v engine.PublicView, placing bool, try int, mistake Mistake) string {
	f := factsOf(v)
	f.Placing, f.Try, f.Mistake = placing, try, mistake
	if mistake.Kind == UsedCell || mistake.Kind == OffBoard {
		f.Open = list(v.Seen.Open())
	}
	return render(locale, "retry", f)
}

// Talk asks for a few words about the other player's shot.
func Talk(scene ai.Scene) string {
	f := factsOf(scene.View)
	f.Cell, f.Hit = scene.Cell, scene.Hit
	return render(scene.Locale, "talk", f)
}

// Explain asks for the reason for the model's own shot.
func Explain(scene ai.Scene) string {
	f := factsOf(scene.View)
	f.Cell, f.Hit, f.State = scene.Cell, scene.Hit, withoutOwnBoard(scene.View)
	return render(scene.Locale, "explain", f)
}

// withoutOwnBoard leaves out a block that would show a board with no ships.
func withoutOwnBoard(v engine.PublicView) string {
	state := v.Rules.TextState(engine.View{PublicView: v})
	before, own, _ := strings.Cut(state, "SELF_BOARD_TRUE")
	_, after, _ := strings.Cut(own, "\n\n")
	return before + after
}

func list(cells engine.CellSet) string {
	var names []string
	for c := range cells.All() {
		names = append(names, c.String())
	}
	return strings.Join(names, " ")
}
