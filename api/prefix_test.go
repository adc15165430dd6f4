package api

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/go-chi/chi/v5"
)

func TestOnlyATrustedProxySetsThePrefix(t *testing.T) {
	c := newTestServer(t, Config{Proxies: []string{"10.0.0.1"}})
	for _, test := range []struct{ from, prefix, want string }{
		{"10.0.0.1:1", "/battleship/", "/battleship"},
		{"10.0.0.1:1", "games/sea%20battle, /inner", "/games/sea%20battle"},
		{"10.0.0.1:1", "/", ""},
		{"10.0.0.1:1", `//other.example/\?#`, "/other.example/%5C%3F%23"},
		{"192.0.2.1:1", "/battleship", ""},
	} {
		created := c.send("POST", "/v1/games", "", "From", test.from, "X-Forwarded-Prefix", test.prefix)
		location := created.Header().Get("Location")
		want(t, "Location for "+test.prefix, location, test.want+"/v1/games/"+c.seatFrom(created).id)
	}
}

func TestTheServerCanBeMountedUnderAPrefix(t *testing.T) {
	server := newTestServer(t, Config{}).server
	router := chi.NewRouter()
	router.Mount("/{id}", server)
	for name, mounted := range map[string]http.Handler{
		"StripPrefix": http.StripPrefix("/battleship", server), "chi": router,
		"StripPrefix with the slash": http.StripPrefix("/battleship/", server),
	} {
		send := func(method, path string) *httptest.ResponseRecorder {
			w := httptest.NewRecorder()
			mounted.ServeHTTP(w, httptest.NewRequest(method, path, nil))
			return w
		}
		game := send("POST", "/battleship/v1/games").Header().Get("Location")
		want(t, name+": "+game, strings.HasPrefix(game, "/battleship/v1/games/"), true)
		for _, path := range []string{
			game, "/battleship/", "/battleship/docs", "/battleship/assets/main.js", "/battleship/openapi.yaml",
		} {
			want(t, name+": "+path, send("GET", path).Code, http.StatusOK)
		}
		want(t, name+": Allow", send("PUT", game).Header().Get("Allow"), "GET, DELETE")
		if w := send("GET", "/battleship?lang=ja"); name != "StripPrefix with the slash" {
			want(t, name+": redirect", w.Header().Get("Location"), "./battleship/?lang=ja")
		}
	}
}
