package summary

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"periscope/bench/internal/finding"
	"periscope/bench/internal/position"
	"periscope/bench/internal/stats"
)

// warnBelow is the share of legal first tries under which a row has a warning.
const warnBelow = 0.9

// The tiers of a leaderboard. A player ranks below all those of an earlier tier.
const (
	mostlyLegal = iota
	mostlyFailed
	noFigure
)

// Finished is the number of the player's finished games, or of its answers.
func (p Player) Finished() int {
	if p.PositionFigures != nil {
		return p.Positions
	}
	return p.Games
}

func (p Player) tier() int {
	switch {
	case p.Finished() == 0:
		return noFigure
	case 2*p.FallbackMoves > p.Moves, p.PositionFigures != nil && *p.FirstTryLegal < 0.5:
		return mostlyFailed
	}
	return mostlyLegal
}

func (p Player) findingCodes() (codes []string) {
	for _, f := range p.Findings {
		codes = append(codes, f.Code)
	}
	return codes
}

// Ranked lists the players and the reference, best first.
func (s *Summary) Ranked() []Player {
	players := slices.Clone(s.Players)
	if s.Reference != nil {
		players = append(players, *s.Reference)
	}
	slices.SortStableFunc(players, func(a, b Player) int {
		if a.tier() != b.tier() || a.tier() == noFigure {
			return a.tier() - b.tier()
		}
		return s.RankedBy.compare(a.estimate(s.RankedBy).Mean, b.estimate(s.RankedBy).Mean)
	})
	return players
}

// estimate returns the player's mean by a measure of the run's mode, or nil.
func (p Player) estimate(measure Measure) *stats.Estimate {
	switch measure {
	case Skill:
		return p.Skill
	case Error:
		return p.Error
	}
	return p.of(measure)
}

// Find returns the player with a name, or nil.
func (s *Summary) Find(name string) *Player {
	if s.Reference != nil && s.Reference.Name == name {
		return s.Reference
	}
	if i := slices.IndexFunc(s.Players, func(p Player) bool { return p.Name == name }); i >= 0 {
		return &s.Players[i]
	}
	return nil
}

// Conclude sets the ranks, the warnings, the date and the headline, once Players and Pairs are filled in.
func (s *Summary) Conclude() {
	var contenders []Player
	for _, ranked := range s.Ranked() {
		p := s.Find(ranked.Name)
		p.Warnings = s.warnings(*p)
		s.Date = slices.Max(append([]string{s.Date}, p.Dates...))
		if p != s.Reference && p.tier() != noFigure {
			contenders = append(contenders, *p)
		}
	}
	isAhead := func(a, b Player) bool {
		pair, _ := findPair(s.Pairs, a.Name, b.Name)
		return a.tier() < b.tier() || pair.winner() == a.Name
	}
	isLevel := func(a, b Player) bool {
		return a.tier() == b.tier() && a.estimate(s.RankedBy).Mean == b.estimate(s.RankedBy).Mean
	}
	for i, rank := range ranks(contenders, isAhead, isLevel) {
		s.Find(contenders[i].Name).Rank = rank
	}
	s.Headline = s.headline(contenders)
}

// ranks gives each player, listed best first, 1 plus the number that are known to
// be ahead of it, and at least the rank of the one above. Players whose scores are level share a rank.
func ranks(players []Player, isAhead, isLevel func(a, b Player) bool) []int {
	all := make([]int, len(players))
	for i, p := range players {
		if i > 0 && isLevel(players[i-1], p) {
			all[i] = all[i-1]
			continue
		}
		all[i] = 1
		for _, above := range players[:i] {
			all[i] += count(isAhead(above, p))
		}
		all[i] = slices.Max(all[:i+1])
	}
	return all
}

// RankOf writes a player's rank, with "=" if it is shared.
func (s *Summary) RankOf(p Player) string {
	if p.Rank == 0 {
		return missing
	}
	if slices.ContainsFunc(s.Players, func(other Player) bool { return other.Rank == p.Rank && other.Name != p.Name }) {
		return strconv.Itoa(p.Rank) + "="
	}
	return strconv.Itoa(p.Rank)
}

func (s *Summary) warnings(p Player) []string {
	warnings := []string{}
	warn := func(holds bool, format string, args ...any) {
		if holds {
			warnings = append(warnings, fmt.Sprintf(format, args...))
		}
	}
	switch {
	case p.tier() == mostlyFailed && p.PositionFigures != nil:
		warn(true, "most answers were illegal or missing")
	case p.tier() == mostlyFailed:
		warn(true, "most moves were random fallbacks")
	case p.FirstTryLegal != nil:
		warn(*p.FirstTryLegal < warnBelow, "%.0f%% of first tries were illegal or missing", 100*(1-*p.FirstTryLegal))
	}
	if cutOff := p.TruncatedReplies; cutOff == 1 {
		warn(true, "1 reply was cut off at max_tokens")
	} else {
		warn(cutOff > 1, "%d replies were cut off at max_tokens", cutOff)
	}
	warn(slices.Contains(p.findingCodes(), finding.KnowsTheBoards), "knows the boards")
	warn(p.Finished() < s.Games+s.Positions, "only %d of %d %s", p.Finished(), s.Games+s.Positions, s.Mode)
	if u := p.Usage; u != nil {
		warn(len(u.Forms) > 1, "the form of its requests changed: %s", names(u.Forms))
		warn(len(u.Served) > 1, "the served model changed: %s", names(u.Served))
	}
	return warnings
}

// Figures lists the names that Player.Figure knows, in a run ranked by a measure.
func Figures(ranking Measure) []string {
	switch ranking {
	case Skill:
		return append([]string{"skill", "first_try_legal"}, position.Kinds...)
	case Error:
		return []string{"error", "solved", "first_try_legal"}
	}
	figures := slices.Compact([]string{string(ranking), "shots", "regret", "first_try_legal", "best_move_share"})
	if ranking != Score {
		figures = append(figures, string(ShotsLost))
	}
	return figures
}

// Figure returns one of the Figures, or NaN if the player lacks it.
func (p Player) Figure(name string) float64 {
	meanOf := func(e *stats.Estimate) *float64 {
		if e == nil {
			return nil
		}
		return &e.Mean
	}
	var figure *float64
	switch {
	case name == "first_try_legal":
		figure = p.FirstTryLegal
	case name == "best_move_share":
		figure = p.BestMoveShare
	case name == "solved":
		figure = meanOf(p.Solved)
	case slices.Contains(position.Kinds, name):
		figure = meanOf(p.figureAt(name))
	default:
		figure = meanOf(p.estimate(Measure(name)))
	}
	return *cmp.Or(figure, new(math.NaN()))
}
