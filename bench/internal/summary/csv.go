package summary

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"periscope/bench/internal/journal"
	"periscope/bench/internal/position"
	"periscope/bench/internal/stats"
)

// longestCell stays under the 32,767 UTF-16 units that a spreadsheet cell holds.
const longestCell = 16_000

// A Row is a line of a CSV file. Every row of one kind has the same headers,
// and a figure that is missing is an empty cell.
type Row struct{ Headers, Cells []string }

func (r *Row) add(header, cell string) {
	r.Headers = append(r.Headers, header)
	r.Cells = append(r.Cells, cell)
}

// text adds a cell, escaped so that a spreadsheet cannot mistake it for a formula.
func (r *Row) text(header, text string) {
	text = strings.Map(func(c rune) rune {
		if unicode.IsControl(c) && c != '\n' && c != '\t' {
			return -1
		}
		return c
	}, Clip(text, longestCell))
	if strings.IndexAny(strings.TrimSpace(text), "=+-@＝＋－＠") == 0 {
		text = "'" + text
	}
	r.add(header, text)
}

func (r *Row) count(header string, n int) { r.add(header, strconv.Itoa(n)) }

func (r *Row) number(header string, x *float64) {
	cell := ""
	if x != nil {
		cell = strconv.FormatFloat(*x, 'f', -1, 64)
	}
	r.add(header, cell)
}

func (r *Row) interval(header string, middle float64, bounds [2]float64) {
	r.number(header, &middle)
	r.number(header+"_low", &bounds[0])
	r.number(header+"_high", &bounds[1])
}

func (r *Row) estimate(header string, e *stats.Estimate) {
	optional(r, e, func(e stats.Estimate) { r.interval(header, e.Mean, e.CI95) })
}

// optional calls add to add a part's columns, and leaves their cells empty if part is nil.
func optional[T any](r *Row, part *T, add func(T)) {
	if part != nil {
		add(*part)
		return
	}
	start := len(r.Cells)
	add(*new(T))
	clear(r.Cells[start:])
}

// Clip cuts text to at most limit characters, and marks the cut.
func Clip(text string, limit int) string {
	for i := range text {
		limit--
		if limit < 0 {
			return text[:i] + "…"
		}
	}
	return text
}

// PlayerRow is a line of summary.csv.
func (s *Summary) PlayerRow(p Player) Row {
	var r Row
	r.text("player", p.Name)
	for _, setting := range []string{"model", "prompt", "locale"} {
		r.text(setting, p.Settings[setting])
	}
	if p.PositionFigures != nil {
		r.positionFigures(p, s)
	} else {
		r.gameFigures(p, s.RankedBy)
	}
	r.usage(p.Usage)
	r.count("repeated_replies", p.RepeatedReplies)
	r.count("off_board_replies", p.OffBoardReplies)
	r.count("unreadable_replies", p.UnreadableReplies)
	r.count("late_replies", p.LateReplies)
	r.count("crashes", p.Crashes)
	r.add("complete", strconv.FormatBool(s.Complete))
	r.add("rank", strings.TrimPrefix(strconv.Itoa(p.Rank), "0"))
	r.list("findings", p.findingCodes())
	r.list("warnings", p.Warnings)
	r.list("dates", p.Dates)
	r.list("periscope_versions", p.Versions)
	optional(&r, p.Price, func(price journal.Price) {
		r.number("price_input", &price.Input)
		r.number("price_output", &price.Output)
	})
	optional(&r, p.Usage, func(u Usage) {
		r.count("cached_tokens", u.CachedTokens)
		r.count("reasoning_tokens", u.ReasoningTokens)
		r.list("served_models", slices.Sorted(maps.Keys(u.Served)))
	})
	for _, setting := range []string{
		"answer", "history", "tries", "max_tokens", "timeout",
		"temperature", "reasoning_effort", "extra", "fingerprint", "wording",
	} {
		r.text(setting, p.Settings[setting])
	}
	if p.GameFigures != nil {
		r.estimate("shots_lost", p.ShotsLost)
	}
	return r
}

func (r *Row) list(header string, texts []string) { r.text(header, strings.Join(texts, "; ")) }

func (r *Row) positionFigures(p Player, s *Summary) {
	r.count("positions", p.Positions)
	if s.RankedBy == Error {
		r.estimate("error", p.Error)
		r.estimate("solved", p.Solved)
		for _, level := range s.levels() {
			optional(r, p.group(level), func(g Group) {
				r.estimate("error_level_"+level, g.Error)
				r.estimate("solved_level_"+level, g.Solved)
			})
		}
	} else {
		r.estimate("skill", p.Skill)
		for _, kind := range position.Kinds {
			r.estimate("skill_"+kind, p.figureAt(kind))
		}
	}
	r.number("first_try_legal", p.FirstTryLegal)
	r.count("illegal_replies", p.IllegalReplies)
	r.count("truncated_replies", p.TruncatedReplies)
}

func (r *Row) gameFigures(p Player, ranking Measure) {
	r.count("games", p.Games)
	r.measures("", p.Measures)
	r.number("best_move_share", p.BestMoveShare)
	r.count("moves", p.Moves)
	r.number("first_try_legal", p.FirstTryLegal)
	r.count("retries", p.Retries)
	r.count("illegal_replies", p.IllegalReplies)
	r.count("truncated_replies", p.TruncatedReplies)
	r.count("fallback_moves", p.FallbackMoves)
	r.count("wrong_guesses", p.WrongGuesses)
	r.count("early_guesses", p.EarlyGuesses)
	r.count("gave_up", p.GaveUp)
	optional(r, p.VsSolver, func(c Comparison) {
		r.measures("vs_solver_", c.Measures)
		r.add("beyond_noise", strconv.FormatBool(c.BeyondNoise[ranking]))
		r.interval("win_rate_first", c.WinsFirst.Rate, c.WinsFirst.CI95)
		r.interval("win_rate_second", c.WinsSecond.Rate, c.WinsSecond.CI95)
	})
	r.number("fleets_legal", p.Placement.Legal)
	r.number("fleets_distinct", p.Placement.Distinct)
	r.number("fleets_variety", p.Placement.Variety)
	r.estimate("solver_shots", p.Placement.SolverShots)
}

func (r *Row) usage(usage *Usage) {
	optional(r, usage, func(u Usage) {
		r.count("calls", u.Calls)
		r.count("input_tokens", u.InputTokens)
		r.count("output_tokens", u.OutputTokens)
		r.number("cost", u.Cost)
		optional(r, u.Latency, func(l Latency) {
			r.number("latency_p50_ms", &l.Median)
			r.number("latency_p95_ms", &l.P95)
		})
	})
}

func (r *Row) measures(prefix string, m Measures) {
	r.estimate(prefix+"shots", m.Shots)
	r.estimate(prefix+"adjusted_shots", m.AdjustedShots)
	r.estimate(prefix+"score", m.Score)
	r.estimate(prefix+"regret", m.Regret)
}

// GameRow is a line of games.csv.
func GameRow(g *Result) Row {
	var r Row
	r.text("player", g.Player)
	r.count("game", g.Number)
	r.count("shots", g.Shots)
	r.number("adjusted_shots", g.AdjustedShots)
	r.number("score", g.Score)
	r.number("regret", &g.Regret)
	fallbacks := 0
	for _, m := range g.Moves {
		fallbacks += count(m.Fallback)
	}
	r.count("fallback_moves", fallbacks+count(g.Guess != nil && g.Guess.Fallback))
	r.count("solver_shots", len(g.Attack))
	optional(&r, g.Guess, func(guess journal.Guess) {
		r.add("guess_correct", strconv.FormatBool(guess.Correct))
		r.add("guess_early", strconv.FormatBool(guess.Early))
	})
	r.number("shots_lost", g.Lost)
	return r
}

// AnswerRow is a line of answers.csv.
func AnswerRow(a Answer) Row {
	var r Row
	r.text("player", a.Player)
	r.count("position", a.Position)
	r.text("kind", a.Kind)
	if a.Error != nil {
		r.number("error", a.Error)
		r.add("solved", strconv.FormatBool(*a.Solved))
		r.text("chances", strings.Trim(fmt.Sprint(a.Chances), "[]"))
	} else {
		r.number("skill", a.Skill)
		optional(&r, a.Cell, func(c journal.Cell) {
			r.count("x", c[0])
			r.count("y", c[1])
		})
	}
	r.text("rejected", string(a.Rejected))
	r.text("mistake", string(a.Mistake))
	r.count("level", a.Level)
	if a.ID != 0 {
		r.count("id", a.ID)
	}
	return r
}

// CallRow is a line of calls.csv. Its columns depend on the run's mode.
func CallRow(c *journal.Call, mode string) Row {
	var r Row
	r.text("player", c.Player)
	if mode == journal.Positions {
		r.count("position", c.Number)
	} else {
		r.count("game", c.Number)
		r.count("move", c.Move)
	}
	r.text("rejected", string(c.Rejected))
	r.count("input_tokens", c.InputTokens)
	r.count("output_tokens", c.OutputTokens)
	r.number("latency_ms", &c.LatencyMS)
	r.text("reply", c.Reply)
	r.text("reasoning", c.Reasoning)
	r.text("mistake", string(c.Mistake))
	r.add("late", strconv.FormatBool(c.Late))
	r.add("probe", strconv.FormatBool(c.Probe))
	r.count("cached_tokens", c.CachedTokens)
	r.count("reasoning_tokens", c.ReasoningTokens)
	r.text("served_model", c.Served)
	r.text("form", c.Form)
	return r
}
