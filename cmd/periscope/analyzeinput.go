package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/engine"
)

// positionFlags become the fields of an analysis request, so a drawn board gets
// exactly the checks that the route makes.
type positionFlags struct {
	Game string `placeholder:"NAME" help:"One of ${game_names} (default: by the flags or the board's size)."`
	gameFlags
}

// request returns the body of an analysis request for what was read.
func (f positionFlags) request(text []byte) ([]byte, error) {
	fields := f.params()
	if f.Game != "" {
		fields["game"] = f.Game
	}
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		if len(fields) > 0 {
			return nil, errors.New("a JSON request names its own game and parameters: " +
				"leave those flags out, or give a drawn board")
		}
		return text, nil
	}
	board := string(text)
	if head, known, found := strings.Cut(board, "OPPONENT_BOARD_KNOWLEDGE"); found {
		if err := readTextState(head, fields); err != nil {
			return nil, err
		}
		board, _, _ = strings.Cut(known[max(0, strings.Index(known, "row0:")):], "total_shots")
	}
	drawing, err := readBoard(board)
	if err != nil {
		return nil, err
	}
	if len(fields) == 0 {
		if fields["game"], err = gameOfSize(drawing.Size); err != nil {
			return nil, err
		}
	} else if !fields.Has("game") {
		fields["game"] = ai.Games().Infer(fields).Name
	}
	fields["board"] = drawing.Rows()
	return json.Marshal(fields)
}

// gameOfSize chooses the game for a board that came with no flags.
func gameOfSize(size engine.Size) (string, error) {
	var usual []string
	for _, d := range ai.Games() {
		variant, _ := d.New(nil)
		if _, listed := variant.(game.Sinker); !listed {
			// Without a fixed list of ships, the size says too little about the fleet.
			continue
		}
		if variant.Rules().Size() == size {
			return d.Name, nil
		}
		usual = append(usual, fmt.Sprintf("%v for %s", variant.Rules().Size(), d.Name))
	}
	return "", fmt.Errorf("the board is %v, not %s: remove any blank rows and columns around it, "+
		"or name its game with --game", size, strings.Join(usual, " or "))
}

var battleshipState = regexp.MustCompile(
	`(?s)BattleshipGameState.*\bships: ([\d,]+)\s+touching: (true|false).*opponent_ships_afloat: ([\d,]*)`)

// readTextState takes the game and its parameters from the lines before the
// opponent's board.
func readTextState(head string, fields game.Params) error {
	if match := battleshipState.FindStringSubmatch(head); match != nil {
		const request = `{"game":"battleship","ships":[%s],"touching":%s,"afloat":[%s]}`
		return json.Unmarshal(fmt.Appendf(nil, request, match[1], match[2], match[3]), &fields)
	}
	if !strings.Contains(head, "SubmarineGameState") {
		return errors.New("only Submarine's and Battleship's text states are read whole: " +
			"give the rows under OPPONENT_BOARD_KNOWLEDGE, and the parameters as flags")
	}
	return nil
}
