// Package metrics declares what a server reports to Prometheus; [New] lists it all.
// No label takes a value that a client or a model chose, so the number of series is bounded.
package metrics

import (
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// Metrics holds one server's counters and histograms.
type Metrics struct {
	Requests, GamesCreated, GamesFinished, ModelCalls, ModelTokens, Fallbacks *prometheus.CounterVec
	RequestSeconds, SolverSeconds, ModelSeconds                               *prometheus.HistogramVec

	registry *prometheus.Registry
}

// New returns metrics that start from zero.
func New() *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector())
	registry.MustRegister(collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	auto := promauto.With(registry)
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return auto.NewCounterVec(prometheus.CounterOpts{Name: prefix + name, Help: help}, labels)
	}
	seconds := func(name, help string, firstBucket float64, labels ...string) *prometheus.HistogramVec {
		buckets := prometheus.ExponentialBucketsRange(firstBucket, 120, 14)
		return auto.NewHistogramVec(prometheus.HistogramOpts{Name: prefix + name, Help: help, Buckets: buckets}, labels)
	}
	return &Metrics{
		Requests:      counter("http_requests_total", "Requests answered.", "method", "route", "status"),
		GamesCreated:  counter("games_created_total", "Games created.", "game", "opponent"),
		GamesFinished: counter("games_finished_total", "Games finished.", "game", "end_reason"),
		ModelCalls:    counter("model_calls_total", "Model calls, by outcome.", "model", "outcome"),
		ModelTokens:   counter("model_tokens_total", "Tokens sent to and received from models.", "model", "direction"),
		Fallbacks:     counter("fallback_moves_total", "Moves that the solver made for a failed player.", "reason"),
		RequestSeconds: seconds("http_request_duration_seconds", "Time to answer a request, waiting included.",
			1e-4, "method", "route"),
		SolverSeconds: seconds("solver_duration_seconds", "Time spent in a built-in player or an analysis.",
			1e-5, "game", "work"),
		ModelSeconds: seconds("model_call_duration_seconds", "Latency of a model call.", 0.05, "model"),
		registry:     registry,
	}
}

const prefix = "periscope_"

// Gauge reports a value that is read at each scrape.
func (m *Metrics) Gauge(name, help string, value func() float64) {
	promauto.With(m.registry).NewGaugeFunc(prometheus.GaugeOpts{Name: prefix + name, Help: help}, value)
}

// Handler serves the metrics.
func (m *Metrics) Handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{})
}
