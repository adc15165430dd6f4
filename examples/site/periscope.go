package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"
)

// A periscope calls a server with its API key.
type periscope struct{ url, key string }

var client = &http.Client{Timeout: 10 * time.Second}

// A game is an entry in GET /v1/games.
type game struct {
	ID        string `json:"id"`
	Phase     string `json:"phase"`
	Winner    int    `json:"winner"`
	EndReason string `json:"end_reason"`
	Players   [2]struct {
		Ref string `json:"ref"`
	} `json:"players"`
}

type gamePage struct {
	Games []game
	Next  string
}

func (p periscope) list(query url.Values) (page gamePage, err error) {
	err = p.call(http.MethodGet, "/v1/games?"+query.Encode(), "", nil, &page)
	return page, err
}

func (p periscope) post(path, idempotencyKey string, fields map[string]string, reply any) error {
	body, _ := json.Marshal(fields) // Strings always encode.
	return p.call(http.MethodPost, path, idempotencyKey, body, reply)
}

func (p periscope) call(method, path, idempotencyKey string, body []byte, reply any) error {
	request, err := http.NewRequest(method, p.url+path, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("X-API-Key", p.key)
	request.Header.Set("Idempotency-Key", idempotencyKey)
	response, err := client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusBadRequest {
		problem, _ := io.ReadAll(response.Body)
		return fmt.Errorf("%s %s: %s", method, path, problem)
	}
	return json.NewDecoder(response.Body).Decode(reply)
}
