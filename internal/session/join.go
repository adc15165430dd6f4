package session

import (
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"

	"periscope/engine"
	"periscope/internal/record"
)

// A JoinRequest asks for the guest's seat.
type JoinRequest struct {
	Invite  string
	Profile record.Profile
	// HasKey is set if the request has the API key.
	HasKey bool
	// Key is an optional idempotency key.
	Key string
	// Token, if set, is the token that the seat gets. It must be random.
	Token string
}

// InviteFor returns the invite of the game that a creator's token was issued for. Stores hold only digests, so
// deriving the invite is what lets any replica tell it to the creator again.
func InviteFor(creatorToken string) string { return deriveSecret(creatorToken, "invite") }

// Join gives the guest's seat to the holder of the invite.
func (s *Service) Join(ctx context.Context, g *record.Game, request JoinRequest) (Credentials, error) {
	if err := requireKeyForRef(request.Profile.Ref, request.HasKey); err != nil {
		return Credentials{}, err
	}
	if g.Computer(engine.Player2) {
		return Credentials{}, engine.Errorf(SeatTaken,
			`a computer plays Player 2: create a game with "opponent": "human" to get an invite`)
	}
	if !record.DigestOf(request.Invite).Is(g.Invite) {
		return Credentials{}, engine.Errorf(Unauthorized,
			"that invite is not for this game: ask its creator for theirs")
	}
	return s.seatGuest(ctx, g, cmp.Or(request.Token, request.token()), request.Profile)
}

// token is random, unless the request has a key. Then it is derived from the invite and the key,
// so that a retry gets the same token even though the store holds only its digest.
func (r JoinRequest) token() string {
	if r.Key == "" {
		return rand.Text()
	}
	return deriveSecret(r.Invite, r.Key)
}

func deriveSecret(secret, label string) string {
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write([]byte(label))
	return base32.StdEncoding.WithPadding(base32.NoPadding).EncodeToString(mac.Sum(nil)[:16])
}

// seatGuest gives a token the guest's seat, unless another has it.
func (s *Service) seatGuest(
	ctx context.Context, g *record.Game, token string, profile record.Profile,
) (Credentials, error) {
	digest := record.DigestOf(token)
	g, err := s.update(ctx, g, func(d *record.Draft) error {
		switch {
		case d.Vacant():
			return d.Add(joinEvent(d.Header, digest, profile))
		case digest.Is(d.Guest):
			return nil
		}
		return engine.Errorf(SeatTaken,
			"the invite has been used: play on with the token that it gave, or watch without one")
	})
	if err != nil {
		return Credentials{}, err
	}
	return Credentials{Seat: Seat{Game: g, Player: g.GuestSeat()}, Token: token}, nil
}

func joinEvent(h *record.Header, token record.Digest, p record.Profile) record.Event {
	move := engine.Move{Player: h.GuestSeat()}
	return record.Event{
		Type: record.Joined, Move: move, Token: token, Text: p.Name, Assistant: p.Assistant, Ref: p.Ref,
	}
}
