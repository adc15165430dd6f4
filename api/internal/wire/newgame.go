package wire

import (
	"math/big"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/internal/session"
)

// maxSeed is the most characters in a seed.
const maxSeed = 128

// ReadNewGame reads a request to create a game.
func ReadNewGame(body []byte) (session.NewGame, error) {
	var (
		request       session.NewGame
		choice        gameChoice
		locale, name  string
		timed, hasRef bool
	)
	err := read(body, func(o *object) {
		choice.read(o, false)
		request.Opponent = choice.word(o, "opponent")
		request.Player1 = choice.word(o, "player1")
		locale = strings.ToLower(choice.word(o, "locale"))
		name, _ = o.text("name")
		request.Profile.Ref, hasRef = o.text("ref")
		request.MoveSeconds, timed = o.integer("move_seconds")
		talk, given := o.flag("talk")
		request.Silent = given && !talk
		request.PublicTalk, _ = o.flag("public_talk")
		request.Seed, given = field(o, "seed", "a whole number or a string", readSeed)
		if given && request.Seed == "" {
			choice.empty = "seed"
		}
	})
	request.Locale = ai.Locale(locale)
	switch {
	case err != nil:
		return request, err
	case locale != "" && checkLocale(request.Locale) != nil:
		return request, checkLocale(request.Locale)
	case timed && request.MoveSeconds < 1:
		return request, game.Invalid("move_seconds", "must be 1 or more: leave it out for a game with no clock")
	case utf8.RuneCountInString(request.Seed) > maxSeed:
		return request, game.Invalid("seed", "is longer than %d characters", maxSeed)
	case choice.check() != nil:
		return request, choice.check()
	}
	if err := checkRefLength(request.Profile.Ref, hasRef); err != nil {
		return request, err
	}
	if request.Profile.Name, err = CleanName(name); err != nil {
		return request, err
	}
	request.Variant, err = ai.Games().New(choice.game, choice.params)
	return request, err
}

// readSeed reads a string or a number. It writes a number in plain digits,
// so that 7, 7.0 and "7" are one seed.
func readSeed(value jsontext.Value) (string, bool) {
	if value.Kind() != '0' {
		return plain[string](value)
	}
	const bits = 4 * maxSeed
	n, _, err := big.ParseFloat(string(value[:min(len(value), bits)]), 10, bits, big.ToZero)
	switch {
	case len(value) > maxSeed || err == nil && n.MantExp(nil) > bits:
		// Writing out a number such as 1e999999 would be slow. The caller refuses any seed this long.
		return strings.Repeat("9", maxSeed+1), true
	case err != nil || !n.IsInt():
		return "", false
	}
	return n.Text('f', 0), true
}

// A gameChoice is the fields that choose a game and its parameters.
type gameChoice struct {
	game   string
	params game.Params
	// empty names a field that was given as "" or 0. That is an error, and does not mean the default.
	empty string
}

// read accepts the parameters of every game, so that the error for another game's
// parameter can name that game. With position, it accepts those of a position too.
func (c *gameChoice) read(o *object, position bool) {
	c.game = c.word(o, "game")
	c.params = game.Params{}
	for _, p := range ai.Games().Parameters() {
		if p.PositionOnly && !position {
			continue
		}
		given := o.has(p.Name)
		if value := c.parameter(o, p); given {
			c.params[p.Name] = value
		}
	}
}

func (c *gameChoice) parameter(o *object, p game.Parameter) (value any) {
	var given bool
	switch p.Kind {
	case game.Text:
		value = c.word(o, p.Name)
	case game.Integer:
		if value, given = o.integer(p.Name); given && value == 0 {
			c.empty = p.Name
		}
	case game.Flag:
		value, _ = o.flag(p.Name)
	case game.Integers:
		value, _ = field(o, p.Name, "an array of whole numbers", listOf(whole))
	case game.Drawings:
		value, _ = field(o, p.Name, "an array of shapes, each an array of rows", listOf(rows))
	}
	return value
}

// word reads a string without surrounding space, and notes it if it is empty.
func (c *gameChoice) word(o *object, name string) string {
	text, given := o.text(name)
	if text = strings.TrimSpace(text); given && text == "" {
		c.empty = name
	}
	return text
}

func (c *gameChoice) check() error {
	if c.empty != "" {
		return game.Invalid(c.empty, "cannot be empty or 0: give it a value, or leave it out for the default")
	}
	return nil
}
