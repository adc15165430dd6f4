package wire

import (
	"time"

	"periscope/engine"
	"periscope/internal/record"
)

// A GameList is a page of games, for the holder of the API key.
type GameList struct {
	Games []ListedGame `json:"games"`
	Next  *string      `json:"next"`
}

// A ListedGame has those fields of the view that say who plays, whose turn it is, and who won.
type ListedGame struct {
	ID            string            `json:"id"`
	Game          string            `json:"game"`
	Version       int               `json:"version"`
	Phase         engine.Phase      `json:"phase"`
	CurrentPlayer *engine.Player    `json:"current_player"`
	Deadline      time.Time         `json:"deadline,omitzero"`
	Winner        *engine.Player    `json:"winner"`
	EndReason     *engine.EndReason `json:"end_reason"`
	Players       [2]Player         `json:"players"`
}

// NewGameList describes games, with every player's ref.
func NewGameList(games []*record.Game, next *string) GameList {
	list := GameList{Games: make([]ListedGame, len(games)), Next: next}
	for i, g := range games {
		list.Games[i] = ListedGame{
			ID: g.ID, Game: g.Name(), Version: g.Version(), Phase: g.State.Phase,
			CurrentPlayer: orNull(g.State.Turn), Deadline: g.Deadline(),
			Winner: orNull(g.State.Winner), EndReason: orNull(g.State.End),
		}
		for j, p := range players {
			player := newPlayer(g, p)
			player.Ref = g.Profile(p).Ref
			list.Games[i].Players[j] = player
		}
	}
	return list
}
