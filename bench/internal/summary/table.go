package summary

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"periscope/bench/internal/journal"
	"periscope/bench/internal/stats"
)

// A Table is formatted text, shown both in the terminal and in the report.
type Table struct {
	Title   string     `json:"title"`
	Headers []string   `json:"headers"`
	Rows    [][]string `json:"rows"`
	Note    string     `json:"note"`
	// Prose says that the last column holds sentences.
	Prose bool `json:"prose,omitempty"`
}

// missing stands for a figure that a player does not have.
const missing = "-"

type column struct {
	header string
	text   func(Player) string
}

// Tables returns all the tables that have rows, with the best player first in each.
func (s *Summary) Tables() []Table {
	players := s.Ranked()
	only := func(keep func(Player) bool) []Player {
		return slices.DeleteFunc(slices.Clone(players), func(p Player) bool { return !keep(p) })
	}
	played := only(func(p Player) bool { return p.Finished() > 0 })
	rules := s.rules(only(func(p Player) bool { return p.Moves > 0 && (p.Usage != nil || *p.FirstTryLegal < 1) }))
	var tables []Table
	if s.Mode == journal.Positions {
		tables = []Table{s.scores(players), s.groups(played), s.pairs(), rules, s.findings(players)}
	} else {
		tables = []Table{
			s.seeking(players), s.unfinished(only(func(p Player) bool { return p.Unfinished != nil })), s.pairs(),
			s.againstSolver(only(func(p Player) bool { return p.VsSolver != nil })),
			s.hiding(played), rules, s.findings(players),
		}
	}
	tables = append(tables, s.usage(only(func(p Player) bool { return p.Usage != nil })))
	tables = append(tables, s.baselines(only(func(p Player) bool { return p.Description != "" })))
	return slices.DeleteFunc(tables, func(t Table) bool { return len(t.Rows) == 0 })
}

// WriteTables prints the tables for a terminal.
func (s *Summary) WriteTables(w io.Writer) error {
	aligned := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(aligned, "\n%s\n", s.Headline)
	for _, t := range s.Tables() {
		fmt.Fprintf(aligned, "\n%s\n", t.Title)
		for _, row := range append([][]string{t.Headers}, t.Rows...) {
			fmt.Fprintf(aligned, "  %s\n", strings.Join(row, "\t"))
		}
		for sentence := range strings.Lines(t.Note) {
			fmt.Fprintf(aligned, "  %s\n", strings.TrimSpace(sentence))
		}
	}
	return aligned.Flush()
}

func (s *Summary) table(title, note string, players []Player, columns ...column) Table {
	t := Table{Title: title, Note: note, Headers: []string{"player"}}
	for _, c := range columns {
		t.Headers = append(t.Headers, c.header)
	}
	for _, p := range players {
		row := []string{p.Name}
		if s.Reference != nil && p.Name == s.Reference.Name {
			row[0] += " (reference)"
		}
		for _, c := range columns {
			row = append(row, c.text(p))
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

// leaderboard is a table that has each player's rank, legality and warnings.
func (s *Summary) leaderboard(title, note string, players []Player, columns ...column) Table {
	legal := column{"legal", func(p Player) string { return percent(p.FirstTryLegal) }}
	columns = append([]column{{"rank", s.RankOf}, legal}, columns...)
	warns := slices.ContainsFunc(players, func(p Player) bool { return len(p.Warnings) > 0 })
	if warns {
		columns = append(columns, column{"warnings", func(p Player) string { return strings.Join(p.Warnings, "; ") }})
	}
	note = "Legal is the share of first tries. = marks a rank shared by players that are not told apart.\n" + note
	t := s.table(title, note, players, columns...)
	t.Prose = warns
	return t
}

// unit is what the game calls its moves.
func (s *Summary) unit() string {
	if s.RankedBy == Score {
		return "queries"
	}
	return "shots"
}

func (s *Summary) regretName() string {
	if s.RankedBy == Score {
		return "bits forgone"
	}
	return "regret"
}

func (s *Summary) seeking(players []Player) Table {
	games := counted("games", func(p Player) int { return p.Games })
	shots := column{s.unit(), func(p Player) string { return interval("%.2f", p.Shots) }}
	ranking := func(p Player) string { return interval("%.2f", p.of(s.RankedBy)) }
	regret := column{s.regretName(), func(p Player) string { return interval("%.2f", p.Regret) }}
	best := column{"best moves", func(p Player) string { return percent(p.BestMoveShare) }}
	const title = "Seeking (means with 95% intervals; less is better)"
	lost := column{"shots lost", func(p Player) string { return interval("%.2f", p.ShotsLost) }}
	const choices = "Shots lost are what its choices cost against the best known play.\n" +
		"Regret is distance from the likeliest cell, which is strong but not optimal."
	switch s.RankedBy {
	case AdjustedShots:
		const note = "Adjusted shots have the same mean as shots, with most of the luck taken out.\n" + choices
		return s.leaderboard(title, note, players, games, column{"adjusted shots", ranking}, shots, lost, regret)
	case Score:
		return s.leaderboard(title, "The score is the queries, or every cell of the board unless the guess is right.\n"+
			"Bits forgone are distance from greedy play, which is not optimal, plus the bits unknown at the guess.",
			players, games, column{"score", ranking}, shots, regret, best,
			counted("wrong", func(p Player) int { return p.WrongGuesses }),
			counted("early", func(p Player) int { return p.EarlyGuesses }),
			counted("gave up", func(p Player) int { return p.GaveUp }))
	}
	return s.leaderboard(title, choices, players, games, shots, lost, regret)
}

func (s *Summary) againstSolver(players []Player) Table {
	gap := func(header string, measure Measure) column {
		return column{header, func(p Player) string {
			mark := ""
			if p.VsSolver.BeyondNoise[measure] {
				mark = " *"
			}
			return interval("%+.2f", p.VsSolver.of(measure)) + mark
		}}
	}
	columns := []column{
		gap("extra "+strings.ReplaceAll(string(s.RankedBy), "_", " "), s.RankedBy),
		gap("extra "+s.regretName(), Regret),
		{"wins going first", func(p Player) string { return rate(p.VsSolver.WinsFirst) }},
		{"wins going second", func(p Player) string { return rate(p.VsSolver.WinsSecond) }},
	}
	if s.RankedBy == Score {
		columns = append(columns, counted("draws", func(p Player) int { return p.VsSolver.Draws }))
	}
	const note = "* marks a difference that is beyond noise."
	return s.table("Against the solver (paired on the same boards)", note, players, columns...)
}

func (s *Summary) hiding(players []Player) Table {
	return s.table("Hiding (the player's own fleets; more is better)", "", players,
		column{"solver's " + s.unit(), func(p Player) string { return interval("%.2f", p.Placement.SolverShots) }},
		column{"legal", func(p Player) string { return percent(p.Placement.Legal) }},
		column{"at first try", func(p Player) string { return percent(p.Placement.FirstTryLegal) }},
		column{"distinct", func(p Player) string { return percent(p.Placement.Distinct) }},
		column{"variety", func(p Player) string { return percent(p.Placement.Variety) }})
}

func (s *Summary) unfinished(players []Player) Table {
	const note = "These moves are in no figure above. Early moves give up less than later ones."
	perMove := func(p Player) string { return fmt.Sprintf("%.3f", p.Unfinished.RegretPerMove) }
	return s.table("Unfinished games", note, players,
		counted("games", func(p Player) int { return p.Unfinished.Games }),
		counted("moves", func(p Player) int { return p.Unfinished.Moves }),
		column{"legal at first try", func(p Player) string { return percent(p.Unfinished.FirstTryLegal) }},
		counted("fallbacks", func(p Player) int { return p.Unfinished.FallbackMoves }),
		column{"best moves", func(p Player) string { return percent(p.Unfinished.BestMoveShare) }},
		column{s.regretName() + " a move", perMove})
}

func (s *Summary) rules(players []Player) Table {
	columns := []column{
		{"prompt", func(p Player) string { return cmp.Or(p.Settings["prompt"], missing) }},
		counted("moves", func(p Player) int { return p.Moves }),
		{"legal at first try", func(p Player) string { return percent(p.FirstTryLegal) }},
		counted("illegal", func(p Player) int { return p.IllegalReplies }),
		counted("repeated", func(p Player) int { return p.RepeatedReplies }),
		counted("off the board", func(p Player) int { return p.OffBoardReplies }),
		counted("unreadable", func(p Player) int { return p.UnreadableReplies }),
		counted("truncated", func(p Player) int { return p.TruncatedReplies }),
		counted("late", func(p Player) int { return p.LateReplies }),
		counted("crashed", func(p Player) int { return p.Crashes }),
	}
	note := "Illegal includes repeated, off the board and unreadable. A truncated reply ran out of max_tokens."
	if s.Mode != journal.Positions {
		note += "\nA fallback is a random legal move, played when the player gave no legal one."
		columns = append(columns,
			counted("retries", func(p Player) int { return p.Retries }),
			counted("fallbacks", func(p Player) int { return p.FallbackMoves }))
	}
	return s.table("Keeping the rules", note, players, columns...)
}

func (s *Summary) findings(players []Player) Table {
	t := Table{Title: "Findings", Headers: []string{"player", "finding"}, Prose: true}
	for _, p := range players {
		for _, f := range p.Findings {
			t.Rows = append(t.Rows, []string{p.Name, f.Detail})
		}
	}
	return t
}

func (s *Summary) baselines(players []Player) Table {
	t := s.table("The baselines", "", players, column{"what it does", func(p Player) string { return p.Description }})
	t.Prose = true
	return t
}

func (s *Summary) usage(models []Player) Table {
	return s.table("Usage", "", models,
		counted("calls", func(p Player) int { return p.Usage.Calls }),
		counted("endpoint failures", func(p Player) int { return p.Usage.FailedCalls }),
		counted("tokens in", func(p Player) int { return p.Usage.InputTokens }),
		counted("tokens out", func(p Player) int { return p.Usage.OutputTokens }),
		column{"cost", func(p Player) string {
			if p.Usage.Cost == nil {
				return missing
			}
			return fmt.Sprintf("%.4f", *p.Usage.Cost)
		}},
		column{"latency p50 / p95", func(p Player) string {
			if p.Usage.Latency == nil {
				return missing
			}
			return fmt.Sprintf("%.0f / %.0f ms", p.Usage.Latency.Median, p.Usage.Latency.P95)
		}},
		column{"served as", func(p Player) string { return cmp.Or(names(p.Usage.Served), missing) }})
}

// names lists names that came from an endpoint. They are quoted, so that control codes cannot reach a terminal.
func names(counts map[string]int) string {
	var quoted []string
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		quoted = append(quoted, strconv.Quote(name))
	}
	return strings.Join(quoted, ", ")
}

func counted(header string, n func(Player) int) column {
	return column{header, func(p Player) string { return strconv.Itoa(n(p)) }}
}

func interval(verb string, e *stats.Estimate) string {
	if e == nil {
		return missing
	}
	return fmt.Sprintf("%s [%s, %s]", rounded(verb, e.Mean), rounded(verb, e.CI95[0]), rounded(verb, e.CI95[1]))
}

// rounded formats a figure, and never as "-0".
func rounded(verb string, figure float64) string {
	if strings.Trim(fmt.Sprintf(verb, figure), "-0.") == "" {
		figure = 0
	}
	return fmt.Sprintf(verb, figure)
}

func rate(r stats.Rate) string {
	return fmt.Sprintf("%.0f%% [%.0f, %.0f]", 100*r.Rate, 100*r.CI95[0], 100*r.CI95[1])
}

func percent(share *float64) string {
	if share == nil {
		return missing
	}
	return fmt.Sprintf("%.1f%%", 100**share)
}
