package api

import (
	"fmt"
	"net/http"

	"periscope/api/internal/wire"
	"periscope/engine"
	"periscope/internal/record"
	"periscope/internal/record/codec"
	"periscope/internal/session"
)

func (s *Server) review(w http.ResponseWriter, r *http.Request, seat session.Seat) error {
	grades, err := s.sessions.Review(r.Context(), s.clientOf(r, seat.OwnRef()), seat.Game)
	if err != nil {
		return err
	}
	return respond(w, http.StatusOK, wire.NewReview(seat.Game, grades))
}

func saveRecord(w http.ResponseWriter, _ *http.Request, seat session.Seat) error {
	g := seat.Game
	if g.State.Phase != engine.Finished {
		return engine.Errorf(engine.WrongPhase,
			"only a finished game can be saved, and this one is in phase %s", g.State.Phase)
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Content-Disposition", fmt.Sprintf(`attachment; filename="%s-%.8s.json"`, g.Name(), g.ID))
	// A failed write means that the client has gone.
	_, _ = w.Write(codec.Document(g, seat.HearsTalk()))
	return nil
}

func (s *Server) reviewRecord(w http.ResponseWriter, r *http.Request) error {
	saved, err := decodeUpTo(codec.MaxDocument, r, readRecord)
	if err != nil {
		return err
	}
	client := s.proxies.client(r)
	if err := s.sessions.VerifyProofs(r.Context(), client, saved); err != nil {
		return err
	}
	grades, err := s.sessions.Review(r.Context(), client, saved.Game)
	if err != nil {
		return err
	}
	return respond(w, http.StatusOK, wire.ReviewedGame{
		Game:   wire.NewGame(s.sessions.LookAtSaved(saved.Game)),
		Review: wire.NewReview(saved.Game, grades),
	})
}

func readRecord(body []byte) (*record.Draft, error) {
	if err := wire.CheckObject(body); err != nil {
		return nil, err
	}
	saved, err := codec.ReadDocument(body)
	if err != nil {
		return nil, engine.Errorf(session.InvalidRecord, "%.500s", err)
	}
	return saved, nil
}
