// Package codec defines the two formats in which a game is stored. Start with [Read].
//
// A store keeps a game as lines of JSON: the header, then one commit for each group of events
// that was appended together. A person saves a finished game as one JSON [Document].
// The JSON types are separate from package record's, so that changing those cannot change a format.
package codec

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"periscope/engine"
	"periscope/internal/record"
)

// version is raised by any change that the release before could not read.
// Each format only adds to the one before, so an older record is read and continued as it is.
const version = 3

// stampLength characters hold 40 random bits.
const stampLength = 8

type commit struct {
	// Stamp makes the line unique, so a server that finds it in a record knows
	// that its own write succeeded, and that the earlier lines are unchanged.
	Stamp  string  `json:"stamp"`
	Events []event `json:"events"`
}

// Header returns a record's first line.
func Header(h *record.Header) string { return encode(newHeader(h)) }

// Commit returns the line for a draft's events. No two calls return the same.
func Commit(d *record.Draft) string {
	c := commit{Stamp: rand.Text()[:stampLength]}
	for _, e := range d.Events {
		c.Events = append(c.Events, newEvent(e, d.Size()))
	}
	return encode(c)
}

// Read returns the game after some lines. They follow on from g, which is left
// as it is, or start with the header if g is nil.
func Read(g *record.Game, lines []string) (*record.Game, error) {
	if g == nil {
		if len(lines) == 0 {
			return nil, errors.New("the record is empty")
		}
		h, err := readHeader(lines[0])
		if err != nil {
			return nil, err
		}
		g, lines = record.New(h).Game, lines[1:]
	}
	if len(lines) == 0 {
		return g, nil
	}
	d := g.Draft()
	for _, line := range lines {
		if err := readCommit(d, line); err != nil {
			return nil, damaged(fmt.Sprintf("event %d", d.Version()+1), err)
		}
	}
	return d.Game, nil
}

func readHeader(line string) (*record.Header, error) {
	var h header
	err := decode(line, &h)
	if err != nil {
		// Still read the format number: a newer format may have fields that this release rejects.
		_ = json.Unmarshal([]byte(line), &h)
	}
	if h.Format > version {
		return nil, fmt.Errorf("the record has format %d, and this release reads up to %d: upgrade this replica",
			h.Format, version)
	}
	if err != nil {
		return nil, damaged("its header", err)
	}
	read, err := h.read()
	if err != nil {
		return nil, damaged("its header", err)
	}
	return read, nil
}

func readCommit(d *record.Draft, line string) error {
	var c commit
	if err := decode(line, &c); err != nil {
		return err
	}
	if len(c.Events) == 0 {
		return errors.New("the commit has no events")
	}
	for _, stored := range c.Events {
		e, err := stored.read(d.Size())
		if err == nil {
			err = d.Add(e)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// damaged reports a corrupt record. It does not wrap the cause, which could be taken for an illegal move
// by the client. From an error of the rules it keeps only the code, because the text may reveal a fleet.
func damaged(where string, cause error) error {
	why := cause.Error()
	if code := engine.CodeOf(cause); code != "" {
		why = "the rules refuse it as " + string(code)
	}
	return fmt.Errorf("the record is damaged at %s: %s", where, why)
}

func encode(value any) string {
	var line strings.Builder
	encoder := json.NewEncoder(&line)
	// Escaping '<' takes six bytes, which would let a message exceed its size limit.
	encoder.SetEscapeHTML(false)
	// These types hold nothing that JSON cannot.
	_ = encoder.Encode(value)
	return strings.TrimSuffix(line.String(), "\n")
}

func decode(line string, value any) error {
	decoder := json.NewDecoder(strings.NewReader(line))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(value); err != nil {
		return err
	}
	if strings.TrimSpace(line[decoder.InputOffset():]) != "" {
		return errors.New("there is text after the JSON value")
	}
	return nil
}
