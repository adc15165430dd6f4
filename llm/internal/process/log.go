package process

import (
	"bytes"
	"io"
	"log/slog"
	"strings"

	"golang.org/x/time/rate"
)

const (
	maxLogLine = 1000
	// A burst is enough for a long stack trace.
	logBurst, logLinesPerSecond = 200, 10
)

// Log returns a writer that logs each line of a program's standard error, and
// drops the lines over its rate. It takes one writer at a time.
func Log(logger *slog.Logger) io.Writer {
	return &lineLog{logger: logger, limit: rate.NewLimiter(logLinesPerSecond, logBurst)}
}

type lineLog struct {
	logger  *slog.Logger
	limit   *rate.Limiter
	line    []byte
	dropped int
}

func (l *lineLog) Write(text []byte) (int, error) {
	for part := range bytes.Lines(text) {
		l.line = append(l.line, part[:min(len(part), maxLogLine-len(l.line))]...)
		if !bytes.HasSuffix(part, []byte("\n")) {
			break
		}
		if l.dropped++; l.limit.Allow() {
			attributes := []any{"text", strings.TrimRight(string(l.line), "\r\n")}
			if l.dropped > 1 {
				attributes = append(attributes, "lines_dropped", l.dropped-1)
			}
			l.logger.Info("a bot wrote to standard error", attributes...)
			l.dropped = 0
		}
		l.line = l.line[:0]
	}
	return len(text), nil
}
