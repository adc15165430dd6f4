package bench

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/bench/internal/duel"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/plan"
	"periscope/internal/textfile"
)

const maxBoardsFile = 32 << 20

// readBoards sets the plan's listed boards, and its game if none was named.
// Flags fill in the parameters that a line leaves out.
func readBoards(p *plan.Plan, path string, flags game.Params) error {
	file, err := os.Open(path)
	if err != nil {
		return fmt.Errorf("--boards: %w", err)
	}
	defer file.Close()
	text, err := textfile.Read(file, maxBoardsFile)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	number := 0
	for line := range bytes.Lines(text) {
		number++
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		if err := addBoard(p, line, flags); err != nil {
			return fmt.Errorf("%s, line %d: %w", path, number, err)
		}
	}
	if p.Listed == nil {
		return fmt.Errorf("%s has no boards", path)
	}
	return nil
}

func addBoard(p *plan.Plan, line []byte, flags game.Params) error {
	var fields struct {
		journal.Board
		Drawn drawnRows `json:"board"`
	}
	if err := json.Unmarshal(line, &fields); err != nil {
		wrong, ok := errors.AsType[*json.UnmarshalTypeError](err)
		switch {
		case ok && wrong.Field != "":
			field := wrong.Field[strings.LastIndex(wrong.Field, ".")+1:]
			return fmt.Errorf("%q cannot hold a JSON %s there", field, wrong.Value)
		case ok || !json.Valid(line):
			return errors.New(`each line must be one JSON object, such as {"board": ["##.....", …]}`)
		}
		return err
	}
	fields.Rows = fields.Drawn
	if fields.Rows == nil {
		return errors.New(`it has no "board"`)
	}
	if p.Game == "" && fields.NamesGame() {
		p.Game = ai.Games().Infer(fields.Params()).Name
	}
	p.Game = cmp.Or(p.Game, ai.Games().Names()[0])
	d, err := duel.Open(p.Game, fields.Board, flags)
	if err != nil {
		return err
	}
	if p.Listed == nil {
		p.Variant = d.Variant
	}
	p.Listed = append(p.Listed, d.Board())
	return nil
}

// drawnRows are a board's rows, from a list or from one multi-line string.
type drawnRows []string

func (d *drawnRows) UnmarshalJSON(data []byte) error {
	if data[0] != '"' {
		return json.Unmarshal(data, (*[]string)(d))
	}
	*d = make(drawnRows, 1)
	return json.Unmarshal(data, &(*d)[0])
}
