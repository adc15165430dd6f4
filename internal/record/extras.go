package record

import (
	"errors"
	"slices"
	"time"

	"periscope/ai"
	"periscope/engine"
)

// Extras holds state that most games never have. Those games share noExtras, to save memory.
type Extras struct {
	Explanations []Explanation
	// Locales has the language of each LocaleSet entry.
	Locales []ai.Locale
	// AskedRematch lists whose request for a rematch stands, in order, and RematchID
	// is the new game, once it exists.
	AskedRematch []engine.Player
	RematchID    string

	// extensions has the time given by each Extended entry.
	extensions []time.Duration

	joined bool
	guest  Profile
}

var noExtras = &Extras{}

// An Explanation is a computer's reason for a shot.
type Explanation struct {
	Player engine.Player
	// Shot counts from 1.
	Shot   int
	Locale ai.Locale
	// Source names who wrote Text.
	Text, Source string
}

// Joined reports whether a second person has taken the guest's seat.
func (g *Game) Joined() bool { return g.joined }

// Profile returns who plays p.
func (g *Game) Profile(p engine.Player) Profile {
	switch {
	case g.joined && p == g.GuestSeat():
		return g.guest
	case g.Profiles != nil:
		return g.Profiles[p-engine.Player1]
	}
	return Profile{}
}

// Language is the language that computer players now speak.
func (g *Game) Language() ai.Locale {
	if n := len(g.Locales); n > 0 {
		return g.Locales[n-1]
	}
	return g.Locale
}

// Explanation returns the reason given for a shot in the current language, if any.
func (g *Game) Explanation(shot int) (Explanation, bool) {
	for _, e := range g.Explanations {
		if e.Shot == shot && e.Locale == g.Language() {
			return e, true
		}
	}
	return Explanation{}, false
}

// Score returns each seat's wins in a series of rematches, this game included.
func (g *Game) Score() (wins [2]int) {
	if g.Series != nil {
		wins = g.Series.Wins
	}
	if winner := g.State.Winner; winner != engine.Nobody {
		wins[winner-engine.Player1]++
	}
	return wins
}

// editExtras gives the draft its own copy of Extras to change.
func (d *Draft) editExtras() *Extras {
	setup := d.editSetup()
	setup.Extras = new(*setup.Extras)
	return setup.Extras
}

func (d *Draft) join(e Event) error {
	if !d.Vacant() || e.Move.Player != d.GuestSeat() {
		return errors.New("the seat is not vacant")
	}
	extras := d.editExtras()
	extras.joined, extras.guest = true, Profile{e.Text, e.Assistant, e.Ref}
	d.Guest = e.Token
	return nil
}

func (d *Draft) explain(e Event) error {
	version := d.ShotVersion(e.AfterShot)
	if version == 0 || d.Log[version-1].Player != e.Move.Player || !d.Computer(e.Move.Player) {
		return errors.New("the explanation is not of a computer's own shot")
	}
	explanation := Explanation{e.Move.Player, e.AfterShot, d.Language(), e.Text, d.Source(d.Log[version-1])}
	d.editExtras().Explanations = appendToCopy(d.Explanations, explanation)
	return nil
}

func (d *Draft) setLocale(e Event) error {
	locale := ai.Locale(e.Text)
	if !KnownLocale(locale) {
		return errors.New("the language is unknown")
	}
	d.editExtras().Locales = appendToCopy(d.Locales, locale)
	return nil
}

// KnownLocale reports whether computer players can speak a language.
func KnownLocale(l ai.Locale) bool { return l == ai.English || l == ai.Japanese }

func (d *Draft) askRematch(e Event) error {
	if d.State.Phase != engine.Finished || d.RematchID != "" || slices.Contains(d.AskedRematch, e.Move.Player) {
		return errors.New("there is no rematch to ask for")
	}
	extras := d.editExtras()
	extras.AskedRematch = appendToCopy(d.AskedRematch, e.Move.Player)
	extras.RematchID = e.Text
	return nil
}

// Offering returns the person whose offer of a rematch waits for an answer, or Nobody.
func (g *Game) Offering() engine.Player {
	if g.RematchID != "" || len(g.AskedRematch) == 0 {
		return engine.Nobody
	}
	return g.AskedRematch[0]
}

func (d *Draft) cancelRematch() error {
	if d.Offering() == engine.Nobody {
		return errors.New("no rematch is on offer")
	}
	d.editExtras().AskedRematch = nil
	return nil
}
