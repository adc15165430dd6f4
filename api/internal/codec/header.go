package codec

import (
	"encoding/hex"
	"errors"

	"periscope/ai"
	"periscope/api/internal/record"
	"periscope/engine/identifier"
	"periscope/engine/submarine"
)

type header struct {
	Format  int       `json:"format"`
	ID      string    `json:"id"`
	Game    string    `json:"game"`
	Params  *params   `json:"params,omitempty"`
	Seats   [2]string `json:"seats"`
	Locale  string    `json:"locale"`
	Seed    string    `json:"seed"`
	Seeded  bool      `json:"seeded,omitempty"`
	Talk    bool      `json:"talk,omitempty"`
	Creator digest    `json:"creator"`
	Invite  digest    `json:"invite,omitzero"`
	// Client is also read by the store's scripts.
	Client string `json:"client"`
}

type params struct {
	Mode     string `json:"mode"`
	Fleet    string `json:"fleet"`
	Symmetry string `json:"symmetry"`
	Config   string `json:"config"`
	Width    int    `json:"width"`
	Height   int    `json:"height"`
}

func newHeader(h *record.Header) header {
	stored := header{
		Format: version, ID: h.ID, Game: h.Name(), Seats: h.Seats, Locale: string(h.Locale),
		Seed: h.Seed, Seeded: h.Seeded, Talk: h.Talk,
		Creator: digest(h.Creator), Invite: digest(h.Invite), Client: h.Client,
	}
	if h.Params != nil {
		stored.Params = new(newParams(*h.Params))
	}
	return stored
}

func newParams(p identifier.Params) params {
	return params{string(p.Mode), string(p.Fleet), string(p.Symmetry), p.Config(), p.Width, p.Height}
}

func (h header) read() (*record.Header, error) {
	read := &record.Header{
		ID: h.ID, Seats: h.Seats, Locale: ai.Locale(h.Locale), Seed: h.Seed, Seeded: h.Seeded, Talk: h.Talk,
		Creator: record.Digest(h.Creator), Invite: record.Digest(h.Invite), Client: h.Client,
	}
	switch {
	case h.Format < 1:
		return nil, errors.New("it names no format")
	case h.ID == "" || h.Seats[0] == "" || h.Seats[1] == "":
		return nil, errors.New("it lacks an id or a seat")
	case h.Game == submarine.Name && h.Params == nil:
		return read, nil
	case h.Game == identifier.Name && h.Params != nil:
		p, err := h.Params.read()
		read.Params = &p
		return read, err
	}
	return nil, errors.New("its game and its parameters do not go together")
}

func (p params) read() (identifier.Params, error) {
	read, err := identifier.Spec{Mode: p.Mode, Fleet: p.Fleet, Symmetry: p.Symmetry, Config: p.Config, Width: p.Width, Height: p.Height}.Params()
	// Defaults may change, so a record never leans on one.
	if err == nil && newParams(read) != p {
		err = errors.New("its parameters are not written in full")
	}
	return read, err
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
