package bench

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"periscope/ai/game"
	"periscope/bench/internal/baseline"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/position"
)

const maxPlayers, maxPlayerName = 100, 100

// maxCost bounds one reply's cost, so that a sum of costs is finite.
const maxCost = 1_000_000

// A replyLine is a line of a file of replies.
type replyLine struct {
	// ID may be a number in quotes, since batch APIs return ids as text, or end in ".0" as from a data frame.
	ID     json.RawMessage `json:"id"`
	Player string          `json:"player"`
	// Reply is text, or null where an API returned none.
	Reply json.RawMessage `json:"reply"`
	// Checksum, if it is given, must be the position's.
	Checksum string      `json:"checksum"`
	Usage    *replyUsage `json:"usage"`
}

// A replyUsage has the names of both OpenAI's and Anthropic's token counts, and OpenRouter's cost.
type replyUsage struct {
	InputTokens      tokenCount `json:"input_tokens"`
	PromptTokens     tokenCount `json:"prompt_tokens"`
	OutputTokens     tokenCount `json:"output_tokens"`
	CompletionTokens tokenCount `json:"completion_tokens"`
	Cost             *float64   `json:"cost"`
}

// A tokenCount is a whole number, which may end in ".0".
type tokenCount uint32

func (n *tokenCount) UnmarshalJSON(data []byte) error {
	return json.Unmarshal(bytes.TrimSuffix(data, []byte(".0")), (*uint32)(n))
}

func (im *importer) readReplies(ctx context.Context, path string) error {
	if err := eachLine(ctx, path, im.addReply); err != nil {
		return err
	}
	if im.players == nil {
		return fmt.Errorf("%s has no replies", path)
	}
	return nil
}

func (im *importer) addReply(line *replyLine) error {
	var reply string
	line.Player = strings.TrimSpace(line.Player)
	idText := strings.Trim(string(line.ID), `"`)
	id, idErr := strconv.Atoi(strings.TrimSuffix(idText, ".0"))
	key := journal.Key{Player: line.Player, Number: im.numbers[id]}
	switch {
	case line.ID == nil || line.Player == "" || line.Reply == nil:
		return errors.New(`it needs "id", "player" and "reply"`)
	case json.Unmarshal(line.Reply, &reply) != nil:
		return errors.New(`its "reply" must be a string: the text that the player wrote`)
	case idErr != nil || key.Number == 0:
		return fmt.Errorf("no position has the id %.40q", idText)
	case line.Checksum != "" && line.Checksum != im.checksums[key.Number-1]:
		return fmt.Errorf("by its checksum, it answers another position than this file's %d", id)
	case im.journal.Finished(key):
		return fmt.Errorf("%s answers position %d twice", line.Player, id)
	case line.Usage != nil && line.Usage.Cost != nil && (*line.Usage.Cost < 0 || *line.Usage.Cost > maxCost):
		return fmt.Errorf("its cost must be from 0 to %d", maxCost)
	}
	if err := im.addPlayer(line.Player); err != nil {
		return err
	}
	p, err := position.Load(im.journal, key.Number)
	if err != nil {
		return err
	}
	answer := gradeReply(p, key, reply)
	call := &journal.Call{
		Key: key, Move: 1, Reply: reply, Cell: answer.Cell, Rejected: answer.Rejected, Mistake: answer.Mistake,
		Estimated: line.Usage == nil,
	}
	if u := line.Usage; u != nil {
		call.InputTokens = int(cmp.Or(u.InputTokens, u.PromptTokens))
		call.OutputTokens = int(cmp.Or(u.OutputTokens, u.CompletionTokens))
		call.Cost = u.Cost
	}
	return errors.Join(im.journal.Add(journal.Line{Call: call}), im.journal.Add(journal.Line{Answer: answer}))
}

func (im *importer) addPlayer(name string) error {
	switch {
	case slices.Contains(im.players, name):
		return nil
	case len(name) > maxPlayerName || strings.ContainsFunc(name, func(c rune) bool { return !unicode.IsPrint(c) }):
		return fmt.Errorf(`its "player" must be printable text of at most %d bytes`, maxPlayerName)
	case baseline.Describe(im.plan.Task, name) != "":
		return fmt.Errorf(`%s is a built-in player: choose another "player"`, name)
	case len(im.players) == maxPlayers:
		return fmt.Errorf("there are over %d players", maxPlayers)
	}
	im.players = append(im.players, name)
	return im.journal.Add(journal.Line{Player: &journal.Player{
		Name: name, Settings: map[string]string{"kind": "answered elsewhere"},
		Date: time.Now().UTC().Format(time.DateOnly), Version: im.version,
	}})
}

// missing names the positions that each player did not answer.
func (im *importer) missing() error {
	var gaps []error
	for _, name := range im.players {
		var ids []int
		for i, id := range im.ids {
			if !im.journal.Finished(journal.Key{Player: name, Number: i + 1}) {
				ids = append(ids, id)
			}
		}
		if ids == nil {
			continue
		}
		named := game.List(ids[:min(len(ids), maxNamed)])
		if len(ids) > maxNamed {
			named += fmt.Sprintf(" and %d more", len(ids)-maxNamed)
		}
		gaps = append(gaps, fmt.Errorf("%s has no reply to these ids, which its figures leave out: %s", name, named))
	}
	return errors.Join(gaps...)
}
