package bench

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"periscope/bench/internal/summary"
)

// ErrFailIf is in the error of a run for which one of FailIf holds, or that has
// such conditions and is not complete.
var ErrFailIf = errors.New("--fail-if")

// A condition compares a player's figure with a limit.
type condition struct {
	text, player, figure, operator string
	limit                          float64
}

type conditions []condition

// A player's name may hold dots, so the figure is what follows the last.
var conditionForm = regexp.MustCompile(`^\s*([^<>]+)\.(\w+)\s*([<>]=?)\s*(\S+)\s*$`)

func parseConditions(texts, players []string, ranking summary.Measure) (all conditions, err error) {
	for _, text := range texts {
		parts := conditionForm.FindStringSubmatch(text)
		if parts == nil {
			return nil, fmt.Errorf("--fail-if is %q: write a player, a figure and a limit in quotes, as in 'llm.%s>40'", text, ranking)
		}
		c := condition{text: text, figure: strings.ToLower(parts[2]), operator: parts[3]}
		i := slices.IndexFunc(players, func(name string) bool { return strings.EqualFold(name, parts[1]) })
		c.limit, err = strconv.ParseFloat(parts[4], 64)
		switch figures := summary.Figures(ranking); {
		case i < 0:
			return nil, fmt.Errorf("--fail-if is %q: the players are %s", text, strings.Join(players, ", "))
		case !slices.Contains(figures, c.figure):
			return nil, fmt.Errorf("--fail-if is %q: this run's figures are %s", text, strings.Join(figures, ", "))
		case err != nil || math.IsNaN(c.limit) || math.IsInf(c.limit, 0):
			return nil, fmt.Errorf("--fail-if is %q: the limit must be a plain number; a share runs from 0 to 1", text)
		}
		c.player = players[i]
		all = append(all, c)
	}
	return all, nil
}

func (all conditions) check(s *summary.Summary) error {
	if len(all) > 0 && !s.Complete {
		return fmt.Errorf("%w: the run is not complete", ErrFailIf)
	}
	var failures []error
	for _, c := range all {
		switch figure := s.Find(c.player).Figure(c.figure); {
		case math.IsNaN(figure):
			failures = append(failures, fmt.Errorf("%w: %s cannot be judged, as the run has no such figure", ErrFailIf, c.text))
		case c.holds(figure):
			failures = append(failures, fmt.Errorf("%w: %s holds, as it is %v", ErrFailIf, c.text, figure))
		}
	}
	return errors.Join(failures...)
}

func (c condition) holds(figure float64) bool {
	return figure < c.limit && c.operator[0] == '<' || figure > c.limit && c.operator[0] == '>' || figure == c.limit && len(c.operator) == 2
}
