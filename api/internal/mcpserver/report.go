package mcpserver

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"periscope/engine"
	"periscope/internal/record"
	"periscope/internal/session"
)

// A report is every tool's result. A client shows its model either the text or
// the structure, so each holds everything. Neither holds the other's fleet, even
// once REST would reveal it.
type report struct {
	GameID    string           `json:"game_id"`
	SeatToken string           `json:"seat_token,omitempty" jsonschema:"Opens your seat from any connection."`
	Link      string           `json:"link,omitempty" jsonschema:"Where the person plays, or watches."`
	Rules     string           `json:"rules,omitempty"`
	Result    string           `json:"result,omitempty" jsonschema:"hit or miss for a shot; right or wrong for a guess."`
	Sunk      string           `json:"sunk,omitempty" jsonschema:"The ship that the shot sank, where the rules announce it."`
	Phase     engine.Phase     `json:"phase"`
	YourTurn  bool             `json:"your_turn"`
	Deadline  string           `json:"deadline,omitempty" jsonschema:"While a clock runs, when the player to move loses on time."`
	Winner    int              `json:"winner,omitempty"`
	EndReason engine.EndReason `json:"end_reason,omitempty"`
	State     string           `json:"state,omitempty" jsonschema:"The text state."`
	News      []string         `json:"news,omitempty"`
	Next      string           `json:"next" jsonschema:"What to do now."`

	// seat is set if the host is to open the app on this result.
	seat *appSeat
}

var reportSchema = func() *jsonschema.Schema {
	schema, err := jsonschema.For[report](nil)
	if err != nil {
		panic(err)
	}
	return schema
}()

func newReport(caller Caller, o session.Outcome) *report {
	g := o.Game
	r := &report{
		GameID: g.ID, Phase: g.State.Phase, YourTurn: g.State.Turn == o.Player,
		Winner: int(g.State.Winner), EndReason: g.State.End,
		News: news(o.Seat), Next: next(o.Seat, caller.app),
	}
	if deadline := g.Deadline(); !deadline.IsZero() {
		r.Deadline = deadline.Format(time.RFC3339)
		who := map[bool]string{true: "You have", false: "The person has"}[r.YourTurn]
		r.News = append(r.News, fmt.Sprintf("%s %.0f seconds to move, or the game is lost on time.", who, max(0, time.Until(deadline).Seconds())))
	}
	// A game has no state until it has been made, and Next says so.
	r.State, _ = o.TextState()
	if o.Version == 0 {
		return r
	}
	switch made := g.Log[o.Version-1]; made.Type {
	case record.Shot:
		r.Result, r.Sunk = resultOf(g, made), sunkBy(g, made)
	case record.Guess:
		r.Result = verdicts[g.State.Side(o.Player).Verdict]
	case record.Placed:
		r.News = slices.Insert(r.News, 0, "Your fleet is placed.")
	case record.Talk:
		r.News = append(r.News, "Your words are on the table.")
	}
	return r
}

var verdicts = map[engine.Verdict]string{engine.Right: "right", engine.Wrong: "wrong"}

// result gives the text state a block of its own, byte for byte.
func (r *report) result() *mcp.CallToolResult {
	result := &mcp.CallToolResult{Content: blocks(r.Rules, r.State, r.advice()), StructuredContent: r}
	if r.seat != nil {
		result.Meta = mcp.Meta{"periscope/seat": r.seat}
	}
	return result
}

// refusal adds how the game stands, if r is not nil, so that one more call is
// enough to mend the move.
func (r *report) refusal(refusal *engine.Error) *mcp.CallToolResult {
	reason := fmt.Sprintf("%s: %s", refusal.Code, refusal.Detail)
	switch {
	case refusal.Code == session.StoreUnavailable:
		reason = fmt.Sprintf("%s: the game store is not answering: try again shortly, and see with %s whether a move was kept", refusal.Code, boardTool)
	case r != nil:
		return &mcp.CallToolResult{IsError: true, Content: blocks(reason+"\nThe refused call cost you no turn.", r.State, r.advice())}
	}
	return &mcp.CallToolResult{IsError: true, Content: blocks(reason)}
}

func (r *report) advice() string {
	return strings.TrimSpace(strings.Join(r.News, "\n") + "\nNext: " + r.Next)
}

func blocks(texts ...string) (content []mcp.Content) {
	for _, text := range texts {
		if text != "" {
			content = append(content, &mcp.TextContent{Text: text})
		}
	}
	return content
}
