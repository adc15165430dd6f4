package api

import (
	"fmt"
	"net/http"
	"slices"
	"time"

	"periscope/api/internal/wire"
	"periscope/engine"
	"periscope/internal/record"
	"periscope/internal/session"
)

// events streams a game's record. The client's position is just a version, so a
// slow reader needs no buffer and misses no event.
func (s *Server) events(w http.ResponseWriter, r *http.Request, seat session.Seat) error {
	sent, err := versionOf("after", queryValue(r, "after"), 0)
	if err != nil {
		return err
	}
	resumed := slices.DeleteFunc(slices.Clone(r.Header.Values("Last-Event-ID")), func(id string) bool { return id == "" })
	if sent, err = versionOf("Last-Event-ID", resumed, sent); err != nil {
		return err
	}
	follow, err := followOf(r)
	if err != nil {
		return err
	}
	// last is the version to send up to, and whether the stream ends there.
	last := func(g *record.Game) (int, bool) {
		if g.Closed() && !follow {
			return g.ClosedAt(), true
		}
		return g.Version(), false
	}
	if version, ends := last(seat.Game); ends && sent >= version {
		w.WriteHeader(http.StatusNoContent)
		return nil
	} else if sent > version {
		return engine.Errorf(session.VersionAhead, "the game is at version %d, so the store may have lost moves: read the view again", version)
	}
	leave, err := s.streams.enter(s.proxies.client(r))
	if err != nil {
		return err
	}
	defer leave()
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no")
	if r.Method == http.MethodHead {
		return nil
	}

	var written time.Time
	// An error cannot be sent in mid-stream. The client meets it on reconnecting.
	_ = s.sessions.Follow(r.Context(), seat.Game, func(g *record.Game) bool {
		var chunk []byte
		version, ends := last(g)
		for ; sent < version; sent++ {
			event := wire.NewEvent(g, sent+1)
			if chunk, err = wire.Append(fmt.Appendf(chunk, "id: %d\nevent: %s\ndata: ", event.Version, event.Type), event); err != nil {
				return false
			}
			chunk = append(chunk, "\n\n"...)
		}
		if len(chunk) == 0 {
			if time.Since(written) < session.HeartbeatInterval/2 {
				return !ends
			}
			chunk = []byte(": heartbeat\n\n")
		}
		written = time.Now()
		_, err := w.Write(chunk)
		return err == nil && http.NewResponseController(w).Flush() == nil && !ends
	})
	return nil
}
