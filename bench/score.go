package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"periscope/ai/game"
	"periscope/bench/internal/budget"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/plan"
	"periscope/bench/internal/report"
	"periscope/bench/internal/runner"
	"periscope/bench/internal/summary"
)

// A ScoreConfig names replies that were got elsewhere. Its other fields mean what Config's do.
type ScoreConfig struct {
	// Positions is the path of a file that WritePositions wrote.
	Positions string
	// Replies is the path of JSON Lines, each with "id", "player", "reply" and optionally "usage" and "checksum".
	Replies string
	Out     string
	Replay  string
	FailIf  []string
	Version string
	Stdout  io.Writer
}

// ScoreReplies reads replies as Run does, enters the baselines beside them, and writes a run's folder. It writes
// nothing if a line of either file is wrong. If replies are missing it writes the results, and then names those.
func ScoreReplies(ctx context.Context, config ScoreConfig) error {
	if config.Out == "" {
		return errors.New("give --out")
	}
	replay, err := parseReplay(config.Replay)
	if err != nil {
		return err
	}
	staging, err := os.MkdirTemp("", "periscope-score")
	if err != nil {
		return err
	}
	defer os.RemoveAll(staging)
	saved, err := journal.Open(staging)
	if err != nil {
		return err
	}
	defer saved.Close()

	files := &importer{journal: saved, version: config.Version}
	if err := files.readPositions(ctx, config.Positions); err != nil {
		return err
	}
	if err := files.readReplies(ctx, config.Replies); err != nil {
		return err
	}
	p := files.plan
	results := &report.Results{Run: p.Run, Length: p.Length, Replay: replay, Version: config.Version, Cores: p.Cores()}
	conditions, err := parseConditions(config.FailIf, append(p.Names(), files.players...), summary.Ranking(p.Run))
	if err != nil {
		return err
	}
	if err := askBaselines(ctx, p, saved, config.Version); err != nil {
		return err
	}
	for _, name := range append(files.players, p.Names()...) {
		results.Entrants = append(results.Entrants, report.NewEntrant(saved, name, p.Length))
	}
	if err := errors.Join(checkNothingIsLost(config.Out, saved), results.CheckFolder(config.Out)); err != nil {
		return err
	}
	if err := saved.CopyTo(config.Out); err != nil {
		return err
	}
	s, err := results.Write(config.Out, cmp.Or(config.Stdout, io.Discard))
	if err != nil {
		return err
	}
	return errors.Join(files.missing(), conditions.check(s))
}

func askBaselines(ctx context.Context, p *plan.Plan, saved *journal.Journal, version string) error {
	if err := (folder{plan: p, config: Config{Version: version}}).register(saved, io.Discard); err != nil {
		return err
	}
	spending, err := budget.Open(p, saved)
	if err != nil {
		return err
	}
	return runner.Run(ctx, p, saved, spending, io.Discard)
}

// checkNothingIsLost lets a run replace the one in a folder only if it has all of that run's replies.
func checkNothingIsLost(out string, fresh *journal.Journal) error {
	old, err := journal.Read(out)
	if errors.Is(err, fs.ErrNotExist) {
		return folder{path: out}.checkNoOrphanedResults()
	} else if err != nil {
		return err
	}
	defer old.Close()
	refusal := fmt.Errorf("%s holds other positions or replies: choose another --out, "+
		"and join the two with periscope report", filepath.Clean(out))
	if old.Run() == nil || old.Run().Boards != journal.Exported {
		return refusal
	}
	if _, err := report.Join([]*journal.Journal{old, fresh}); err != nil {
		return refusal
	}
	replies := map[journal.Key]string{}
	err = fresh.Calls(func(c *journal.Call) error {
		replies[c.Key] = shortHash(c.Reply)
		return nil
	})
	if err != nil {
		return err
	}
	return old.Calls(func(c *journal.Call) error {
		if replies[c.Key] != shortHash(c.Reply) {
			return refusal
		}
		return nil
	})
}

// baselinePlan returns the plan in which the baselines take a run's test.
func baselinePlan(run journal.Run, v game.Variant) (*plan.Plan, error) {
	p := &plan.Plan{Run: run, Variant: v}
	return p, choosePlayers(p, Config{})
}
