// Package pipe answers the Python package, in python/, over a child process's standard input and output.
// Start at [Serve].
//
// A request is one line: an operation's name, a space, and a JSON value. The reply is one line too: "ok" or
// "error", a space, and a JSON value. A wheel holds both ends, so the protocol has no version.
//
// A reply depends only on its request. That is what lets Python fork, pickle an environment, or carry on with a
// new child after a crash.
package pipe

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"periscope/ai"
	"periscope/api"
	"periscope/engine"
)

// maxRequestBytes limits one line.
const maxRequestBytes = 64 << 20

// An operation turns a request's JSON into a value to encode.
type operation func(ctx context.Context, request []byte) (any, error)

// Serve answers requests, one at a time, until in ends.
func Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	operations := map[string]operation{
		"analyze":   analyze,
		"describe":  decoded(describe),
		"play":      decoded(newEpisodes().play),
		"positions": decoded(newDraws().page),
		"score":     decoded(score),
	}
	lines := bufio.NewScanner(in)
	lines.Buffer(make([]byte, 64<<10), maxRequestBytes)
	var reply bytes.Buffer
	for lines.Scan() {
		name, request, _ := bytes.Cut(lines.Bytes(), []byte(" "))
		run, known := operations[string(name)]
		if !known {
			return fmt.Errorf("there is no operation %.20q: the Python package and this program do not match", name)
		}
		reply.Reset()
		result, err := run(ctx, request)
		if err := writeReply(&reply, result, err); err != nil {
			return err
		}
		if _, err := out.Write(reply.Bytes()); err != nil {
			return err
		}
	}
	return lines.Err()
}

// A refusal is the value of an error reply. Its code is one of the REST API's.
type refusal struct {
	Code   engine.Code `json:"code"`
	Detail string      `json:"detail"`
}

func writeReply(reply *bytes.Buffer, result any, err error) error {
	status := "ok "
	if err != nil {
		status = "error "
		result = refusal{cmp.Or(engine.CodeOf(err), engine.InvalidParameters), err.Error()}
	}
	reply.WriteString(status)
	if err := json.MarshalWrite(reply, result, jsontext.AllowInvalidUTF8(true)); err != nil {
		return err
	}
	return reply.WriteByte('\n')
}

// decoded makes an operation of a function that takes a typed request.
func decoded[Request, Result any](run func(context.Context, Request) (Result, error)) operation {
	return func(ctx context.Context, text []byte) (any, error) {
		var request Request
		if err := json.Unmarshal(text, &request); err != nil {
			return nil, argumentError(err)
		}
		return run(ctx, request)
	}
}

// argumentError names the Python argument that could not be decoded, and no Go type.
func argumentError(err error) error {
	mismatch, ok := errors.AsType[*json.SemanticError](err)
	if !ok {
		return err
	}
	var name string
	for token := range mismatch.JSONPointer.Tokens() {
		if _, err := strconv.Atoi(token); err != nil {
			name = token
		}
	}
	if mismatch.Err == nil {
		return fmt.Errorf("%s has the wrong type", name)
	}
	return fmt.Errorf("%s: %w", name, mismatch.Err)
}

// analyze takes the body of POST /v1/analysis, and returns its reply.
func analyze(ctx context.Context, request []byte) (any, error) {
	rules, seen, effort, err := api.ParsePosition(request)
	if err != nil {
		return nil, err
	}
	analysis, err := ai.Analyze(ctx, rules, seen, effort)
	if err != nil {
		return nil, err
	}
	if analysis.Layouts == 0 {
		return nil, engine.Errorf(engine.TooComplex, "the search reached its limit without finding a layout")
	}
	reply, err := api.MarshalAnalysis(analysis)
	return jsontext.Value(reply), err
}
