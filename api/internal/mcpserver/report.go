package mcpserver

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"periscope/engine"
	"periscope/internal/record"
	"periscope/internal/session"
)

// A report is the result of each of the assistant's tools. A client shows its model either the text or the structure,
// so each holds everything. Neither holds the opponent's fleet, even after the game.
type report struct {
	GameID    string           `json:"game_id" jsonschema:"Pass it in every call."`
	SeatToken string           `json:"seat_token" jsonschema:"Pass it in every call."`
	Link      string           `json:"link,omitempty" jsonschema:"Where the person plays, or watches, in a browser."`
	Rules     string           `json:"rules,omitempty"`
	Result    string           `json:"result,omitempty" jsonschema:"A shot: hit or miss. A guess: right or wrong."`
	Sunk      string           `json:"sunk,omitempty" jsonschema:"The ship that the shot sank, if the rules tell."`
	Phase     engine.Phase     `json:"phase"`
	YourTurn  bool             `json:"your_turn"`
	Deadline  string           `json:"deadline,omitempty" jsonschema:"When the player to move loses on time."`
	Winner    int              `json:"winner,omitempty"`
	EndReason engine.EndReason `json:"end_reason,omitempty"`
	State     string           `json:"state,omitempty" jsonschema:"The text state."`
	News      []string         `json:"news,omitempty"`
	Next      string           `json:"next" jsonschema:"What to do now."`

	seat  session.Seat
	venue venue
	// board is set if the host is to open a board on this result.
	board *boardSeat
}

var verdicts = map[engine.Verdict]string{engine.Right: "right", engine.Wrong: "wrong"}

func (s *Server) newReport(ctx context.Context, caller Caller, outcome session.Outcome, seatToken string) *report {
	g := outcome.Game
	r := &report{
		GameID:    g.ID,
		SeatToken: seatToken,
		Phase:     g.State.Phase,
		YourTurn:  g.State.Turn == outcome.Player,
		Winner:    int(g.State.Winner),
		EndReason: g.State.End,
		News:      news(outcome.Seat),
		seat:      outcome.Seat,
		venue:     s.venueOf(ctx, caller, g),
	}
	if g.Vacant() {
		r.Link = linkFor(caller, g, seatToken)
	}
	r.Next = nextStep(r.seat, r.venue, r.Link)
	// A game has no state until it has been made, and Next says so.
	r.State, _ = outcome.TextState()
	if deadline := g.Deadline(); !deadline.IsZero() {
		r.addDeadline(deadline)
	}
	if outcome.Version > 0 {
		r.addOutcome(g.Log[outcome.Version-1])
	}
	// Repeating them keeps them in the model's context in a long game.
	r.News = append(r.News, fmt.Sprintf("Pass game_id %s and seat_token %s in every call.", g.ID, seatToken))
	return r
}

func (r *report) addDeadline(deadline time.Time) {
	r.Deadline = deadline.Format(time.RFC3339)
	who := "The person has"
	if r.YourTurn {
		who = "You have"
	}
	left := max(0, time.Until(deadline).Seconds())
	r.News = append(r.News, fmt.Sprintf("%s %.0f seconds to move, or the game is lost on time.", who, left))
}

// addOutcome describes the event that the call added.
func (r *report) addOutcome(added record.Entry) {
	g := r.seat.Game
	switch added.Type {
	case record.Shot:
		r.Result = resultOf(g, added)
		r.Sunk = sunkBy(g, added)
	case record.Guess:
		r.Result = verdicts[g.State.Side(r.seat.Player).Verdict]
	case record.Placed:
		r.News = slices.Insert(r.News, 0, "Your fleet is placed.")
	case record.Talk:
		r.News = append(r.News, "Your words are on the table.")
	}
}

// formatReport gives the text state a block of its own, byte for byte. A refusal repeats the state if r is not nil,
// so that the model can correct its move without another call.
func formatReport(r *report, refusal *engine.Error) *mcp.CallToolResult {
	if refusal == nil {
		result := &mcp.CallToolResult{Content: textBlocks(r.Rules, r.State, r.advice()), StructuredContent: r}
		if r.board != nil {
			result.Meta = mcp.Meta{"periscope/seat": r.board}
		}
		return result
	}
	reason := fmt.Sprintf("%s: %s", refusal.Code, refusal.Detail)
	texts := []string{reason}
	if refusal.Code == session.StoreUnavailable {
		texts = []string{fmt.Sprintf("%s: the game store is not answering: try again shortly, "+
			"and see with %s whether a move was kept", refusal.Code, getBoardTool)}
	} else if r != nil {
		texts = []string{reason + "\nThe refused call cost you no turn.", r.State, r.advice()}
	}
	return &mcp.CallToolResult{IsError: true, Content: textBlocks(texts...)}
}

func (r *report) advice() string { return strings.Join(r.News, "\n") + "\nNext: " + r.Next }

func textBlocks(texts ...string) (content []mcp.Content) {
	for _, text := range texts {
		if text != "" {
			content = append(content, &mcp.TextContent{Text: text})
		}
	}
	return content
}
