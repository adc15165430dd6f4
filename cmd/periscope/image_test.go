package main

import (
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"testing"

	"periscope/api"
)

func TestTheImagesSettingsRefuseAForeignHost(t *testing.T) {
	dockerfile, err := os.ReadFile("../../Dockerfile")
	if err != nil {
		t.Fatal(err)
	}
	for _, setting := range regexp.MustCompile(`(?m)^ENV (\w+)=(.*)$`).FindAllStringSubmatch(string(dockerfile), -1) {
		t.Setenv(setting[1], setting[2])
	}
	var line commandLine
	if _, err := newParser(t.Context(), &line).Parse([]string{"serve", "--store=memory"}); err != nil {
		t.Fatal(err)
	}
	server, err := api.New(line.Serve.config(listenerAt{ip: "0.0.0.0", port: 8080}, nil, nil))
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	statusByHost := map[string]int{
		"localhost:8080":       http.StatusOK,
		"127.0.0.1:8080":       http.StatusOK,
		"rebound.example:8080": http.StatusForbidden,
	}
	for host, want := range statusByHost {
		response := httptest.NewRecorder()
		request := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+host+"/v1/opponents", nil)
		server.ServeHTTP(response, request)
		if response.Code != want {
			t.Errorf("Host %s got %d, want %d", host, response.Code, want)
		}
	}
}
