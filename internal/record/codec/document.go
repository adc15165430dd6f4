package codec

import (
	"encoding/json"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/google/uuid"

	"periscope/engine"
	"periscope/internal/record"
)

const (
	documentFormat = "periscope-game"
	// documentVersion is raised by any change that the release before could not read.
	documentVersion = 2
	// MaxDocument is the most bytes in a document. The longest game fits several
	// times over, so it may be indented.
	MaxDocument = 1 << 20
	// maxEvents is well over the longest game's.
	maxEvents = 4000
	// maxText is well over the bytes of the longest message or explanation.
	maxText = 16 << 10
)

// A document is a finished game in the form that people download. It includes the result of each
// shot and of the game, so that it is readable by itself and an edited board is detected.
type document struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	settings
	Winner    engine.Player    `json:"winner,omitempty"`
	EndReason engine.EndReason `json:"end_reason"`
	Events    []event          `json:"events"`
}

// Document writes a finished game with none of its tokens, keys or addresses, and with its talk only if asked.
func Document(g *record.Game, withTalk bool) []byte {
	doc := document{documentFormat, documentVersion, newSettings(g.Header), g.State.Winner, g.State.End, nil}
	if doc.Series != nil {
		doc.Series.Fleets = nil
	}
	for _, e := range g.Events() {
		if withTalk || e.Type != record.Talk {
			doc.Events = append(doc.Events, newEvent(e, g.Size()))
		}
	}
	return []byte(encode(doc) + "\n")
}

// ReadDocument replays a document, which may come from anyone, through the rules.
// Its error may be shown to whoever sent it.
func ReadDocument(text []byte) (*record.Draft, error) {
	var doc document
	err := decode(string(text), &doc)
	if err != nil {
		// Still read the version: a newer one may have fields that this release rejects.
		doc.Format, doc.Version = formatOf(text)
	}
	switch {
	case doc.Format != documentFormat || doc.Version < 1:
		return nil, fmt.Errorf(`this is not a saved game: one has "format": %q and a "version"`, documentFormat)
	case doc.Version > documentVersion:
		return nil, fmt.Errorf("the game was saved in version %d, and this server reads up to %d: "+
			"open it on a newer one", doc.Version, documentVersion)
	case err != nil:
		return nil, fmt.Errorf("the saved game is damaged: %w", err)
	}
	h, err := doc.header()
	if err != nil {
		return nil, fmt.Errorf("the saved game's settings are wrong: %w", err)
	}
	d := record.New(h)
	for i, stored := range doc.Events {
		if err := replay(d, stored); err != nil {
			return nil, fmt.Errorf("event %d breaks the rules: %w", i+1, err)
		}
	}
	switch {
	case d.State.Phase != engine.Finished:
		return nil, fmt.Errorf("the saved game is not finished: its events stop in phase %s", d.State.Phase)
	case d.State.Winner != doc.Winner || d.State.End != doc.EndReason:
		return nil, errors.New("the saved game's winner and end_reason do not follow from its events")
	}
	return d, nil
}

func formatOf(text []byte) (format string, version int) {
	var start struct {
		Format  string
		Version int
	}
	// What cannot be read stays zero.
	_ = json.Unmarshal(text, &start)
	return start.Format, start.Version
}

func (doc document) header() (*record.Header, error) {
	h, err := doc.read()
	switch {
	case err != nil:
		return nil, err
	case !isID(h.ID) || h.Series != nil && !isID(h.Series.Previous):
		return nil, errors.New("an id is not a UUID")
	case h.Series != nil && min(h.Series.Played, h.Series.Wins[0], h.Series.Wins[1]) < 0:
		return nil, errors.New("the score of its series is negative")
	case !record.KnownLocale(h.Locale):
		return nil, errors.New("its locale is unknown")
	case hasLongName(h):
		return nil, fmt.Errorf("a person's name has more than %d characters", record.MaxName)
	case len(doc.Events) > maxEvents:
		return nil, fmt.Errorf("it has more than %d events", maxEvents)
	}
	return h, nil
}

func hasLongName(h *record.Header) bool {
	for i, seat := range h.Seats {
		if seat == record.Human && h.Profiles != nil && utf8.RuneCountInString(h.Profiles[i].Name) > record.MaxName {
			return true
		}
	}
	return false
}

func isID(text string) bool {
	id, err := uuid.Parse(text)
	return err == nil && id.String() == text
}

// replay adds an event, with the extra checks that untrusted input needs.
func replay(d *record.Draft, stored event) error {
	e, err := stored.read(d.Size())
	switch p := e.Move.Player; {
	case err != nil:
		return err
	case e.AfterShot < 0 || e.AfterShot > d.Shots():
		return fmt.Errorf("there has been no shot %d", e.AfterShot)
	case e.Fallback != "" && (!d.Computer(p) || record.KnownReason(e.Fallback) != e.Fallback):
		return errors.New("its fallback is not a computer player's")
	case p == d.GuestSeat() && d.Vacant() && e.Type != record.Joined:
		return fmt.Errorf("nobody has joined as Player %d", p)
	case e.Type == record.Joined && utf8.RuneCountInString(e.Text) > record.MaxName, len(e.Text) > maxText:
		return errors.New("its text is too long")
	case e.Move.TimedOut && d.MoveSeconds == 0:
		return errors.New("the game has no clock")
	case e.Type == record.Rematched && e.Text != "" && !isID(e.Text):
		return errors.New("the rematch's id is not a UUID")
	}
	if err := d.Add(e); err != nil {
		return err
	}
	shot := d.Log[d.Version()-1]
	if shot.Type == record.Shot && (shot.Result == record.Hit) != stored.Hit {
		return fmt.Errorf("the result of the shot at %v is not what the board gives", shot.Cell())
	}
	if stored.Basis != string(shot.Basis()) || stored.Basis != "" && !d.Computer(shot.Player) {
		return errors.New(`only a computer player's shot has a basis, which is "memory" or "habit"`)
	}
	return nil
}
