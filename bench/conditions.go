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

// ErrFailIf is wrapped by the error of a run that meets one of its FailIf
// conditions, or that has such conditions and is not complete.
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
		c, err := parseCondition(text, players, ranking)
		if err != nil {
			return nil, fmt.Errorf("--fail-if is %q: %w", text, err)
		}
		all = append(all, c)
	}
	return all, nil
}

func parseCondition(text string, players []string, ranking summary.Measure) (condition, error) {
	parts := conditionForm.FindStringSubmatch(text)
	if parts == nil {
		return condition{}, fmt.Errorf("write a player, a figure and a limit in quotes, as in 'llm.%s>40'", ranking)
	}
	player := slices.IndexFunc(players, func(name string) bool { return strings.EqualFold(name, parts[1]) })
	if player < 0 {
		return condition{}, errors.New("the players are " + strings.Join(players, ", "))
	}
	figure := strings.ToLower(parts[2])
	if figures := summary.Figures(ranking); !slices.Contains(figures, figure) {
		return condition{}, errors.New("this run's figures are " + strings.Join(figures, ", "))
	}
	limit, err := strconv.ParseFloat(parts[4], 64)
	if err != nil || math.IsNaN(limit) || math.IsInf(limit, 0) {
		return condition{}, errors.New("the limit must be a plain number; a share runs from 0 to 1")
	}
	return condition{text: text, player: players[player], figure: figure, operator: parts[3], limit: limit}, nil
}

func (all conditions) check(s *summary.Summary) error {
	if len(all) > 0 && !s.Complete {
		return fmt.Errorf("%w: the run is not complete", ErrFailIf)
	}
	var failures []error
	for _, c := range all {
		switch figure := s.Find(c.player).Figure(c.figure); {
		case math.IsNaN(figure):
			failures = append(failures,
				fmt.Errorf("%w: %s cannot be judged, as the run has no such figure", ErrFailIf, c.text))
		case c.holds(figure):
			failures = append(failures, fmt.Errorf("%w: %s holds, as it is %v", ErrFailIf, c.text, figure))
		}
	}
	return errors.Join(failures...)
}

func (c condition) holds(figure float64) bool {
	switch c.operator {
	case "<":
		return figure < c.limit
	case "<=":
		return figure <= c.limit
	case ">":
		return figure > c.limit
	}
	return figure >= c.limit
}
