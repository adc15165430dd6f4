package api

import (
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/go-chi/chi/v5"
	"github.com/google/go-cmp/cmp"

	"periscope/api/internal/wire"
)

func TestTheSpecIsValid(t *testing.T) {
	if err := spec().Validate(t.Context()); err != nil {
		t.Fatal(err)
	}
}

func TestRoutesAndSpecListTheSameOperations(t *testing.T) {
	var served, described []string
	routes := newTestServer(t, Config{}).server.handler.(chi.Routes)
	_ = chi.Walk(routes, func(method, route string, _ http.Handler, _ ...func(http.Handler) http.Handler) error {
		if !strings.HasSuffix(route, "/*") { // The files of the two pages.
			served = append(served, method+" "+route)
		}
		return nil
	})
	for path, item := range spec().Paths.Map() {
		for method := range item.Operations() {
			described = append(described, method+" "+path)
		}
	}
	slices.Sort(served)
	slices.Sort(described)
	if diff := cmp.Diff(described, served); diff != "" {
		t.Errorf("(-spec +routes)\n%s", diff)
	}
}

func TestSpecAndServerListTheSameCodes(t *testing.T) {
	var served, described []string
	for code := range maps.Keys(statuses) {
		served = append(served, string(code))
	}
	for _, code := range spec().Components.Schemas["Problem"].Value.Properties["code"].Value.Enum {
		described = append(described, code.(string))
	}
	slices.Sort(served)
	slices.Sort(described)
	if diff := cmp.Diff(described, served); diff != "" {
		t.Errorf("(-spec +server)\n%s", diff)
	}
}

func TestTheSpecCatchesALeakedField(t *testing.T) {
	view := newTestServer(t, Config{}).create("").get("").Body.String()
	if violation("Game", []byte(strings.Replace(view, "{", `{"hidden":[],`, 1))) == nil {
		t.Error("a view with an extra field passed")
	}
}

func TestTheSpecsExamplesWork(t *testing.T) {
	c := newTestServer(t, Config{})
	each := func(path string, try func(body string) reply) {
		examples := spec().Paths.Value(path).Post.RequestBody.Value.Content.Get("application/json").Examples
		if len(examples) == 0 {
			t.Errorf("%s has no examples", path)
		}
		for name, example := range examples {
			body, _ := json.Marshal(example.Value.Value)
			if r := try(string(body)); r.Code >= http.StatusBadRequest {
				t.Errorf("%s, example %s: %s", path, name, r.Body)
			}
		}
	}
	each("/v1/games", func(body string) reply { return c.send("POST", "/v1/games", body) })
	each("/v1/reviews", func(body string) reply { return c.send("POST", "/v1/reviews", body) })
	each("/v1/analysis", func(body string) reply { return c.send("POST", "/v1/analysis", body) })
	each("/v1/games/{id}/placement", func(body string) reply { return c.create("").post("/placement", body) })
}

func TestEverythingWithoutAGameIsServed(t *testing.T) {
	c := newTestServer(t, Config{})
	for _, path := range []string{
		"/", "/docs", "/openapi.yaml", "/healthz", "/readyz", "/metrics",
		"/v1/opponents", "/v1/presets", "/v1/presets/",
	} {
		want(t, path, c.send("GET", path, "").Code, http.StatusOK)
	}
}

func TestEveryListedOpponentCanBePlayed(t *testing.T) {
	c := newTestServer(t, Config{})
	opponents := into[map[string][]wire.Opponent](c.send("GET", "/v1/opponents", ""), http.StatusOK)["opponents"]
	want(t, "opponents", len(opponents), 6)
	for _, opponent := range opponents {
		for _, game := range opponent.Games {
			s := c.create(`{"game":"` + game + `","opponent":"` + opponent.Name + `"}`)
			want(t, "kind", s.view().Players[1].Kind, opponent.Kind)
		}
	}
}

func TestAnUnknownPathOrMethodIsAProblem(t *testing.T) {
	c := newTestServer(t, Config{})
	c.send("GET", "/v2/games", "").refused(404, "not_found")
	r := c.create("").do("PUT", "", "")
	r.refused(405, "method_not_allowed")
	want(t, "Allow", r.Header().Get("Allow"), "GET, DELETE")
}
