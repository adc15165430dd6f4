package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strings"

	"periscope/ai/game"
	"periscope/engine"
	"periscope/engine/battleship"
	"periscope/engine/identifier"
	"periscope/engine/submarine"
)

// positionFlags are named as the fields of an analysis request are, so a drawn
// board gets exactly the checks that the route makes.
type positionFlags struct {
	Game string `json:"game,omitempty" placeholder:"NAME" help:"submarine, identifier or battleship (default: the game whose flags are given, or else submarine for a 7x7 board and battleship for 10x10)."`
	gameFlags
	Shapes []string `json:"-" group:"Identifier" placeholder:"ROWS" help:"The shapes of a random fleet, which they imply, in the order of --config, with '/' between rows, as in '##/#.,###'."`
	Afloat []int    `json:"afloat,omitempty" group:"Battleship" placeholder:"LENGTH" help:"The lengths not yet sunk."`
}

// request returns the body of an analysis request for what was read.
func (f positionFlags) request(text []byte) ([]byte, error) {
	given := !reflect.ValueOf(f).IsZero()
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		if given {
			return nil, errors.New("a JSON request names its own game and parameters: leave those flags out, or give a drawn board")
		}
		return text, nil
	}
	board := string(text)
	if head, known, found := strings.Cut(board, "OPPONENT_BOARD_KNOWLEDGE"); found {
		if err := f.readTextState(head); err != nil {
			return nil, err
		}
		board, _, _ = strings.Cut(known[max(0, strings.Index(known, "row0:")):], "total_shots")
	}
	drawing, err := readBoard(board)
	if err != nil {
		return nil, err
	}
	var shapes [][]string
	for _, shape := range f.Shapes {
		shapes = append(shapes, strings.Split(shape, "/"))
	}
	if f.Fleet == "" && shapes != nil {
		f.Fleet = string(identifier.Random)
	}
	if f.Game == "" && given {
		params := f.params()
		if f.Afloat != nil {
			params["afloat"] = f.Afloat
		}
		f.Game = game.Infer(params).Name
	}
	if f.Game == "" {
		if f.Game, err = gameOfSize(drawing.Size); err != nil {
			return nil, err
		}
	}
	return json.Marshal(struct {
		positionFlags
		Board  []string   `json:"board"`
		Shapes [][]string `json:"shapes,omitempty"`
	}{f, drawing.Rows(), shapes})
}

// gameOfSize chooses the game for a board that came with no flags.
func gameOfSize(size engine.Size) (string, error) {
	var usual []string
	for _, name := range []string{submarine.Name, battleship.Name} {
		variant, err := game.New(name, nil)
		if err != nil || variant.Rules().Size() == size {
			return name, err
		}
		usual = append(usual, fmt.Sprintf("%v for %s", variant.Rules().Size(), name))
	}
	return "", fmt.Errorf("the board is %v, not %s: name its game with --game, or label its rows and columns "+
		"if blank ones around it were counted", size, strings.Join(usual, " or "))
}

var battleshipState = regexp.MustCompile(`(?s)BattleshipGameState.*\bships: ([\d,]+)\s+touching: (true|false).*opponent_ships_afloat: ([\d,]*)`)

// readTextState takes the game and its parameters from the lines before the
// opponent's board.
func (f *positionFlags) readTextState(head string) error {
	if match := battleshipState.FindStringSubmatch(head); match != nil {
		return json.Unmarshal([]byte(`{"game":"battleship","ships":[`+match[1]+`],"touching":`+match[2]+`,"afloat":[`+match[3]+`]}`), f)
	}
	if !strings.Contains(head, "SubmarineGameState") {
		return errors.New("only Submarine's and Battleship's text states are read whole: give the rows under OPPONENT_BOARD_KNOWLEDGE, and the parameters as flags")
	}
	return nil
}
