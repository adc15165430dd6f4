package wire

import (
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/engine"
	"periscope/internal/record"
	"periscope/internal/session"
)

// maxMessage is the most characters in a message.
const maxMessage = 280

// oneLine replaces each run of spaces and control characters with one space. That
// includes bidirectional controls, which could reorder the text shown around it.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool {
		return r == ' ' || unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control)
	}), " ")
}

// CleanName makes a person's name one line. An empty name is no name.
func CleanName(typed string) (string, error) {
	name := strings.TrimSpace(oneLine(typed))
	if n := utf8.RuneCountInString(name); n > record.MaxName {
		return "", game.Invalid("name", "has %d characters, and the limit is %d", n, record.MaxName)
	}
	return name, nil
}

// checkRefLength is the only check of a ref's text. The calling site chooses it, and it is kept exactly as sent.
func checkRefLength(ref string, given bool) error {
	if given && (ref == "" || len(ref) > record.MaxRef) {
		return game.Invalid("ref", "has %d bytes, and needs 1 to %d", len(ref), record.MaxRef)
	}
	return nil
}

// ReadMessage reads something to say, and makes it one line.
func ReadMessage(body []byte) (a session.Action, err error) {
	err = read(body, func(o *object) {
		o.require("text")
		a.Text, _ = o.text("text")
	})
	if err != nil {
		return a, err
	}
	a.Text = oneLine(a.Text)
	if n := utf8.RuneCountInString(a.Text); n == 0 || n > maxMessage {
		return a, game.Invalid("text", "has %d characters, and needs 1 to %d", n, maxMessage)
	}
	return a, nil
}

// ReadJoin reads a request to join.
func ReadJoin(body []byte) (request session.JoinRequest, err error) {
	var invite, name string
	var hasRef bool
	err = read(body, func(o *object) {
		o.require("invite")
		invite, _ = o.text("invite")
		name, _ = o.text("name")
		request.Profile.Ref, hasRef = o.text("ref")
	})
	if err != nil {
		return request, err
	}
	if err := checkRefLength(request.Profile.Ref, hasRef); err != nil {
		return request, err
	}
	request.Invite = strings.TrimSpace(invite)
	request.Profile.Name, err = CleanName(name)
	return request, err
}

// ReadLocale reads a choice of language.
func ReadLocale(body []byte) (locale ai.Locale, err error) {
	err = read(body, func(o *object) {
		o.require("locale")
		typed, _ := o.text("locale")
		locale = ai.Locale(strings.ToLower(strings.TrimSpace(typed)))
	})
	if err != nil {
		return locale, err
	}
	return locale, checkLocale(locale)
}

func checkLocale(locale ai.Locale) error {
	if !record.KnownLocale(locale) {
		return game.Invalid("locale", "is %.20q: choose en or ja", locale)
	}
	return nil
}

// ReadQuestion reads which shot is to be explained.
func ReadQuestion(body []byte) (q session.Question, err error) {
	var (
		player           int
		byPlayer, byShot bool
	)
	err = read(body, func(o *object) {
		player, byPlayer = o.integer("player")
		q.Shot, byShot = o.integer("shot")
		if byPlayer && byShot {
			o.fault("player", `cannot be used with "shot": send one of them`)
		}
	})
	switch {
	case err != nil:
		return q, err
	case byPlayer && player != 1 && player != 2:
		return q, game.Invalid("player", "is %d: choose 1 or 2", player)
	case byShot && q.Shot < 1:
		return q, game.Invalid("shot", "is %d, but shots are numbered from 1", q.Shot)
	}
	q.Player = engine.Player(player)
	return q, nil
}

// A Rematch says who has asked to play again, and gives the new game's id once there is one.
type Rematch struct {
	// AskedBy holds ints because engine.Player is a byte, and a []byte would be encoded as a string.
	AskedBy []int   `json:"asked_by"`
	ID      *string `json:"id"`
}

// newRematch describes a rematch as it stood at a version. It is nil if nobody's request stood then.
func newRematch(g *record.Game, version int) *Rematch {
	if g.State.Phase != engine.Finished {
		return nil
	}
	var askedBy []int
	for _, e := range g.Log[:version] {
		switch e.Type {
		case record.Rematched:
			askedBy = append(askedBy, int(e.Player))
		case record.RematchCancelled:
			askedBy = nil
		}
	}
	if askedBy == nil {
		return nil
	}
	slices.Sort(askedBy)
	rematch := &Rematch{AskedBy: askedBy}
	if g.Count(record.Rematched, version) == g.Count(record.Rematched, g.Version()) {
		rematch.ID = orNull(g.RematchID)
	}
	return rematch
}

// ReadClaim reads a claim that the other player has gone, which has no fields.
func ReadClaim(body []byte) (session.Action, error) {
	return session.Action{Kind: engine.Resign, Claim: true}, ReadNothing(body)
}

// A Lobby lists who is looking for a stranger.
type Lobby struct {
	Waiting []Waiter `json:"waiting"`
}

// A Waiter is a waiting game. It has no id, because reading a game counts as its creator's presence.
type Waiter struct {
	Name string `json:"name"`
	// Create is a request for the same game.
	Create map[string]any `json:"create"`
}

// NewLobby describes waiting games.
func NewLobby(games []*record.Game) Lobby {
	lobby := Lobby{Waiting: []Waiter{}}
	for _, g := range games {
		create := map[string]any{"game": g.Name(), "opponent": "anyone"}
		maps.Copy(create, g.Variant.Params())
		if g.MoveSeconds > 0 {
			create["move_seconds"] = g.MoveSeconds
		}
		lobby.Waiting = append(lobby.Waiting, Waiter{g.Profile(g.CreatorSeat()).Name, create})
	}
	return lobby
}

// A Series is the score of a chain of rematches.
type Series struct {
	Game     int    `json:"game"`
	Wins     [2]int `json:"wins"`
	Previous string `json:"previous"`
}

// An Explanation is a computer's reason for a shot.
type Explanation struct {
	Player engine.Player `json:"player"`
	Shot   int           `json:"shot"`
	Locale ai.Locale     `json:"locale"`
	Text   string        `json:"text"`
	Source string        `json:"source"`
}
