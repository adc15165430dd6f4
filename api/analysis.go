package api

import (
	"net/http"

	"periscope/ai/game"
	"periscope/api/internal/wire"
	"periscope/engine"
)

// ParsePosition reads the body of POST /v1/analysis, so that the analyze command accepts the same input.
func ParsePosition(body []byte) (engine.Rules, engine.Seen, game.Effort, error) {
	position, err := wire.ReadPosition(body)
	if err != nil {
		return nil, engine.Seen{}, game.Quick, err
	}
	if position.Shot != nil {
		return nil, engine.Seen{}, game.Quick, game.Invalid("shot", "is graded only by POST /v1/analysis")
	}
	return position.Variant.Rules(), position.Seen, position.Effort, nil
}

// MarshalAnalysis writes the response of POST /v1/analysis.
func MarshalAnalysis(a game.Analysis) ([]byte, error) { return wire.Append(nil, wire.NewAnalysis(a)) }

func (s *Server) analyze(w http.ResponseWriter, r *http.Request) error {
	position, err := decode(s, r, wire.ReadPosition)
	if err != nil {
		return err
	}
	client := s.proxies.client(r)
	analysis, err := s.sessions.Analyze(r.Context(), client, position.Variant, position.Seen, position.Effort)
	if err != nil {
		return err
	}
	if analysis.Layouts == 0 {
		return engine.Errorf(engine.TooComplex,
			"the search reached its limit without finding a layout or ruling one out: "+
				"add answers, or choose a less crowded fleet")
	}
	reply := wire.NewAnalysis(analysis)
	if position.Shot != nil {
		graded, err := s.sessions.GradeChoice(r.Context(), client, position.Variant, analysis, *position.Shot)
		if err != nil {
			return err
		}
		reply.Shot = wire.NewChoice(&graded)
	}
	return respond(w, http.StatusOK, reply)
}

func (s *Server) hint(w http.ResponseWriter, r *http.Request) error {
	position, err := decode(s, r, wire.ReadMarkedPosition)
	if err != nil {
		return err
	}
	hint, err := s.sessions.Hint(r.Context(), s.proxies.client(r), position.Variant, position.Seen, position.Marks)
	if err != nil {
		return err
	}
	return respond(w, http.StatusOK, wire.NewHint(hint))
}
