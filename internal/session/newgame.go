package session

import (
	"cmp"
	"crypto/rand"
	"strings"

	"github.com/google/uuid"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/engine"
	"periscope/internal/record"
)

// maxMoveSeconds is 14 days.
const maxMoveSeconds = 14 * 24 * 60 * 60

// NewGame asks for a game, by default against the solver.
type NewGame struct {
	Variant game.Variant
	// Player1 and Opponent are "human" or a name in the roster, in any case. Opponent may also be "anyone".
	Player1, Opponent string
	Locale            ai.Locale
	Silent            bool
	// PublicTalk lets spectators read what two people say.
	PublicTalk bool
	// Seed is empty unless the creator chose one.
	Seed string
	// Profile is how the creator is displayed.
	Profile record.Profile
	// CreatorIsPlayer2 leaves Player 1's seat for the guest. Both players must be people.
	CreatorIsPlayer2 bool
	// MoveSeconds is a person's time for a move, or 0 for no clock.
	MoveSeconds int
	// Client identifies the caller, for the limits on each client.
	Client string
	// HasKey is set if the request has the API key.
	HasKey bool
	// Key is an optional idempotency key.
	Key string
}

// Public reports whether the request is for a game against a stranger.
func (r NewGame) Public() bool { return strings.EqualFold(r.Opponent, anyone) }

// UsesModel reports whether the game would spend the operator's model credit.
func (s *Service) UsesModel(request NewGame) bool {
	first, _ := s.config.Roster.Find(request.Player1)
	second, _ := s.config.Roster.Find(request.Opponent)
	return first.IsModel() || second.IsModel()
}

// HasModel is UsesModel for a game that exists.
func (s *Service) HasModel(h *record.Header) bool {
	return s.UsesModel(NewGame{Player1: h.Seats[0], Opponent: h.Seats[1]})
}

// newHeader checks a request, and returns its game's header. The creator has no token yet.
func (s *Service) newHeader(request NewGame) (_ *record.Header, err error) {
	if err := requireKeyForRef(request.Profile.Ref, request.HasKey); err != nil {
		return nil, err
	}
	h := &record.Header{
		ID: uuid.NewString(), Variant: request.Variant, Client: request.Client,
		Locale: cmp.Or(request.Locale, ai.English), Talk: !request.Silent,
		Seed: cmp.Or(request.Seed, rand.Text()), Seeded: request.Seed != "",
		Keyed: request.HasKey, MoveSeconds: int32(request.MoveSeconds),
		Public: request.Public(), Swapped: request.CreatorIsPlayer2, PublicTalk: request.PublicTalk,
	}
	if _, sinks := h.Variant.(game.Sinker); sinks && !h.Duel() {
		// The table talk of these games is a rival's: it speaks of its own turns and hits.
		h.Talk = false
	}
	if h.Public {
		request.Opponent = record.Human
	}
	var shown [2]record.Profile
	shown[h.CreatorSeat()-engine.Player1] = request.Profile
	players := []string{cmp.Or(request.Player1, record.Human), cmp.Or(request.Opponent, game.Solver)}
	for i, name := range players {
		if h.Seats[i], err = s.seatName(name, h.Name()); err != nil {
			return nil, err
		}
		if entry, found := s.config.Roster.Find(h.Seats[i]); found {
			shown[i] = record.Profile{Name: entry.Title, Ref: shown[i].Ref}
		}
	}
	h.Profiles = profiles(shown[0], shown[1])
	switch {
	case request.MoveSeconds > maxMoveSeconds:
		err = game.Invalid("move_seconds", "is %d, and the limit is %d (14 days)", request.MoveSeconds, maxMoveSeconds)
	case !h.Duel() && !h.Computer(engine.Player2):
		err = engine.Errorf(engine.InvalidParameters,
			`this mode has one player: leave "opponent" out, or choose mode duel`)
	case h.Public && h.Seeded:
		err = game.Invalid("seed", `would give away a stranger's random fleet: leave it out with "opponent": "anyone"`)
	case h.Public && h.Computer(engine.Player1):
		err = game.Invalid("player1", `must be a person with "opponent": "anyone": leave it out`)
	case h.Public:
		h.Invite = record.DigestOf(rand.Text())
	}
	return h, err
}

// profiles returns nil if both profiles are empty, to save memory.
func profiles(first, second record.Profile) *[2]record.Profile {
	if first == (record.Profile{}) && second == (record.Profile{}) {
		return nil
	}
	return &[2]record.Profile{first, second}
}

// seatName returns the canonical name of a player that can play a game.
func (s *Service) seatName(typed, gameName string) (string, error) {
	if strings.EqualFold(strings.TrimSpace(typed), record.Human) {
		return record.Human, nil
	}
	entry, found := s.config.Roster.Find(typed)
	if found && entry.Plays(gameName) {
		return entry.Name, nil
	}
	choices := strings.Join(append(s.config.Roster.Names(gameName), record.Human), ", ")
	asked := ai.Entry{Name: strings.ToLower(strings.TrimSpace(typed))}
	switch {
	case found:
		return "", engine.Errorf(UnknownOpponent, "%s does not play %s: choose from %s", entry.Name, gameName, choices)
	case asked.Name == "llm" || asked.IsModel() && !strings.Contains(choices, "llm"):
		return "", engine.Errorf(LLMNotConfigured, "that model is not configured: start the server with "+
			"--llm-model and either --llm-base-url or OPENAI_API_KEY, or with a --models file; "+
			"or choose from %s", choices)
	}
	return "", engine.Errorf(UnknownOpponent, "there is no player %.40q: choose from %s", typed, choices)
}
