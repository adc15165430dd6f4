package api

import (
	"bytes"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"testing"
	"time"
)

// A benchClient calls the handler with as little of its own cost as it can.
type benchClient struct {
	server *Server
	body   bytes.Buffer
	header http.Header
	keyed  bool
}

func newBenchClient(b *testing.B) *benchClient {
	server, err := New(Config{Logger: slog.New(slog.NewTextHandler(io.Discard, nil))})
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = server.Close() })
	return &benchClient{server: server, header: http.Header{}}
}

func (r *benchClient) Header() http.Header              { return r.header }
func (r *benchClient) Write(p []byte) (int, error)      { return r.body.Write(p) }
func (r *benchClient) WriteHeader(int)                  {}
func (r *benchClient) SetWriteDeadline(time.Time) error { return nil }

func (r *benchClient) post(request *http.Request, body string) {
	r.body.Reset()
	clear(r.header)
	request.Body = io.NopCloser(strings.NewReader(body))
	if r.keyed {
		request.Header.Set("Idempotency-Key", body)
	}
	r.server.ServeHTTP(r, request)
}

func (r *benchClient) field(name string) string {
	_, rest, _ := strings.Cut(r.body.String(), `"`+name+`":"`)
	value, _, _ := strings.Cut(rest, `"`)
	return value
}

// play creates a game on a square board, makes up to turns attacks, and returns how many.
func (r *benchClient) play(settings string, side, turns int) int {
	r.post(httptest.NewRequest(http.MethodPost, "/v1/games", nil), settings)
	request := httptest.NewRequest(http.MethodPost, "/v1/games/"+r.field("id")+"/placement", nil)
	request.Header.Set("Authorization", "Bearer "+r.field("token"))
	r.post(request, `{"random":true}`)
	request.URL.Path = strings.Replace(request.URL.Path, "placement", "attacks", 1)
	for i := range turns {
		r.post(request, cellBody(i%side, i/side))
		if bytes.Contains(r.body.Bytes()[:800], []byte(`"phase":"finished"`)) {
			return i + 1
		}
	}
	return turns
}

// BenchmarkAttackRoute is for profiling; the load generator gives the ratios.
func BenchmarkAttackRoute(b *testing.B) {
	r, attacks := newBenchClient(b), 0
	for b.Loop() {
		attacks += r.play("", 7, 49)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(attacks), "ns/attack")
}

// BenchmarkLiveGame reports the heap that a game against a computer holds, and
// the time that it adds to a collection.
func BenchmarkLiveGame(b *testing.B) {
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	// The opponent is density because it has no cache, which would be counted as the games' memory.
	const battleship = `{"game":"battleship","opponent":"density"}`
	for _, test := range []struct {
		game, settings string
		side, turns    int
	}{
		{"submarine", "", 7, 0}, {"submarine", "", 7, 20}, {"submarine", "", 7, 49},
		{"battleship", battleship, 10, 0}, {"battleship", battleship, 10, 20}, {"battleship", battleship, 10, 100},
	} {
		b.Run(fmt.Sprintf("%s/turns=%d", test.game, test.turns), func(b *testing.B) {
			r := newBenchClient(b)
			r.keyed = true
			r.play(test.settings, test.side, test.turns)
			before := heap()
			for b.Loop() {
				r.play(test.settings, test.side, test.turns)
			}
			b.ReportMetric((heap()-before)/float64(b.N), "B/game")
			start := time.Now()
			runtime.GC()
			b.ReportMetric(float64(time.Since(start).Nanoseconds())/float64(b.N), "gc-ns/game")
		})
	}
}
