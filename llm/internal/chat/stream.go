package chat

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"regexp"

	"github.com/sashabaranov/go-openai"
)

var (
	eventLine = regexp.MustCompile(`(?m)^data: ?(.*)$`)
	// go-openai reports these two as it does a broken stream, so they are looked for afterwards.
	errorLine = regexp.MustCompile(`(?m)^(?:error: ?(.*)|data: ?(\{"error":.*))$`)
	doneLine  = regexp.MustCompile(`(?m)^data: ?\[DONE\]`)
)

// readStream reads the outcome of a streamed request. If the stream fails, the
// reader holds what had arrived.
func (r *reader) readStream(stream *openai.ChatCompletionStream, err error, t *transport) *problem {
	if err != nil {
		return r.readWhole(openai.ChatCompletionResponse{}, err, t)
	}
	defer stream.Close()
	for {
		event, err := stream.RecvRaw()
		if err != nil || event == nil {
			break
		}
		if p := r.addEvent(event); p != nil {
			return p
		}
	}
	if t.err == nil && !eventLine.Match(t.kept) && !errorLine.Match(t.kept) {
		// The endpoint has ignored "stream".
		var response openai.ChatCompletionResponse
		err := json.Unmarshal(t.kept, &response)
		return r.readWhole(response, err, t)
	}
	return r.endStream(t.kept, t.err)
}

// readUnaskedStream reads the body of an endpoint that always streams.
func (r *reader) readUnaskedStream(body []byte) *problem {
	for _, match := range eventLine.FindAllSubmatch(body, -1) {
		if p := r.addEvent(match[1]); p != nil {
			return p
		}
	}
	return r.endStream(body, nil)
}

func (r *reader) addEvent(data []byte) *problem {
	var event openai.ChatCompletionStreamResponse
	_ = json.Unmarshal(data, &event) // A field of an unexpected type is skipped, and the rest is still filled in.
	e, first := readExtras(data)
	r.model = cmp.Or(event.Model, r.model)
	r.addUsage(first.Usage)
	r.addUsage(e.Usage)
	if len(event.Choices) > 0 {
		r.addMessage(event.Choices[0].Delta, first.Delta)
		r.finish = cmp.Or(event.Choices[0].FinishReason, r.finish)
	}
	switch {
	case isSet(e.Error):
		return r.readError(http.StatusOK, e.Error)
	case r.size() > maxBody:
		return noResponse(errTooLarge)
	}
	return nil
}

// endStream checks how a stream ended, given its last bytes.
func (r *reader) endStream(tail []byte, readErr error) *problem {
	if match := errorLine.FindSubmatch(tail); match != nil {
		report := match[1]
		if e, _ := readExtras(match[2]); isSet(e.Error) {
			report = e.Error
		}
		return r.readError(http.StatusOK, bytes.TrimSpace(report))
	}
	switch {
	case r.finish == "" && !doneLine.Match(tail):
		// Half a reply may hold a draft, so it is never judged.
		return noResponse(cmp.Or(readErr, io.ErrUnexpectedEOF))
	case r.finish == "" && r.size() == 0:
		return &problem{cause: noChoices, status: http.StatusOK}
	}
	return r.checkFinish()
}
