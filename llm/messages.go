package llm

import (
	"cmp"
	"context"

	"periscope/ai"
	"periscope/engine"
	"periscope/internal/answer"
	"periscope/llm/internal/prompt"
)

// Messages returns the chat messages with which the model is first asked for a
// turn's move, for the chances of any cells given or, before the battle, for its placement. It calls nothing.
func (m Model) Messages(ctx context.Context, turn ai.Turn, cells ...engine.Cell) ([]ai.Message, error) {
	if phase := turn.View.Phase; phase == engine.PlacementP1 || phase == engine.PlacementP2 {
		return m.placeQuestion(turn).messages, nil
	}
	q, err := m.moveQuestion(ctx, turn, cells)
	return q.messages, err
}

func (m Model) style(gameLocale ai.Locale) prompt.Style {
	style := prompt.Style{Locale: cmp.Or(m.Locale, gameLocale), ReasonFirst: m.Answer == ReasonFirst}
	if m.wording() == BenchmarkWording {
		style.Test = m.Test
	}
	return style
}

func (m Model) newQuestion(turn ai.Turn) question {
	return question{view: turn.View.PublicView, style: m.style(turn.Locale), meter: turn.Meter, client: turn.Client}
}

func (m Model) placeQuestion(turn ai.Turn) question {
	q := m.newQuestion(turn)
	q.messages = m.conversation(q.view, q.style, nil, prompt.Place(q.style, turn.View))
	q.placing = true
	q.want = answer.WantedFleet(q.view.Rules)
	if !q.style.ReasonFirst {
		q.schema = prompt.PlaceSchema(q.view.Rules)
	}
	return q
}

// moveQuestion asks for a move or, if there are any cells, for their chances.
func (m Model) moveQuestion(ctx context.Context, turn ai.Turn, cells []engine.Cell) (question, error) {
	q := m.newQuestion(turn)
	earlier, err := m.earlierTurns(ctx, turn, q.style)
	if err != nil {
		return q, err
	}
	request, err := m.moveRequest(ctx, turn, q.style, cells)
	q.messages = m.conversation(q.view, q.style, earlier, request)
	if cells != nil {
		q.want = answer.Chances
		q.cells = cells
		if !q.style.ReasonFirst {
			q.schema = prompt.ChancesSchema(len(cells))
		}
		return q, err
	}
	q.want = answer.WantedMove(q.view)
	if tools, _ := m.Extra["tools"].([]any); len(tools) > 1 {
		// The others may only ask about a cell, with the same arguments.
		q.tools = []string{"move", "shoot"}
	}
	if !q.style.ReasonFirst {
		q.schema = prompt.MoveSchema(q.view)
	}
	return q, err
}

func (m Model) moveRequest(ctx context.Context, turn ai.Turn, style prompt.Style, cells []engine.Cell) (string, error) {
	help, err := m.help(ctx, turn)
	return prompt.Move(style, turn.View, cells, help, m.Request), err
}

// help returns what the prompt style adds to the text state.
func (m Model) help(ctx context.Context, turn ai.Turn) (prompt.Help, error) {
	view := turn.View.PublicView
	switch {
	case m.Prompt == OpenCells && !answer.MustGuess(view):
		return prompt.Help{Open: view.Seen.Open()}, nil
	case m.Prompt != Hinted:
		return prompt.Help{}, nil
	}
	analysis, err := turn.Analyze(ctx, view.Rules, view.Seen)
	switch {
	case engine.CodeOf(err) != "":
		// A secret board's answers may fit nothing. The model plays on unaided.
		return prompt.Help{}, nil
	case answer.Guesses(view.Rules) && !analysis.Solution.Empty():
		return prompt.Help{Solution: analysis.Solution}, nil
	}
	return prompt.Help{Best: analysis.Best}, err
}

// conversation returns the rule prompt, any earlier turns, and the request.
func (m Model) conversation(
	view engine.PublicView, style prompt.Style, earlier []ai.Message, request string,
) []ai.Message {
	rules := m.Rules
	if rules == "" {
		rules = prompt.Rules(style, view.Rules, view.You)
	}
	messages := append([]ai.Message{{Role: "system", Content: rules}}, earlier...)
	return append(messages, ai.Message{Role: "user", Content: request})
}

// samplePrompts renders each kind of message that can be sent under some rules,
// on an empty board, so that a change of wording changes the fingerprint.
func (m Model) samplePrompts(rules engine.Rules) []string {
	state := engine.NewState(rules.Size())
	view := state.View(rules, engine.Player2)
	style := m.style("")
	corner := engine.CellSet{}.With(engine.Cell{})
	helps := map[PromptStyle][]prompt.Help{OpenCells: {{Open: corner}}, Hinted: {{Best: corner}, {Solution: corner}}}

	texts := []string{
		cmp.Or(m.Rules, prompt.Rules(style, rules, view.You)),
		prompt.Place(style, view),
	}
	for _, help := range append(helps[m.Prompt], prompt.Help{}) {
		texts = append(texts, prompt.Move(style, view, nil, help, m.Request))
	}
	if m.Test == "chances" {
		request := prompt.Move(style, view, []engine.Cell{{}}, prompt.Help{}, m.Request)
		return append(texts, request, string(prompt.ChancesSchema(1)))
	}
	for _, kind := range []answer.MistakeKind{
		answer.NoAnswer, answer.Undecided, answer.UsedCell, answer.OffBoard,
		answer.WrongSize, answer.WrongCount, answer.BadPlacement,
	} {
		texts = append(texts, prompt.Retry(style, view.PublicView, false, 1, answer.Mistake{Kind: kind}))
	}
	if !style.ReasonFirst {
		texts = append(texts, string(prompt.PlaceSchema(rules)), string(prompt.MoveSchema(view.PublicView)))
	}
	return texts
}
