package chat

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"net/http"
	"strings"
)

// decodeStream joins the events of a streamed reply. If the stream fails, the
// result holds what had arrived.
func decodeStream(body io.Reader) (got result, p *problem) {
	var text, thinking strings.Builder
	var finish string
	var failure []byte
	done := false
	lines := bufio.NewScanner(body)
	lines.Buffer(nil, maxBody)
	for !done && failure == nil && text.Len()+thinking.Len() <= maxBody && lines.Scan() {
		field, data, _ := bytes.Cut(lines.Bytes(), []byte(":"))
		switch string(field) {
		case "error":
			failure = data
		case "data":
			event := parseResponse(data)
			done, failure = string(bytes.TrimSpace(data)) == "[DONE]", event.failure()
			got.model = cmp.Or(event.Model, got.model)
			if usage := event.tokens(); usage.InputTokens+usage.OutputTokens > 0 {
				got.usage = usage
			}
			if len(event.Choices) > 0 {
				said, thought := event.Choices[0].Delta.parts()
				text.WriteString(said)
				thinking.WriteString(thought)
				finish = cmp.Or(event.Choices[0].FinishReason, finish)
			}
		}
	}
	got.Content, got.Reasoning = text.String(), thinking.String()
	switch {
	case failure != nil:
		return got.orProblem(http.StatusOK, failure)
	case text.Len()+thinking.Len() > maxBody || errors.Is(lines.Err(), bufio.ErrTooLong):
		return got, noResponse(errBodyTooLarge)
	case finish == "" && !done:
		// Half a reply may hold a draft, so it is never judged.
		return got, noResponse(cmp.Or(lines.Err(), io.ErrUnexpectedEOF))
	case finish == "" && got.Reply == Reply{}:
		return got, &problem{cause: noChoices, status: http.StatusOK}
	}
	return got.finished(finish)
}
