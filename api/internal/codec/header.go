package codec

import (
	"encoding/hex"
	"errors"
	"reflect"

	"periscope/ai"
	"periscope/api/internal/record"
	"periscope/internal/game"
)

type header struct {
	Format  int         `json:"format"`
	ID      string      `json:"id"`
	Game    string      `json:"game"`
	Params  game.Params `json:"params,omitempty"`
	Seats   [2]string   `json:"seats"`
	Locale  string      `json:"locale"`
	Seed    string      `json:"seed"`
	Seeded  bool        `json:"seeded,omitempty"`
	Talk    bool        `json:"talk,omitempty"`
	Creator digest      `json:"creator"`
	Invite  digest      `json:"invite,omitzero"`
	// Client is also read by the store's scripts.
	Client string `json:"client"`
}

func newHeader(h *record.Header) header {
	return header{
		Format: version, ID: h.ID, Game: h.Name(), Params: h.Variant.Params(), Seats: h.Seats, Locale: string(h.Locale),
		Seed: h.Seed, Seeded: h.Seeded, Talk: h.Talk,
		Creator: digest(h.Creator), Invite: digest(h.Invite), Client: h.Client,
	}
}

func (h header) read() (*record.Header, error) {
	switch {
	case h.Format < 1:
		return nil, errors.New("it names no format")
	case h.ID == "" || h.Game == "" || h.Seats[0] == "" || h.Seats[1] == "":
		return nil, errors.New("it lacks an id, a game or a seat")
	}
	variant, err := game.New(h.Game, h.Params)
	if err != nil {
		return nil, err
	}
	// Defaults may change, so a record never relies on one.
	if !reflect.DeepEqual(variant.Params(), h.Params) {
		return nil, errors.New("its parameters are not written in full")
	}
	return &record.Header{
		ID: h.ID, Variant: variant, Seats: h.Seats, Locale: ai.Locale(h.Locale), Seed: h.Seed, Seeded: h.Seeded, Talk: h.Talk,
		Creator: record.Digest(h.Creator), Invite: record.Digest(h.Invite), Client: h.Client,
	}, nil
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
