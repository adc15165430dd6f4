package bench

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"text/tabwriter"
	"unicode/utf8"

	"periscope/ai"
	"periscope/bench/internal/budget"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/plan"
	"periscope/bench/internal/position"
)

const (
	// samplePositions is how many prompts are measured.
	samplePositions = 9
	// charactersPerToken is low because drawn boards take more tokens than prose does.
	charactersPerToken = 3.0
	// answerTokens is the length of an answer with no reasoning.
	answerTokens = 20
)

// dryRun prints what each player has left to do, and what that should take.
func dryRun(ctx context.Context, f folder, stdout io.Writer) error {
	p := f.plan
	saved, err := journal.Read(f.path)
	if err == nil {
		defer saved.Close()
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := f.resume(saved); err != nil {
		return err
	}
	spending, err := budget.Open(p, saved)
	if err != nil {
		return err
	}
	samples, err := drawSamples(ctx, p)
	if err != nil {
		return err
	}

	table := tabwriter.NewWriter(stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "Dry run of %s in %s: nothing is called or written.\n\n", p.Game, f.path)
	fmt.Fprintf(table, "  player\t%s left\tcalls\ttokens\tcost\tcost at max_tokens\testimated from\n", p.Unit())
	var total budget.Amount
	allCalls := 0
	for _, who := range p.Players {
		left, calls := callsLeft(p, saved, who)
		if who.Model == nil {
			fmt.Fprintf(table, "  %s\t%d\t0\t0\t-\t-\t-\n", who.Name, left)
			continue
		}
		input, err := promptTokens(ctx, p, who, samples)
		if err != nil {
			return err
		}
		turn, basis := forecastTurn(who, input, spending)
		expected := turn.Times(float64(calls))
		costAtCap := float64(calls) * who.Model.Price.Cost(input, who.Model.MaxTokens)
		fmt.Fprintf(table, "  %s\t%d\t%d\t%.0f\t%s\t%s\t%s\n",
			who.Name, left, calls, expected.Tokens, costText(who, expected.Cost), costText(who, costAtCap), basis)
		total = total.Plus(expected)
		allCalls += calls
	}

	fmt.Fprintf(table, "\nExpect %d calls and about %.0f tokens.\n", allCalls, total.Tokens)
	if total.Cost > 0 {
		fmt.Fprintf(table, "The models that have a price should cost about %.4f.\n", total.Cost)
	}
	if !p.AsksPositions() && p.HasModel() {
		fmt.Fprintf(table, "A game is taken as %d moves and a placement. Each illegal answer adds a call.\n",
			p.TypicalMoves())
	}
	if !spending.Affords(total) {
		fmt.Fprintln(table, "That is more than the budget has left, so the run would stop early.")
	}
	return table.Flush()
}

func drawSamples(ctx context.Context, p *plan.Plan) (samples []*position.Position, err error) {
	if !p.HasModel() {
		return nil, nil
	}
	err = p.DrawPositions(ctx, nil, samplePositions, func(each *position.Position) error {
		samples = append(samples, each)
		return nil
	})
	return samples, err
}

func callsLeft(p *plan.Plan, saved *journal.Journal, who *plan.Player) (left, calls int) {
	numbers := p.Left(saved, who)
	if p.AsksPositions() {
		return len(numbers), len(numbers)
	}
	for _, number := range numbers {
		calls += p.TypicalMoves() + 1
		if saved != nil {
			calls -= min(p.TypicalMoves(), len(saved.Unfinished(who.Key(number)).Moves))
		}
	}
	return len(numbers), calls
}

// forecastTurn returns what one of a model's turns should take, and what that is estimated from.
func forecastTurn(who *plan.Player, inputTokens int, spending *budget.Budget) (turn budget.Amount, basis string) {
	if spent, turns := spending.SpentBy(who); spent.Tokens > 0 && turns > 0 {
		return spent.Times(1 / float64(turns)), fmt.Sprintf("its %d saved turns", turns)
	}
	turn.Tokens = float64(inputTokens + answerTokens)
	turn.Cost = who.Model.Price.Cost(inputTokens, answerTokens)
	return turn, "the prompt's length, with no reasoning"
}

// promptTokens estimates the mean length of a model's prompt, with the turns that its history repeats.
func promptTokens(ctx context.Context, p *plan.Plan, who *plan.Player, samples []*position.Position) (int, error) {
	repeated := meanEarlierTurns(int(who.Model.History), p.TypicalMoves())
	tokens := 0.0
	for _, sample := range samples {
		turn := ai.Turn{View: sample.View(), Setting: ai.Setting{Locale: who.Locale()}}
		messages, err := who.Model.Messages(ctx, turn, sample.Cells()...)
		if err != nil {
			return 0, err
		}
		for _, message := range messages {
			tokens += tokensIn(message.Content)
		}
		tokens += repeated * (tokensIn(messages[len(messages)-1].Content) + answerTokens)
	}
	return int(tokens / float64(len(samples))), nil
}

// meanEarlierTurns is how many turns a request repeats on average, in a game of some moves.
func meanEarlierTurns(kept, moves int) (mean float64) {
	for made := range moves {
		mean += float64(min(made, kept)) / float64(moves)
	}
	return mean
}

// tokensIn counts a token for each character outside ASCII.
func tokensIn(text string) (tokens float64) {
	for _, r := range text {
		if r < utf8.RuneSelf {
			tokens += 1 / charactersPerToken
		} else {
			tokens++
		}
	}
	return tokens
}

func costText(who *plan.Player, cost float64) string {
	if who.Price() == nil {
		return "no price"
	}
	return fmt.Sprintf("%.4f", cost)
}
