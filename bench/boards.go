package bench

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/bench/internal/duel"
	"periscope/bench/internal/journal"
	"periscope/internal/textfile"
)

const maxBoardsFile = 32 << 20

// board returns a game's board. A file that is too short starts again.
func (p *plan) board(ctx context.Context, number int) (journal.Board, error) {
	if p.listed != nil {
		return p.listed[(number-1)%len(p.listed)], nil
	}
	d, err := duel.Draw(ctx, p.variant, game.Stream(p.Seed, "board", number))
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return journal.Board{}, err
	}
	return d.Board(), nil
}

func (r *run) saveBoards(ctx context.Context) error {
	draw := func(number int) (journal.Line, error) {
		board, err := r.board(ctx, number)
		return journal.Line{Board: &board}, err
	}
	return inOrder(r.journal.Boards()+1, r.length, r.cores(), draw, r.journal.Add)
}

func (p *plan) readBoards() error {
	file, err := os.Open(p.Boards)
	if err != nil {
		return fmt.Errorf("--boards: %w", err)
	}
	defer file.Close()
	text, err := textfile.Read(file, maxBoardsFile)
	if err != nil {
		return fmt.Errorf("%s: %w", p.Boards, err)
	}
	number := 0
	for line := range bytes.Lines(text) {
		if number++; len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		if err := p.addBoard(line); err != nil {
			return fmt.Errorf("%s, line %d: %w", p.Boards, number, err)
		}
	}
	if p.listed == nil {
		return fmt.Errorf("%s has no boards", p.Boards)
	}
	return nil
}

func (p *plan) addBoard(line []byte) error {
	var fields struct {
		journal.Board
		Drawn drawnRows `json:"board"`
	}
	if err := json.Unmarshal(line, &fields); err != nil {
		wrong, ok := errors.AsType[*json.UnmarshalTypeError](err)
		switch {
		case ok && wrong.Field != "":
			return fmt.Errorf("%q cannot hold a JSON %s there", wrong.Field[strings.LastIndex(wrong.Field, ".")+1:], wrong.Value)
		case ok || !json.Valid(line):
			return errors.New(`each line must be one JSON object, such as {"board": ["##.....", …]}`)
		}
		return err
	}
	if fields.Rows = fields.Drawn; fields.Rows == nil {
		return errors.New(`it has no "board"`)
	}
	if p.Game == "" && fields.NamesGame() {
		p.Game = ai.Games().Infer(fields.Params()).Name
	}
	p.Game = cmp.Or(p.Game, ai.Games().Names()[0])
	d, err := duel.Open(p.Game, fields.Board, p.params())
	if err == nil {
		p.listed, p.variant = append(p.listed, d.Board()), d.Variant
	}
	return err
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
