package codec

import (
	"encoding/hex"
	"errors"
	"reflect"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/internal/record"
)

type header struct {
	Format int `json:"format"`
	settings
	Creator digest `json:"creator"`
	Invite  digest `json:"invite,omitzero"`
	Client  string `json:"client"`
	Public  bool   `json:"public,omitempty"`
	Keyed   bool   `json:"keyed,omitempty"`
	// Refs are apart from the profiles, which anyone may read.
	Refs [2]string `json:"refs,omitzero"`
}

// settings is the part of a header that anyone may read once the game is over.
type settings struct {
	ID          string          `json:"id"`
	Game        string          `json:"game"`
	Params      ai.StoredParams `json:"params,omitempty"`
	Seats       [2]string       `json:"seats"`
	Locale      string          `json:"locale"`
	Seed        string          `json:"seed"`
	Seeded      bool            `json:"seeded,omitempty"`
	Talk        bool            `json:"talk,omitempty"`
	PublicTalk  bool            `json:"public_talk,omitempty"`
	Swapped     bool            `json:"swapped,omitempty"`
	MoveSeconds int32           `json:"move_seconds,omitempty"`
	Profiles    *[2]profile     `json:"profiles,omitempty"`
	Series      *series         `json:"series,omitempty"`
}

type profile struct {
	Name      string `json:"name,omitempty"`
	Assistant bool   `json:"assistant,omitempty"`
}

type series struct {
	Previous string     `json:"previous"`
	Played   int        `json:"played"`
	Wins     [2]int     `json:"wins"`
	Fleets   [][][4]int `json:"fleets,omitempty"`
}

func newHeader(h *record.Header) header {
	stored := header{
		Format: version, settings: newSettings(h), Creator: digest(h.Creator), Invite: digest(h.Invite),
		Client: h.Client, Public: h.Public, Keyed: h.Keyed,
	}
	if p := h.Profiles; p != nil {
		stored.Refs = [2]string{p[0].Ref, p[1].Ref}
	}
	return stored
}

func newSettings(h *record.Header) settings {
	stored := settings{
		ID: h.ID, Game: h.Name(), Params: ai.StoredParams(h.Variant.Params()), Seats: h.Seats, Locale: string(h.Locale),
		Seed: h.Seed, Seeded: h.Seeded, Talk: h.Talk, Swapped: h.Swapped, MoveSeconds: h.MoveSeconds,
		PublicTalk: h.PublicTalk,
	}
	if p := h.Profiles; p != nil {
		stored.Profiles = &[2]profile{{p[0].Name, p[0].Assistant}, {p[1].Name, p[1].Assistant}}
	}
	if s := h.Series; s != nil {
		stored.Series = &series{Previous: s.Previous, Played: s.Played, Wins: s.Wins}
		for _, fleet := range s.Fleets {
			stored.Series.Fleets = append(stored.Series.Fleets, shipsOf(fleet))
		}
	}
	return stored
}

func (h header) read() (*record.Header, error) {
	if h.Format < 1 {
		return nil, errors.New("it names no format")
	}
	read, err := h.settings.read()
	if err != nil {
		return nil, err
	}
	read.Creator, read.Invite = record.Digest(h.Creator), record.Digest(h.Invite)
	read.Client, read.Public = h.Client, h.Public
	read.Keyed = h.Keyed
	if p := read.Profiles; p != nil {
		p[0].Ref, p[1].Ref = h.Refs[0], h.Refs[1]
	}
	return read, nil
}

func (h settings) read() (*record.Header, error) {
	switch {
	case h.Swapped && h.Seats != [2]string{record.Human, record.Human}:
		return nil, errors.New("only two people swap seats")
	case h.MoveSeconds < 0:
		return nil, errors.New("its clock is negative")
	case h.ID == "" || h.Game == "" || h.Seats[0] == "" || h.Seats[1] == "":
		return nil, errors.New("it lacks an id, a game or a seat")
	}
	params := game.Params(h.Params)
	variant, err := ai.Games().New(h.Game, params)
	if err != nil {
		return nil, err
	}
	// Defaults may change, so a record never relies on one.
	if !reflect.DeepEqual(variant.Params(), params) {
		return nil, errors.New("its parameters are not written in full")
	}
	read := &record.Header{
		ID: h.ID, Variant: variant, Seats: h.Seats, Locale: ai.Locale(h.Locale),
		Seed: h.Seed, Seeded: h.Seeded, Talk: h.Talk, Swapped: h.Swapped, MoveSeconds: h.MoveSeconds,
		PublicTalk: h.PublicTalk,
	}
	if p := h.Profiles; p != nil {
		read.Profiles = &[2]record.Profile{
			{Name: p[0].Name, Assistant: p[0].Assistant},
			{Name: p[1].Name, Assistant: p[1].Assistant},
		}
	}
	if s := h.Series; s != nil {
		read.Series = &record.Series{Previous: s.Previous, Played: s.Played, Wins: s.Wins}
		for _, ships := range s.Fleets {
			fleet, err := fleetOf(ships, read.Size())
			if err != nil {
				return nil, err
			}
			read.Series.Fleets = append(read.Series.Fleets, fleet)
		}
	}
	return read, nil
}

// A digest is written in hexadecimal.
type digest record.Digest

func (d digest) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, d[:]), nil }

func (d *digest) UnmarshalText(text []byte) error { return readHex(d[:], text) }

func readHex(into, text []byte) error {
	if len(text) != hex.EncodedLen(len(into)) {
		return errors.New("a hash has the wrong length")
	}
	_, err := hex.Decode(into, text)
	return err
}
