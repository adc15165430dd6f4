package bench

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"text/tabwriter"
	"unicode/utf8"

	"periscope/ai"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/position"
)

const (
	// samplePositions is how many prompts are measured.
	samplePositions = 9
	// Drawn boards take more tokens than prose does. Other scripts than Latin
	// take about one a character.
	charactersPerToken = 3.0
	// A bare answer takes answerTokens. Reasoning takes many more.
	answerTokens = 20
)

// dryRun prints what each player has left to do, and what that should take.
func (p *plan) dryRun(ctx context.Context) (err error) {
	chosen := p.chooseFolder()
	saved, err := journal.Read(p.Out)
	if err == nil {
		defer func() { err = errors.Join(err, saved.Close()) }()
		err = p.checkSame(saved, chosen)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	spent, err := p.openBudget(saved)
	if err != nil {
		return err
	}
	var samples []*position.Position
	if p.hasModel() {
		err = p.drawPositions(ctx, 1, samplePositions, func(each *position.Position) error {
			samples = append(samples, each)
			return nil
		})
	}

	table := tabwriter.NewWriter(p.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "Dry run of %s in %s: nothing is called or written.\n\n", p.Game, p.Out)
	fmt.Fprintf(table, "  player\t%s left\tcalls\ttokens\tcost\tcost at max_tokens\testimated from\n", p.unit())
	var total amount
	allCalls := 0
	for _, who := range p.players {
		left, calls := p.callsLeft(saved, who)
		if who.model == nil || err != nil {
			fmt.Fprintf(table, "  %s\t%d\t0\t0\t-\t-\t-\n", who.Name, left)
			continue
		}
		var f forecast
		f, err = p.forecastOf(ctx, who, spent.accounts[who], samples)
		expected := amount{}.plus(float64(calls), f.turn)
		total, allCalls = total.plus(1, expected), allCalls+calls
		fmt.Fprintf(table, "  %s\t%d\t%d\t%.0f\t%s\t%s\t%s\n",
			who.Name, left, calls, expected[0], costText(who, expected[1]), costText(who, float64(calls)*f.mostCost), f.basis)
	}
	if err != nil {
		return err
	}
	fmt.Fprintf(table, "\nExpect %d calls and about %.0f tokens.\n", allCalls, total[0])
	if total[1] > 0 {
		fmt.Fprintf(table, "The models that have a price should cost about %.4f.\n", total[1])
	}
	if p.Positions == 0 && p.hasModel() {
		fmt.Fprintf(table, "A game is taken as %d moves and a placement. Each illegal answer adds a call.\n", p.typicalMoves())
	}
	if spent.spent.plus(1, total).reaches(spent.limit) {
		fmt.Fprintln(table, "That is more than the budget has left, so the run would stop early.")
	}
	return table.Flush()
}

func (p *plan) callsLeft(saved *journal.Journal, who *player) (left, calls int) {
	numbers := p.left(saved, who)
	if p.Positions > 0 {
		return len(numbers), len(numbers)
	}
	for _, number := range numbers {
		calls += p.typicalMoves() + 1
		if saved != nil {
			calls -= min(p.typicalMoves(), len(saved.Unfinished(who.key(number)).Moves))
		}
	}
	return len(numbers), calls
}

// A forecast is what one of a model's turns should take.
type forecast struct {
	turn     amount
	mostCost float64
	basis    string
}

func (p *plan) forecastOf(ctx context.Context, who *player, past *account, samples []*position.Position) (forecast, error) {
	tokens, earlier := 0.0, earlierTurns(int(who.model.History), p.typicalMoves())
	for _, sample := range samples {
		messages, err := who.model.Messages(ctx, ai.Turn{View: sample.View(), Setting: ai.Setting{Locale: who.locale()}})
		if err != nil {
			return forecast{}, err
		}
		for _, message := range messages {
			tokens += tokensIn(message.Content) / float64(len(samples))
		}
		tokens += earlier * (tokensIn(messages[len(messages)-1].Content) + answerTokens) / float64(len(samples))
	}
	input, price := int(tokens), who.model.Price
	f := forecast{
		turn: amount{float64(input + answerTokens), price.Cost(input, answerTokens)}, mostCost: price.Cost(input, who.model.MaxTokens),
		basis: "the prompt's length, with no reasoning",
	}
	if past.spent[0] > 0 && past.turns > 0 {
		f.turn, f.basis = amount{}.plus(1/float64(past.turns), past.spent), fmt.Sprintf("its %d saved turns", past.turns)
	}
	return f, nil
}

// earlierTurns is how many a request repeats on average, in a game of some moves.
func earlierTurns(kept, moves int) (mean float64) {
	for made := range moves {
		mean += float64(min(made, kept)) / float64(moves)
	}
	return mean
}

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

func costText(who *player, cost float64) string {
	if who.price() == nil {
		return "no price"
	}
	return fmt.Sprintf("%.4f", cost)
}
