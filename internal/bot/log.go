package bot

import (
	"bytes"
	"log/slog"
	"sync/atomic"

	"golang.org/x/time/rate"
)

const (
	maxLogLine        = 1000
	logLinesPerSecond = 10
	// logBurst is enough for a long stack trace.
	logBurst = 200
)

// An outputLog logs what a program writes, and drops the lines over its rate.
type outputLog struct {
	logger  *slog.Logger
	limit   *rate.Limiter
	dropped atomic.Int64
}

func newOutputLog(logger *slog.Logger) *outputLog {
	return &outputLog{logger: logger, limit: rate.NewLimiter(logLinesPerSecond, logBurst)}
}

func (l *outputLog) add(message string, line []byte) {
	if !l.limit.Allow() {
		l.dropped.Add(1)
		return
	}
	attributes := []any{"text", string(line[:min(len(line), maxLogLine)])}
	if dropped := l.dropped.Swap(0); dropped > 0 {
		attributes = append(attributes, "lines_dropped", dropped)
	}
	l.logger.Info(message, attributes...)
}

// A stderrWriter splits a program's standard error into lines for the log.
type stderrWriter struct {
	log  *outputLog
	line []byte
}

func (w *stderrWriter) Write(text []byte) (int, error) {
	for part := range bytes.Lines(text) {
		room := maxLogLine - len(w.line)
		w.line = append(w.line, part[:min(len(part), room)]...)
		if bytes.HasSuffix(part, []byte("\n")) {
			w.log.add("a bot wrote to standard error", bytes.TrimRight(w.line, "\r\n"))
			w.line = w.line[:0]
		}
	}
	return len(text), nil
}
