package api_test

import (
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"

	"periscope/api"
)

// A Server is an http.Handler, so it can share a program's own mux.
func Example() {
	periscope, err := api.New(api.Config{Limits: api.DefaultLimits()})
	if err != nil {
		log.Fatal(err)
	}
	defer periscope.Close()

	mux := http.NewServeMux()
	mux.Handle("/", periscope)
	site := httptest.NewServer(mux)
	defer site.Close()

	body := strings.NewReader(`{"opponent":"master"}`)
	created, err := site.Client().Post(site.URL+"/v1/games", "application/json", body)
	if err != nil {
		panic(err)
	}
	defer created.Body.Close()
	fmt.Println(created.Status)
	// Output: 201 Created
}
