package api

import (
	"io"
	"net/http"

	"github.com/go-chi/chi/v5"

	"periscope/api/internal/wire"
	"periscope/internal/record"
	"periscope/internal/session"
)

func (s *Server) create(w http.ResponseWriter, r *http.Request) error {
	// The key is checked before the body is read, and again once it is known whether a model plays.
	if err := s.checkKey(r.Header, false); err != nil {
		return err
	}
	request, err := decode(s, r, wire.ReadNewGame)
	if err != nil {
		return err
	}
	wait, err := waitOf(r)
	if err != nil {
		return err
	}
	if err := s.checkKey(r.Header, s.sessions.UsesModel(request)); err != nil {
		return err
	}
	if err := s.countKeyedRequest(w, r, request.Profile.Ref); err != nil {
		return err
	}
	request.Client, request.HasKey = s.clientOf(r, request.Profile.Ref), s.hasKey(r)
	if request.Key, err = idempotencyKey(r); err != nil {
		return err
	}
	credentials, err := s.sessions.Create(r.Context(), request, wait)
	if err != nil {
		return err
	}
	w.Header().Set("Location", s.prefixOf(r)+"/v1/games/"+credentials.Game.ID)
	credentials.Seat = s.look(r, credentials.Seat)
	return respond(w, http.StatusCreated, wire.NewSeatedGame(credentials))
}

// join is not a seatedHandler, because the ref that it is limited as is in its body.
func (s *Server) join(w http.ResponseWriter, r *http.Request) error {
	seat, err := s.open(r)
	if err != nil {
		return err
	}
	request, err := decode(s, r, wire.ReadJoin)
	if err != nil {
		return err
	}
	if err := s.countKeyedRequest(w, r, request.Profile.Ref); err != nil {
		return err
	}
	request.HasKey = seat.HasKey
	if request.Key, err = idempotencyKey(r); err != nil {
		return err
	}
	credentials, err := s.sessions.Join(r.Context(), seat.Game, request)
	if err != nil {
		return err
	}
	credentials.Seat = s.look(r, credentials.Seat)
	return respond(w, http.StatusOK, wire.NewSeatedGame(credentials))
}

// view returns a seat's view. With ?after=, it first waits for a newer version.
func (s *Server) view(w http.ResponseWriter, r *http.Request, seat session.Seat) error {
	after, err := versionOf("after", queryValue(r, "after"), -1)
	if err != nil {
		return err
	}
	wait, err := waitOf(r)
	if err != nil {
		return err
	}
	follow, err := switchOf(r, "follow")
	if err != nil {
		return err
	}
	ready := func(g *record.Game) bool { return g.Version() > after || g.Closed() && !follow }
	if !ready(seat.Game) {
		leave, err := s.streams.enter(s.clientOf(r, seat.OwnRef()))
		if err != nil {
			return err
		}
		defer leave()
		defer s.sessions.Attend(r.Context(), seat)()
		s.sessions.Await(r.Context(), seat.Game, wait, ready)
		// Opening the game again would count someone who has hung up as still waiting.
		if err := r.Context().Err(); err != nil {
			return err
		}
		// The game may have been deleted in the meantime.
		if seat, err = s.open(r); err != nil {
			return err
		}
	}
	return s.respondWithView(w, r, seat)
}

// look completes a seat just before its view is sent.
func (s *Server) look(r *http.Request, seat session.Seat) session.Seat {
	seat.HasKey = s.hasKey(r)
	return s.sessions.Look(r.Context(), seat)
}

func (s *Server) respondWithView(w http.ResponseWriter, r *http.Request, seat session.Seat) error {
	return respond(w, http.StatusOK, wire.NewGame(s.look(r, seat)))
}

func textState(w http.ResponseWriter, _ *http.Request, seat session.Seat) error {
	text, err := seat.TextState()
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	_, _ = io.WriteString(w, text)
	return nil
}

func (s *Server) delete(w http.ResponseWriter, r *http.Request) error {
	onlyIfVacant, err := switchOf(r, "vacant")
	if err != nil {
		return err
	}
	seat, err := s.sessions.OpenToLeave(r.Context(), chi.URLParam(r, "id"), tokenOf(r))
	if err != nil {
		return err
	}
	seat.HasKey = s.hasKey(r)
	leave := s.sessions.Delete
	if onlyIfVacant {
		leave = s.sessions.CallOff
	}
	if err := leave(r.Context(), seat); err != nil {
		return err
	}
	w.WriteHeader(http.StatusNoContent)
	return nil
}

func (s *Server) rematch(w http.ResponseWriter, r *http.Request, seat session.Seat) error {
	if err := seat.CheckToken(); err != nil {
		return err
	}
	// Two people need no API key: a site that holds it gives them only their tokens.
	if !seat.Game.TwoPeople() {
		if err := s.checkKey(r.Header, s.sessions.HasModel(seat.Game.Header)); err != nil {
			return err
		}
	}
	if err := s.decodeNothing(r); err != nil {
		return err
	}
	wait, err := waitOf(r)
	if err != nil {
		return err
	}
	if seat, err = s.sessions.Rematch(r.Context(), seat, wait); err != nil {
		return err
	}
	return s.respondWithView(w, r, seat)
}

func (s *Server) cancelRematch(w http.ResponseWriter, r *http.Request, seat session.Seat) error {
	seat, err := s.sessions.CancelRematch(r.Context(), seat)
	if err != nil {
		return err
	}
	return s.respondWithView(w, r, seat)
}

func (s *Server) lobby(w http.ResponseWriter, r *http.Request) error {
	games, err := s.sessions.Waiting(r.Context(), tokenOf(r))
	if err != nil {
		return err
	}
	w.Header().Set("Cache-Control", "no-store")
	return respond(w, http.StatusOK, wire.NewLobby(games))
}

func (s *Server) setLocale(w http.ResponseWriter, r *http.Request, seat session.Seat) error {
	if err := seat.CheckToken(); err != nil {
		return err
	}
	locale, err := decode(s, r, wire.ReadLocale)
	if err != nil {
		return err
	}
	if seat, err = s.sessions.SetLocale(r.Context(), seat, locale); err != nil {
		return err
	}
	return s.respondWithView(w, r, seat)
}

// move returns the handler for one kind of move. read decodes its body, and describe makes its response.
func move[T any](s *Server, read wire.Reader, describe func(session.Outcome) T) seatedHandler {
	return func(w http.ResponseWriter, r *http.Request, seat session.Seat) error {
		if err := seat.CheckPlayer(); err != nil {
			return err
		}
		action, err := decode(s, r, read)
		if err != nil {
			return err
		}
		if action.Key, err = idempotencyKey(r); err != nil {
			return err
		}
		wait, err := waitOf(r)
		if err != nil {
			return err
		}
		outcome, err := s.sessions.Play(r.Context(), seat, action, wait)
		if err != nil {
			return err
		}
		outcome.Seat = s.look(r, outcome.Seat)
		return respond(w, http.StatusOK, describe(outcome))
	}
}

func viewAfter(outcome session.Outcome) *wire.Game { return wire.NewGame(outcome.Seat) }

func (s *Server) explain(w http.ResponseWriter, r *http.Request, seat session.Seat) error {
	if err := seat.CheckToken(); err != nil {
		return err
	}
	question, err := decode(s, r, wire.ReadQuestion)
	if err != nil {
		return err
	}
	explanation, err := s.sessions.Explain(r.Context(), seat, question)
	if err != nil {
		return err
	}
	return respond(w, http.StatusOK, wire.Explanation(explanation))
}
