package bench

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"

	"periscope/ai/game"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/plan"
	"periscope/bench/internal/position"
	"periscope/internal/textfile"
)

const (
	// maxLine bounds a line of positions or of replies.
	maxLine = 16 << 20
	// maxNamed is how many wrong lines, or missing ids, an error lists.
	maxNamed = 20
)

// An importer fills a new journal from a file of exported positions, and then from a file of replies to them.
type importer struct {
	journal *journal.Journal
	version string
	// plan is made from the first position. Its players are the baselines.
	plan *plan.Plan
	// ids and checksums are the positions', in the journal's order. numbers maps an id to its number there.
	ids       []int
	checksums []string
	numbers   map[int]int
	// players are those of the replies, in the order in which they first appear.
	players []string
}

// eachLine decodes each line of a file for visit. It goes on after an error, so that one run names them all.
func eachLine[T any](ctx context.Context, path string, visit func(*T) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	lines := bufio.NewScanner(textfile.Decode(file))
	lines.Buffer(nil, maxLine)
	var problems []error
	number := 0
	for len(problems) < maxNamed && ctx.Err() == nil && lines.Scan() {
		number++
		if len(bytes.TrimSpace(lines.Bytes())) == 0 {
			continue
		}
		var record T
		if err = decodeLine(lines.Bytes(), &record); err == nil {
			err = visit(&record)
		}
		if err != nil {
			problems = append(problems, fmt.Errorf("%s, line %d: %w", path, number, err))
		}
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		problems = append(problems, fmt.Errorf("%s, line %d: it is over %d MiB", path, number+1, maxLine>>20))
	case err != nil:
		problems = append(problems, fmt.Errorf("%s: %w", path, err))
	case len(problems) == maxNamed:
		problems = append(problems, errors.New("the rest of the file was not checked"))
	}
	if problems != nil && ctx.Err() == nil {
		return errors.Join(append(problems, errors.New("nothing was scored"))...)
	}
	return ctx.Err()
}

func decodeLine(line []byte, record any) error {
	err := json.Unmarshal(line, record)
	wrong, isWrongType := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case err == nil:
		return nil
	case isWrongType && wrong.Field != "":
		return fmt.Errorf("%q cannot hold a JSON %s", wrong.Field, wrong.Value)
	case isWrongType || !json.Valid(line):
		return errors.New("each line must be one JSON object")
	}
	return err
}

func (im *importer) readPositions(ctx context.Context, path string) error {
	im.numbers = map[int]int{}
	if err := eachLine(ctx, path, func(line *Position) error { return im.addPosition(ctx, line) }); err != nil {
		return err
	}
	if im.plan == nil {
		return fmt.Errorf("%s has no positions", path)
	}
	im.plan.Length = len(im.ids)
	return nil
}

func (im *importer) addPosition(ctx context.Context, line *Position) error {
	switch {
	case line.Format < 1 || line.ID < 1:
		return errors.New("this is not a line from periscope positions: give the positions first, and then the replies")
	case line.Format > exportFormat:
		return fmt.Errorf("it has format %d and this release reads up to format %d: upgrade", line.Format, exportFormat)
	case line.Format > 1 && line.Checksum != line.checksum():
		return fmt.Errorf("position %d has been changed since it was written", line.ID)
	case im.numbers[line.ID] != 0:
		return fmt.Errorf("position %d comes twice", line.ID)
	case len(im.ids) == maxGames:
		return fmt.Errorf("there are over %d positions", maxGames)
	}
	line = line.upgraded()
	p, err := line.open()
	if err == nil {
		err = recount(ctx, p)
	}
	if err == nil {
		err = im.checkRun(line, p.Duel.Variant)
	}
	if err != nil {
		return fmt.Errorf("position %d: %w", line.ID, err)
	}
	im.ids = append(im.ids, line.ID)
	im.checksums = append(im.checksums, line.Checksum)
	im.numbers[line.ID] = len(im.ids)
	return im.journal.Add(journal.Line{Position: &p.Saved})
}

// checkRun starts the run at the first position, and refuses a later one that is of another test.
func (im *importer) checkRun(line *Position, v game.Variant) (err error) {
	run := journal.Run{
		Mode: journal.Positions, Game: line.Game, Seed: line.Seed, Boards: journal.Exported,
		PromptVersion: line.PromptVersion, Selection: journal.Selection{Task: line.Task, Split: line.Split},
	}
	if im.plan == nil {
		if im.plan, err = baselinePlan(run, v); err != nil {
			return err
		}
		return im.journal.Add(journal.Line{Format: run.Format(), Run: &run})
	}
	if shortHash(run) != shortHash(im.plan.Run) {
		return errors.New("its game, task, split, seed or prompt version is not the first position's")
	}
	return nil
}

// recount adds the heat map, which an export lacks, and refuses figures that are not the board's own.
func recount(ctx context.Context, p *position.Position) (err error) {
	var a game.Analysis
	if v, seen := p.Duel.Variant, p.Duel.Seen(); p.Cells() != nil {
		a, err = position.Count(ctx, v, seen)
	} else {
		a, err = v.Analyze(game.Unpaced(ctx), seen, game.Quick)
	}
	if err != nil {
		return err
	}
	counted := p.Saved
	if a.Exact {
		position.SetFigures(&counted, a)
	}
	near := func(x, y float64) bool { return math.Abs(x-y) < 1e-4 }
	if !a.Exact || !slices.EqualFunc(counted.Rewards, p.Saved.Rewards, near) ||
		!slices.EqualFunc(counted.Chances, p.Saved.Chances, near) ||
		p.Saved.Kind == position.Declare && a.Solution != p.Duel.Hidden() {
		return errors.New("it has been changed, for its figures are not those of its board")
	}
	p.Saved.Heat = counted.Heat
	p.Saved.Layouts = counted.Layouts
	return nil
}
