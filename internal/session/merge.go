package session

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/hex"
	"time"

	"periscope/engine"
	"periscope/internal/record"
)

// Two games wait in one lobby if the creator of one was away when the other was made. They are merged: the creator
// of one takes the guest's seat in the other, with the same token, and the emptied game's id leads there from then on.

const (
	// seatLease is the longest that a merge can block a stranger's join, or a join can block a merge.
	seatLease = 2 * time.Second
	// joiners is the lease holder for all joins and deletions. They can share it, as the store orders their writes.
	joiners = "joiners"
	// mergedTTL is how long an emptied game's id works after its last use.
	mergedTTL = 30 * 24 * time.Hour
)

func seatLeaseName(id string) string { return "seat:" + id }
func mergedKey(id string) string     { return "merged " + id }
func inviteKey(id string) string     { return "invite " + id }

// loadOrMerged loads a game, or the one that it was merged into.
func (s *Service) loadOrMerged(ctx context.Context, id string) (*record.Game, error) {
	g, err := s.load(ctx, id)
	if engine.CodeOf(err) != NotFound {
		return g, err
	}
	host, lookUpErr := s.store.LookUpKey(ctx, mergedKey(id))
	if host == "" {
		return nil, cmp.Or(s.storeError(ctx, lookUpErr), err)
	}
	// If this fails, the next request renews it.
	_ = s.store.SaveKey(ctx, mergedKey(id), host, mergedTTL)
	return s.load(ctx, host)
}

// inviteOf returns a public game's invite, even if a merge has emptied the game since it was created.
func (s *Service) inviteOf(ctx context.Context, id string) (record.Digest, error) {
	g, err := s.load(ctx, id)
	if err == nil {
		return g.Invite, nil
	}
	saved, lookUpErr := s.store.LookUpKey(ctx, inviteKey(id))
	invite, _ := hex.DecodeString(saved)
	if len(invite) != len(record.Digest{}) {
		return record.Digest{}, cmp.Or(s.storeError(ctx, lookUpErr), err)
	}
	return record.Digest(invite), nil
}

// excludeMerges waits for any merge of a game to end, and holds off the next.
// Otherwise a stranger could join, or its creator delete, a game that is being emptied.
func (s *Service) excludeMerges(ctx context.Context, id string) error {
	for {
		held, err := s.store.AcquireLease(ctx, seatLeaseName(id), joiners, seatLease)
		if held || err != nil {
			return s.storeError(ctx, err)
		}
		select {
		case <-time.After(lockRetry):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// merge seats the creators of two waiting games in one of them. It reports whether it did.
func (s *Service) merge(ctx context.Context, lobby, ownID, otherID string) bool {
	ctx, holder := context.WithoutCancel(ctx), rand.Text()
	var games []*record.Game
	// Taking the leases in a fixed order lets one of two racing merges have both.
	for _, id := range []string{min(ownID, otherID), max(ownID, otherID)} {
		if held, _ := s.store.AcquireLease(ctx, seatLeaseName(id), holder, seatLease); !held {
			return false
		}
		defer func() { _ = s.store.ReleaseLease(ctx, seatLeaseName(id), holder) }()
		g, err := s.load(ctx, id)
		if engine.CodeOf(err) == NotFound || err == nil && !inLobby(g) {
			_ = s.unlist(ctx, lobby, id)
			return false
		}
		if err != nil || g.State.Phase == engine.Preparing {
			return false
		}
		games = append(games, g)
	}
	// Keep the game with more events, or the older on a tie. The join's version is then new to streams of both.
	host, emptied := games[0], games[1]
	if cmp.Or(cmp.Compare(emptied.Version(), host.Version()), host.TimeOf(1).Compare(emptied.TimeOf(1))) > 0 {
		host, emptied = emptied, host
	}
	// A repeat of the request that created the emptied game needs its invite, to derive the same token.
	if s.store.SaveKey(ctx, inviteKey(emptied.ID), hex.EncodeToString(emptied.Invite[:]), createKeyTTL) != nil {
		return false
	}
	if s.store.SaveKey(ctx, mergedKey(emptied.ID), host.ID, mergedTTL) != nil {
		return false
	}
	if _, err := s.update(ctx, host, func(d *record.Draft) error { return seatCreatorOf(emptied, d) }); err != nil {
		_ = s.store.SaveKey(ctx, mergedKey(emptied.ID), "", seatLease)
		return false
	}
	// If these fail, the game and the listings expire.
	_ = s.store.Delete(ctx, emptied)
	_ = s.unlist(ctx, lobby, emptied.ID)
	_ = s.unlist(ctx, lobby, host.ID)
	return true
}

// seatCreatorOf gives the guest's seat in d to the creator of another game, with the board that they placed there.
func seatCreatorOf(g *record.Game, d *record.Draft) error {
	creator := g.CreatorSeat()
	if err := d.Add(joinEvent(d.Header, g.Creator, g.Profile(creator))); err != nil {
		return err
	}
	if side := g.State.Side(creator); !side.Ships.Empty() {
		// The rules refuse the board if the two games were dealt different shapes. The person then places again.
		move := engine.Move{Kind: engine.Place, Player: d.GuestSeat(), Board: side.Ships, Fleet: side.Fleet}
		_ = d.Add(record.Event{Move: move})
	}
	return nil
}
