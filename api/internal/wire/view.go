package wire

import (
	"time"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/engine"
	"periscope/internal/record"
	"periscope/internal/session"
)

var players = [...]engine.Player{engine.Player1, engine.Player2}

// A Game is the view: a game as one seat, or a spectator, may see it.
type Game struct {
	ID            string            `json:"id"`
	Token         string            `json:"token,omitzero"`
	Invite        string            `json:"invite,omitzero"`
	Game          string            `json:"game"`
	Version       int               `json:"version"`
	Phase         engine.Phase      `json:"phase"`
	CurrentPlayer *engine.Player    `json:"current_player"`
	You           *engine.Player    `json:"you"`
	Locale        ai.Locale         `json:"locale"`
	Players       [2]Player         `json:"players"`
	Width         int               `json:"width"`
	Height        int               `json:"height"`
	OwnBoard      *[]string         `json:"own_board"`
	OpponentBoard *[]string         `json:"opponent_board"`
	Winner        *engine.Player    `json:"winner"`
	EndReason     *engine.EndReason `json:"end_reason"`
	EndDetail     string            `json:"end_detail,omitzero"`
	Revealed      *Revealed         `json:"revealed"`
	Seeded        bool              `json:"seeded"`
	MoveSeconds   int32             `json:"move_seconds,omitzero"`
	Now           time.Time         `json:"now,omitzero"`
	ClaimableAt   time.Time         `json:"claimable_at,omitzero"`
	PrivateTalk   bool              `json:"private_talk,omitzero"`
	Deadline      *time.Time        `json:"deadline,omitzero"`
	Explanations  []Explanation     `json:"explanations,omitzero"`
	Rematch       *Rematch          `json:"rematch,omitzero"`
	Series        *Series           `json:"series,omitzero"`
	*Deduction
	// Params are the game's parameters, other than its width and height.
	Params map[string]any `json:",inline"`

	// seat is kept for appendHistory, which writes the view's ships, shots and messages.
	seat session.Seat
}

func (g *Game) history() (session.Seat, int) { return g.seat, 1 }

// A Player describes a seat.
type Player struct {
	Player          engine.Player `json:"player"`
	Kind            string        `json:"kind"`
	Name            string        `json:"name,omitzero"`
	Ref             string        `json:"ref,omitzero"`
	Model           string        `json:"model,omitzero"`
	Assistant       bool          `json:"assistant,omitzero"`
	Vacant          bool          `json:"vacant,omitzero"`
	Placed          bool          `json:"placed,omitzero"`
	LastSeen        time.Time     `json:"last_seen,omitzero"`
	PlacementSource string        `json:"placement_source,omitzero"`
	FallbackReason  ai.Reason     `json:"fallback_reason,omitzero"`
	Commitment      string        `json:"commitment,omitzero"`
	Secret          bool          `json:"secret,omitzero"`
	Stopped         bool          `json:"stopped,omitzero"`
}

// A Cell is a position.
type Cell struct {
	X int `json:"x"`
	Y int `json:"y"`
}

// A Ship has the same fields as in a request to place it. O is its orientation, H or V.
type Ship struct {
	Piece string `json:"piece"`
	Cell
	O string `json:"o"`
}

// A PlacedShip is a ship, and how many of its cells have been hit.
type PlacedShip struct {
	Ship
	Hits int `json:"hits"`
}

// A Shot is an attack or a query, and its result.
type Shot struct {
	Player engine.Player `json:"player"`
	Cell
	Result         *string      `json:"result"`
	Sunk           *Ship        `json:"sunk,omitzero"`
	Source         string       `json:"source,omitzero"`
	FallbackReason ai.Reason    `json:"fallback_reason,omitzero"`
	Basis          engine.Basis `json:"basis,omitzero"`
}

// Revealed is what was hidden until the end.
type Revealed struct {
	Seed   string          `json:"seed"`
	Boards []RevealedBoard `json:"boards"`
}

// A RevealedBoard is a fleet and its salt, with which anyone can check the commitment.
type RevealedBoard struct {
	Player engine.Player `json:"player"`
	Board  []string      `json:"board"`
	Ships  []PlacedShip  `json:"ships,omitzero"`
	Salt   *string       `json:"salt"`
}

// NewGame returns a seat's view.
func NewGame(seat session.Seat) *Game {
	g, size := seat.Game, seat.Game.Size()
	view := &Game{
		ID: g.ID, Game: g.Name(), Version: g.Version(), Locale: g.Language(), Seeded: g.Seeded,
		Phase: g.State.Phase, CurrentPlayer: orNull(g.State.Turn), You: orNull(seat.Player),
		Winner: orNull(g.State.Winner), EndReason: orNull(g.State.End), EndDetail: g.EndDetail(),
		Width: size.Width, Height: size.Height, Params: g.Variant.Params(), seat: seat,
		MoveSeconds: g.MoveSeconds, Deadline: orNull(g.Deadline()), Rematch: newRematch(g, g.Version()),
		Now: seat.Now, ClaimableAt: seat.ClaimableAt, PrivateTalk: g.PrivateTalk(),
	}
	for _, e := range g.Explanations {
		view.Explanations = append(view.Explanations, Explanation(e))
	}
	if g.Series != nil {
		view.Series = &Series{g.Series.Played + 1, g.Score(), g.Series.Previous}
	}
	delete(view.Params, "width")
	delete(view.Params, "height")
	for i, p := range players {
		view.Players[i] = newPlayer(g, p)
		view.Players[i].Ref = seat.Ref(p)
		view.Players[i].LastSeen = seat.LastSeen[i]
	}
	if seat.Player != engine.Nobody {
		own := g.View(seat.Player)
		view.OwnBoard = new(own.OwnBoard().Rows())
		view.OpponentBoard = new(own.Seen.Rows())
	} else if first := g.State.Side(engine.Player1); first.Shots == 0 && !first.Seen.Known().Empty() {
		// Cells known before any shot are a puzzle's clues. No event gives them, so spectators get them here.
		view.OpponentBoard = new(first.Seen.Rows())
	}
	if _, ok := g.Variant.(game.Deducer); ok {
		view.Deduction = newDeduction(seat)
	}
	if g.State.Phase == engine.Finished {
		view.Revealed = newRevealed(g)
	}
	return view
}

// NewSeatedGame returns a view with the token and invite that only a new seat is sent.
func NewSeatedGame(credentials session.Credentials) *Game {
	view := NewGame(credentials.Seat)
	view.Token, view.Invite = credentials.Token, credentials.Invite
	return view
}

func newPlayer(g *record.Game, p engine.Player) Player {
	side := g.State.Side(p)
	player := Player{
		Player: p, Kind: g.Kind(p), Vacant: p == g.GuestSeat() && g.Vacant(),
		Commitment: g.Commitments[p-engine.Player1], Secret: side.Secret, Stopped: side.Stopped,
		Placed: g.TwoPeople() && g.HasPlaced(p),
	}
	if profile := g.Profile(p); g.Computer(p) {
		player.Model = profile.Name
	} else {
		player.Name, player.Assistant = profile.Name, profile.Assistant
	}
	if g.Seat(p) != player.Kind {
		player.Name = g.Seat(p)
	}
	if player.Commitment != "" {
		// Outside a duel nobody places: the board is dealt with the game.
		player.PlacementSource = game.Solver
		if version := g.Last(p, record.Placed); version > 0 {
			placed := g.Log[version-1]
			player.PlacementSource = g.Source(placed)
			player.FallbackReason = placed.Fallback()
		}
	}
	return player
}

func shipsOf(g *record.Game, p engine.Player) (ships []PlacedShip) {
	for s := range g.State.Side(p).Fleet.All() {
		ships = append(ships, PlacedShip{newShip(s), hitsOn(g, p, s)})
	}
	return ships
}

func hitsOn(g *record.Game, owner engine.Player, s engine.Ship) int {
	return s.Cells().Intersect(g.State.Side(owner.Other()).Seen.Hits).Len()
}

func newShip(s engine.Ship) Ship {
	p := s.Placement()
	return Ship{p.Piece, Cell(p.Corner), p.Orientation}
}

var results = [...]*string{record.Hit: new("hit"), record.Miss: new("miss")}

func newShot(g *record.Game, e record.Entry) Shot {
	return Shot{e.Player, Cell(e.Cell()), results[resultOf(g, e)], sunkBy(g, e), g.Source(e), e.Fallback(), e.Basis()}
}

func sunkBy(g *record.Game, shot record.Entry) *Ship {
	if ship, sank := g.SunkBy(shot); sank {
		return new(newShip(ship))
	}
	return nil
}

// resultOf returns a shot's result. On a secret board, that comes from the owner's later answer.
func resultOf(g *record.Game, shot record.Entry) record.Result {
	if shot.Result != record.NoResult {
		return shot.Result
	}
	return record.ResultAt(g.State.Side(shot.Player).Seen, shot.Cell())
}

func newRevealed(g *record.Game) *Revealed {
	revealed := &Revealed{Seed: g.Seed}
	for i, p := range players {
		if !g.State.Side(p).Ships.Empty() {
			revealed.Boards = append(revealed.Boards, RevealedBoard{p, g.Board(p), shipsOf(g, p), orNull(g.Salts[i])})
		}
	}
	return revealed
}

// Cells lists a set in reading order.
func Cells(set engine.CellSet) []Cell {
	var cells []Cell
	for c := range set.All() {
		cells = append(cells, Cell(c))
	}
	return cells
}

// orNull returns a pointer to value, or nil, which encodes as null, for a zero value.
func orNull[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return new(value)
}
