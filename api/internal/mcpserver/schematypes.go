package mcpserver

// These types only describe the tools' arguments. Package wire checks them, with better advice than a validator gives.
type (
	seatArguments struct {
		// The schema requires both so that models pass them. A call without them may still succeed: see resolve.
		GameID    string  `json:"game_id" jsonschema:"From this chat's latest result. Pass it in every call."`
		SeatToken string  `json:"seat_token" jsonschema:"From new-game. Pass it in every call."`
		Wait      float64 `json:"wait,omitempty" jsonschema:"Seconds to wait for your turn before returning, up to 45."`
	}
	newGameArguments struct {
		Game        string `json:"game,omitempty"`
		Opponent    string `json:"opponent,omitempty" jsonschema:"Player 1: human (the default) or a computer."`
		Name        string `json:"name,omitempty" jsonschema:"Your name, as the person sees it. Up to 40 characters."`
		MoveSeconds int    `json:"move_seconds,omitempty" jsonschema:"A clock for both players, only if asked for."`
		Locale      locale `json:"locale,omitempty" jsonschema:"The language of the rules."`
		Seed        string `json:"seed,omitempty" jsonschema:"Repeats a computer's play. Omit it for a fair game."`
	}
	cell struct {
		X int `json:"x" jsonschema:"The column, from 0 at the left."`
		Y int `json:"y" jsonschema:"The row, from 0 at the top."`
	}
	ship struct {
		Piece string `json:"piece" jsonschema:"Width by height when lying across, such as 3x1."`
		cell
		O orientation `json:"o,omitempty" jsonschema:"H is across and V is down. Needed unless the piece is square."`
	}
	drawing struct {
		Board []string `json:"board,omitempty" jsonschema:"Every row from the top: '#' is a ship cell, '.' is empty."`
	}
	placement struct {
		Placements []ship `json:"placements,omitempty" jsonschema:"Every ship, each by its top-left cell."`
		drawing
		Random bool `json:"random,omitempty" jsonschema:"True lets the server draw a legal fleet."`
	}
	remark struct {
		Text string `json:"text" jsonschema:"Up to 280 characters."`
	}
	locale      string
	orientation string
)

// The arguments that only the board's tools take.
type (
	boardArguments struct {
		GameID      string `json:"game_id"`
		PlayerToken string `json:"player_token,omitempty" jsonschema:"The person's token, held by their board."`
		NoStorage   bool   `json:"no_storage,omitempty" jsonschema:"The board cannot save the token for a later board."`
	}
	viewArguments struct {
		After int `json:"after,omitempty" jsonschema:"Waits a while for a version later than this."`
	}
	secretPlacement struct {
		placement
		Secret bool `json:"secret,omitempty"`
	}
	answer struct {
		drawing
		Hit bool `json:"hit,omitempty"`
	}
)
