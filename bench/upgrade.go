package bench

import (
	"regexp"
	"strconv"
	"strings"

	"periscope/ai"
	"periscope/bench/internal/journal"
)

// The parts of the text state that give what format 1 of an export has no field for.
var (
	stateSetting = regexp.MustCompile(`(?m)^(\w+): (\S+)$`)
	stateShape   = regexp.MustCompile(`(?m)^SHAPE .*\n((?:[#.]+\n)+)`)
	stateOwnRows = regexp.MustCompile(`SELF_BOARD_TRUE.*\nlegend.*\n((?:row\d+: +\S+\n)+)`)
	stateRow     = regexp.MustCompile(`row\d+: +`)
)

// upgraded returns a position in the current format. Format 1 has its parameters only in its last message.
func (p *Position) upgraded() *Position {
	if p.Format != 1 || len(p.Messages) == 0 {
		return p
	}
	line := *p
	line.Format = exportFormat
	line.Task = journal.Shot
	line.PromptVersion = journal.LivePromptVersion
	line.Parameters = ai.StoredParams{}
	state := p.Messages[len(p.Messages)-1].Content
	for _, match := range stateSetting.FindAllStringSubmatch(state, -1) {
		switch name, value := match[1], match[2]; name {
		case "fleet", "symmetry", "config":
			line.Parameters[name] = value
		case "touching", "shoot_again":
			line.Parameters[name] = value == "true"
		case "ships":
			line.Parameters[name] = numbersIn(value)
		case "opponent_ships_afloat":
			line.Afloat = numbersIn(value)
		}
	}
	if line.Parameters["fleet"] == "random" {
		for _, match := range stateShape.FindAllStringSubmatch(state, -1) {
			line.Shapes = append(line.Shapes, strings.Fields(match[1]))
		}
	}
	if match := stateOwnRows.FindStringSubmatch(state); match != nil {
		line.OwnBoard = strings.Fields(stateRow.ReplaceAllString(match[1], ""))
	}
	return &line
}

func numbersIn(list string) (numbers []int) {
	for text := range strings.SplitSeq(list, ",") {
		number, _ := strconv.Atoi(text) // The game refuses a length of 0.
		numbers = append(numbers, number)
	}
	return numbers
}
