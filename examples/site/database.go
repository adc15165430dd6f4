package main

import (
	"encoding/json"
	"errors"
	"maps"
	"os"
	"slices"
	"sync"
)

// A database keeps its tables in one JSON file. A real site uses the database that it already has.
type database struct {
	path   string
	mu     sync.Mutex
	tables tables
}

type tables struct {
	// Tokens maps a game and an account to its seat's token. Periscope gives each out only once.
	Tokens       map[string]map[string]string
	Results      []result
	FeedPosition string
}

type result struct {
	Game   string `json:"game"`
	Winner string `json:"winner"`
	Reason string `json:"reason"`
}

func openDatabase(path string) (*database, error) {
	db := &database{path: path, tables: tables{Tokens: map[string]map[string]string{}, Results: []result{}}}
	text, err := os.ReadFile(path)
	if errors.Is(err, os.ErrNotExist) {
		return db, nil
	} else if err != nil {
		return nil, err
	}
	return db, json.Unmarshal(text, &db.tables)
}

// read returns the tables as they are now. A later update does not change them.
func (db *database) read() tables {
	db.mu.Lock()
	defer db.mu.Unlock()
	return db.tables
}

// update saves all of a change, or none of it.
func (db *database) update(change func(*tables)) error {
	db.mu.Lock()
	defer db.mu.Unlock()
	next := tables{maps.Clone(db.tables.Tokens), slices.Clone(db.tables.Results), db.tables.FeedPosition}
	change(&next)
	text, _ := json.Marshal(next) // Strings always encode.
	if err := os.WriteFile(db.path+".new", text, 0o600); err != nil {
		return err
	}
	if err := os.Rename(db.path+".new", db.path); err != nil {
		return err
	}
	db.tables = next
	return nil
}
