// Package page writes a run as one self-contained web page, report.html. Start
// at NewWriter, and for the scripts at main.js.
package page

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"strings"

	"periscope/bench/internal/journal"
	"periscope/bench/internal/position"
	"periscope/bench/internal/summary"
)

// longestText bounds each reply and each piece of reasoning in the page.
const longestText = 4000

//go:embed *.js *.css *.html
var sources embed.FS

// scripts lists the modules, each after those that it imports.
var scripts = []string{
	"dom.js", "data.js", "boards.js", "words.js", "leaderboard.js", "plot.js", "charts.js",
	"positions.js", "replay.js", "main.js",
}

// A Span is the games that a report can replay.
type Span struct {
	First int `json:"first"`
	Last  int `json:"last"`
}

// Has reports whether a game is in the span.
func (s Span) Has(game int) bool { return game >= s.First && game <= s.Last }

// A Writer streams a page. All data goes into one block of JSON Lines, which
// encoding/json keeps free of '<', so no text can close the block.
type Writer struct {
	out io.Writer
	// tail is the page after the data.
	tail string
	err  error
}

// NewWriter starts a page. Finish reports any error in writing it.
func NewWriter(out io.Writer) *Writer {
	style, script := source("report.css"), bundle()
	head, tail, _ := strings.Cut(source("report.html"), "{{data}}")
	policy := fmt.Sprintf("default-src 'none'; style-src '%s'; script-src '%s'; img-src data:; base-uri 'none'; "+
		"form-action 'none'; require-trusted-types-for 'script'", digest(style), digest(script))
	fill := strings.NewReplacer("{{style}}", style, "{{script}}", script, "{{policy}}", policy)
	w := &Writer{out: out, tail: fill.Replace(tail)}
	w.write([]byte(fill.Replace(head)))
	return w
}

// EncodeGame prepares a game for AddGame. It is safe for concurrent use.
func EncodeGame(game *summary.Result) ([]byte, error) { return encode("game", game) }

// AddGame adds a game to replay.
func (w *Writer) AddGame(encoded []byte) { w.write(encoded) }

// AddPosition adds a position, with each player's answer to it or nil.
func (w *Writer) AddPosition(number int, p *position.Position, answers []*summary.Answer) {
	view := p.View()
	w.add("position", map[string]any{
		"position": number, "id": p.ExportID(), "kind": p.Saved.Kind,
		"seen": view.Seen.Rows(), "own": view.OwnBoard().Rows(),
		"board": p.Saved.Rows, "heat": p.Saved.Heat, "answers": answers,
		"layouts": p.Saved.Layouts, "level": p.Level(), "cells": p.Saved.Cells, "chances": p.Saved.Chances,
	})
}

// AddCall adds a model's reply and reasoning to the replay.
func (w *Writer) AddCall(call *journal.Call) {
	shown := *call
	shown.Prompt = nil
	shown.Reply, shown.Reasoning = summary.Clip(call.Reply, longestText), summary.Clip(call.Reasoning, longestText)
	w.add("call", shown)
}

// Finish adds the figures and ends the page.
func (w *Writer) Finish(s *summary.Summary, replay Span) error {
	w.add("run", map[string]any{
		"summary": s, "ranked": ranked(s), "tables": s.Tables(), "replay": replay,
		"title": s.Title(), "facts": s.Facts(),
	})
	w.write([]byte(w.tail))
	return w.err
}

// ranked names the players, best first.
func ranked(s *summary.Summary) (names []string) {
	for _, p := range s.Ranked() {
		names = append(names, p.Name)
	}
	return names
}

func encode(kind string, value any) ([]byte, error) {
	data, err := json.Marshal(map[string]any{kind: value})
	return append(data, '\n'), err
}

func (w *Writer) add(kind string, value any) {
	data, err := encode(kind, value)
	if w.err == nil {
		w.err = err
	}
	w.write(data)
}

func (w *Writer) write(data []byte) {
	if w.err == nil {
		_, w.err = w.out.Write(data)
	}
}

// source reads an embedded file. It converts CRLF from a Windows checkout to LF, as a browser
// does before it checks the content security policy's hash.
func source(name string) string {
	data, err := sources.ReadFile(name)
	if err != nil {
		panic(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

var importOrExport = regexp.MustCompile(`(?m)^import [^;]*;\n|^export `)

// bundle joins the modules into one, since an inline script cannot import.
// They then share one scope, so their top-level names must differ.
func bundle() string {
	var all strings.Builder
	for _, name := range scripts {
		all.WriteString(importOrExport.ReplaceAllString(source(name), ""))
	}
	return all.String()
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}
