// Package record represents a game as a [Header] and a list of events.
// Start with [Game], which is the result of replaying them, and [Draft.Add], which applies one more.
//
// Views, streams, reviews and stores all read this one representation. The events include
// everything that was drawn at random, so changing a generator cannot change a stored game.
package record

import (
	"crypto/sha256"
	"crypto/subtle"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/engine"
)

// Human is the name of a seat that is played through the API.
const Human = "human"

// A Header holds what is fixed when a game is created.
type Header struct {
	ID string
	// Variant is the game and its parameters, before anything is dealt.
	Variant game.Variant
	// Seats holds Human or a computer player's name, for each player.
	Seats [2]string
	// Locale is the language at the start: see Game.Language.
	Locale ai.Locale
	// Seed drives every random choice. Seeded is set if the creator chose it.
	Seed   string
	Seeded bool
	// Talk is set if computer players comment on the game.
	Talk bool
	// PublicTalk is set if spectators may read what two people say.
	PublicTalk bool
	// Public is set if the guest is matched from a lobby. The invite is then never revealed.
	Public bool
	// Swapped is set if the creator is Player 2, as in alternate rematches.
	Swapped bool
	// MoveSeconds is a person's time for a move, or 0 in a game with no clock.
	MoveSeconds int32
	// Creator and Invite are the digests of the creator's token and of the guest's invite.
	Creator, Invite Digest
	// Client is who created the game, for the limits on each client.
	Client string
	// Keyed is set if the request that created the game had the API key.
	Keyed bool
	// Profiles is nil unless the creator or a model has one: see Game.Profile.
	Profiles *[2]Profile
	// Series is nil unless the game is a rematch.
	Series *Series
}

// MaxName is the most characters in a person's name.
const MaxName = 40

// MaxRef is the most bytes in a ref.
const MaxRef = 200

// A Profile says who a player is.
type Profile struct {
	// Name is a person's chosen name, or a model's title.
	Name string
	// Assistant marks a seat that a chat assistant plays.
	Assistant bool
	// Ref names the player's account on a site that holds the API key. Only that seat and the key may read it.
	Ref string
}

// A Series summarizes the games that came before a rematch.
type Series struct {
	// Previous is the id of the last game, and Played is the number of games.
	Previous string
	Played   int
	// Wins is indexed by the players' seats in this game.
	Wins [2]int
	// Fleets holds the person's earlier fleets, oldest first, for a computer opponent to learn from.
	Fleets []engine.Fleet
}

// GuestSeat is the seat that is not the creator's.
func (h *Header) GuestSeat() engine.Player {
	if h.Swapped {
		return engine.Player1
	}
	return engine.Player2
}

// CreatorSeat is the creator's side of the board, even if a computer plays it.
func (h *Header) CreatorSeat() engine.Player { return h.GuestSeat().Other() }

// AnnouncesSinkings reports whether players learn which ship a shot has sunk.
func (h *Header) AnnouncesSinkings() bool {
	_, announces := h.Variant.Rules().(interface{ Afloat(engine.Seen) []int })
	return announces
}

// Name is the name of the game being played.
func (h *Header) Name() string { return h.Variant.Rules().Game() }

// Size is the size of the boards.
func (h *Header) Size() engine.Size { return h.Variant.Rules().Size() }

// Duel reports whether both players hide a fleet and seek the other's.
func (h *Header) Duel() bool { return h.Variant.Duel() }

// Seat is the name of whoever plays p.
func (h *Header) Seat(p engine.Player) string { return h.Seats[p-engine.Player1] }

// Kind is the name of p's seat up to any colon, as in "llm" for "llm:local".
func (h *Header) Kind(p engine.Player) string { return ai.Entry{Name: h.Seat(p)}.Kind() }

// Computer reports whether the server plays p.
func (h *Header) Computer(p engine.Player) bool { return p != engine.Nobody && h.Seat(p) != Human }

// TwoPeople reports whether the server plays neither seat.
func (h *Header) TwoPeople() bool { return h.Seats[0] == Human && h.Seats[1] == Human }

// PrivateTalk reports whether only the players may read the game's messages.
func (h *Header) PrivateTalk() bool { return h.TwoPeople() && !h.PublicTalk }

// A Digest is the hash of a secret. Stores hold only digests, so reading one
// gives no access to a seat.
type Digest [sha256.Size]byte

// DigestOf returns the digest of a token or an invite.
func DigestOf(secret string) Digest { return sha256.Sum256([]byte(secret)) }

// Is compares digests in constant time.
func (d Digest) Is(other Digest) bool { return subtle.ConstantTimeCompare(d[:], other[:]) == 1 }
