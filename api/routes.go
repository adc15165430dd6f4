package api

import (
	"io"
	"net/http"
	"strings"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"

	"periscope"
	"periscope/ai"
	"periscope/api/internal/wire"
	"periscope/engine"
	"periscope/internal/session"
	"periscope/web"
)

func (s *Server) routes() *chi.Mux {
	r := chi.NewRouter()
	r.Use(s.observe, s.checkHost, s.checkOrigin, middleware.StripSlashes, middleware.GetHead)
	r.NotFound(s.handle(func(http.ResponseWriter, *http.Request) error {
		return engine.Errorf(session.NotFound, "there is nothing at this path: /docs lists the routes")
	}))
	r.MethodNotAllowed(s.handle(func(w http.ResponseWriter, request *http.Request) error {
		return wrongMethod(r, w, request)
	}))

	// Health checks and the page's files do not count towards the rate limit.
	r.Get("/healthz", s.handle(health))
	r.Get("/readyz", s.handle(s.readiness))
	page, docs := web.Page(s.frameAncestors...), web.Docs()
	r.Get("/", withFinalSlash(page))
	r.Get("/assets/*", page.ServeHTTP)

	r.Group(func(r chi.Router) {
		r.Use(s.limitRate)
		r.Get("/docs", docs.ServeHTTP)
		r.Get("/docs/*", docs.ServeHTTP)
		r.Get("/openapi.yaml", specification)
		r.Get("/metrics", s.handle(s.metricsHandler()))
		r.Get("/v1/opponents", s.handle(static(wire.Opponents(s.config.Roster))))
		r.Get("/v1/presets", s.handle(presets))
		r.Get("/v1/lobby", s.handle(s.lobby))
		r.Post("/v1/analysis", s.handle(s.analyze))
		r.Post("/v1/hint", s.handle(s.hint))
		r.Post("/v1/reviews", s.handle(s.reviewRecord))
		r.Get("/v1/games", s.handle(s.list))
		r.Post("/v1/games", s.handle(s.create))
		r.Post("/mcp", s.handle(s.mcp()))

		const game = "/v1/games/{id}"
		r.Get(game, s.seated(s.view))
		r.Delete(game, s.handle(s.delete))
		r.Post(game+"/join", s.handle(s.join))
		r.Get(game+"/state", s.seated(textState))
		r.Get(game+"/events", s.seated(s.events))
		r.Get(game+"/review", s.seated(s.review))
		r.Get(game+"/record", s.seated(saveRecord))
		r.Post(game+"/rematch", s.seated(s.rematch))
		r.Delete(game+"/rematch", s.seated(s.cancelRematch))
		r.Post(game+"/locale", s.seated(s.setLocale))
		r.Post(game+"/explanation", s.seated(s.explain))
		r.Post(game+"/placement", s.seated(move(s, wire.ReadPlacement, viewAfter)))
		r.Post(game+"/attacks", s.seated(move(s, wire.ReadAttack, wire.NewAttackOutcome)))
		r.Post(game+"/answers", s.seated(move(s, wire.ReadAnswer, viewAfter)))
		r.Post(game+"/guess", s.seated(move(s, wire.ReadGuess, wire.NewGuessOutcome)))
		r.Post(game+"/resignation", s.seated(move(s, wire.ReadResignation, viewAfter)))
		r.Post(game+"/claim", s.seated(move(s, wire.ReadClaim, viewAfter)))
		r.Post(game+"/messages", s.seated(move(s, wire.ReadMessage, viewAfter)))
	})
	return r
}

func wrongMethod(routes chi.Routes, w http.ResponseWriter, r *http.Request) error {
	path := "/" + strings.Trim(r.URL.Path, "/")
	var allowed []string
	for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodDelete} {
		if routes.Match(chi.NewRouteContext(), method, path) {
			allowed = append(allowed, method)
		}
	}
	w.Header().Set("Allow", strings.Join(allowed, ", "))
	if len(allowed) == 0 {
		return engine.Errorf(methodNotAllowed, "no route takes this method")
	}
	return engine.Errorf(methodNotAllowed, "this path takes %s", strings.Join(allowed, " or "))
}

func static(response any) handler {
	return func(w http.ResponseWriter, _ *http.Request) error { return respond(w, http.StatusOK, response) }
}

// presets lists a game's presets. With no ?game= they are Identifier's.
func presets(w http.ResponseWriter, r *http.Request) error {
	name := "identifier"
	values := queryValue(r, "game")
	if len(values) > 0 {
		name = values[0]
	}
	if len(values) > 1 || name == "" {
		return engine.Errorf(wire.Malformed, "game must be one of %s", strings.Join(ai.Games().Names(), ", "))
	}
	definition, err := ai.Games().Find(name)
	if err != nil {
		return err
	}
	return respond(w, http.StatusOK, wire.Presets(definition))
}

var health = static(map[string]string{"status": "ok"})

func (s *Server) readiness(w http.ResponseWriter, r *http.Request) error {
	if err := s.sessions.Check(r.Context()); err != nil {
		return err
	}
	return health(w, r)
}

// metricsHandler needs the API key, if the server has one.
func (s *Server) metricsHandler() handler {
	metrics := s.metrics.Handler()
	return func(w http.ResponseWriter, r *http.Request) error {
		if s.config.APIKey != "" && !s.hasKey(r) {
			return engine.Errorf(session.Unauthorized, "metrics need this server's API key: send it as X-API-Key")
		}
		metrics.ServeHTTP(w, r)
		return nil
	}
}

func specification(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "application/yaml; charset=utf-8")
	_, _ = io.WriteString(w, periscope.OpenAPI)
}
