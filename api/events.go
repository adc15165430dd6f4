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

// events streams a game's record as server-sent events. The client's position is
// just a version, so a slow reader needs no buffer and misses no event.
func (s *Server) events(w http.ResponseWriter, r *http.Request, seat session.Seat) error {
	stream, err := newEventStream(w, r)
	if err != nil {
		return err
	}
	last, ends := stream.lastVersion(seat.Game)
	if ends && stream.sent >= last {
		// This status stops an EventSource from reconnecting.
		w.WriteHeader(http.StatusNoContent)
		return nil
	}
	if stream.sent > last {
		return engine.Errorf(session.VersionAhead,
			"the game is at version %d, so the store may have lost moves: read the view again", last)
	}
	leave, err := s.streams.enter(s.clientOf(r, seat.OwnRef()))
	if err != nil {
		return err
	}
	defer leave()
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no")
	if r.Method == http.MethodHead {
		return nil
	}
	defer s.sessions.Attend(r.Context(), seat)()
	stream.withTalk = seat.HearsTalk()
	// It is too late to send an error. The client gets it when it reconnects.
	if engine.CodeOf(s.sessions.Follow(r.Context(), seat.Game, stream.send)) == session.NotFound {
		// A waiting game that has been merged into another goes on there.
		if merged, err := s.open(r); err == nil {
			stream.withTalk = merged.HearsTalk()
			_ = s.sessions.Follow(r.Context(), merged.Game, stream.send)
		}
	}
	return nil
}

// An eventStream is one client's position in a game's events.
type eventStream struct {
	w http.ResponseWriter
	// follow keeps the stream open after the game has ended.
	follow   bool
	withTalk bool
	// sent is the last version that the client has.
	sent      int
	lastWrite time.Time
}

func newEventStream(w http.ResponseWriter, r *http.Request) (*eventStream, error) {
	sent, err := versionOf("after", queryValue(r, "after"), 0)
	if err != nil {
		return nil, err
	}
	lastIDs := slices.Clone(r.Header.Values("Last-Event-ID"))
	lastIDs = slices.DeleteFunc(lastIDs, func(id string) bool { return id == "" })
	if sent, err = versionOf("Last-Event-ID", lastIDs, sent); err != nil {
		return nil, err
	}
	follow, err := switchOf(r, "follow")
	return &eventStream{w: w, follow: follow, sent: sent}, err
}

// lastVersion returns the version to send up to, and whether the stream ends there.
func (s *eventStream) lastVersion(g *record.Game) (version int, ends bool) {
	if g.Closed() && !s.follow {
		return g.ClosedAt(), true
	}
	return g.Version(), false
}

// send writes the events that the client lacks, or else a heartbeat if one is due.
// It reports whether the stream goes on.
func (s *eventStream) send(g *record.Game) bool {
	last, ends := s.lastVersion(g)
	var chunk []byte
	var err error
	for ; s.sent < last; s.sent++ {
		event := wire.NewEvent(g, s.sent+1, s.withTalk)
		chunk = fmt.Appendf(chunk, "id: %d\nevent: %s\ndata: ", event.Version, event.Type)
		if chunk, err = wire.Append(chunk, event); err != nil {
			return false
		}
		chunk = append(chunk, "\n\n"...)
	}
	if len(chunk) == 0 {
		if time.Since(s.lastWrite) < session.HeartbeatInterval/2 {
			return !ends
		}
		chunk = []byte(": heartbeat\n\n")
	}
	s.lastWrite = time.Now()
	_, err = s.w.Write(chunk)
	return err == nil && http.NewResponseController(s.w).Flush() == nil && !ends
}
